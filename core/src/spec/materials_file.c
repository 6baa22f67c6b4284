/* Reading a materials file. It follows LAMMPS's potential files: tags on the first line, comments
 * after #, and & to continue a line. An entry is a name, keywords, and last an optional source. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "powerdem/materials.h"
#include "spec/keys.h"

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

/* Cuts off the next word or quoted text; NULL at a comment or the end of the line. */
static char *take_word(char **line) {
  char *word = *line + strspn(*line, blanks);
  if (!*word || *word == '#') return NULL;
  const bool quoted = *word == '"';
  word += quoted;
  char *end = word + strcspn(word, quoted ? "\"" : " \t\f\v#");
  *line = end + (*end && *end != '#');
  *end = '\0';
  return word;
}

/* Reads the tags of a comment that comes before the first entry. */
static pdem_status read_tags(char *comment, const pdem_units **units, pdem_error *error) {
  for (const char *tag = take_word(&comment); tag; tag = take_word(&comment)) {
    const bool is_units = !strcasecmp(tag, "UNITS:");
    if (!is_units && strcasecmp(tag, "FORMAT:") != 0) continue;
    const char *value = take_word(&comment);
    if (!value) return pdem_fail(error, PDEM_BAD_INPUT, "%s is missing its value", tag);
    if (is_units && pdem_units_find(value, units, error)) return PDEM_BAD_INPUT;
    if (!is_units && strcmp(value, format_version) != 0)
      return pdem_fail(error, PDEM_BAD_INPUT, "FORMAT: %.16s is unknown; this release reads %s",
                       value, format_version);
  }
  return PDEM_OK;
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
  snprintf(entry->source, sizeof entry->source, "%s", end < count ? words[end + 1] : "");
  if (pdem_spec_parse(end, words, &entry->spec, error)) return PDEM_BAD_INPUT;
  const unsigned missing = NEEDED_KEYS & ~entry->spec.given;
  const unsigned foreign = entry->spec.given & ~(unsigned)ALLOWED_KEYS;
  if (foreign)
    return pdem_fail(error, PDEM_BAD_INPUT, "%s belongs to a contact, not to material '%s'",
                     pdem_key_name(first_key(foreign)), words[1]);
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
    line += strspn(line, blanks);
    if (*line == '#' && library->count == first) {
      if (read_tags(line + strspn(line, "#"), &entry.units, error)) return PDEM_BAD_INPUT;
      continue;
    }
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
