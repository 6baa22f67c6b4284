#include "angles_table.h"

#include <math.h>

#include "measurements.h"

static const pdem_sheet_unit spin_units[] = {{"rad/s", 1}, {"1/s", 1}, {"rpm", M_PI / 30}, {0}};

static const pdem_sheet_column columns[OBLIQUE_COLUMNS] = {
    {"angle",
     "the angle from the normal",
     {"angle", "impactangle", "incidentangle", "angleofincidence", "incidenceangle",
      "angleofimpact", "incidence", "inclination", "obliquity", "theta"},
     "deg or rad",
     angle_units,
     {0},
     {0, 90, false, true},
     NULL},
    {"tangential_restitution",
     "the tangential restitution",
     {"tangentialrestitution", "tangentialcoefficientofrestitution", "tangentialcor",
      "tangentialratio", "et"},
     "none",
     no_units,
     {0},
     {-1, 1.5, false, false},
     NULL},
    {"spin",
     "the spin",
     {"spin", "reboundspin", "angularvelocity", "angularspeed", "omega"},
     "rad/s or rpm",
     spin_units,
     {0, 0, -1},
     {-INFINITY, INFINITY, true, true},
     NULL},
    IMPACT_SPEED_COLUMN,
    {"restitution",
     "the normal restitution",
     {"restitution", "normalrestitution", "cor", "en", "e"},
     "none",
     no_units,
     {0},
     {0, 1.5, true, false},
     NULL}};

static bool is_header(const bool *present) {
  return present[INCIDENCE] && (present[SIDEWAYS_RATIO] || present[SPIN_RATE]);
}

static pdem_status take_row(const pdem_sheet *sheet, int row, const double *values,
                            pdem_error *error) {
  (void)row;
  angles_table *table = sheet->context;
  if (table->count == MOST_REBOUNDS)
    return pdem_fail(error, PDEM_BAD_INPUT, "a file holds at most %d oblique impacts",
                     MOST_REBOUNDS);
  for (int q = 0; q < OBLIQUE_COLUMNS; q++) table->rows[table->count][q] = values[q];
  table->count++;
  return PDEM_OK;
}

const pdem_sheet_kind angles_kind = {columns,
                                     OBLIQUE_COLUMNS,
                                     is_header,
                                     take_row,
                                     "a column 'angle', and 'tangential_restitution' or 'spin'",
                                     false,
                                     NULL};
