// Following a particle's contacts with a mesh from step to step, by their normals.
#pragma once

#include "history/partner_store.h"
#include "wall/surface.h"

namespace powerdem {

// Gives each touch of particle i the key of the record with the nearest normal, or else a new key.
// A record's normal starts at this place in it. Returns the lowest cosine between a record's normal
// and a new touch's that is nearer than depth.
double match_touches(const PartnerStore &store, int i, int normal_at, double depth,
                     std::vector<Touch> &touches);

} // namespace powerdem
