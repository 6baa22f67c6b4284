/* What the engine needs of the program that runs it: messages between ranks, and a way to speak. */
#ifndef POWERDEM_BASE_HOST_H
#define POWERDEM_BASE_HOST_H

#include <stddef.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum pdem_reduction { PDEM_SUM, PDEM_MIN, PDEM_MAX } pdem_reduction;

/* The most numbers that one particle sends in one message. */
enum { PDEM_MOST_TO_GHOSTS = 16, PDEM_MOST_TO_OWNERS = 40 };

/* Each particle sends size numbers. */
typedef struct pdem_message {
  int size;
  void *context;
  void (*pack)(void *context, int i, double *to);
  void (*unpack)(void *context, int i, const double *from);
} pdem_message;

/* Numbers on their way to one other rank, and from it. */
typedef struct pdem_parcel {
  int rank;
  const double *out;
  double *in;
  size_t out_count, in_count;
} pdem_parcel;

/* Every rank makes the first five calls together. */
typedef struct pdem_host {
  void *context;
  int rank, ranks;
  void (*to_ghosts)(void *context, const pdem_message *message);
  void (*to_owners)(void *context, const pdem_message *message);
  void (*reduce)(void *context, double *values, size_t count, pdem_reduction reduction);
  void (*broadcast)(void *context, void *bytes, size_t size, int from);
  /* Each of the ranks that it names must name this one, with the counts exchanged. */
  void (*trade)(void *context, const pdem_parcel *parcels, size_t count);
  /* Every rank gives the same warning. */
  void (*warn)(void *context, const char *message);
  /* One rank has met something that ends the run, so this does not return. The engine owns all its
   * memory at every moment, and so the host may unwind through it. */
  void (*fail)(void *context, const char *message);
} pdem_host;

void pdem_host_fail(const pdem_host *host, const char *format, ...)
    __attribute__((noreturn, format(printf, 2, 3)));

void pdem_reduce(const pdem_host *host, double *values, size_t count, pdem_reduction reduction);
double pdem_over_ranks(const pdem_host *host, double value, pdem_reduction reduction);

/* These take an array [owned and ghost particle][width]. */
void pdem_copy_to_ghosts(const pdem_host *host, double *rows, int width);
void pdem_add_to_owners(const pdem_host *host, double *rows, int width);

/* An array that grows. All zeros is an empty one, and its owner frees at. */
#define PDEM_ARRAY(type)                                                                           \
  struct {                                                                                         \
    type *at; /* NOLINT(bugprone-macro-parentheses) */                                             \
    size_t count, capacity;                                                                        \
  }

void *pdem_grown(const pdem_host *host, void *at, size_t *capacity, size_t count, size_t size)
    __attribute__((returns_nonnull));

#ifndef __cplusplus

/* Its items may be pointers, which is what this check suspects. */
// NOLINTBEGIN(bugprone-sizeof-expression)
#define RESERVE(host, array, wanted)                                                               \
  ((size_t)(wanted) < (array).capacity                                                             \
       ? (void)0                                                                                   \
       : (void)((array).at = pdem_grown((host), (array).at, &(array).capacity, (size_t)(wanted),   \
                                        sizeof *(array).at)))

/* Items that are new are all zeros. */
#define RESIZE(host, array, wanted)                                                                \
  do {                                                                                             \
    const size_t new_count = (size_t)(wanted);                                                     \
    RESERVE(host, array, new_count);                                                               \
    if (new_count > (array).count)                                                                 \
      memset((array).at + (array).count, 0, (new_count - (array).count) * sizeof *(array).at);     \
    (array).count = new_count;                                                                     \
  } while (0)
// NOLINTEND(bugprone-sizeof-expression)

#define ZEROS(host, array, wanted)                                                                 \
  do {                                                                                             \
    (array).count = 0;                                                                             \
    RESIZE(host, array, wanted);                                                                   \
  } while (0)

/* Gives the address of a new last item, which the caller fills. */
#define APPEND(host, array) (RESERVE(host, array, (array).count + 1), (array).at + (array).count++)

#endif

#ifdef __cplusplus
}
#endif

#endif
