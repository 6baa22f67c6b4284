/* The mass, centre and inertia of a clump of spheres. */
#include <math.h>
#include <stdlib.h>

#include "io/clump_file.h"
#include "options.h"
#include "report.h"

static const option_info options[] = {
    {"density", "RHO", "of the solid"}, {"scale", "S", "multiplies the file's lengths (1)"}, {0}};

static int rising(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void report_solid(job *j, const pdem_ball_union *solid, double density) {
  report_number(j, "volume", solid->volume, VOLUME);
  report_number(j, "mass", density * solid->volume, MASS);
  report_vector(j, "centre", (double[]){solid->centre.x, solid->centre.y, solid->centre.z},
                DISTANCE);
  pdem_principal inertia = pdem_principal_of(solid->inertia);
  for (int n = 0; n < 3; n++) inertia.values[n] *= density;
  qsort(inertia.values, 3, sizeof(double), rising);
  report_vector(j, "inertia", inertia.values, INERTIA);
  report_number(j, "equivalent_diameter", cbrt(6 / M_PI * solid->volume), DISTANCE);
}

static void run(job *j) {
  if (!j->operand) fail(j, "FILE is needed; see powerdem clump --help");
  const double density = required_number(j, "density", pdem_positive);
  const double scale = number_option(j, "scale", pdem_positive, 1);
  pdem_clump_file *clump = allocate(j, 1, sizeof *clump);
  pdem_ball_union solid;
  if (clump && ATTEMPT(j, pdem_clump_load(j->operand, j->units, scale, clump, &solid, &j->error))) {
    report_number(j, "spheres", clump->count, PURE);
    report_solid(j, &solid, density);
  }
  free(clump);
}

const command clump_command = {.name = "clump",
                               .summary = "The mass, centre and inertia of a clump of spheres",
                               .example = "docs/pellet.csv --density 1300",
                               .operand = "FILE",
                               .groups = {options},
                               .run = run};
