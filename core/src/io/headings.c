#include "io/headings.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

const pdem_sheet_unit pdem_force_units[] = {{"n", 1},
                                            {"kn", 1e3},
                                            {"mn", 1e-3},
                                            {"un", 1e-6},
                                            {"nn", 1e-9},
                                            {"dyn", 1e-5},
                                            {"kgf", 9.80665},
                                            {"gf", 9.80665e-3},
                                            {"lbf", 4.4482216152605},
                                            {0}};

const pdem_sheet_unit pdem_length_units[] = {
    {"m", 1},          {"cm", 1e-2}, {"mm", 1e-3},   {"um", 1e-6},     {"micron", 1e-6},
    {"microns", 1e-6}, {"nm", 1e-9}, {"in", 0.0254}, {"inch", 0.0254}, {0}};

const pdem_sheet_unit pdem_time_units[] = {
    {"s", 1},       {"sec", 1},   {"secs", 1},    {"second", 1},          {"seconds", 1},
    {"ms", 1e-3},   {"us", 1e-6}, {"msec", 1e-3}, {"milliseconds", 1e-3}, {"microseconds", 1e-6},
    {"usec", 1e-6}, {"ns", 1e-9}, {"nsec", 1e-9}, {"nanoseconds", 1e-9},  {0}};

const pdem_sheet_unit pdem_unknown_unit = {"", NAN};

/* In lower case, it would pass for millinewtons. */
static bool is_mega_newton(const char *at, const char *text) {
  return !strncmp(at, "MN", 2) && !isalpha((unsigned char)at[2]) &&
         (at == text || !isalpha((unsigned char)at[-1]));
}

/* Other bytes beyond ASCII stay, so that a garbled unit never passes for a plain one. */
pdem_heading pdem_heading_of(const char *cell) {
  pdem_heading heading = {""};
  char *to = heading.text, *const last = to + sizeof heading.text - 1;
  for (const unsigned char *c = (const unsigned char *)cell; *c && to < last; c++) {
    if (*c == 0xC2 || (*c == 0xCE && c[1] == 0xBC) || *c == 0xA0) continue;
    if (*c == 0xB5 || *c == 0xBC)
      *to++ = 'u';
    else if (*c == '(' || *c == '[')
      *to++ = '(';
    else if (*c > 127 || is_mega_newton((const char *)c, cell))
      *to++ = (char)*c;
    else if (isalnum(*c) || strchr("/?%", *c))
      *to++ = (char)tolower(*c);
  }
  return heading;
}

static const pdem_sheet_unit *unit_named(const char *name, const pdem_sheet_unit *units) {
  name += strspn(name, "/(");
  for (; units->name; units++)
    if (!strcmp(name, units->name)) return units;
  return *name ? &pdem_unknown_unit : NULL;
}

const pdem_sheet_unit *pdem_cell_unit(const char *cell, const pdem_sheet_unit *units) {
  const pdem_heading heading = pdem_heading_of(cell);
  return unit_named(heading.text, units);
}

bool pdem_heading_is(const pdem_heading *heading, const char *name, const pdem_sheet_unit *units) {
  if (strncmp(heading->text, name, strlen(name)) != 0) return false;
  const char *rest = heading->text + strlen(name);
  return *rest == '(' || *rest == '/' || unit_named(rest, units) != &pdem_unknown_unit;
}

static const char *known_name(const pdem_heading *heading, const pdem_sheet_column *column) {
  for (const char *const *name = column->headings; *name; name++)
    if (**name == *heading->text && pdem_heading_is(heading, *name, column->units)) return *name;
  return NULL;
}

bool pdem_heading_is_known(const pdem_heading *heading, const pdem_sheet_column *column) {
  return column->resembles ? column->resembles(heading->text) : known_name(heading, column) != NULL;
}

/* A heading may also be a unit itself, as "second" is. */
const pdem_sheet_unit *pdem_heading_unit(const char *cell, const pdem_sheet_column *column) {
  const pdem_heading heading = pdem_heading_of(cell);
  const pdem_sheet_unit *unit = unit_named(heading.text, column->units);
  if (unit != &pdem_unknown_unit) return unit;
  const char *name = known_name(&heading, column);
  if (name) return unit_named(heading.text + strlen(name), column->units);
  for (const char *gap = cell; (gap = strpbrk(gap, " _,:/([")); gap++) {
    unit = pdem_cell_unit(gap, column->units);
    if (unit != &pdem_unknown_unit) return unit;
    if (*gap == '/') break; /* or the "s" of "km/s" would pass for the unit */
  }
  return strpbrk(cell, "/([") ? &pdem_unknown_unit : NULL;
}

/* A bare word such as "a", "in" or "second" is more likely prose than a unit. */
bool pdem_line_names_unit(const char *line, const pdem_sheet_unit *units) {
  static const char gaps[] = " \t_,;:([])";
  bool after_number = false, after_in = false;
  for (const char *at = line; *(at += strspn(at, gaps));) {
    const size_t length = strcspn(at, gaps);
    char word[PDEM_SHEET_CELL_SIZE] = "";
    if (length < sizeof word) memcpy(word, at, length);
    const pdem_sheet_unit *unit = pdem_cell_unit(word, units);
    const bool is_in = !strcmp(word, "in"),
               marked = after_in || (at > line && strchr("_([", at[-1]));
    if (unit && unit != &pdem_unknown_unit &&
        (marked || (!after_number && !is_in && (length == 2 || length == 3))))
      return true;
    after_number = isdigit((unsigned char)*at);
    after_in = is_in;
    at += length;
  }
  return false;
}
