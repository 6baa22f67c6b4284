// The demands of the contacts that exist or are near.
#include "timestep/survey.h"

#include "contact/contact_layer.h"
#include "model/sphere.h"
#include "wall/fix_wall.h"

namespace powerdem {
namespace {

// A particle may cross this part of the skin in a step.
constexpr double skin_share = 1.0 / 8;

// A collision that is only expected must be this much shorter than every known one to count.
constexpr double expected_margin = 1.2;

// The least overlap over the radius that is more than rounding.
constexpr double least_strain = 1e-9;

constexpr int packed_contacts = 6;

// In one period of the fastest bond.
constexpr double bond_steps = 20;

} // namespace

Limit Demands::step(double steps_per_contact) const {
  Limit shortest = {contact_time.time / steps_per_contact,
                    format("%.4g steps in %s", steps_per_contact, contact_time.cause.c_str())};
  shortest.lower({stability.time, "the stability of " + stability.cause});
  shortest.lower(skin);
  shortest.lower(bonds);
  return shortest;
}

Survey::Survey(LAMMPS *lmp, ContactLayer &layer, int group_bit, Outlook outlook)
    : Pointers(lmp), layer_(layer), walls_(fixes_of<FixWall>(lmp)), group_bit_(group_bit),
      outlook_(std::move(outlook)) {
  if (layer.options().scheme == "precise") outlook_.tight = true;
}

pdem_stiffest Survey::stiffest(int n) const {
  return {forecast_.rate[n],
          forecast_.overlap[n],
          forecast_.tangent[n],
          forecast_.dashpot[n],
          layer_.corrected() ? forecast_.lag_rate[n] : 0,
          forecast_.patch_radius[n]};
}

// A rigid body is at least as stable as its loose particles, so each counts with its own mass.
template <class Action>
void Survey::for_both_sides(const Contacts &contacts, int n, Action act) const {
  const pdem_contact_tile &tile = contacts.tile;
  const auto mobility = [&](int i) {
    const bool turns = layer_.bodies.spins(i) && pdem_law_has_springs(&contacts.law);
    return layer_.bodies.immovable(i) && !turns ? 0 : 1 / atom->rmass[i];
  };
  const int i = tile.i[n], j = tile.j[n];
  pdem_stability_contact contact = {{tile.normal[0][n], tile.normal[1][n], tile.normal[2][n]},
                                    stiffest(n),
                                    tile.radius[n],
                                    {atom->radius[i], mobility(i)},
                                    contacts.surface ? 0 : mobility(j)};
  act(i, contact);
  if (contacts.surface || contacts.weight < 1) return;
  contact.own = {atom->radius[j], mobility(j)};
  contact.other_inverse_mass = mobility(i);
  for (double &component : contact.normal) component = -component;
  act(j, contact);
}

void Survey::observe(const Contacts &contacts) {
  const pdem_contact_tile &tile = contacts.tile;
  layer_.stages().forecast(&contacts.law, &tile, &forecast_);
  int fastest = -1, fastest_near = -1, fastest_distant = -1;
  const auto keep_faster = [&](int &best, int n) {
    if (best < 0 || forecast_.rate[n] > forecast_.rate[best]) best = n;
  };
  for (int n = 0; n < tile.count; n++) {
    const int i = tile.i[n], j = tile.j[n];
    if (!((atom->mask[i] | atom->mask[j]) & group_bit_) || !(forecast_.rate[n] > 0)) continue;
    keep_faster(fastest, n);
    const double range = contacts.law.normal ? pdem_law_range(&contacts.law, tile.radius[n]) : 0;
    found_.touching = found_.touching || tile.overlap[n] > -range;
    if (tile.overlap[n] + std::fmax(tile.closing[n], 0) * horizon_ > -range) {
      for_both_sides(contacts, n, [&](int own, const pdem_stability_contact &contact) {
        pdem_stability_add_contact(&sums_[own], &contacts.law, &contact);
        if (outlook_.tight) pdem_stability_add_detail(&details_[own], &contacts.law, &contact);
      });
      keep_faster(fastest_near, n);
    } else {
      keep_faster(fastest_distant, n);
    }
  }

  const auto name = [&](int n) {
    return (tile.overlap[n] > 0 ? "the contact of " : "the coming impact of ") +
           contacts.who(*atom, n);
  };
  if (fastest >= 0 && 1 / forecast_.rate[fastest] < found_.contact_time.time)
    found_.contact_time = {1 / forecast_.rate[fastest], name(fastest)};
  if (fastest_near >= 0) {
    const double limit =
        pdem_pair_limit(&contacts.law, stiffest(fastest_near), tile.inverse_mass[fastest_near]);
    if (limit < found_.certain.time) found_.certain = {limit, name(fastest_near)};
  }
  if (fastest_distant < 0) return;
  for_both_sides(contacts, fastest_distant,
                 [&](int /*own*/, const pdem_stability_contact &contact) {
                   pdem_stability alone{};
                   pdem_stability_add_contact(&alone, &contacts.law, &contact);
                   pdem_stability_detail detail{};
                   pdem_stability_add_detail(&detail, &contacts.law, &contact);
                   const double limit = pdem_tight_stability_limit(
                       &alone, outlook_.tight ? &detail : nullptr, found_.stability.time);
                   if (limit < found_.stability.time)
                     found_.stability = {limit, name(fastest_distant)};
                 });
}

// Adds the ghosts' sums to their owners'.
template <class Sums> void Survey::collect(std::vector<Sums> &sums) {
  constexpr int width = sizeof(Sums) / sizeof(double);
  static_assert(width <= GhostExchange::most_to_owners);
  const auto values = [&](int i) { return reinterpret_cast<double *>(&sums[i]); };
  if (force->newton_pair)
    layer_.exchange.to_owners({width, [&](int i, double *to) { std::copy_n(values(i), width, to); },
                               [&](int i, const double *from) {
                                 for (int n = 0; n < width; n++) values(i)[n] += from[n];
                               }});
}

Limit Survey::packing_limit() {
  collect(sums_);
  if (outlook_.tight) collect(details_);
  double least = INFINITY;
  tagint id = 0;
  for (int i = 0; i < atom->nlocal; i++) {
    const double limit =
        pdem_tight_stability_limit(&sums_[i], outlook_.tight ? &details_[i] : nullptr, least);
    if (limit < least) id = atom->tag[i];
    least = limit;
  }
  return {least, "particle " + std::to_string(id) + " among its contacts"};
}

// Gives every rank the lowest limit of any.
void Survey::agree(Limit &limit) const {
  const double least = reduced(lmp, limit.time, MPI_MIN);
  const double holder = reduced(lmp, limit.time == least ? comm->me : comm->nprocs - 1, MPI_MIN);
  broadcast(lmp, limit.cause, static_cast<int>(holder));
  limit.time = least;
}

double wall_speed(LAMMPS *lmp) {
  double fastest = 0;
  for (const FixWall *wall : fixes_of<FixWall>(lmp)) fastest = std::fmax(fastest, wall->speed());
  return fastest;
}

Demands Survey::of_state(double horizon) {
  horizon_ = horizon;
  found_ = {};
  sums_.assign(atom->nlocal + atom->nghost, {});
  details_.assign(outlook_.tight ? sums_.size() : 0, {});
  layer_.preview(*this);
  for (FixWall *wall : walls_) wall->preview(*this);
  Demands demands = found_;
  demands.stability.lower(packing_limit());
  sums_ = std::vector<pdem_stability>();
  agree(demands.stability);
  agree(demands.contact_time);
  agree(demands.certain);
  demands.touching = reduced(lmp, demands.touching, MPI_MAX) != 0;

  // A change of step in mid-collision costs accuracy, so make it before a fast grain gets near.
  const double spread = velocity_spread(demands.speed);
  demands.impact_speed = std::fmax(spread, outlook_.speed);
  Collision expected = like_collisions(spread);
  agree(expected.time);
  agree(expected.stability);
  demands.hard_limit =
      demands.stability.exists() || atom->natoms < 2 ? demands.stability : expected.stability;
  if (expected_margin * expected.time.time < demands.contact_time.time) {
    demands.contact_time = expected.time;
    demands.stability.lower(expected.stability);
  }
  const std::vector<Grain> grains = smallest_grains();
  const Collision announced = any_collision(grains, outlook_.speed, 1);
  demands.contact_time.lower(announced.time);
  demands.stability.lower(announced.stability);
  demands.hard_limit.lower(announced.stability);
  finish(demands, grains);
  Limit period = bond_period();
  agree(period);
  if (period.exists()) {
    demands.bonds = {period.time / bond_steps,
                     format("%g steps in a period of %s", bond_steps, period.cause.c_str())};
    for (Limit *limit : {&demands.hard_limit, &demands.certain})
      limit->lower({period.time / M_PI, period.cause});
  }
  return demands;
}

Demands Survey::of_future() {
  Demands demands;
  const double speed = demands.impact_speed =
      std::fmax(outlook_.speed, velocity_spread(demands.speed));
  const std::vector<Grain> grains = smallest_grains();
  // Under a law that softens, the slower impact is the shorter one.
  for (const double share : {1.0, 0.01}) {
    const Collision worst = any_collision(grains, share * speed, packed_contacts);
    demands.contact_time.lower(worst.time);
    demands.stability.lower(worst.stability);
  }
  finish(demands, grains);
  return demands;
}

void Survey::finish(Demands &demands, const std::vector<Grain> &grains) {
  demands.grains = grains;
  // The system is at rest if no contact is under way, or if all are slower than one whose overlap
  // is mere rounding. The factor exempts linear laws, whose contact time is the same at any
  // overlap.
  const double longest = strained(grains, least_strain).time.time;
  const Collision typical = strained(grains, typical_strain);
  if (!demands.contact_time.exists() ||
      (demands.contact_time.time > longest && longest > 1.001 * typical.time.time)) {
    demands.at_rest = true;
    demands.contact_time.lower(typical.time);
    demands.stability.lower(typical.stability);
  }
  const double speed = std::fmax(demands.speed, outlook_.speed);
  if (neighbor->skin > 0 && speed > 0)
    demands.skin = {skin_share * neighbor->skin / speed,
                    format("a speed of %g against the neighbor skin of %g", speed, neighbor->skin)};
  for (const Grain &grain : grains) {
    const pdem_spec body = layer_.coefficients.body(grain.type);
    if (pdem_spec_has(&body, PDEM_KEY_MODULUS))
      demands.rayleigh =
          std::fmin(demands.rayleigh,
                    pdem_rayleigh_time(grain.radius, pdem_sphere_density(grain.radius, grain.mass),
                                       body.value[PDEM_KEY_MODULUS], body.value[PDEM_KEY_POISSON]));
  }
}

} // namespace powerdem
