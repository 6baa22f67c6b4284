// One of the walls that a particle is near, and its touches there.
#pragma once

#include "history/partner_store.h"
#include "wall/surface.h"

namespace powerdem {

struct NearWall {
  int index; // among all walls
  const Surface *surface;
  const pdem_law *law; // null if the particle's type has none
  const PartnerStore *store;
  std::vector<Touch> *touches;
};

using NearWalls = std::vector<NearWall>;

inline bool have_one_stiffness(const pdem_law &a, const pdem_law &b) {
  return std::fabs(a.k - b.k) <= 1e-6 * a.k && a.p == b.p && a.spheres == b.spheres &&
         a.curve == b.curve;
}

} // namespace powerdem
