#include "base/host.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void pdem_host_fail(const pdem_host *host, const char *format, ...) {
  char message[1024];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  host->fail(host->context, message);
  __builtin_trap();
}

void pdem_reduce(const pdem_host *host, double *values, size_t count, pdem_reduction reduction) {
  if (host->ranks > 1) host->reduce(host->context, values, count, reduction);
}

double pdem_over_ranks(const pdem_host *host, double value, pdem_reduction reduction) {
  pdem_reduce(host, &value, 1, reduction);
  return value;
}

typedef struct table {
  double *rows;
  ptrdiff_t width;
} table;

static void read_row(void *context, int i, double *to) {
  const table *of = context;
  for (ptrdiff_t n = 0; n < of->width; n++) to[n] = of->rows[i * of->width + n];
}

static void write_row(void *context, int i, const double *from) {
  const table *of = context;
  for (ptrdiff_t n = 0; n < of->width; n++) of->rows[i * of->width + n] = from[n];
}

static void add_to_row(void *context, int i, const double *from) {
  const table *of = context;
  for (ptrdiff_t n = 0; n < of->width; n++) of->rows[i * of->width + n] += from[n];
}

void pdem_copy_to_ghosts(const pdem_host *host, double *rows, int width) {
  host->to_ghosts(host->context,
                  &(pdem_message){width, &(table){rows, width}, read_row, write_row});
}

void pdem_add_to_owners(const pdem_host *host, double *rows, int width) {
  host->to_owners(host->context,
                  &(pdem_message){width, &(table){rows, width}, read_row, add_to_row});
}

/* Doubling would waste too much beside the largest arrays, which realloc moves without a copy. */
void *pdem_grown(const pdem_host *host, void *at, size_t *capacity, size_t count, size_t size) {
  const size_t wanted = count + count / 4 + 16;
  void *grown = realloc(at, wanted * size);
  if (!grown) pdem_host_fail(host, "gran/power: there is no memory for %zu bytes", wanted * size);
  *capacity = wanted;
  return grown;
}
