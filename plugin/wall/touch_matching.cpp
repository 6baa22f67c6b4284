#include "wall/touch_matching.h"

namespace powerdem {

// The deepest touch chooses first. No crease is wider than 45 degrees, so within one step a contact
// turns by no more than that.
double match_touches(const PartnerStore &store, int i, int normal_at, double depth,
                     std::vector<Touch> &touches) {
  double lowest = 1;
  for (auto touch = touches.begin(); touch != touches.end(); ++touch) {
    const auto is_taken = [&](tagint key) {
      return std::any_of(touches.begin(), touch, [&](const Touch &one) { return one.key == key; });
    };
    double best = 0.7, worst = 1;
    touch->key = -1;
    store.for_each(i, [&](tagint key, const double *record) {
      const double cosine = dot(record + normal_at, touch->normal.data());
      worst = std::min(worst, cosine);
      if (cosine <= best || is_taken(key)) return;
      best = cosine;
      touch->key = static_cast<int>(key);
    });
    if (touch->key >= 0) continue;
    if (touch->distance < depth) lowest = std::min(lowest, worst);
    do touch->key++;
    while (store.find(i, touch->key) || is_taken(touch->key));
  }
  return lowest;
}

} // namespace powerdem
