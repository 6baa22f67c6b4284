#include "timestep/survey.h"

#include <inttypes.h>
#include <stdlib.h>

#include "engine/elastic_state.h"
#include "timestep/deck_tolerance.h"
#include "timestep/expected.h"
#include "timestep/tolerance.h"

/* A particle may cross this part of the skin in a step. */
static const double skin_share = 1.0 / 8;

/* A collision that is only expected must be this much shorter than every known one to count. */
static const double expected_margin = 1.2;

/* The least overlap over the radius that is more than rounding. */
static const double least_strain = 1e-9;

/* Grains that are slower than this part of a packing's pace only creep into each other. Under a
 * linear law their impacts would count at any speed. */
static const double creeping = 1e-3;

enum { PACKED_CONTACTS = 6 };

static pdem_stiffest stiffest_of(const pdem_engine *engine, const pdem_law *law, int n) {
  const pdem_contact_forecast *ahead = &engine->forecast;
  const bool lags = engine->scheme == PDEM_CORRECTED && !law->precise;
  return (pdem_stiffest){ahead->rate[n],
                         ahead->overlap[n],
                         ahead->tangent[n],
                         ahead->dashpot[n],
                         lags ? ahead->lag_rate[n] : 0,
                         ahead->patch_radius[n]};
}

static inline double mobility(const pdem_bodies *bodies, const pdem_law *law, int i) {
  if (pdem_clump_of(&bodies->clumps, i)) return bodies->body.at[i].inverse_mass;
  const bool turns = pdem_spins_freely(bodies, i) && pdem_law_has_springs(law);
  return pdem_has_infinite_mass(bodies, i) && !turns ? 0 : 1 / bodies->columns.mass[i];
}

/* Contact n as its particle i sees it, and then j. Returns how many of those this rank counts. */
static inline int sides_of(const pdem_engine *engine, const pdem_contacts *contacts, int n,
                           pdem_stability_contact sides[2]) {
  const pdem_bodies *bodies = &engine->bodies;
  const pdem_contact_tile *tile = contacts->tile;
  const int i = tile->i[n], j = tile->j[n];
  sides[0] =
      (pdem_stability_contact){{tile->normal[0][n], tile->normal[1][n], tile->normal[2][n]},
                               stiffest_of(engine, contacts->law, n),
                               tile->radius[n],
                               {bodies->columns.radius[i], mobility(bodies, contacts->law, i)},
                               contacts->wall ? 0 : mobility(bodies, contacts->law, j)};
  if (contacts->wall || contacts->weight < 1) return 1;
  sides[1] = sides[0];
  sides[1].own = (pdem_body){bodies->columns.radius[j], sides[0].other_inverse_mass};
  sides[1].other_inverse_mass = sides[0].own.inverse_mass;
  for (int axis = 0; axis < 3; axis++) sides[1].normal[axis] *= -1;
  return 2;
}

static void lower_for(pdem_limit *limit, double time, const pdem_engine *engine,
                      const pdem_contacts *contacts, int n) {
  if (time < limit->time)
    pdem_limit_lower_to(limit, time, "the %s of %s",
                        contacts->tile->overlap[n] > 0 ? "contact" : "coming impact",
                        pdem_contact_name(&engine->bodies.columns, contacts, n).text);
}

/* detail may be NULL. */
static inline void add_side(pdem_stability *sums, pdem_stability_detail *detail,
                            const pdem_bodies *bodies, const pdem_law *law, int i,
                            const pdem_stability_contact *side) {
  if (pdem_moving_clump_of(bodies, i)) {
    pdem_stability_add_clump_contact(sums, law, side,
                                     pdem_levers_of(bodies, i, pdem_row(side->normal, 0)));
    return;
  }
  pdem_stability_add_contact(sums, law, side);
  if (detail) pdem_stability_add_detail(detail, law, side);
}

static void add_to_packing(pdem_survey *survey, const pdem_engine *engine,
                           const pdem_contacts *contacts, int n) {
  pdem_stability_contact sides[2];
  for (int side = 0, count = sides_of(engine, contacts, n, sides); side < count; side++) {
    const int own = side ? contacts->tile->j[n] : contacts->tile->i[n];
    add_side(&survey->sums.at[own], survey->tight ? &survey->details.at[own] : NULL,
             &engine->bodies, contacts->law, own, &sides[side]);
  }
}

static void add_alone(pdem_survey *survey, const pdem_engine *engine, const pdem_contacts *contacts,
                      int n) {
  pdem_stability_contact sides[2];
  for (int side = 0, count = sides_of(engine, contacts, n, sides); side < count; side++) {
    pdem_stability sums = {0};
    pdem_stability_detail detail = {0};
    add_side(&sums, &detail, &engine->bodies, contacts->law,
             side ? contacts->tile->j[n] : contacts->tile->i[n], &sides[side]);
    pdem_limit *limit = &survey->found.stability;
    lower_for(limit, pdem_stability_limit(&sums, survey->tight ? &detail : NULL, limit->time),
              engine, contacts, n);
  }
}

static inline bool counts(const pdem_survey *survey, const pdem_engine *engine,
                          const pdem_contact_tile *tile, int n) {
  const int *groups = engine->bodies.columns.groups;
  return (groups[tile->i[n]] | groups[tile->j[n]]) & survey->group && engine->forecast.rate[n] > 0;
}

/* Whether contact n carries force within this time. */
static inline bool acts_within(const pdem_contacts *contacts, int n, double time) {
  const pdem_contact_tile *tile = contacts->tile;
  const double range = contacts->law->normal ? pdem_law_range(contacts->law, tile->radius[n]) : 0;
  return tile->overlap[n] + (tile->closing[n] > 0 ? tile->closing[n] * time : 0) > -range;
}

static void observe(void *context, pdem_engine *engine, const pdem_contacts *contacts) {
  pdem_survey *survey = context;
  const pdem_law *law = contacts->law;
  const pdem_contact_tile *tile = contacts->tile;
  const double *rate = engine->forecast.rate;
  engine->stages->forecast(law, tile, &engine->forecast);
  int fastest = -1, near = -1, distant = -1;
  for (int n = 0; n < tile->count; n++) {
    if (!counts(survey, engine, tile, n)) continue;
    const bool is_near = acts_within(contacts, n, survey->horizon);
    int *of_its_kind = is_near ? &near : &distant;
    if (fastest < 0 || rate[n] > rate[fastest]) fastest = n;
    if (*of_its_kind < 0 || rate[n] > rate[*of_its_kind]) *of_its_kind = n;
    survey->found.touching = survey->found.touching || acts_within(contacts, n, 0);
    if (tile->overlap[n] * rate[n] > survey->pace) survey->pace = tile->overlap[n] * rate[n];
    if (is_near) add_to_packing(survey, engine, contacts, n);
  }
  if (fastest >= 0)
    lower_for(&survey->found.contact_time, 1 / rate[fastest], engine, contacts, fastest);
  if (near >= 0)
    lower_for(&survey->found.certain,
              pdem_pair_limit(law, stiffest_of(engine, law, near), tile->inverse_mass[near]),
              engine, contacts, near);
  if (distant >= 0) add_alone(survey, engine, contacts, distant);
}

static pdem_limit bound_of_packing(pdem_survey *survey, const pdem_engine *engine) {
  if (!engine->pairs.shares_pairs) {
    pdem_add_to_owners(engine->host, (double *)survey->sums.at,
                       sizeof(pdem_stability) / sizeof(double));
    if (survey->tight)
      pdem_add_to_owners(engine->host, (double *)survey->details.at,
                         sizeof(pdem_stability_detail) / sizeof(double));
  }
  if (engine->bodies.clumps.exist) pdem_join_clump_sums(&survey->clumps, survey->sums.at);
  double least = INFINITY;
  int64_t id = 0;
  for (int i = 0; i < engine->bodies.columns.owned; i++) {
    const double own = pdem_stability_limit(&survey->sums.at[i],
                                            survey->tight ? &survey->details.at[i] : NULL, least);
    if (own < least) id = pdem_id(&engine->bodies.columns, i);
    least = own;
  }
  pdem_limit bound = pdem_no_limit;
  pdem_limit_lower_to(&bound, least, "particle %" PRId64 " among its contacts", id);
  pdem_limit_agree(&bound, engine->host);
  return bound;
}

/* The forecast of a cohesive law is made for an impact, and can be softer than a loaded contact. */
static pdem_stiffest no_softer_than_now(pdem_stiffest state, const pdem_contacts *contacts, int n) {
  if (!contacts->law->normal) return state;
  const pdem_normal_values now = pdem_elastic_state(contacts, n, contacts->tile->overlap[n]);
  state.tangent = fmax(state.tangent, now.tangent);
  state.dashpot = fmax(state.dashpot, now.dashpot);
  return state;
}

static void add_to_network(void *context, pdem_engine *engine, const pdem_contacts *contacts) {
  pdem_survey *survey = context;
  const pdem_contact_tile *tile = contacts->tile;
  const double *radius = engine->bodies.columns.radius;
  engine->stages->forecast(contacts->law, tile, &engine->forecast);
  for (int n = 0; n < tile->count; n++) {
    if (!counts(survey, engine, tile, n) || !acts_within(contacts, n, survey->horizon)) continue;
    const double radii[] = {radius[tile->i[n]], contacts->wall ? 0 : radius[tile->j[n]]};
    const pdem_stiffest state =
        no_softer_than_now(stiffest_of(engine, contacts->law, n), contacts, n);
    pdem_network_add_contact(&survey->network, contacts->law, tile, n, state, radii);
  }
}

/* Raises the bound to what the highest mode allows. */
static void measure_packing(pdem_limit *limit, pdem_survey *survey, pdem_engine *engine, double h) {
  const pdem_bodies *bodies = &engine->bodies;
  const pdem_columns *of = &bodies->columns;
  pdem_network *network = &survey->network;
  pdem_network_release(network);
  *network = (pdem_network){.host = engine->host,
                            .known = of->known,
                            .shares_pairs = engine->pairs.shares_pairs,
                            .clumps = bodies->clumps.exist ? &survey->clumps : NULL,
                            .spread_motion = pdem_spread_clump_motion,
                            .collect_loads = pdem_collect_clump_loads};
  for (int i = 0; i < of->owned; i++) {
    if (pdem_moving_clump_of(bodies, i)) {
      pdem_network_add_member(network, pdem_id(of, i));
      continue;
    }
    const bool is_loose = !pdem_clump_of(&bodies->clumps, i);
    const bool moves = is_loose && !pdem_has_infinite_mass(bodies, i);
    const pdem_body body = {of->radius[i], of->mass[i] > 0 ? 1 / of->mass[i] : 0};
    pdem_network_add_particle(network, pdem_id(of, i), body, moves,
                              moves || (is_loose && pdem_spins_freely(bodies, i)));
  }
  pdem_engine_preview(engine, h, &(pdem_observer){.context = survey, .observe = add_to_network});
  const pdem_limit bound = *limit;
  const double measured = pdem_network_limit(network, bound.time);
  pdem_network_release(network);
  if (measured < 1.01 * bound.time) return; /* The bound is sharp, and names its cause better. */
  *limit = pdem_no_limit;
  pdem_limit_lower_to(limit, measured, "the packing, which is stiffest at %s", bound.cause);
}

/* The sums are large, and surveys are rare. */
static void release_sums(pdem_survey *survey) {
  free(survey->sums.at);
  free(survey->details.at);
  memset(&survey->sums, 0, sizeof survey->sums);
  memset(&survey->details, 0, sizeof survey->details);
}

static void include(pdem_demands *demands, const pdem_expected *collision) {
  pdem_limit_lower(&demands->contact_time, &collision->time);
  pdem_limit_lower(&demands->stability, &collision->stability);
}

/* The system is at rest if no contact is under way, or if all are slower than one whose overlap is
 * mere rounding. The factor exempts linear laws, whose contact time is the same at any overlap. */
static void finish(pdem_demands *demands, const pdem_survey *survey, pdem_engine *engine) {
  const double longest = pdem_strained_collision(survey, engine, least_strain).time.time;
  const pdem_expected typical = pdem_strained_collision(survey, engine, PDEM_TYPICAL_STRAIN);
  demands->at_rest = !isfinite(demands->contact_time.time) ||
                     (demands->contact_time.time > longest && longest > 1.001 * typical.time.time);
  if (demands->at_rest) include(demands, &typical);
  const double speed = fmax(demands->speed, survey->announced_speed);
  if (engine->skin > 0 && speed > 0)
    pdem_limit_lower_to(&demands->skin, skin_share * engine->skin / speed,
                        "a speed of %g against the neighbor skin of %g", speed, engine->skin);
  demands->steps = survey->tolerance   ? pdem_deck_steps(survey->tolerance, engine, survey, demands)
                   : survey->steps > 0 ? survey->steps
                                       : PDEM_DEFAULT_STEPS;
}

/* Fills the survey's findings, and returns the bound of the packing. */
static pdem_limit survey_contacts(pdem_survey *survey, pdem_engine *engine, double h,
                                  double horizon) {
  const pdem_host *host = engine->host;
  pdem_demands *found = &survey->found;
  survey->clumps.bodies = &engine->bodies;
  survey->clumps.host = host;
  survey->horizon = horizon;
  survey->tight = survey->tolerance || engine->is_precise;
  survey->pace = 0;
  *found = pdem_no_demands();
  ZEROS(host, survey->sums, engine->bodies.columns.known);
  ZEROS(host, survey->details, survey->tight ? survey->sums.count : 0);
  pdem_engine_preview(engine, h, &(pdem_observer){.context = survey, .observe = observe});
  const pdem_limit packing = bound_of_packing(survey, engine);
  release_sums(survey);
  pdem_limit_agree(&found->stability, host);
  pdem_limit_agree(&found->contact_time, host);
  pdem_limit_agree(&found->certain, host);
  found->touching = pdem_over_ranks(host, found->touching, PDEM_MAX) != 0;
  survey->pace = pdem_over_ranks(host, survey->pace, PDEM_MAX);
  return packing;
}

pdem_demands pdem_survey_state(pdem_survey *survey, pdem_engine *engine, double h, double horizon) {
  pdem_limit packing = survey_contacts(survey, engine, h, horizon);
  pdem_demands demands = survey->found;
  /* A change of step in mid-collision costs accuracy, so make it before a fast grain gets near. */
  const double spread = pdem_velocity_spread(engine, &demands.speed);
  demands.impact_speed = fmax(spread, survey->announced_speed);
  pdem_expected like = pdem_like_collisions(survey, engine, spread);
  if (isfinite(packing.time) && spread < creeping * survey->pace)
    demands.stability = like.stability = pdem_no_limit;
  const bool has_contacts = isfinite(fmin(demands.stability.time, packing.time));
  demands.hard_limit =
      has_contacts || engine->bodies.columns.total < 2 ? demands.stability : like.stability;
  if (expected_margin * like.time.time < demands.contact_time.time) include(&demands, &like);
  pdem_find_smallest_grains(survey, engine);
  const pdem_expected announced = pdem_any_collision(survey, engine, survey->announced_speed, 1);
  include(&demands, &announced);
  pdem_limit_lower(&demands.hard_limit, &announced.stability);
  finish(&demands, survey, engine);
  const double otherwise_allowed = pdem_demanded_step(&demands, demands.steps).time;
  if (packing.time < fmax(fmin(h, demands.hard_limit.time), otherwise_allowed))
    measure_packing(&packing, survey, engine, h);
  pdem_limit_lower(&demands.stability, &packing);
  pdem_limit_lower(&demands.hard_limit, &packing);
  return demands;
}

pdem_demands pdem_survey_future(pdem_survey *survey, pdem_engine *engine) {
  pdem_demands demands = pdem_no_demands();
  demands.impact_speed =
      fmax(survey->announced_speed, pdem_velocity_spread(engine, &demands.speed));
  pdem_find_smallest_grains(survey, engine);
  /* Under a law that softens, the slower impact is the shorter one. */
  const double speeds[] = {demands.impact_speed, 0.01 * demands.impact_speed};
  for (int n = 0; n < 2; n++) {
    const pdem_expected worst = pdem_any_collision(survey, engine, speeds[n], PACKED_CONTACTS);
    include(&demands, &worst);
  }
  finish(&demands, survey, engine);
  return demands;
}

void pdem_survey_free(pdem_survey *survey) {
  release_sums(survey);
  pdem_network_release(&survey->network);
  free(survey->grains.at);
  free(survey->clumps.rows.at);
}
