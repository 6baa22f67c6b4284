/* Waves in a chain of like beads. */
#include <math.h>

#include "analysis/modes.h"
#include "contact.h"
#include "law_range.h"
#include "options.h"
#include "report.h"

static const option_info options[] = {
    {"velocity", "V", "of a like bead that strikes the chain"},
    {"force", "F", "or the peak force of the solitary wave, above any preload"},
    {"preload", "F0", "the static force, for the sound speed, the band edge and the wave under it"},
    {0}};

/* Returns the highest force on a contact. */
static double report_solitary(job *j, const contact *c, pdem_chain chain, double preload) {
  const double speed = number_option(j, "velocity", pdem_positive, NAN);
  const double force = number_option(j, "force", pdem_positive, NAN);
  pdem_solitary_wave wave;
  if (!ATTEMPT(j, isnan(force) ? pdem_solitary_from_striker(&c->law, chain, speed, &wave, &j->error)
                               : pdem_solitary_from_force(&c->law, chain, force, &wave, &j->error)))
    return NAN;
  report_number(j, "speed", wave.speed, SPEED);
  report_number(j, "max_force", wave.max_force, FORCE);
  report_number(j, "width", wave.width * chain.spacing, DISTANCE);
  report_number(j, "width_in_beads", wave.width, PURE);
  report_number(j, "max_bead_speed", wave.max_bead_speed, SPEED);
  report_number(j, "striker_speed", wave.striker_speed, SPEED);
  if (preload == 0) return wave.max_force;
  const double excess =
      isnan(force) ? pdem_preloaded_peak(&c->law, chain, preload, speed, wave.max_force) : force;
  report_number(j, "preloaded_speed", pdem_preloaded_speed(&c->law, chain, preload, excess), SPEED);
  report_number(j, "preloaded_max_force", preload + excess, FORCE);
  return preload + excess;
}

static void run(job *j) {
  refuse_together(j, "velocity", "force");
  const bool solitary = has(j, "velocity") || has(j, "force");
  if (!solitary && !has(j, "preload")) fail(j, "give --velocity, --force or --preload");
  contact c;
  read_bodies(j, &c);
  resolve_law(j, &c);
  const pdem_chain chain = read_chain(j, &c);
  const double preload = number_option(j, "preload", pdem_positive, 0);
  const double highest = solitary ? report_solitary(j, &c, chain, preload) : preload;
  if (j->failed) return;
  const double deepest = pdem_law_overlap(&c.law, chain.radius, highest);
  report_yield(j, &c, deepest);
  note_law_range(j, &c, deepest);
  if (preload == 0) return;
  const double overlap = pdem_law_overlap(&c.law, chain.radius, preload);
  report_number(j, "sound_speed", pdem_sound_speed(&c.law, chain, preload), SPEED);
  report_number(j, "band_edge", pdem_band_edge(&c.law, chain, preload), FREQUENCY);
  report_number(j, "static_overlap", overlap, DISTANCE);
  if (solitary)
    report_note(j, "the solitary wave is that of the chain without its preload, except in the rows "
                   "named preloaded");
}

const command wave_command = {.name = "wave",
                              .summary =
                                  "The solitary wave of a chain, and its sound under preload",
                              .example = "--material steel --radius 0.0025 --velocity 0.5",
                              .groups = {options, chain_options, body_options, law_options},
                              .run = run};
