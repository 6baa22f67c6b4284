/* One run of one command. The first failure sticks and later steps do nothing, so a command reads
 * all its options and then checks once. Nothing is printed or written until it has succeeded. */
#ifndef POWERDEM_JOB_H
#define POWERDEM_JOB_H

#include <stdbool.h>
#include <stdio.h>

#include <cjson/cJSON.h>

#include "base/units.h"

#define LENGTH(array) ((int)(sizeof(array) / sizeof *(array)))

enum { MAX_OPTIONS = 64, MAX_WORDS = 8, MAX_GROUPS = 8, MAX_OUTPUTS = 2 };

/* A group of options ends with an entry that has no name. */
typedef struct option_info {
  const char *name;
  const char *value; /* its placeholder; NULL for a switch, and with a space for several words */
  const char *help;
} option_info;

typedef struct job job;

typedef struct command {
  const char *name, *summary, *example;
  const char *operand; /* the placeholder of its one operand, if it takes one */
  const option_info *groups[MAX_GROUPS];
  void (*run)(job *);
} command;

typedef struct argument {
  const option_info *option;
  const char *words[MAX_WORDS];
  int count;
  bool used;
} argument;

typedef struct output {
  const char *path;
  FILE *stream;
  char *text;
  size_t size;
} output;

struct job {
  const command *command;
  argument arguments[MAX_OPTIONS];
  int count;
  const char *operand;
  const pdem_units *units;
  cJSON *json;
  output table, files[MAX_OUTPUTS];
  bool failed;
  pdem_error error;
};

void fail(job *j, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Takes the status of a core call that was given &j->error, and says whether it succeeded. */
bool succeeded(job *j, pdem_status status);

/* Makes such a call, unless the job has already failed. */
#define ATTEMPT(j, call) (!(j)->failed && succeeded(j, call))

/* Zeroed memory, or NULL and a failure. */
void *allocate(job *j, size_t count, size_t size);

#endif
