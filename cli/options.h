/* A command's options. Names are given without their dashes. */
#ifndef POWERDEM_OPTIONS_H
#define POWERDEM_OPTIONS_H

#include "base/number.h"
#include "job.h"

/* argv[0] is the command's name. */
void parse_options(job *j, int argc, char **argv);

void print_help(const command *c);

/* Fails if an option was given that the command never read. */
void refuse_unused(job *j);

bool has(const job *j, const char *name);

/* The option, now counted as read; NULL if it was not given. */
const argument *take(job *j, const char *name);

/* Its first word, or NULL. */
const char *text_option(job *j, const char *name);

double number_option(job *j, const char *name, pdem_range range, double fallback);
double required_number(job *j, const char *name, pdem_range range);
int integer_option(job *j, const char *name, int low, int high, int fallback);

/* The index of its first word in choices, which ends with NULL; 0 if it was not given. */
int choice_option(job *j, const char *name, const char *const *choices);

void refuse_together(job *j, const char *one, const char *other);

#endif
