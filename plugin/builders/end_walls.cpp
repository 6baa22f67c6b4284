#include "builders/end_walls.h"

namespace powerdem {
namespace {

constexpr double load_tolerance = 0.05;

} // namespace

// The overlap tells the elastic force, which neither damping nor drag can hide.
void EndWalls::observe(pdem_engine & /*core*/, const pdem_contacts &contacts) {
  const pdem_contact_tile &tile = *contacts.tile;
  for (int n = 0; contacts.wall && n < tile.count; n++) {
    const auto found = ends_.find(atom->tag[tile.i[n]]);
    if (found == ends_.end()) continue;
    End &end = found->second;
    const auto overlap_at = [&](double share) {
      return pdem_law_overlap(contacts.law, tile.radius[n], share * end.load);
    };
    if (tile.overlap[n] >= overlap_at(1 - load_tolerance) &&
        tile.overlap[n] <= overlap_at(1 + load_tolerance))
      end.has_wall = true;
  }
}

bool EndWalls::is_loose(int i, const Vector &guide) const {
  const auto found = ends_.find(atom->tag[i]);
  return found != ends_.end() && !found->second.has_wall &&
         std::fabs(dot(atom->f[i], guide.data())) > load_tolerance * found->second.load;
}

void EndWalls::report(tagint loose) {
  ends_.clear();
  const double id = reduced(lmp, static_cast<double>(loose), MPI_MAX);
  if (id > 0)
    warn(lmp,
         format("create_chain: the chain does not start at rest, since no wall holds bead %.0f "
                "with the preload. Put a fix wall/gran/power at the chain's _start or _end, and "
                "give create_chain that wall's keywords with 'wall'",
                id));
}

} // namespace powerdem
