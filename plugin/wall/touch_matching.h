// Following a particle's contacts from step to step, also from one face or wall to the next.
#pragma once

#include "wall/near_wall.h"

namespace powerdem {

// Above every key that a region gives.
constexpr int first_free_key = 1 << 28;

// Gives each touch of particle i its record of the last step, if it has one, and a key to keep the
// next under. A record's normal starts at this place in it.
void match_touches(const NearWalls &walls, int i, int normal_at);

// The same for a particle's only touch, if that is new or has barely turned, as nearly all are.
// Returns false if it needs match_touches.
inline bool match_lone_touch(const PartnerStore &store, int i, int normal_at, Touch &touch) {
  const int key = touch.key == Touch::no_key ? first_free_key : touch.key;
  const double *record = store.find(i, key);
  if (record ? dot(record + normal_at, touch.normal.data()) < 0.9999 : !store.empty(i))
    return false;
  touch.key = key;
  touch.record = record;
  return true;
}

} // namespace powerdem
