#include "contact/alerts.h"

#include "analysis/measured_curve.h"

namespace powerdem {
namespace {

// Overlaps over R*. The first is 5% of the radius of equal spheres. Spheres with one centre reach
// at least 4.
constexpr double large_strain = 0.1, concentric_strain = 3.999;

} // namespace

void Alerts::watch(const pdem_law &law, pdem_step &step) const {
  step.watch_strain = raised_[OVERLAP] ? concentric_strain : large_strain;
  step.watch_overlap = INFINITY;
  if (law.curve && !raised_[PAST_CURVE]) step.watch_overlap = law.curve->last_overlap;
  if (law.long_patch_overlap > 0 && !raised_[LONG_PATCH])
    step.watch_overlap = law.long_patch_overlap;
  // A curve is as it was measured, however deep.
  if (law.curve) step.watch_strain = concentric_strain;
  if (raised_[YIELD]) return;
  double &limit = law.spheres ? step.watch_strain : step.watch_overlap;
  limit = std::fmin(limit, law.yield_overlap);
}

void Alerts::raise(Kind kind, const std::string &message) {
  raised_[kind] = true;
  messages_[kind] = "gran/power, step " + std::to_string(update->ntimestep) + ": " + message;
}

void Alerts::inspect(const Contacts &contacts) {
  const pdem_contact_tile &tile = contacts.tile;
  for (int n = 0; n < tile.count; n++) {
    const auto who = [&] { return contacts.who(*atom, n); };
    const double overlap = tile.overlap[n], strain = overlap / tile.radius[n];
    if (!contacts.surface && tile.distance[n] < 1e-12 * overlap)
      fail_here(lmp, "gran/power: " + who() +
                         " are at the same point, so their contact has no "
                         "direction. Move or delete one of them");
    if (const pdem_curve *curve = contacts.law.curve) {
      if (!raised_[PAST_CURVE] && overlap > curve->last_overlap)
        raise(
            PAST_CURVE,
            who() +
                format(" overlap by more than the last row of their curve, %g. Beyond it the force "
                       "goes on along a line: extend the table",
                       curve->last_overlap));
      continue;
    }
    if (!raised_[OVERLAP] && strain > large_strain)
      raise(OVERLAP,
            who() + format(" overlap by %.3g%% of the radius. Contact laws assume a few "
                           "percent at most: check the stiffness and the positions",
                           100 * overlap /
                               std::fmin(atom->radius[tile.i[n]], atom->radius[tile.j[n]])));
    const double longest = contacts.law.long_patch_overlap;
    if (!raised_[LONG_PATCH] && longest > 0 && overlap > longest)
      raise(LONG_PATCH, who() + " touch over an ellipse whose major semi-axis is over a fifth of "
                                "the tightest radius. Hertz's theory takes it to be small, so the "
                                "force is outside the law's range");
    if (!raised_[YIELD] && (contacts.law.spheres ? strain : overlap) > contacts.law.yield_overlap)
      raise(YIELD, who() + " passed first yield. The contact stays elastic here; a real one would "
                           "dent and lose more energy, as it does with 'plastic PRESSURE'");
  }
}

void Alerts::through_wall(int i, const std::string &wall) {
  if (!raised_[THROUGH_WALL])
    raise(THROUGH_WALL, "the centre of particle " + std::to_string(atom->tag[i]) +
                            " is through wall " + wall +
                            ". Check its position, the stiffness and the timestep");
}

void Alerts::hole(int i, const std::string &wall, double overlap) {
  raised_[OVERLAP] = printed_[OVERLAP] = true; // that warning would blame the stiffness
  if (!raised_[HOLE])
    raise(HOLE, "particle " + std::to_string(atom->tag[i]) +
                    format(" is suddenly %g deep in wall %s, farther than it moves in a step. It "
                           "came through a hole in the surface, such as the side of a region that "
                           "has no wall, and gains energy. Close the region there",
                           overlap, wall.c_str()));
}

void Alerts::report() {
  double finder[KINDS];
  for (int kind = 0; kind < KINDS; kind++)
    finder[kind] = raised_[kind] && !printed_[kind] ? comm->me : comm->nprocs;
  reduce(lmp, finder, KINDS, MPI_MIN);
  for (int kind = 0; kind < KINDS; kind++) {
    if (finder[kind] == comm->nprocs) continue;
    broadcast(lmp, messages_[kind], static_cast<int>(finder[kind]));
    warn(lmp, messages_[kind]);
    raised_[kind] = printed_[kind] = true;
  }
}

} // namespace powerdem
