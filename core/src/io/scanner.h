/* The words of a text file, line by line, in constant memory. Lines end in LF, CR LF or CR. A #
 * starts a comment, and byte-order marks are skipped wherever files were joined. */
#ifndef POWERDEM_IO_SCANNER_H
#define POWERDEM_IO_SCANNER_H

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "powerdem/status.h"

typedef struct scanner {
  FILE *file;
  unsigned char buffer[16385];
  const unsigned char *at, *end; /* of the next byte, and of those in the buffer */
  int next;                      /* the first byte that is not yet used */
  long line;                     /* from 1 */
  long zero_line;                /* that of the first zero byte, or 0 */
  bool not_text;                 /* something other than padding follows that byte */
  bool joins; /* a backslash at the end of a line continues it; otherwise it is a word */
  size_t length;
  char word[400]; /* in lower case; one that is too long ends in ? */
} scanner;

/* Goes to the start of the file's first line. */
void pdem_scan_start(scanner *text, FILE *file);

/* False at the end of the line. */
bool pdem_scan_word(scanner *text);

/* Leaves the rest of this line. False at the end of the file, or of its text. */
bool pdem_scan_line(scanner *text);

/* Refuses a file whose lines so far are not all text, and otherwise passes a status on. */
pdem_status pdem_scan_finish(const scanner *text, pdem_status status, pdem_error *error);

/* Whether the word is a number. It may have a decimal comma, Fortran's D for E, and a comma or C's
 * F after it. The locale must be "C". */
bool pdem_scan_number(const scanner *text, double *value);

/* Refuses the file for a cause in one of its lines. */
pdem_status pdem_refuse_line(pdem_error *error, long line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

static inline bool word_is(const scanner *text, const char *word) {
  return text->length == strlen(word) && !memcmp(text->word, word, strlen(word));
}

static inline bool starts_as_number(const scanner *text) {
  const char first = text->word[0];
  return (first >= '0' && first <= '9') || first == '-' || first == '+' || first == '.';
}

#endif
