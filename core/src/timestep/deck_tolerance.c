#include "timestep/deck_tolerance.h"

#include <stdlib.h>

#include "powerdem/collision.h"
#include "timestep/sideways.h"
#include "timestep/tolerance.h"

/* The controller lets a step be this much too long. */
static const double slack = 1.02;

/* At this many times the speed of the slowest rebound, cohesion no longer matters. */
static const double fast = 256;

/* From this tolerance on, a packing at rest need not resolve impacts. It is at rest if none would
 * have this part of the speed that unloads a contact. */
static const double loose = 0.01, creeping = 0.02;

/* The collisions of one law. */
typedef struct trials {
  pdem_deck_tolerance *tolerance;
  pdem_engine *engine;
  const pdem_law *law;
  pdem_question question;
} trials;

/* The nearest of a few values in each doubling, so that few collisions need be run. */
static double rounded(double value, double in_doubling) {
  return exp2(round(in_doubling * log2(value)) / in_doubling);
}

static double answer(const trials *of, pdem_question question, pdem_pair pair, double speed) {
  pdem_engine *engine = of->engine;
  if (question == PDEM_SLOWEST_REBOUND)
    return pdem_slowest_rebound(engine->stages, &engine->tile, of->law, pair);
  const pdem_trial trial = {engine->stages, &engine->tile, *of->law, engine->scheme, pair, speed};
  const double error = of->tolerance->error;
  return slack * (question == PDEM_SIDEWAYS_STEPS ? pdem_sideways_steps(trial, error)
                                                  : pdem_restitution_steps(trial, error));
}

/* Each trial is run once. */
static double finding(const trials *of, pdem_question question, pdem_pair pair, double speed) {
  pdem_deck_tolerance *known = of->tolerance;
  const pdem_engine *engine = of->engine;
  for (size_t n = 0; n < known->findings.count; n++) {
    const pdem_finding *one = &known->findings.at[n];
    if (one->question == question && one->speed == speed && one->pair.radius == pair.radius &&
        one->pair.mass == pair.mass && one->scheme == engine->scheme &&
        pdem_law_equal(&one->law, of->law))
      return one->value;
  }
  const double value = answer(of, question, pair, speed);
  *APPEND(engine->host, known->findings) =
      (pdem_finding){question, *of->law, engine->scheme, pair, speed, value};
  return value;
}

static double steps_at(const trials *of, pdem_pair pair, double speed) {
  return isnormal(speed) ? finding(of, of->question, pair, speed) : PDEM_DEFAULT_STEPS;
}

static double slowest_rebound(const trials *of, pdem_pair pair) {
  const double mass = pdem_law_is_mass_free(of->law) ? 1 : pair.mass;
  return finding(of, PDEM_SLOWEST_REBOUND, (pdem_pair){pair.radius, mass}, 0) *
         sqrt(mass / pair.mass);
}

/* The steps are counted in the shortest contact. Of those that an impact at this speed needs, this
 * part falls in that time. */
static double time_share(const pdem_law *law, pdem_pair pair, double speed,
                         double shortest_contact) {
  return fmin(shortest_contact / pdem_resolved_time(law, pair, speed), 1);
}

/* The nearer a rebound is to sticking, the more steps it needs. But it also lasts longer. */
static double sticky_steps(const trials *of, pdem_pair pair, double speed,
                           double shortest_contact) {
  const double slowest = slowest_rebound(of, pair);
  if (!isfinite(slowest)) return PDEM_DEFAULT_STEPS;
  const bool mass_free = pdem_law_is_mass_free(of->law);
  const pdem_pair like = mass_free ? (pdem_pair){rounded(pair.radius, 1), 1} : pair;
  const double least = slowest_rebound(of, like), factors[] = {1, 2, 4, 16};
  double fastest = fmax(speed, 4 * slowest);
  if (mass_free)
    fastest = of->question == PDEM_SIDEWAYS_STEPS ? rounded(fastest * sqrt(pair.mass), 0.5)
                                                  : fast * least;
  double most = steps_at(of, like, fastest);
  for (size_t n = 0; n < sizeof factors / sizeof *factors; n++) {
    const double share = time_share(of->law, pair, factors[n] * slowest, shortest_contact);
    most = fmax(most, share * steps_at(of, like, factors[n] * least));
  }
  return most;
}

/* Under a law with no scale of its own, only the sideways rebound depends on how deep the impact
 * is, and only where the strain is not far below the root of the error. */
static double tried_strain(const trials *of, pdem_pair pair, double speed) {
  if (of->question != PDEM_SIDEWAYS_STEPS) return PDEM_TYPICAL_STRAIN;
  const double strain = pdem_law_stiffest(of->law, pair, speed).overlap / pair.radius;
  return rounded(M_SQRT2 * fmax(strain, sqrt(of->tolerance->error) / 30), 1);
}

static double steps_of(const trials *of, pdem_pair pair, const pdem_demands *demands) {
  const pdem_pair any = {1, 1};
  double speed = demands->impact_speed > 0
                     ? demands->impact_speed
                     : pdem_undamped_speed(of->law, pair, PDEM_TYPICAL_STRAIN * pair.radius);
  if (pdem_law_is_scale_free(of->law))
    return steps_at(of, any, pdem_undamped_speed(of->law, any, tried_strain(of, pair, speed)));
  /* The sideways trials cost more, and their answers vary less. */
  const double in_doubling = of->question == PDEM_SIDEWAYS_STEPS ? 2 : 4;
  speed = rounded(speed, in_doubling);
  pair = (pdem_pair){rounded(pair.radius, in_doubling), rounded(pair.mass, in_doubling)};
  if (pdem_law_can_stick(of->law)) return sticky_steps(of, pair, speed, demands->contact_time.time);
  double most = steps_at(of, pair, speed);
  /* A slower impact may be less damped, and then swings back more. */
  for (int slower = 2; of->question == PDEM_SIDEWAYS_STEPS && slower <= 4; slower *= 2)
    most = fmax(most, time_share(of->law, pair, speed / slower, demands->contact_time.time) *
                          steps_at(of, pair, speed / slower));
  return most;
}

/* The sideways rebound concerns impacts. Among lasting contacts, the fastest impact may take far
 * longer than the shortest contact, or be too slow to open one. This is the part of its steps that
 * the shortest contact then needs. */
static double impact_share(const pdem_law *law, pdem_pair pair, const pdem_demands *demands,
                           pdem_lasting lasting) {
  const double speed = demands->impact_speed;
  if (lasting.speed == 0) return 1;
  if (!isnormal(speed)) return 0;
  return time_share(law, pair, speed, demands->contact_time.time) * fmin(speed / lasting.speed, 1);
}

static double rebound_steps(trials of, pdem_pair pair, const pdem_demands *demands,
                            pdem_lasting lasting) {
  if (!of.law) return 0;
  const double head_on = steps_of(&of, pair, demands);
  const double share = pdem_law_slides(of.law) ? impact_share(of.law, pair, demands, lasting) : 0;
  of.question = PDEM_SIDEWAYS_STEPS;
  /* Even a scheme of first order needs fewer steps than one over the error. */
  if (share < of.tolerance->error) return head_on;
  return fmax(head_on, share * steps_of(&of, pair, demands));
}

/* A type that has no free grain is a wall of particles. */
static pdem_pair pair_with_type(const pdem_survey *survey, const pdem_grain *grain, int type) {
  for (const pdem_grain *other = survey->grains.at;
       other < survey->grains.at + survey->grains.count; other++)
    if (other->type == type)
      return (pdem_pair){pdem_reduced(grain->radius, other->radius),
                         pdem_reduced(grain->mass, other->mass)};
  return (pdem_pair){grain->radius / 2, grain->mass};
}

double pdem_deck_steps(pdem_deck_tolerance *tolerance, pdem_engine *engine,
                       const pdem_survey *survey, const pdem_demands *demands) {
  if (survey->grains.count == 0) return PDEM_DEFAULT_STEPS;
  pdem_lasting lasting = {0, 0};
  if (demands->touching)
    lasting = pdem_find_lasting(&tolerance->loads, engine, survey->group, demands->impact_speed,
                                tolerance->error);
  const double ringing = lasting.rate > 0 ? slack * lasting.rate * demands->contact_time.time : 0;
  if (tolerance->error >= loose && demands->impact_speed < creeping * lasting.speed) return ringing;
  double most = fmax(PDEM_FEWEST_STEPS, ringing);
  trials of = {tolerance, engine, NULL, PDEM_RESTITUTION_STEPS};
  for (size_t n = 0; n < survey->grains.count; n++) {
    const pdem_grain *grain = &survey->grains.at[n];
    for (int type = 1; type <= engine->bodies.columns.types; type++) {
      of.law = pdem_law_between(&engine->pairs.laws, grain->type, type);
      most = fmax(most, rebound_steps(of, pair_with_type(survey, grain, type), demands, lasting));
    }
    for (size_t wall = 0; wall < engine->walls.all.count; wall++) {
      of.law = pdem_wall_law(engine->walls.all.at[wall], grain->type);
      most =
          fmax(most, rebound_steps(of, (pdem_pair){grain->radius, grain->mass}, demands, lasting));
    }
  }
  return pdem_over_ranks(engine->host, most, PDEM_MAX); /* Processors may round differently. */
}

void pdem_deck_tolerance_free(pdem_deck_tolerance *tolerance) {
  free(tolerance->findings.at);
  free(tolerance->loads.at);
}
