/* Reading a materials file. It follows LAMMPS's potential files: tags on the first line, comments
 * after #, and & to continue a line. An entry is a name, keywords, and last an optional source. */
#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "laws/normal_law.h"
#include "model/keys.h"
#include "model/materials.h"

enum {
  MAX_WORDS = 64,
  NEEDED_KEYS = KEY(MODULUS) | KEY(POISSON),
  /* The keys that convert between unit systems, or need not. */
  ALLOWED_KEYS = BODY_KEYS | KEY(YIELD_STRESS) | KEY(RESTITUTION) | KEY(ALPHA) |
                 KEY(LIMIT_DAMPING) | FRICTION_KEYS | KEY(SHEAR_RATIO) | KEY(SHEAR_DAMPING)
};

static const char blanks[] = " \t\f\v";
static const char format_version[] = "1";

typedef struct cursor {
  char *rest;
  int line;
} cursor;

/* Cuts off the next line, whichever way it ends. */
static char *take_line(cursor *at) {
  char *line = at->rest;
  char *end = line + strcspn(line, "\r\n");
  at->rest = end + (end[0] == '\r' && end[1] == '\n' ? 2 : *end != '\0');
  *end = '\0';
  at->line++;
  return line;
}

/* Cuts off the comment, which starts at a # outside double quotes. */
static const char *take_comment(char *line) {
  bool quoted = false;
  for (char *c = line; *c; c++) {
    if (*c == '"' && (quoted || c == line || strchr(blanks, c[-1]))) quoted = !quoted;
    if (*c != '#' || quoted) continue;
    *c = '\0';
    return c + 1;
  }
  return "";
}

/* Cuts off the next word or quoted text; NULL at the end of the line. */
static char *take_word(char **line) {
  char *word = *line + strspn(*line, blanks);
  if (!*word) return NULL;
  const bool quoted = *word == '"';
  word += quoted;
  char *end = word + strcspn(word, quoted ? "\"" : blanks);
  *line = end + (*end != '\0');
  *end = '\0';
  return word;
}

/* A tag is a name and a value in a comment: "UNITS: si", "units=si" or "Units si". */
typedef struct tag {
  char value[32];
  bool punctuated; /* by a colon or an equals sign; without one, it may be part of a sentence */
} tag;

/* Finds the next tag of this name, in any case, and moves the comment past the name. */
static bool find_tag(const char **comment, const char *name, tag *found) {
  const size_t length = strlen(name);
  for (const char *c = *comment; *c; c++) {
    if (strncasecmp(c, name, length) != 0 || isalnum((unsigned char)c[length]) ||
        (c > *comment && isalnum((unsigned char)c[-1])))
      continue;
    *comment = c += length;
    size_t gap = 0;
    while (c[gap] && !isalnum((unsigned char)c[gap])) gap++;
    found->punctuated = strcspn(c, ":=") < gap;
    c += gap;
    size_t size = 0;
    while (isalnum((unsigned char)c[size]) ||
           (c[size] == '.' && isdigit((unsigned char)c[size + 1])))
      size++;
    snprintf(found->value, sizeof found->value, "%.*s", (int)size, c);
    return true;
  }
  return false;
}

static pdem_status check_format(const char *comment, pdem_error *error) {
  for (tag format; find_tag(&comment, "FORMAT", &format);)
    if (format.punctuated && strcmp(format.value, format_version) != 0)
      return pdem_fail(error, PDEM_BAD_INPUT, "FORMAT: %s is unknown; this release reads %s",
                       format.value, format_version);
  return PDEM_OK;
}

/* The comments before the first entry set the file's units. Later ones may only repeat them. */
static pdem_status read_units(const char *comment, const char *name, bool in_header,
                              const pdem_units **units, pdem_error *error) {
  const char *start = comment + strspn(comment, "# \t");
  for (tag found; find_tag(&comment, name, &found);) {
    if (!found.punctuated && comment != start + strlen(name)) continue;
    const pdem_units *named = NULL;
    if (pdem_units_find(found.value, &named, error)) {
      if (in_header && found.punctuated && !strcmp(name, "UNITS")) return PDEM_BAD_INPUT;
      continue;
    }
    if (*units && *units != named)
      return pdem_fail(error, PDEM_BAD_INPUT,
                       "UNITS: %s follows UNITS: %s, but a file has one system of units",
                       named->name, (*units)->name);
    if (!*units && !in_header)
      return pdem_fail(error, PDEM_BAD_INPUT,
                       "UNITS: %s must be on a line of its own before the first material",
                       named->name);
    *units = named;
  }
  return PDEM_OK;
}

static pdem_status read_tags(const char *comment, bool in_header, const pdem_units **units,
                             pdem_error *error) {
  if (read_units(comment, "UNITS", in_header, units, error) ||
      read_units(comment, "UNIT", in_header, units, error))
    return PDEM_BAD_INPUT;
  return in_header ? check_format(comment, error) : PDEM_OK;
}

/* A source that does not fit is cut between two UTF-8 characters, and ends in "...". */
static void set_source(pdem_material *entry, const char *source) {
  if (snprintf(entry->source, sizeof entry->source, "%s", source) < (int)sizeof entry->source)
    return;
  size_t end = sizeof entry->source - sizeof "...";
  while (end > 0 && (source[end] & 0xC0) == 0x80) end--;
  memcpy(entry->source + end, "...", sizeof "...");
}

/* words[0] is "material" and words[1] the name. */
static pdem_status parse_entry(const char **words, int count, pdem_material *entry,
                               pdem_error *error) {
  if (strpbrk(words[1], ",;"))
    return pdem_fail(error, PDEM_BAD_INPUT,
                     "'%.64s' has a comma or semicolon: separate words by spaces or tabs",
                     words[1]);
  int end = 2;
  while (end < count && strcasecmp(words[end], "source") != 0) end++;
  if (end < count && end != count - 2)
    return pdem_fail(error, PDEM_BAD_INPUT,
                     "source comes last and takes one text in double quotes");
  set_source(entry, end < count ? words[end + 1] : "");
  if (pdem_spec_parse(end, words, &entry->spec, error)) return PDEM_BAD_INPUT;
  const unsigned missing = NEEDED_KEYS & ~entry->spec.given;
  const unsigned foreign = entry->spec.given & ~(unsigned)ALLOWED_KEYS;
  if (foreign || entry->spec.normal)
    return pdem_fail(error, PDEM_BAD_INPUT, "%s belongs to a contact, not to material '%s'",
                     foreign ? pdem_key_name(first_key(foreign))
                             : pdem_normal_law_at(entry->spec.normal)->declared->keyword,
                     words[1]);
  if (missing)
    return pdem_fail(error, PDEM_BAD_INPUT, "material '%s' has no %s; a comment starts with #",
                     words[1], pdem_key_name(first_key(missing)));
  return PDEM_OK;
}

static pdem_status add_entry(pdem_materials *library, size_t first, const pdem_material *entry,
                             pdem_error *error) {
  if (library->count - first == PDEM_MATERIALS_MAX_COUNT)
    return pdem_fail(error, PDEM_BAD_INPUT, "a file holds at most %d materials",
                     PDEM_MATERIALS_MAX_COUNT);
  for (size_t n = first; n < library->count; n++)
    if (!strcasecmp(library->entries[n].spec.material, entry->spec.material))
      return pdem_fail(error, PDEM_BAD_INPUT, "material '%s' is defined twice",
                       entry->spec.material);
  pdem_material *entries = realloc(library->entries, (library->count + 1) * sizeof *entries);
  if (!entries) return pdem_fail(error, PDEM_NO_MEMORY, "out of memory");
  library->entries = entries;
  entries[library->count++] = *entry;
  return PDEM_OK;
}

static pdem_status read_entries(pdem_materials *library, cursor *at, pdem_error *error) {
  const size_t first = library->count;
  const char *words[MAX_WORDS] = {"material"};
  int count = 1;
  pdem_material entry = {0};
  while (*at->rest) {
    char *line = take_line(at);
    const char *comment = take_comment(line);
    const bool in_header = library->count == first && !line[strspn(line, blanks)];
    if (read_tags(comment, in_header, &entry.units, error)) return PDEM_BAD_INPUT;
    const int before = count;
    for (const char *word = take_word(&line); word; word = take_word(&line)) {
      if (count == MAX_WORDS)
        return pdem_fail(error, PDEM_BAD_INPUT, "an entry has at most %d words", MAX_WORDS - 1);
      words[count++] = word;
    }
    if (count == before) continue;
    if (!strcmp(words[count - 1], "&")) {
      count--;
      continue;
    }
    if (parse_entry(words, count, &entry, error)) return PDEM_BAD_INPUT;
    const pdem_status status = add_entry(library, first, &entry, error);
    if (status) return status;
    count = 1;
  }
  if (count > 1) return pdem_fail(error, PDEM_BAD_INPUT, "the file ends after &");
  if (library->count == first) return pdem_fail(error, PDEM_BAD_INPUT, "there is no material");
  return PDEM_OK;
}

pdem_status pdem_materials_add_text(pdem_materials *library, const char *text, size_t size,
                                    const char *origin, pdem_error *error) {
  if (memchr(text, '\0', size))
    return pdem_fail(error, PDEM_BAD_INPUT, "%s is UTF-16 or not text: save it as UTF-8", origin);
  char *copy = strndup(text, size);
  if (!copy) return pdem_fail(error, PDEM_NO_MEMORY, "out of memory");
  const size_t count = library->count;
  cursor at = {copy + (strncmp(copy, "\xEF\xBB\xBF", 3) ? 0 : 3), 0};
  pdem_error cause;
  const pdem_status status = read_entries(library, &at, &cause);
  free(copy);
  if (!status) return PDEM_OK;
  library->count = count;
  return pdem_fail(error, status, "%s, line %d: %s", origin, at.line, cause.message);
}

pdem_status pdem_materials_read_file(const char *path, char *text, size_t *size,
                                     pdem_error *error) {
  FILE *file = fopen(path, "rb");
  if (!file)
    return pdem_fail(error, PDEM_BAD_INPUT, "cannot open materials file %s: %s", path,
                     strerror(errno));
  *size = fread(text, 1, PDEM_MATERIALS_MAX_BYTES, file);
  const bool more = fgetc(file) != EOF;
  const int failure = ferror(file) ? errno : 0;
  fclose(file);
  if (failure)
    return pdem_fail(error, PDEM_BAD_INPUT, "cannot read materials file %s: %s", path,
                     strerror(failure));
  if (more)
    return pdem_fail(error, PDEM_BAD_INPUT,
                     "materials file %s is larger than the limit of %d bytes", path,
                     PDEM_MATERIALS_MAX_BYTES);
  return PDEM_OK;
}
