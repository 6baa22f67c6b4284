/* Small vibrations of a preloaded chain. */
#include "analysis/modes.h"

#include <math.h>
#include <stdlib.h>

#include "contact.h"
#include "law_range.h"
#include "options.h"
#include "report.h"

static const option_info options[] = {
    {"preload", "F0", "the static force"},
    {"defect", NULL,
     "the second body is one bead in a chain of the first, and not every other one"},
    {"resonator", "MASS HERTZ",
     "a mass inside each bead, and its frequency while the bead is held"},
    {"beads", "N", "the length of a finite chain, with any defect in its middle"},
    {"transmission", "FILE",
     "write the last bead's amplitude over the first's against frequency, as CSV"},
    {"points", "N", "rows of that file (2000; at most 100000)"},
    {"restitution", "COR", "damps the transmission (1)"},
    {0}};

static double tangent_of(const pdem_law *law, double radius, double preload) {
  return pdem_law_tangent(law, radius, pdem_law_overlap(law, radius, preload));
}

static void report_span(job *j, cJSON *list, const char *label, const double span[2]) {
  cJSON_AddItemToArray(list, cJSON_CreateDoubleArray(span, 2));
  print(j, "%s: %.10g to %.10g %s\n", label, span[0], span[1], unit_of(j, FREQUENCY));
}

/* Like beads have one band: a dimer's two, with no gap between. */
static void report_bands(job *j, double edges[2][2]) {
  report_number(j, "cutoff_frequency", edges[1][1], FREQUENCY);
  if (j->failed) return;
  cJSON *bands = cJSON_AddArrayToObject(j->json, "bands"),
        *gaps = cJSON_AddArrayToObject(j->json, "gaps");
  if (edges[0][1] == edges[1][0]) {
    report_span(j, bands, "band", (double[]){0, edges[1][1]});
    return;
  }
  report_span(j, bands, "acoustic band", edges[0]);
  report_span(j, gaps, "gap", (double[]){edges[0][1], edges[1][0]});
  report_span(j, bands, "optical band", edges[1]);
}

static pdem_inner_mass read_resonator(job *j) {
  pdem_inner_mass inner = {0};
  const argument *given = take(j, "resonator");
  if (given && given->count != 2) fail(j, "--resonator takes two values, MASS and HERTZ");
  if (given && ATTEMPT(j, pdem_parse_number("--resonator MASS", given->words[0], pdem_positive,
                                            &inner.mass, &j->error)))
    succeeded(j, pdem_parse_number("--resonator HERTZ", given->words[1], pdem_positive,
                                   &inner.frequency, &j->error));
  return inner;
}

static pdem_link_of_chain link_of(const contact *c, double mass, double preload) {
  const double overlap = pdem_law_overlap(&c->law, c->pair.radius, preload);
  return (pdem_link_of_chain){mass, tangent_of(&c->law, c->pair.radius, preload),
                              pdem_law_dashpot(&c->law, c->pair, overlap)};
}

/* host is the contact between two of the first bead, in a chain with a defect, and otherwise NULL.
 */
static void write_transmission(job *j, const contact *c, const contact *host, double preload,
                               pdem_inner_mass inner, double highest) {
  static const column columns[] = {
      {"frequency", FREQUENCY}, {"transmission", PURE}, {"decibels", PURE}};
  if (!has(j, "beads")) fail(j, "--transmission needs --beads");
  const int count = integer_option(j, "beads", 2, 10000, 2),
            points = integer_option(j, "points", 2, 100000, 2000);
  pdem_link_of_chain *beads = allocate(j, count, sizeof *beads);
  if (!beads) return;
  for (int n = 0, middle = count / 2; n < count; n++)
    beads[n] = link_of(host && n != middle && n != middle + 1 ? host : c,
                       mass_of(c, host ? n == middle : n % 2), preload);
  FILE *csv = open_csv(j, text_option(j, "transmission"), columns, LENGTH(columns));
  for (int n = 1; n <= points; n++) {
    const double frequency = 1.25 * highest * n / points,
                 gain = pdem_log_transmission(beads, count, inner, frequency);
    write_row(csv, (double[]){frequency, exp(gain), isfinite(gain) ? 20 / M_LN10 * gain : NAN},
              LENGTH(columns));
  }
  free(beads);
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
  host.pair = (pdem_pair){c.radius[0] / 2, masses[0] / 2};
  const pdem_inner_mass inner = read_resonator(j);
  if (inner.mass > 0 && (defect || masses[0] != masses[1]))
    fail(j, "--resonator is for a chain of like beads: leave out the second bead");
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
  double edges[2][2];
  if (inner.mass > 0)
    pdem_resonator_bands(stiffness, masses[0], inner, edges);
  else
    pdem_dimer_bands(stiffness, masses[0], masses[!defect], edges);
  report_bands(j, edges);
  if (has(j, "transmission"))
    write_transmission(j, &c, defect ? &host : NULL, preload, inner,
                       fmax(edges[1][1], defect ? trapped : 0));
}

const command modes_command = {
    .name = "modes",
    .summary =
        "The bands and gaps of a preloaded chain or dimer, a defect's mode, and transmission",
    .example = "--material steel --material2 aluminium --radius 0.005 --preload 20",
    .groups = {options, size_options, body_options, second_body_options, law_options},
    .run = run};
