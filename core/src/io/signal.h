/* A recorded signal: values at rising times, and a smooth curve through them that never
 * leaves the range of the two samples around it. */
#ifndef POWERDEM_SIGNAL_H
#define POWERDEM_SIGNAL_H

#include "io/sheet.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pdem_reading {
  double time, value;
} pdem_reading;

typedef struct pdem_signal {
  pdem_reading *samples;
  int count;
  double interval; /* between the samples of a file whose times are not read; otherwise 0 */
} pdem_signal;

enum { PDEM_SIGNAL_TIME, PDEM_SIGNAL_VALUE };
extern const pdem_sheet_kind pdem_signal_kind;

/* Reads a file of at least two rows into the signal that is the sheet's context, whose interval the
 * caller sets. The caller frees the samples, whatever the outcome. */
pdem_sheet_parser pdem_signal_parse;

/* The SI size of the deck's unit for the values, if the file has them as lengths or forces;
 * otherwise 1. */
double pdem_signal_deck_unit(const pdem_sheet *sheet);

/* Before the first sample and after the last, it keeps their values. */
double pdem_signal_value(const pdem_signal *signal, double time);

/* The longest step that follows it; INFINITY for a straight line. */
double pdem_signal_step(const pdem_signal *signal);

#ifdef __cplusplus
}
#endif

#endif
