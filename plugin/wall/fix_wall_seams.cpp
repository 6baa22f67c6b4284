// fix wall/gran/power: the particles that are near several walls. A seam between two walls must
// count once, so the first wall moves them all, and settles who has which touch of those particles.
#include <utility>

#include "contact/contact_layer.h"
#include "wall/fix_wall.h"
#include "wall/touch_matching.h"

namespace powerdem {

// A run with 'pre no' can follow with no init between.
FixWall::~FixWall() {
  std::vector<FixWall *> others = walls_;
  others.erase(std::remove(others.begin(), others.end(), this), others.end());
  for (FixWall *wall : others) wall->meet(others);
}

void FixWall::meet(std::vector<FixWall *> walls) {
  walls_ = std::move(walls);
  index_ = static_cast<int>(std::find(walls_.begin(), walls_.end(), this) - walls_.begin());
  relisted_ = true;
  settled_at_.clear();
  received_ = {};
}

NearWall FixWall::near_wall(int i) {
  const auto &law = laws_[atom->type[i]];
  return {index_, surface_.get(), law ? &*law : nullptr, &store, &found_};
}

void FixWall::list_shared() {
  std::vector<int> near(atom->nlocal);
  for (const FixWall *wall : walls_)
    for (const int i : wall->candidates_) near[i]++;
  shared_.clear();
  for (FixWall *wall : walls_) {
    wall->relisted_ = false;
    wall->settled_at_.assign(atom->nlocal, {});
    for (const int i : wall->candidates_)
      if (near[i] > 1) shared_.emplace_back(i, wall->index_);
  }
  std::sort(shared_.begin(), shared_.end());
}

// Takes over the history of a contact that was another wall's a step ago. Where the stiffness
// changes, so does the overlap, and what was remembered of that no longer holds.
void FixWall::inherit(int i, Touch &touch) {
  const FixWall &other = *walls_[touch.recorder];
  std::vector<double> &record = inherited_.emplace_back(store.width());
  pdem_record_convert(&other.store.layout(), touch.record, &store.layout(), record.data());
  touch.record = record.data();
  const auto &law = laws_[atom->type[i]], &other_law = other.laws_[atom->type[i]];
  if (law && other_law && have_one_stiffness(*law, *other_law)) return;
  record[DISTANCE] = NAN;
  const pdem_layout &own = fields_[atom->type[i]];
  for (int n = 0; n < own.count; n++)
    if (own.field[n].column >= PDEM_NORMAL_HISTORY)
      std::fill_n(&record[own.offset[n]], own.field[n].size, 0.0);
}

void FixWall::settle(int i, const NearWalls &near) {
  seams_.join(near, atom->x[i], atom->radius[i]);
  match_touches(near, i, NORMAL);
  for (const NearWall &one : near) {
    FixWall &wall = *walls_[one.index];
    for (Touch &touch : wall.found_) {
      if (touch.record && touch.recorder != one.index) wall.inherit(i, touch);
      if (touch.record || touch.distance >= atom->radius[i]) continue;
      for (const NearWall &other : near)
        touch.nearest_before = other.store->lowest(i, DISTANCE, touch.nearest_before);
    }
    const int first = static_cast<int>(wall.settled_.size());
    wall.settled_.insert(wall.settled_.end(), wall.found_.begin(), wall.found_.end());
    wall.settled_at_[i] = {first, static_cast<int>(wall.settled_.size())};
  }
}

void FixWall::prepare_walls(const pdem_step &step) {
  for (FixWall *wall : walls_) wall->place(step.advance ? step.h : 0);
  if (walls_.size() == 1) return;
  bool relisted = false;
  for (FixWall *wall : walls_) {
    relisted = relisted || wall->relisted_;
    wall->received_ = {};
    wall->settled_.clear();
    wall->inherited_.clear();
  }
  if (relisted) list_shared();
  seams_.forget_shares();
  const double window = pdem_longest_window(&step);
  for (auto next = shared_.begin(); next != shared_.end();) {
    const int i = next->first;
    near_.clear();
    for (; next != shared_.end() && next->first == i; ++next) {
      FixWall &wall = *walls_[next->second];
      wall.settled_at_[i] = {0, 0};
      if (wall.is_asleep(i, window)) continue;
      wall.find(i, window);
      if (!wall.found_.empty() || !wall.store.empty(i)) near_.push_back(wall.near_wall(i));
    }
    if (!near_.empty()) settle(i, near_);
  }
}

// Hands the other walls of a joint contact their parts of its force and its moment, and leaves the
// rest.
void FixWall::share_load(const Touch &touch, double normal_force, Vector &push, Vector &moment) {
  const Vector friction = sum(push.data(), -normal_force, touch.normal.data()), whole = moment;
  for (int n = touch.first_share; n < touch.end_share; n++) {
    const Seams::Share &share = walls_[0]->seams_.share(n);
    const Vector part =
        sum(scaled(normal_force, share.normal.data()).data(), share.weight, friction.data());
    add_load(walls_[share.wall]->received_, share.side,
             sum(touch.point.data(), -1, share.shift.data()), part,
             scaled(share.weight, whole.data()));
    push = sum(push.data(), -1, part.data());
    moment = sum(moment.data(), -share.weight, whole.data());
  }
}

} // namespace powerdem
