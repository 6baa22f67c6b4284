// The demands of collisions that are only to be expected, from the grains' sizes and speeds.
#include <algorithm>

#include "contact/contact_layer.h"
#include "powerdem/collision.h"
#include "timestep/survey.h"
#include "wall/fix_wall.h"

namespace powerdem {
namespace {

pdem_pair pair_of(const Grain &a, const Grain &b) {
  return {pdem_reduced(a.radius, b.radius), pdem_reduced(a.mass, b.mass)};
}

std::string name(const Grain &grain) {
  return grain.id ? "particle " + std::to_string(grain.id)
                  : format("a grain of type %d and diameter %g", grain.type, 2 * grain.radius);
}

} // namespace

bool Survey::counts(int i) const {
  return atom->mask[i] & group_bit_ && !layer_.bodies.immovable(i) && atom->radius[i] > 0 &&
         atom->rmass[i] > 0;
}

// Of each type, the grain with the shortest time scale; and those of the outlook.
std::vector<Grain> Survey::smallest_grains() {
  const size_t types = atom->ntypes + 1;
  std::vector<double> scale(types, INFINITY), radius(types, INFINITY), id(types, INFINITY);
  const auto scale_of = [&](int i) { return atom->rmass[i] / atom->radius[i]; };
  const auto least = [&](std::vector<double> &values, auto value_of) {
    for (int i = 0; i < atom->nlocal; i++)
      if (counts(i)) values[atom->type[i]] = std::min(values[atom->type[i]], value_of(i));
    reduce(lmp, values.data(), types, MPI_MIN);
  };
  const auto if_smallest = [&](int i, double value) {
    return scale_of(i) == scale[atom->type[i]] ? value : INFINITY;
  };
  least(scale, scale_of);
  least(radius, [&](int i) { return if_smallest(i, atom->radius[i]); });
  least(id, [&](int i) { return if_smallest(i, static_cast<double>(atom->tag[i])); });

  std::vector<Grain> grains = outlook_.grains;
  for (int type = 1; type <= atom->ntypes; type++)
    if (std::isfinite(scale[type]))
      grains.push_back(
          {type, radius[type], scale[type] * radius[type], static_cast<tagint>(id[type])});
  return grains;
}

// No two bodies close faster than this. speed gets that of the fastest.
double Survey::velocity_spread(double &speed) const {
  std::array<double, 8> most; // of v, of -v, of its square, and of the walls' speeds
  most.fill(-HUGE_VAL);
  most[7] = wall_speed(lmp);
  for (int i = 0; i < atom->nlocal; i++) {
    for (int axis = 0; axis < 3; axis++) {
      most[axis] = std::max(most[axis], atom->v[i][axis]);
      most[3 + axis] = std::max(most[3 + axis], -atom->v[i][axis]);
    }
    most[6] = std::max(most[6], dot(atom->v[i], atom->v[i]));
  }
  reduce(lmp, most.data(), most.size(), MPI_MAX);
  const double fastest = std::sqrt(std::fmax(most[6], 0)), walls = most[7];
  speed = std::fmax(fastest, walls);
  if (fastest == 0) return walls;
  const double among_grains = std::fmin(length(sum(&most[0], 1, &most[3]).data()), 2 * fastest);
  return walls_.empty() ? among_grains : std::fmax(among_grains, fastest + walls);
}

// Each of this rank's grains meets its like head on.
Survey::Collision Survey::like_collisions(double spread) const {
  struct Worst {
    std::optional<pdem_law> law;
    Grain grain{0, 0, INFINITY, 0};
    double speed = 0, time = INFINITY;
  };
  std::vector<Worst> by_type(atom->ntypes + 1);
  for (int type = 1; type <= atom->ntypes; type++)
    by_type[type].law = layer_.law_between(type, type);
  for (int i = 0; i < atom->nlocal; i++) {
    Worst &worst = by_type[atom->type[i]];
    const double speed = std::min(2 * length(atom->v[i]), spread);
    const bool milder = speed <= worst.speed && atom->rmass[i] >= worst.grain.mass;
    if (milder || !(speed > 0) || !worst.law || !counts(i)) continue;
    const Grain grain = {atom->type[i], atom->radius[i], atom->rmass[i], atom->tag[i]};
    const double time = pdem_resolved_time(&*worst.law, pair_of(grain, grain), speed);
    if (time < worst.time) worst = {worst.law, grain, speed, time};
  }
  Collision shortest;
  for (const Worst &worst : by_type)
    if (worst.speed > 0)
      shortest.lower(*worst.law, pair_of(worst.grain, worst.grain), worst.speed, 1,
                     name(worst.grain) + " against an identical one");
  return shortest;
}

// Each grain meets every other, and every wall, at one speed.
Survey::Collision Survey::any_collision(const std::vector<Grain> &grains, double speed,
                                        int contacts) const {
  Collision shortest;
  if (!(speed > 0)) return shortest;
  for (const Grain &a : grains) {
    for (const Grain &b : grains)
      if (const auto law = a.type <= b.type ? layer_.law_between(a.type, b.type) : std::nullopt)
        shortest.lower(*law, pair_of(a, b), speed, contacts,
                       name(a) + " on " + (&a == &b ? "its like" : name(b)));
    for (const FixWall *wall : walls_)
      if (const auto law = wall->law(layer_, a.type))
        shortest.lower(*law, {a.radius, a.mass}, speed, 1, name(a) + " on wall " + wall->id);
  }
  return shortest;
}

// Each grain meets its like, at the speed that overlaps them by this part of the radius.
Survey::Collision Survey::strained(const std::vector<Grain> &grains, double strain) const {
  Collision shortest;
  for (const Grain &grain : grains)
    if (const auto law = layer_.law_between(grain.type, grain.type)) {
      const pdem_pair like = pair_of(grain, grain);
      shortest.lower(*law, like, pdem_undamped_speed(&*law, like, strain * grain.radius), 1,
                     name(grain) + ", now at rest, against an identical one");
    }
  return shortest;
}

void Survey::Collision::lower(const pdem_law &law, pdem_pair pair, double speed, int contacts,
                              const std::string &who) {
  const std::string cause = format("an impact at speed %.3g of %s", speed, who.c_str());
  const pdem_stiffest stiffest = pdem_law_stiffest(&law, pair, speed);
  time.lower({1 / stiffest.rate, cause});
  stability.lower({pdem_packing_limit_at(&law, pair, stiffest, contacts), cause});
}

} // namespace powerdem
