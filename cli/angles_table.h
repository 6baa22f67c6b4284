/* A spreadsheet's table of rebounds against the angle of impact. */
#ifndef POWERDEM_ANGLES_TABLE_H
#define POWERDEM_ANGLES_TABLE_H

#include "io/sheet.h"

enum {
  INCIDENCE,
  SIDEWAYS_RATIO,
  SPIN_RATE,
  WHOLE_SPEED,
  NORMAL_RATIO,
  OBLIQUE_COLUMNS,
  MOST_REBOUNDS = 1000
};

typedef struct angles_table {
  double rows[MOST_REBOUNDS][OBLIQUE_COLUMNS];
  int count;
} angles_table;

/* The sheet's context is an angles_table. */
extern const pdem_sheet_kind angles_kind;

#endif
