#include "timestep/tolerance_steps.h"

#include "powerdem/collision.h"
#include "timestep/tolerance.h"
#include "wall/fix_wall.h"

namespace powerdem {
namespace {

// The controller lets a step be this much too long.
constexpr double slack = 1.02;

// The nearest of a few values in each doubling, so that a collision need not be run again and
// again.
double rounded(double value) { return std::exp2(std::round(4 * std::log2(value)) / 4); }

} // namespace

double Tolerance::steps_of(ContactLayer &layer, const pdem_law &law, pdem_pair pair, double speed) {
  if (!(speed > 0)) speed = pdem_undamped_speed(&law, pair, typical_strain * pair.radius);
  pair = {rounded(pair.radius), rounded(pair.mass)};
  speed = rounded(speed);
  std::string key = layer.options().scheme + describe(law);
  if (pdem_law_is_scale_free(&law)) {
    pair = {1, 1};
    speed = pdem_undamped_speed(&law, pair, typical_strain);
  } else {
    key += format(" %g %g %g", pair.radius, pair.mass, speed);
  }
  const auto [entry, is_new] = found_.try_emplace(key);
  if (is_new)
    entry->second = slack * pdem_steps_for_tolerance(&layer.stages(), layer.tile.get(), &law,
                                                     layer.scheme(), pair, speed, error_);
  return entry->second;
}

double Tolerance::steps(LAMMPS *lmp, ContactLayer &layer, const Demands &demands) {
  if (demands.grains.empty()) return PDEM_DEFAULT_STEPS;
  double most = PDEM_FEWEST_STEPS;
  const auto include = [&](const std::optional<pdem_law> &law, pdem_pair pair) {
    if (law) most = std::fmax(most, steps_of(layer, *law, pair, demands.impact_speed));
  };
  for (const Grain &a : demands.grains) {
    // A type with no free grain is a wall of particles.
    for (int type = 1; type <= lmp->atom->ntypes; type++) {
      const auto b = std::find_if(demands.grains.begin(), demands.grains.end(),
                                  [&](const Grain &grain) { return grain.type == type; });
      const bool is_free = b != demands.grains.end();
      include(layer.law_between(a.type, type),
              {pdem_reduced(a.radius, is_free ? b->radius : a.radius),
               pdem_reduced(a.mass, is_free ? b->mass : INFINITY)});
    }
    for (const FixWall *wall : fixes_of<FixWall>(lmp))
      include(wall->law(layer, a.type), {a.radius, a.mass});
  }
  most = reduced(lmp, most, MPI_MAX); // the ranks' processors may round differently
  if (!std::isfinite(most))
    fail(lmp,
         format("fix dt/gran/power: tolerance %g needs more than %d steps a contact. Raise it, or "
                "use 'pair_style gran/power scheme precise'",
                error_, PDEM_MOST_STEPS));
  return most;
}

} // namespace powerdem
