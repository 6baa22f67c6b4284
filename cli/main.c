/* powerdem COMMAND [options]. A command is a file of commands/ and a row of this table. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "options.h"
#include "report.h"

#define COMMANDS(X)                                                                                \
  X(calibrate)                                                                                     \
  X(collide)                                                                                       \
  X(wave)                                                                                          \
  X(modes)                                                                                         \
  X(lens)                                                                                          \
  X(fit)                                                                                           \
  X(ellipse)                                                                                       \
  X(creep)                                                                                         \
  X(clump)                                                                                         \
  X(materials)

#define DECLARE(name) extern const command name##_command;
#define ADDRESS(name) &name##_command,
COMMANDS(DECLARE)
static const command *const commands[] = {COMMANDS(ADDRESS) NULL};

static void print_overview(FILE *to) {
  fprintf(to, "usage: powerdem COMMAND [options]\n       powerdem COMMAND --help\n"
              "       powerdem --version\n");
  for (const command *const *c = commands; *c; c++)
    fprintf(to, "\n%-10s %s\n           powerdem %s %s\n", (*c)->name, (*c)->summary, (*c)->name,
            (*c)->example);
}

static bool is_help(const char *word) { return !strcmp(word, "--help") || !strcmp(word, "-h"); }

static int run(const command *c, int argc, char **argv) {
  for (int n = 1; n < argc; n++)
    if (is_help(argv[n])) {
      print_help(c);
      return EXIT_SUCCESS;
    }
  job j = {.command = c};
  parse_options(&j, argc, argv);
  const char *units = text_option(&j, "units");
  const bool as_json = take(&j, "json");
  if (ATTEMPT(&j, pdem_units_find(units ? units : "si", &j.units, &j.error))) {
    open_report(&j);
    if (!j.failed) c->run(&j);
    refuse_unused(&j);
    close_report(&j, as_json);
  }
  if (j.failed) fprintf(stderr, "powerdem %s: %s\n", c->name, j.error.message);
  return j.failed ? EXIT_FAILURE : EXIT_SUCCESS;
}

static int dispatch(int argc, char **argv) {
  if (argc < 2) {
    print_overview(stderr);
    return EXIT_FAILURE;
  }
  const bool wants_help = is_help(argv[1]) || !strcmp(argv[1], "help");
  for (const command *const *c = commands; *c; c++) {
    if (!strcmp(argv[1], (*c)->name)) return run(*c, argc - 1, argv + 1);
    if (wants_help && argc > 2 && !strcmp(argv[2], (*c)->name)) {
      print_help(*c);
      return EXIT_SUCCESS;
    }
  }
  if (wants_help) {
    print_overview(stdout);
  } else if (!strcmp(argv[1], "--version")) {
    printf("powerdem %s\n", pdem_version());
  } else {
    fprintf(stderr, "powerdem: unknown command '%.64s'; the first word is one of", argv[1]);
    for (const command *const *c = commands; *c; c++)
      fprintf(stderr, " %s%s", (*c)->name, c[1] ? "," : "\n");
    return EXIT_FAILURE;
  }
  return EXIT_SUCCESS;
}

int main(int argc, char **argv) {
  const int status = dispatch(argc, argv);
  if (!fflush(stdout) && !ferror(stdout)) return status;
  fprintf(stderr, "powerdem: cannot write the output: %s\n", strerror(errno));
  return EXIT_FAILURE;
}
