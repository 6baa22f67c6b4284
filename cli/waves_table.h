/* A spreadsheet's table of solitary waves: their speeds against their peak forces. */
#ifndef POWERDEM_WAVES_TABLE_H
#define POWERDEM_WAVES_TABLE_H

#include "analysis/fit_waves.h"
#include "io/sheet.h"

enum { MOST_WAVES = 2000 };

typedef struct waves_table {
  pdem_measured_wave rows[MOST_WAVES];
  int count;
} waves_table;

/* The sheet's context is a waves_table. */
extern const pdem_sheet_kind waves_kind;

#endif
