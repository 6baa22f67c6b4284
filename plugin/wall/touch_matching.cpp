#include "wall/touch_matching.h"

namespace powerdem {
namespace {

// No crease is wider than 45 degrees, so within one step a contact turns by no more than that.
constexpr double least_match = 0.7;

// Returns how many touches are left with no record. Two images of a region have the same keys.
int match_by_key(const NearWall &wall, int i, int normal_at) {
  std::vector<Touch> &touches = *wall.touches;
  const bool one_image = std::all_of(touches.begin(), touches.end(), [&](const Touch &touch) {
    return touch.image == touches[0].image;
  });
  int left = 0, free_key = first_free_key;
  for (Touch &touch : touches) {
    if (touch.key == Touch::no_key || !one_image) {
      touch.key = free_key++;
    } else if (const double *record = wall.store->find(i, touch.key)) {
      if (dot(record + normal_at, touch.normal.data()) >= 0) touch.record = record;
    }
    touch.recorder = wall.index;
    left += !touch.record;
  }
  return left;
}

bool is_claimed(const NearWalls &walls, const double *record) {
  for (const NearWall &wall : walls)
    for (const Touch &touch : *wall.touches)
      if (touch.record == record) return true;
  return false;
}

// Pairs the record and the touch, of those that are left, whose normals are nearest.
bool match_nearest(const NearWalls &walls, int i, int normal_at) {
  Touch *taker = nullptr;
  const double *taken = nullptr;
  int recorder = 0;
  double best = least_match;
  for (const NearWall &from : walls)
    from.store->for_each(i, [&](tagint /*key*/, const double *record) {
      if (is_claimed(walls, record)) return;
      for (const NearWall &to : walls)
        for (Touch &touch : *to.touches) {
          const double cosine = dot(record + normal_at, touch.normal.data());
          if (touch.record || cosine <= best) continue;
          best = cosine;
          taker = &touch;
          taken = record;
          recorder = from.index;
        }
    });
  if (!taker) return false;
  taker->record = taken;
  taker->recorder = recorder;
  return true;
}

} // namespace

void match_touches(const NearWalls &walls, int i, int normal_at) {
  int left = 0;
  for (const NearWall &wall : walls) left += match_by_key(wall, i, normal_at);
  while (left > 0 && match_nearest(walls, i, normal_at)) left--;
}

} // namespace powerdem
