/* Small vibrations of a preloaded chain. */
#include "analysis/modes.h"

#include <math.h>

#include "contact.h"
#include "law_range.h"
#include "options.h"
#include "report.h"

static const option_info options[] = {
    {"preload", "F0", "the static force"},
    {"defect", NULL,
     "the second body is one bead in a chain of the first, and not every other one"},
    {0}};

static double tangent_of(const pdem_law *law, double radius, double preload) {
  return pdem_law_tangent(law, radius, pdem_law_overlap(law, radius, preload));
}

static void report_span(job *j, cJSON *list, const char *label, const double span[2]) {
  cJSON_AddItemToArray(list, cJSON_CreateDoubleArray(span, 2));
  print(j, "%s: %.10g to %.10g %s\n", label, span[0], span[1], unit_of(j, FREQUENCY));
}

/* Like beads have one band: a dimer's two, with no gap between. */
static void report_bands(job *j, double stiffness, double mass, double other_mass) {
  double edges[2][2];
  pdem_dimer_bands(stiffness, mass, other_mass, edges);
  report_number(j, "cutoff_frequency", edges[1][1], FREQUENCY);
  if (j->failed) return;
  cJSON *bands = cJSON_AddArrayToObject(j->json, "bands"),
        *gaps = cJSON_AddArrayToObject(j->json, "gaps");
  if (mass == other_mass) {
    report_span(j, bands, "band", (double[]){0, edges[1][1]});
    return;
  }
  report_span(j, bands, "acoustic band", edges[0]);
  report_span(j, gaps, "gap", (double[]){edges[0][1], edges[1][0]});
  report_span(j, bands, "optical band", edges[1]);
}

static void run(job *j) {
  if (has(j, "wall")) fail(j, "--wall has no place in a chain: give a second bead, or none");
  if (has(j, "mass"))
    fail(j, "each bead's own mass is needed: give --radius and --density, not --mass");
  const double preload = required_number(j, "preload", pdem_positive);
  const bool defect = take(j, "defect");
  contact c;
  read_bodies(j, &c);
  resolve_law(j, &c);
  read_sizes(j, &c);
  const double masses[2] = {mass_of(&c, 0), mass_of(&c, 1)};
  if (isnan(masses[0] + masses[1]))
    fail(j, "the beads' masses are needed: give --radius and --density");
  contact host = c;
  host.body[1] = c.body[0];
  host.radius[1] = c.radius[0];
  host.pair.radius = c.radius[0] / 2;
  if (defect) resolve_law(j, &host);
  if (j->failed) return;
  const double mixed = tangent_of(&c.law, c.pair.radius, preload);
  const double stiffness = defect ? tangent_of(&host.law, host.pair.radius, preload) : mixed;
  char unit[UNIT_SIZE];
  report_in_unit(j, "tangent_stiffness", stiffness, coefficient_unit(j, 1, false, unit));
  const double trapped = pdem_defect_frequency(stiffness, masses[0], mixed, masses[1]);
  if (defect && trapped > 0) report_number(j, "defect_frequency", trapped, FREQUENCY);
  if (defect && trapped == 0)
    report_absent(j, "defect_frequency", "none: the defect is too heavy or too soft");
  const double overlap = pdem_law_overlap(&c.law, c.pair.radius, preload);
  report_yield(j, &c, overlap);
  note_law_range(j, &c, overlap);
  if (defect) note_law_range(j, &host, pdem_law_overlap(&host.law, host.pair.radius, preload));
  report_bands(j, stiffness, masses[0], masses[!defect]);
}

const command modes_command = {
    .name = "modes",
    .summary = "The bands and gaps of a preloaded chain or dimer, and a light defect's mode",
    .example = "--material steel --material2 aluminium --radius 0.005 --preload 20",
    .groups = {options, size_options, body_options, second_body_options, law_options},
    .run = run};
