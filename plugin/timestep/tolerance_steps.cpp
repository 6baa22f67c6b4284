#include "timestep/tolerance_steps.h"

#include "powerdem/collision.h"
#include "timestep/tolerance.h"
#include "wall/fix_wall.h"

namespace powerdem {
namespace {

// The controller lets a step be this much too long.
constexpr double slack = 1.02;

// At this many times the speed of the slowest rebound, cohesion no longer matters.
constexpr double fast = 256;

// The nearest of a few values in each doubling, so that a collision need not be run again and
// again.
double rounded(double value, double in_doubling = 4) {
  return std::exp2(std::round(in_doubling * std::log2(value)) / in_doubling);
}

} // namespace

// The collisions of one law, each of which is run once.
class Tolerance::Trials {
public:
  Trials(ContactLayer &layer, const pdem_law &law, Findings &found, double error)
      : layer_(layer), law_(law), found_(found), error_(error) {}

  double steps(pdem_pair pair, double speed, double shortest_contact) {
    if (!(speed > 0)) speed = pdem_undamped_speed(&law_, pair, typical_strain * pair.radius);
    pair = {rounded(pair.radius), rounded(pair.mass)};
    if (pdem_law_is_scale_free(&law_))
      return steps_at({1, 1}, pdem_undamped_speed(&law_, {1, 1}, typical_strain));
    return pdem_law_can_stick(&law_) ? sticky_steps(pair, rounded(speed), shortest_contact)
                                     : steps_at(pair, rounded(speed));
  }

private:
  // The nearer a rebound is to sticking, the more steps it needs. But it also lasts longer than
  // the shortest contact, in which the steps are counted.
  double sticky_steps(pdem_pair pair, double speed, double shortest_contact) {
    const double slowest = slowest_rebound(pair);
    if (!std::isfinite(slowest)) return PDEM_DEFAULT_STEPS;
    const bool mass_free = pdem_law_is_mass_free(&law_);
    const pdem_pair like = mass_free ? pdem_pair{rounded(pair.radius, 1), 1} : pair;
    const auto steps_above = [&](double factor) {
      return steps_at(like, factor * slowest_rebound(like));
    };
    double most = mass_free ? steps_above(fast) : steps_at(pair, std::fmax(speed, 4 * slowest));
    for (const double factor : {1, 2, 4, 16}) {
      const double share = shortest_contact / pdem_resolved_time(&law_, pair, factor * slowest);
      most = std::fmax(most, std::fmin(share, 1) * steps_above(factor));
    }
    return most;
  }

  double slowest_rebound(pdem_pair pair) {
    const double mass = pdem_law_is_mass_free(&law_) ? 1 : pair.mass;
    const auto [entry, is_new] = found_.slowest.try_emplace({pair.radius, mass});
    if (is_new)
      entry->second =
          pdem_slowest_rebound(&layer_.stages(), layer_.tile.get(), &law_, {pair.radius, mass});
    return entry->second * std::sqrt(mass / pair.mass);
  }

  double steps_at(pdem_pair pair, double speed) {
    if (!std::isfinite(speed)) return PDEM_DEFAULT_STEPS;
    const auto [entry, is_new] = found_.steps.try_emplace({pair.radius, pair.mass, speed});
    if (is_new)
      entry->second = slack * pdem_steps_for_tolerance(&layer_.stages(), layer_.tile.get(), &law_,
                                                       layer_.scheme(), pair, speed, error_);
    return entry->second;
  }

  ContactLayer &layer_;
  const pdem_law &law_;
  Findings &found_;
  double error_;
};

double Tolerance::steps(LAMMPS *lmp, ContactLayer &layer, const Demands &demands) {
  if (demands.grains.empty()) return PDEM_DEFAULT_STEPS;
  double most = PDEM_FEWEST_STEPS;
  const auto include = [&](const std::optional<pdem_law> &law, pdem_pair pair) {
    if (!law) return;
    Trials trials(layer, *law, by_law_[layer.options().scheme + describe(*law)], error_);
    most = std::fmax(most, trials.steps(pair, demands.impact_speed, demands.contact_time.time));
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
