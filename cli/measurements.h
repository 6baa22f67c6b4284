/* A spreadsheet's table of impacts: a speed or a drop, with a contact time, a rebound, or both. */
#ifndef POWERDEM_MEASUREMENTS_H
#define POWERDEM_MEASUREMENTS_H

#include <stddef.h>

#include "io/sheet.h"
#include "powerdem/fit.h"

enum { MEASUREMENTS_MAX_COUNT = 20000 };

typedef enum quantity {
  IMPACT,
  DURATION,
  REBOUND,
  RATIO,
  DROP,
  BOUNCE,
  ANGLE,
  QUANTITIES
} quantity;

typedef struct measurements {
  pdem_measurement rows[MEASUREMENTS_MAX_COUNT];
  int file_row[MEASUREMENTS_MAX_COUNT];
  int count;
  bool has_times, has_rebounds; /* in some row */
  bool has_heights;             /* from which some speed was worked out */
  double angle;                 /* of every impact so far; NaN if none has had one */
  pdem_sheet sheet;
} measurements;

extern const pdem_sheet_unit speed_units[], angle_units[], no_units[];
#define IMPACT_SPEED_COLUMN                                                                        \
  {                                                                                                \
    "velocity", "the impact speed",                                                                \
        {"velocity", "speed", "impactspeed", "impactvelocity", "vin", "v"}, "m/s, cm/s or mm/s",   \
        speed_units, {1, 0, -1}, PDEM_POSITIVE, NULL                                               \
  }

extern const pdem_sheet_kind measurements_kind;

/* sheet has what its caller sets, but for the context. */
pdem_status parse_measurements(const char *text, size_t size, const pdem_sheet *sheet,
                               measurements *table, pdem_error *error);

#endif
