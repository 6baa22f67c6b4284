#include "report.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "output_files.h"

static const char *const systems[] = {"si", "cgs", "micro", "nano"};
static const char *const unit_names[][LENGTH(systems)] = {
    [PURE] = {"", "", "", ""},
    [DEGREES] = {"deg", "deg", "deg", "deg"},
    [DISTANCE] = {"m", "cm", "um", "nm"},
    [TIME] = {"s", "s", "us", "ns"},
    [MASS] = {"kg", "g", "pg", "ag"},
    [SPEED] = {"m/s", "cm/s", "um/us", "nm/ns"},
    [FREQUENCY] = {"Hz", "Hz", "MHz", "GHz"},
    [FORCE] = {"N", "dyn", "nN", "pN"},
    [STRESS] = {"Pa", "dyn/cm^2", "kPa", "MPa"},
    [ENERGY] = {"J", "erg", "fJ", "zJ"},
    [MOMENT] = {"N m", "dyn cm", "nN um", "pN nm"},
    [DENSITY] = {"kg/m^3", "g/cm^3", "pg/um^3", "ag/nm^3"},
    [SPIN] = {"rad/m", "rad/cm", "rad/um", "rad/nm"},
    [VOLUME] = {"m^3", "cm^3", "um^3", "nm^3"},
    [INERTIA] = {"kg m^2", "g cm^2", "pg um^2", "ag nm^2"},
    [TURN_RATE] = {"rad/s", "rad/s", "rad/us", "rad/ns"},
};

const char *unit_of(const job *j, dimension d) {
  for (int n = 0; n < LENGTH(systems); n++)
    if (!strcmp(j->units->name, systems[n])) return unit_names[d][n];
  return d == DEGREES ? unit_names[d][0] : "";
}

const char *coefficient_unit(const job *j, double power, bool dashpot, char unit[UNIT_SIZE]) {
  if (!*unit_of(j, FORCE)) return "";
  char exponent[24] = "";
  if (power + dashpot != 1) snprintf(exponent, sizeof exponent, "^%g", power + dashpot);
  snprintf(unit, UNIT_SIZE, "%s%s%s/%s%s", unit_of(j, FORCE), dashpot ? " " : "",
           dashpot ? unit_of(j, TIME) : "", unit_of(j, DISTANCE), exponent);
  return unit;
}

static FILE *open_output(job *j, output *out, const char *path) {
  out->path = path;
  out->stream = open_memstream(&out->text, &out->size);
  if (!out->stream) fail(j, "out of memory");
  return out->stream;
}

void open_report(job *j) {
  open_output(j, &j->table, NULL);
  j->json = cJSON_CreateObject();
  if (!cJSON_AddStringToObject(j->json, "units", j->units->name)) fail(j, "out of memory");
}

void print(job *j, const char *format, ...) {
  if (j->failed) return;
  va_list arguments;
  va_start(arguments, format);
  vfprintf(j->table.stream, format, arguments);
  va_end(arguments);
}

static void print_label(job *j, const char *key) {
  for (const char *c = key; *c; c++) print(j, "%c", *c == '_' ? ' ' : *c);
  print(j, "%*s ", strlen(key) < 22 ? 22 - (int)strlen(key) : 0, "");
}

static void check_finite(job *j, const char *key, double value) {
  if (!isfinite(value)) fail(j, "%s overflows a double: check the inputs and their units", key);
}

void report_vector(job *j, const char *key, const double values[3], dimension d) {
  check_finite(j, key, values[0] + values[1] + values[2]);
  cJSON_AddItemToObject(j->json, key, cJSON_CreateDoubleArray(values, 3));
  print_label(j, key);
  print(j, "%.7g %.7g %.7g %s\n", values[0], values[1], values[2], unit_of(j, d));
}

void report_in_unit(job *j, const char *key, double value, const char *unit) {
  check_finite(j, key, value);
  cJSON_AddNumberToObject(j->json, key, value + 0.0);
  print_label(j, key);
  print(j, "%.7g%s%s\n", value + 0.0, *unit ? " " : "", unit);
}

void report_number(job *j, const char *key, double value, dimension d) {
  report_in_unit(j, key, value, unit_of(j, d));
}

static void report_words(job *j, const char *key, cJSON *value, const char *words) {
  if (!cJSON_AddItemToObject(j->json, key, value)) cJSON_Delete(value);
  print_label(j, key);
  print(j, "%s\n", words);
}

void report_text(job *j, const char *key, const char *text) {
  report_words(j, key, cJSON_CreateString(text), text);
}

void report_flag(job *j, const char *key, bool value) {
  report_words(j, key, cJSON_CreateBool(value), value ? "yes" : "no");
}

void report_absent(job *j, const char *key, const char *reason) {
  report_words(j, key, cJSON_CreateNull(), reason);
}

static cJSON *array(job *j, const char *key) {
  cJSON *found = cJSON_GetObjectItemCaseSensitive(j->json, key);
  return found ? found : cJSON_AddArrayToObject(j->json, key);
}

void report_note(job *j, const char *format, ...) {
  char note[512];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(note, sizeof note, format, arguments);
  va_end(arguments);
  cJSON *notes = array(j, "notes");
  for (const cJSON *said = notes ? notes->child : NULL; said; said = said->next)
    if (!strcmp(said->valuestring, note)) return;
  cJSON_AddItemToArray(notes, cJSON_CreateString(note));
}

cJSON *report_item(job *j, const char *key) {
  cJSON *item = cJSON_CreateObject();
  cJSON_AddItemToArray(array(j, key), item);
  return item;
}

FILE *open_csv(job *j, const char *path, const column *columns, int count) {
  int slot = 0;
  while (slot < MAX_OUTPUTS && j->files[slot].stream) slot++;
  if (slot == MAX_OUTPUTS) fail(j, "a command writes at most %d files", MAX_OUTPUTS);
  FILE *csv = j->failed ? NULL : open_output(j, &j->files[slot], path);
  for (int n = 0; csv && n < count; n++) {
    const char *unit = unit_of(j, columns[n].dimension);
    fputs(columns[n].name, csv);
    if (*unit) fprintf(csv, " (%s)", unit);
    fputc(n + 1 < count ? ',' : '\n', csv);
  }
  return csv;
}

void write_row(FILE *csv, const double *values, int count) {
  for (int n = 0; csv && n < count; n++) {
    if (!isnan(values[n])) fprintf(csv, "%.12g", values[n] + 0.0);
    fputc(n + 1 < count ? ',' : '\n', csv);
  }
}

static void end_output(job *j, output *out) {
  if (!out->stream) return;
  const bool broken = ferror(out->stream);
  if (fclose(out->stream) || broken) fail(j, "out of memory");
}

/* The length of the UTF-8 character at c, or 0 if the bytes there are not one (RFC 3629). */
static int character_length(const unsigned char *c) {
  if (*c < 0x80) return 1;
  if (*c < 0xC2 || *c > 0xF4) return 0;
  const int length = *c < 0xE0 ? 2 : *c < 0xF0 ? 3 : 4;
  const int lowest = *c == 0xE0 ? 0xA0 : *c == 0xF0 ? 0x90 : 0x80;
  const int highest = *c == 0xED ? 0x9F : *c == 0xF4 ? 0x8F : 0xBF;
  if (c[1] < lowest || c[1] > highest) return 0;
  for (int n = 2; n < length; n++)
    if ((c[n] & 0xC0) != 0x80) return 0;
  return length;
}

/* JSON must be UTF-8, and text from a user's file may not be. Each stray byte becomes "?". */
static void replace_stray_bytes(char *json) {
  for (int length = 0; *json; json += length ? length : 1) {
    length = character_length((const unsigned char *)json);
    if (!length) *json = '?';
  }
}

void close_report(job *j, bool as_json) {
  const cJSON *notes = cJSON_GetObjectItemCaseSensitive(j->json, "notes");
  for (const cJSON *note = notes ? notes->child : NULL; note; note = note->next)
    print(j, "%snote: %s\n", note == notes->child ? "\n" : "", note->valuestring);
  char *json = as_json ? cJSON_Print(j->json) : NULL;
  if (as_json && !json) fail(j, "out of memory");
  if (json) replace_stray_bytes(json);
  end_output(j, &j->table);
  for (int n = 0; n < MAX_OUTPUTS; n++) end_output(j, &j->files[n]);
  write_files(j);
  if (!j->failed) printf("%s%s", json ? json : j->table.text, json ? "\n" : "");
  cJSON_free(json);
  cJSON_Delete(j->json);
  free(j->table.text);
  for (int n = 0; n < MAX_OUTPUTS; n++) free(j->files[n].text);
}

void report_estimate(job *j, const char *key, pdem_estimate x, const char *unit) {
  char name[PDEM_NAME_SIZE];
  cJSON_AddNumberToObject(j->json, key, x.value);
  snprintf(name, sizeof name, "%s_error", key);
  cJSON_AddNumberToObject(j->json, name, x.standard_error);
  snprintf(name, sizeof name, "%s_interval", key);
  cJSON_AddItemToObject(j->json, name, cJSON_CreateDoubleArray((double[]){x.low, x.high}, 2));
  if (!isfinite(x.value)) fail(j, "%s overflows a double: check the units", key);
  print(j, "%-22s %.6g +- %.2g%s%s  (95%%: %.6g to %.6g)\n", key, x.value, x.standard_error,
        *unit ? " " : "", unit, x.low, isnan(x.high) ? INFINITY : x.high);
}
