#include "measurements.h"

#include <math.h>
#include <string.h>

static const double standard_gravity = 9.80665;

static const pdem_sheet_unit speed_units[] = {{"m/s", 1},
                                              {"ms", 1},
                                              {"mps", 1},
                                              {"ms1", 1},
                                              {"cm/s", 1e-2},
                                              {"cms", 1e-2},
                                              {"mm/s", 1e-3},
                                              {"mms", 1e-3},
                                              {"um/us", 1},
                                              {"nm/ns", 1},
                                              {0}};

static const pdem_sheet_unit no_units[] = {{0}};

static const pdem_sheet_column columns[QUANTITIES] = {
    [IMPACT] = {"the impact speed",
                {"velocity", "speed", "impactspeed", "impactvelocity", "vin", "v"},
                "m/s, cm/s or mm/s",
                speed_units,
                {1, 0, -1},
                PDEM_POSITIVE},
    [DURATION] = {"the contact time",
                  {"contacttime", "contactduration", "duration", "tc"},
                  PDEM_TIME_UNITS,
                  pdem_time_units,
                  {0, 0, 1},
                  PDEM_POSITIVE},
    [REBOUND] = {"the rebound speed",
                 {"reboundspeed", "reboundvelocity", "rebound", "vout"},
                 "m/s, cm/s or mm/s",
                 speed_units,
                 {1, 0, -1},
                 {-INFINITY, INFINITY, true, true}},
    [RATIO] = {"the restitution",
               {"restitution", "coefficientofrestitution", "cor", "e"},
               "none",
               no_units,
               {0},
               PDEM_NON_NEGATIVE},
    [DROP] = {"the drop height",
              {"dropheight", "drop", "releaseheight", "initialheight", "height", "h0", "hin"},
              PDEM_LENGTH_UNITS,
              pdem_length_units,
              {1, 0, 0},
              PDEM_POSITIVE},
    [BOUNCE] = {"the rebound height",
                {"reboundheight", "bounceheight", "bounce", "h1", "hout"},
                PDEM_LENGTH_UNITS,
                pdem_length_units,
                {1, 0, 0},
                PDEM_NON_NEGATIVE}};

static bool has_rebounds(const bool *present) {
  return present[REBOUND] || present[RATIO] || present[BOUNCE];
}

static bool is_header(const bool *present) {
  return (present[IMPACT] || present[DROP]) && (present[DURATION] || has_rebounds(present));
}

/* Speeds count before heights, where a file has both. */
static pdem_status take_row(const pdem_sheet *sheet, int row, const double *value,
                            pdem_error *error) {
  (void)row;
  measurements *table = sheet->context;
  const bool *present = sheet->present;
  if (table->count == MEASUREMENTS_MAX_COUNT)
    return pdem_fail(error, PDEM_BAD_INPUT, "a file holds at most %d measurements",
                     MEASUREMENTS_MAX_COUNT);
  const bool bounces = present[BOUNCE] && !present[REBOUND] && !present[RATIO];
  table->has_heights = bounces || !present[IMPACT];
  if (table->has_heights && sheet->units->time == 0)
    return pdem_fail(error, PDEM_BAD_INPUT, "heights need gravity, which %s units do not have",
                     sheet->units->name);
  const double gravity =
      table->has_heights ? standard_gravity / pdem_units_size(sheet->units, 1, 0, -2) : NAN;
  const double speed = present[IMPACT] ? value[IMPACT] : sqrt(2 * gravity * value[DROP]);
  const double e = present[REBOUND] ? fabs(value[REBOUND]) / speed
                   : bounces        ? sqrt(2 * gravity * value[BOUNCE]) / speed
                                    : value[RATIO];
  if (e > 1.5)
    return pdem_fail(
        error, PDEM_BAD_INPUT,
        "the rebound is %.3g times the impact speed: check the columns and their units", e);
  table->rows[table->count++] = (pdem_measurement){speed, value[DURATION], e};
  return PDEM_OK;
}

pdem_status parse_measurements(const char *text, size_t size, const pdem_units *units,
                               bool decimal_comma, measurements *table, pdem_error *error) {
  static const pdem_sheet_kind kind = {columns,
                                       QUANTITIES,
                                       is_header,
                                       take_row,
                                       "a column 'velocity', and 'contact_time', 'rebound_speed' "
                                       "or 'restitution'; or 'drop_height' and "
                                       "'rebound_height'; or 'overlap' and 'force'",
                                       false};
  memset(table, 0, sizeof *table);
  table->sheet = (pdem_sheet){.units = units, .decimal_comma = decimal_comma, .context = table};
  const pdem_status status = pdem_sheet_parse(text, size, &kind, &table->sheet, error);
  table->has_times = table->sheet.present[DURATION];
  table->has_rebounds = has_rebounds(table->sheet.present);
  return status;
}
