/* A sieve curve: sizes, and the part of the mass that passes each. */
#ifndef POWERDEM_IO_SIEVE_H
#define POWERDEM_IO_SIEVE_H

#include "io/sheet.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { PDEM_MOST_SIEVES = 1000 };

typedef struct pdem_sieve_row {
  double size, passing;
} pdem_sieve_row;

typedef struct pdem_sieve {
  int count;
  pdem_sieve_row rows[PDEM_MOST_SIEVES];
} pdem_sieve;

/* Reads into the pdem_sieve that is the sheet's context. Its sizes then rise and are positive, and
 * what passes rises to 1. */
pdem_sheet_parser pdem_sieve_parse;

#ifdef __cplusplus
}
#endif
#endif
