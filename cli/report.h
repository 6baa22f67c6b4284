/* A command's results, gathered both as a table and as JSON, and the files that it writes. */
#ifndef POWERDEM_REPORT_H
#define POWERDEM_REPORT_H

#include "job.h"
#include "powerdem/fit.h"

typedef enum dimension {
  PURE,
  DEGREES,
  DISTANCE,
  TIME,
  MASS,
  SPEED,
  FREQUENCY,
  FORCE,
  STRESS,
  ENERGY,
  MOMENT,
  DENSITY,
  SPIN,
  VOLUME,
  INERTIA,
  TURN_RATE
} dimension;

/* In the job's unit system; empty where there is none. */
const char *unit_of(const job *j, dimension d);

enum { UNIT_SIZE = 64 };

/* The unit of a force over a length to this power, and over a speed too if it is a dashpot's. */
const char *coefficient_unit(const job *j, double power, bool dashpot, char unit[UNIT_SIZE]);

void open_report(job *j);

/* A row of the table and a key of the object. A number that is not finite is a failure. */
void report_number(job *j, const char *key, double value, dimension d);
void report_in_unit(job *j, const char *key, double value, const char *unit);
void report_vector(job *j, const char *key, const double values[3], dimension d);
/* With its standard error and its 95% interval. */
void report_estimate(job *j, const char *key, pdem_estimate x, const char *unit);
void report_text(job *j, const char *key, const char *text);
void report_flag(job *j, const char *key, bool value);

/* null in JSON; the table gives the reason. */
void report_absent(job *j, const char *key, const char *reason);

/* A remark under the table, and in the array "notes". */
void report_note(job *j, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Text for the table alone. */
void print(job *j, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* A new object at the end of the array called key. */
cJSON *report_item(job *j, const char *key);

typedef struct column {
  const char *name;
  dimension dimension;
} column;

/* Starts a CSV file with its header; NULL if the job has failed. NaN is an empty cell. */
FILE *open_csv(job *j, const char *path, const column *columns, int count);
void write_row(FILE *csv, const double *values, int count);

/* If the job has not failed, writes its files and prints it. Frees it in any case. */
void close_report(job *j, bool as_json);

#endif
