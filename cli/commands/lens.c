/* The preloads that focus an array of chains. */
#include <math.h>

#include "contact.h"
#include "law_range.h"
#include "options.h"
#include "powerdem/collision.h"
#include "powerdem/lens.h"
#include "report.h"

static const option_info options[] = {
    {"velocity", "V", "of the strikers, which are like beads"},
    {"beads", "N", "in a chain, behind its striker; 21 unless given"},
    {"chains", "N", "21 unless given"},
    {"pitch", "D", "between chains; one bead unless given"},
    {"preload", "F0", "of the chain nearest to the focus; 0 unless given"},
    {"medium-speed", "C", "of sound in the medium"},
    {"depth", "X", "of the focus in the medium"},
    {"offset", "Y", "of the focus from the middle chain; 0 unless given"},
    {0}};

static void report_preloads(job *j, const double *preloads, int count) {
  cJSON_AddItemToObject(j->json, "preloads", cJSON_CreateDoubleArray(preloads, count));
  print(j, "\nvariable preload index");
  for (int n = 0; n < count; n++) print(j, " %.6g", preloads[n]);
  print(j, "\n");
}

static void run(job *j) {
  contact c;
  read_bodies(j, &c);
  resolve_law(j, &c);
  pdem_lens lens = {.law = c.law, .chain = read_chain(j, &c)};
  lens.striker_speed = required_number(j, "velocity", pdem_positive);
  lens.beads = integer_option(j, "beads", 2, PDEM_LENS_MAX_BEADS, 21);
  lens.chains = integer_option(j, "chains", 1, PDEM_LENS_MAX_CHAINS, 21);
  lens.pitch = number_option(j, "pitch", pdem_positive, lens.chain.spacing);
  lens.least_preload = number_option(j, "preload", pdem_non_negative, 0);
  lens.medium_speed = required_number(j, "medium-speed", pdem_positive);
  lens.depth = required_number(j, "depth", pdem_positive);
  lens.offset = number_option(j, "offset", pdem_any, 0);
  lens.medium_law = c.law; /* a flat of the beads' material */
  double preloads[PDEM_LENS_MAX_CHAINS], arrival = 0;
  if (!ATTEMPT(j, pdem_lens_preloads(&lens, preloads, &arrival, &j->error))) return;
  report_number(j, "arrival_time", arrival, TIME);
  const double highest = fmax(preloads[0], preloads[lens.chains - 1]);
  report_number(j, "max_preload", highest, FORCE);
  /* The striker's impact adds to the preload, by no more than its overlap with a held bead. */
  const pdem_pair struck = {lens.chain.radius, lens.chain.mass};
  const double deepest = pdem_law_overlap(&c.law, struck.radius, highest) +
                         pdem_undamped_overlap(&c.law, struck, lens.striker_speed);
  report_yield(j, &c, deepest);
  note_law_range(j, &c, deepest);
  report_preloads(j, preloads, lens.chains);
}

const command lens_command = {
    .name = "lens",
    .summary = "The preloads that focus an array of chains, as a line for a deck",
    .example = "--material steel --radius 0.00475 --velocity 0.3 --medium-speed 500 --depth 0.1",
    .groups = {options, chain_options, body_options, law_options},
    .run = run};
