#include "measurements.h"

#include <math.h>
#include <string.h>

static const double standard_gravity = 9.80665;

const pdem_sheet_unit speed_units[] = {{"m/s", 1},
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

const pdem_sheet_unit no_units[] = {{0}};

const pdem_sheet_unit angle_units[] = {
    {"deg", 1},          {"degree", 1},          {"degrees", 1},          {"grad", 1}, {"\xB0", 1},
    {"rad", 180 / M_PI}, {"radian", 180 / M_PI}, {"radians", 180 / M_PI}, {0}};

static bool resembles_angle(const char *heading) {
  static const char *const words[] = {"angle", "winkel", "incidence", "inclination", "obliquity"};
  for (size_t n = 0; n < sizeof words / sizeof *words; n++)
    if (strstr(heading, words[n])) return true;
  return !strncmp(heading, "theta", 5);
}

static const pdem_sheet_column columns[QUANTITIES] = {
    [IMPACT] = IMPACT_SPEED_COLUMN,
    [DURATION] = {"contact_time",
                  "the contact time",
                  {"contacttime", "contactduration", "duration", "tc"},
                  PDEM_TIME_UNITS,
                  pdem_time_units,
                  {0, 0, 1},
                  PDEM_POSITIVE,
                  NULL},
    [REBOUND] = {"rebound_speed",
                 "the rebound speed",
                 {"reboundspeed", "reboundvelocity", "rebound", "vout"},
                 "m/s, cm/s or mm/s",
                 speed_units,
                 {1, 0, -1},
                 {-INFINITY, INFINITY, true, true},
                 NULL},
    [RATIO] = {"restitution",
               "the restitution",
               {"restitution", "coefficientofrestitution", "cor", "e"},
               "none",
               no_units,
               {0},
               PDEM_NON_NEGATIVE,
               NULL},
    [DROP] = {"drop_height",
              "the drop height",
              {"dropheight", "drop", "releaseheight", "initialheight", "height", "h0", "hin"},
              PDEM_LENGTH_UNITS,
              pdem_length_units,
              {1, 0, 0},
              PDEM_POSITIVE,
              NULL},
    [BOUNCE] = {"rebound_height",
                "the rebound height",
                {"reboundheight", "bounceheight", "bounce", "h1", "hout"},
                PDEM_LENGTH_UNITS,
                pdem_length_units,
                {1, 0, 0},
                PDEM_NON_NEGATIVE,
                NULL},
    [ANGLE] = {.name = "angle",
               .label = "the angle",
               .headings = {"angle"},
               .allowed = "deg or rad",
               .units = angle_units,
               .resembles = resembles_angle}};

static bool has_rebounds(const bool *present) {
  return present[REBOUND] || present[RATIO] || present[BOUNCE];
}

static bool is_header(const bool *present) {
  return (present[IMPACT] || present[DROP]) && (present[DURATION] || has_rebounds(present));
}

/* A head-on impact is at 0 degrees from the normal, or at 90 from the surface. */
static pdem_status check_angle(measurements *table, double angle, pdem_error *error) {
  if (isnan(table->angle)) table->angle = angle;
  if (isnan(angle) || (angle == table->angle && (angle == 0 || angle == 90))) return PDEM_OK;
  return pdem_fail(error, PDEM_BAD_INPUT,
                   "column '%s' has an angle of %g, and only head-on impacts are fitted without a "
                   "column 'tangential_restitution' or 'spin'. If the "
                   "speeds are along the normal, or the angle is not the impact's, give --columns "
                   "angle=none",
                   table->sheet.heading[ANGLE], angle);
}

/* Speeds count before heights, where a row has both. */
static pdem_status take_row(const pdem_sheet *sheet, int row, const double *value,
                            pdem_error *error) {
  measurements *table = sheet->context;
  if (table->count == MEASUREMENTS_MAX_COUNT)
    return pdem_fail(error, PDEM_BAD_INPUT, "a file holds at most %d measurements",
                     MEASUREMENTS_MAX_COUNT);
  if (check_angle(table, value[ANGLE], error)) return PDEM_BAD_INPUT;
  const bool drops = isnan(value[IMPACT]);
  const bool bounces = !isnan(value[BOUNCE]) && isnan(value[REBOUND]) && isnan(value[RATIO]);
  table->has_heights = table->has_heights || drops || bounces;
  if (table->has_heights && sheet->units->time == 0)
    return pdem_fail(error, PDEM_BAD_INPUT, "heights need gravity, which %s units do not have",
                     sheet->units->name);
  const double gravity =
      table->has_heights ? standard_gravity / pdem_units_size(sheet->units, 1, 0, -2) : NAN;
  const double speed = drops ? sqrt(2 * gravity * value[DROP]) : value[IMPACT];
  const double e = !isnan(value[REBOUND]) ? fabs(value[REBOUND]) / speed
                   : bounces              ? sqrt(2 * gravity * value[BOUNCE]) / speed
                                          : value[RATIO];
  if (pdem_check_number("the impact speed", speed, pdem_positive, error)) return PDEM_BAD_INPUT;
  if (e > 1.5 || (bounces && isnan(e)))
    return pdem_fail(
        error, PDEM_BAD_INPUT,
        "the rebound is %.3g times the impact speed: check the columns and their units", e);
  table->has_times = table->has_times || !isnan(value[DURATION]);
  table->has_rebounds = table->has_rebounds || !isnan(e);
  table->file_row[table->count] = row;
  table->rows[table->count++] = (pdem_measurement){speed, value[DURATION], e};
  return PDEM_OK;
}

const pdem_sheet_kind measurements_kind = {
    columns,
    QUANTITIES,
    is_header,
    take_row,
    "a column 'velocity', and 'contact_time', 'rebound_speed' or 'restitution'; or 'drop_height' "
    "and 'rebound_height'; or 'overlap' and 'force'; or 'wave_speed' and 'peak_force'; or 'angle', "
    "and 'tangential_restitution' or 'spin'",
    false,
    "Name the columns, each by its heading or its number: --columns NAME=COLUMN[:UNIT],... as in "
    "--columns velocity=1:m/s,contact_time=2:us or --columns overlap=1:mm,force=2:N"};

/* Of quantities that stand in for each other, only those that the user has chosen are read. */
static void prefer_chosen(pdem_column_choice *choices, const quantity *rivals, int count) {
  bool any = false;
  for (int n = 0; n < count; n++)
    any =
        any || choices[rivals[n]].by == PDEM_BY_HEADING || choices[rivals[n]].by == PDEM_BY_NUMBER;
  for (int n = 0; any && n < count; n++)
    if (choices[rivals[n]].by == PDEM_BY_DEFAULT) choices[rivals[n]].by = PDEM_NOT_READ;
}

pdem_status parse_measurements(const char *text, size_t size, const pdem_sheet *sheet,
                               measurements *table, pdem_error *error) {
  memset(table, 0, sizeof *table);
  table->angle = NAN;
  table->sheet = *sheet;
  table->sheet.context = table;
  prefer_chosen(table->sheet.choices, (quantity[]){IMPACT, DROP}, 2);
  prefer_chosen(table->sheet.choices, (quantity[]){REBOUND, RATIO, BOUNCE}, 3);
  return pdem_sheet_parse(text, size, &measurements_kind, &table->sheet, error);
}
