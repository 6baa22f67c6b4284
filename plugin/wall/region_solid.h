// The shape of a LAMMPS region, as the core describes shapes.
#pragma once

#include <optional>

#include "host/host.h"
#include "region.h"
#include "shapes/solid.h"

namespace powerdem {

// A region that is no union or intersection, with its present shape, before it moves or rotates.
// Empty if its style is unknown.
std::optional<pdem_solid> solid_of(const Region &region, int dimension);

} // namespace powerdem
