/* The words with which a user says where a quantity is. */
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "io/cells.h"
#include "io/headings.h"

static const pdem_sheet_unit as_written[] = {{"none", 0}, {0}};

pdem_status pdem_column_choose(const pdem_sheet_column *column, const char *text,
                               pdem_column_choice *choice, pdem_error *error) {
  *choice = (pdem_column_choice){.by = PDEM_BY_HEADING};
  char *name = choice->heading;
  if (snprintf(name, sizeof choice->heading, "%s", text) >= (int)sizeof choice->heading)
    return pdem_fail(error, PDEM_BAD_INPUT, "the heading of %s is too long: give its number",
                     column->label);
  char *colon = strrchr(name, ':');
  if (colon) {
    *colon = '\0';
    choice->unit = pdem_cell_unit(colon + 1, column->units);
    if (choice->unit == &pdem_unknown_unit) choice->unit = pdem_cell_unit(colon + 1, as_written);
    if (choice->unit == &pdem_unknown_unit) {
      if (pdem_is_number(name))
        return pdem_fail(error, PDEM_BAD_INPUT, "the unit in '%s' is unknown; it can be %s", text,
                         column->allowed);
      *colon = ':'; /* it is part of the heading */
      choice->unit = NULL;
    }
  }
  if (!strcmp(name, "none")) choice->by = PDEM_NOT_READ;
  if (!*pdem_heading_of(name).text)
    return pdem_fail(error, PDEM_BAD_INPUT, "%s needs a heading or a column's number, not '%s'",
                     column->label, text);
  if (!pdem_is_number(name)) return PDEM_OK;
  long number = 0;
  const pdem_status status =
      pdem_parse_integer("a column's number", name, 1, 100000, &number, error);
  choice->by = PDEM_BY_NUMBER;
  choice->place = (int)number - 1;
  return status;
}

/* The column that has this name among its headings, or -1. */
static int column_named(const pdem_sheet_kind *kind, const char *name) {
  const pdem_heading heading = pdem_heading_of(name);
  for (int q = 0; q < kind->count; q++)
    for (const char *const *known = kind->columns[q].headings; *known; known++)
      if (!strcmp(heading.text, *known)) return q;
  return -1;
}

/* A comma that no NAME= follows is part of a heading. */
static size_t item_length(const char *text) {
  size_t length = strcspn(text, ",");
  while (text[length] && text[length + 1] &&
         text[length + 1 + strcspn(text + length + 1, ",=")] != '=')
    length += 1 + strcspn(text + length + 1, ",");
  return length;
}

static pdem_status unknown_name(const pdem_sheet_kind *const *kinds, const char *name,
                                pdem_error *error) {
  char names[400] = "";
  for (; *kinds; kinds++)
    for (int q = 0; q < (*kinds)->count; q++)
      append(names, sizeof names, "%s%s", *names ? ", " : "", (*kinds)->columns[q].name);
  return pdem_fail(error, PDEM_BAD_INPUT, "'%s' is no NAME; it can be %s", name, names);
}

pdem_status pdem_columns_choose(const char *text, const pdem_sheet_kind *const *kinds,
                                pdem_sheet *sheet, const pdem_sheet_kind **chosen,
                                pdem_error *error) {
  for (*chosen = NULL; *text;) {
    char name[2 * PDEM_SHEET_CELL_SIZE];
    const size_t length = item_length(text);
    snprintf(name, sizeof name, "%.*s", (int)length, text);
    text += length + (text[length] == ',');
    char *column = strchr(name, '=');
    if (!column)
      return pdem_fail(error, PDEM_BAD_INPUT, "'%s' must be NAME=COLUMN[:UNIT], as in force=2:kN",
                       name);
    *column++ = '\0';
    const pdem_sheet_kind *const *kind = kinds;
    int q = -1;
    while (*kind && (q = column_named(*kind, name)) < 0) kind++;
    if (q < 0) return unknown_name(kinds, name, error);
    if (*chosen && *chosen != *kind)
      return pdem_fail(error, PDEM_BAD_INPUT,
                       "'%s' belongs to another kind of file than the names before it", name);
    *chosen = *kind;
    if (sheet->choices[q].by != PDEM_BY_DEFAULT)
      return pdem_fail(error, PDEM_BAD_INPUT, "%s is given twice", (*kind)->columns[q].label);
    if (pdem_column_choose(&(*kind)->columns[q], column + strspn(column, " "), &sheet->choices[q],
                           error))
      return PDEM_BAD_INPUT;
  }
  return PDEM_OK;
}
