#include "timestep/expected.h"

#include <inttypes.h>
#include <stdio.h>

#include "powerdem/collision.h"

static pdem_pair pair_of(const pdem_grain *a, const pdem_grain *b) {
  return (pdem_pair){pdem_reduced(a->radius, b->radius), pdem_reduced(a->mass, b->mass)};
}

static pdem_name name_of(const pdem_grain *grain) {
  pdem_name name;
  if (grain->id)
    snprintf(name.text, sizeof name.text, "particle %" PRId64, grain->id);
  else
    snprintf(name.text, sizeof name.text, "a grain of type %d and diameter %g", grain->type,
             2 * grain->radius);
  return name;
}

/* An impact of a grain. The last two words say on what. */
static void expect(pdem_expected *shortest, const pdem_law *law, pdem_pair pair, double speed,
                   int contacts, const pdem_grain *grain, const char *on, const char *what) {
  const pdem_stiffest stiffest = pdem_law_stiffest(law, pair, speed);
  const double times[] = {1 / stiffest.rate, pdem_packing_limit_at(law, pair, stiffest, contacts)};
  pdem_limit *limits[] = {&shortest->time, &shortest->stability};
  for (int n = 0; n < 2; n++)
    if (times[n] < limits[n]->time)
      pdem_limit_lower_to(limits[n], times[n], "an impact at speed %.3g of %s%s%s", speed,
                          name_of(grain).text, on, what);
}

static double mass_of(const pdem_columns *of, int i) {
  return (of->landing_mass ? of->landing_mass : of->mass)[i];
}

static bool counts(const pdem_survey *survey, const pdem_bodies *bodies, int i) {
  const pdem_columns *of = &bodies->columns;
  return of->groups[i] & survey->group && !pdem_has_infinite_mass(bodies, i) && of->radius[i] > 0 &&
         mass_of(of, i) > 0;
}

/* A grain's time scale rises with its mass over its radius. Among the grains of a type that have
 * the least of that, the second round finds the least radius and the least ID. */
void pdem_find_smallest_grains(pdem_survey *survey, const pdem_engine *engine) {
  const pdem_columns *of = &engine->bodies.columns;
  const size_t types = of->types + 1;
  double scale[types], least[types][2];
  for (size_t type = 0; type < types; type++)
    scale[type] = least[type][0] = least[type][1] = INFINITY;
  for (int i = 0; i < of->owned; i++)
    if (counts(survey, &engine->bodies, i) && mass_of(of, i) / of->radius[i] < scale[of->type[i]])
      scale[of->type[i]] = mass_of(of, i) / of->radius[i];
  pdem_reduce(engine->host, scale, types, PDEM_MIN);
  for (int i = 0; i < of->owned; i++) {
    if (!counts(survey, &engine->bodies, i) || mass_of(of, i) / of->radius[i] != scale[of->type[i]])
      continue;
    double *own = least[of->type[i]];
    const double id = (double)pdem_id(of, i);
    own[0] = of->radius[i] < own[0] ? of->radius[i] : own[0];
    own[1] = id < own[1] ? id : own[1];
  }
  pdem_reduce(engine->host, (double *)least, 2 * types, PDEM_MIN);
  survey->grains.count = 0;
  for (size_t n = 0; n < survey->announced_count; n++)
    *APPEND(engine->host, survey->grains) = survey->announced[n];
  for (int type = 1; type <= of->types; type++)
    if (isfinite(scale[type]))
      *APPEND(engine->host, survey->grains) =
          (pdem_grain){type, least[type][0], scale[type] * least[type][0], (int64_t)least[type][1]};
}

static double greater(double a, double b) { return b > a ? b : a; }

double pdem_velocity_spread(pdem_engine *engine, double *speed) {
  const pdem_columns *of = &engine->bodies.columns;
  enum { SQUARE = 6, WALLS, VALUES };
  double most[VALUES]; /* The first six are of v and of -v. */
  for (int n = 0; n < WALLS; n++) most[n] = -HUGE_VAL;
  most[WALLS] = pdem_walls_speed(engine);
  for (int i = 0; i < of->owned; i++) {
    const double *v = of->v + 3 * (ptrdiff_t)i;
    for (int axis = 0; axis < 3; axis++) {
      most[axis] = greater(most[axis], v[axis]);
      most[3 + axis] = greater(most[3 + axis], -v[axis]);
    }
    most[SQUARE] = greater(most[SQUARE], dot(pdem_row(v, 0), pdem_row(v, 0)));
  }
  pdem_reduce(engine->host, most, VALUES, PDEM_MAX);
  const double fastest = sqrt(fmax(most[SQUARE], 0)), walls = most[WALLS];
  *speed = fmax(fastest, walls);
  if (fastest == 0) return walls;
  const double among_grains =
      fmin(norm(plus(pdem_row(most, 0), 1, pdem_row(most, 1))), 2 * fastest);
  return engine->walls.all.count == 0 ? among_grains : fmax(among_grains, fastest + walls);
}

pdem_expected pdem_like_collisions(const pdem_survey *survey, const pdem_engine *engine,
                                   double spread) {
  const pdem_columns *of = &engine->bodies.columns;
  struct impact {
    pdem_grain grain;
    double speed, time;
  } worst[of->types + 1];
  for (int type = 0; type <= of->types; type++)
    worst[type] = (struct impact){{.mass = INFINITY}, 0, INFINITY};
  for (int i = 0; i < of->owned; i++) {
    struct impact *known = &worst[of->type[i]];
    const double own = 2 * norm(pdem_row(of->v, i)), speed = own < spread ? own : spread;
    const bool milder = speed <= known->speed && mass_of(of, i) >= known->grain.mass;
    if (milder || !(speed > 0) || !counts(survey, &engine->bodies, i)) continue;
    const pdem_law *law = pdem_law_between(&engine->pairs.laws, of->type[i], of->type[i]);
    const pdem_grain grain = {of->type[i], of->radius[i], mass_of(of, i), pdem_id(of, i)};
    const double time = law ? pdem_resolved_time(law, pair_of(&grain, &grain), speed) : INFINITY;
    if (time < known->time) *known = (struct impact){grain, speed, time};
  }
  pdem_expected shortest = {pdem_no_limit, pdem_no_limit};
  for (int type = 1; type <= of->types; type++) {
    const pdem_grain *grain = &worst[type].grain;
    if (worst[type].speed > 0)
      expect(&shortest, pdem_law_between(&engine->pairs.laws, type, type), pair_of(grain, grain),
             worst[type].speed, 1, grain, " against ", "an identical one");
  }
  pdem_limit_agree(&shortest.time, engine->host);
  pdem_limit_agree(&shortest.stability, engine->host);
  return shortest;
}

pdem_expected pdem_any_collision(const pdem_survey *survey, const pdem_engine *engine, double speed,
                                 int contacts) {
  pdem_expected shortest = {pdem_no_limit, pdem_no_limit};
  for (size_t first = 0; speed > 0 && first < survey->grains.count; first++) {
    const pdem_grain *a = &survey->grains.at[first];
    for (size_t second = 0; second < survey->grains.count; second++) {
      const pdem_grain *b = &survey->grains.at[second];
      const pdem_law *law = pdem_law_between(&engine->pairs.laws, a->type, b->type);
      if (law && a->type <= b->type)
        expect(&shortest, law, pair_of(a, b), speed, contacts, a, " on ",
               a == b ? "its like" : name_of(b).text);
    }
    for (size_t n = 0; n < engine->walls.all.count; n++) {
      const pdem_wall *wall = engine->walls.all.at[n];
      const pdem_law *law = pdem_wall_law(wall, a->type);
      if (law)
        expect(&shortest, law, (pdem_pair){a->radius, a->mass}, speed, 1, a, " on wall ",
               wall->name);
    }
  }
  return shortest;
}

pdem_expected pdem_strained_collision(const pdem_survey *survey, const pdem_engine *engine,
                                      double strain) {
  pdem_expected shortest = {pdem_no_limit, pdem_no_limit};
  for (size_t n = 0; n < survey->grains.count; n++) {
    const pdem_grain *grain = &survey->grains.at[n];
    const pdem_law *law = pdem_law_between(&engine->pairs.laws, grain->type, grain->type);
    const pdem_pair like = pair_of(grain, grain);
    if (law)
      expect(&shortest, law, like, pdem_undamped_speed(law, like, strain * grain->radius), 1, grain,
             ", now at rest, against ", "an identical one");
  }
  return shortest;
}
