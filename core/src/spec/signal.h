/* A recorded signal: values at rising times, and a smooth curve through them. */
#ifndef POWERDEM_SIGNAL_H
#define POWERDEM_SIGNAL_H

#include "spec/sheet.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pdem_reading {
  double time, value;
} pdem_reading;

typedef struct pdem_signal {
  pdem_reading *samples;
  int count;
} pdem_signal;

/* Reads a CSV file of at least two rows. The caller frees the samples, whatever the outcome. */
pdem_status pdem_signal_load(const char *path, const pdem_units *units, pdem_signal *signal,
                             pdem_error *error);

/* The same from the file's text, into the signal that is the sheet's context. */
pdem_sheet_parser pdem_signal_parse;

/* Before the first sample and after the last, it keeps their values. */
double pdem_signal_value(const pdem_signal *signal, double time);

/* The longest step that follows it; INFINITY for a straight line. */
double pdem_signal_step(const pdem_signal *signal);

#ifdef __cplusplus
}
#endif

#endif
