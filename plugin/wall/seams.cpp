#include "wall/seams.h"

#include "laws/tile.h"

namespace powerdem {
namespace {

// Without adhesion or yielding, so that it grows with the overlap.
double elastic_energy(pdem_law law, double radius, double distance) {
  if (!law.curve) law.normal = 0;
  return distance < radius ? pdem_law_energy(&law, radius, radius - distance) : 0;
}

} // namespace

// Walls that move come first, so that a belt counts where it lies flush in a floor. Returns false
// if all normals are at least a right angle apart.
bool Seams::gather(const NearWalls &walls, double radius) {
  members_.clear();
  bool alike = false;
  for (const bool driven : {true, false})
    for (const NearWall &wall : walls) {
      if (!wall.law || wall.surface->is_driven() != driven) continue;
      for (Touch &touch : *wall.touches) {
        if (touch.distance < -radius) continue; // a plane has let go
        for (size_t n = 0; n < members_.size() && !alike; n++)
          alike = dot(members_[n].touch->normal.data(), touch.normal.data()) > 0;
        members_.push_back({&wall, &touch});
      }
    }
  return alike;
}

void Seams::describe(const NearWalls &walls, double radius) {
  contacts_.clear();
  bool mixed = false;
  for (const auto &[wall, touch] : members_) {
    int stiffness = 0;
    while (!walls[stiffness].law || !have_one_stiffness(*walls[stiffness].law, *wall->law))
      stiffness++;
    contacts_.push_back({core_vector(touch->normal.data()), touch->distance,
                         wall->surface->crease_cosine(), wall->index * PDEM_IMAGES + touch->image,
                         stiffness, 0, 0, 0, 0});
    mixed = mixed || stiffness != contacts_[0].stiffness;
  }
  for (size_t n = 0; mixed && n < members_.size(); n++)
    contacts_[n].energy = elastic_energy(*members_[n].wall->law, radius, contacts_[n].distance);
}

// Along its surface the joint wall moves at its members' mean velocity. Along the normal it must
// advance as the overlap grows, or the ledger would miss some of its work.
void Seams::blend(size_t leader, const double *x, double radius) {
  const auto for_each_member = [&](const auto &action) {
    for (size_t n = 0; n < members_.size(); n++)
      if (contacts_[n].leader == static_cast<int>(leader) && contacts_[n].share > 0)
        action(*members_[n].wall, *members_[n].touch, contacts_[n].share);
  };
  const NearWall &owner = *members_[leader].wall;
  Touch joint = *members_[leader].touch;
  joint.normal = {};
  joint.distance = radius;
  joint.curvature = 0;
  double total = 0;
  for_each_member([&](const NearWall &, const Touch &touch, double share) {
    joint.normal = sum(joint.normal.data(), share, touch.normal.data());
    joint.distance -= share * (radius - touch.distance);
    total += share;
  });
  joint.normal = unit_along(joint.normal.data());
  joint.point = sum(x, -pdem_wall_arm(radius, joint.distance), joint.normal.data());
  joint.first_share = static_cast<int>(shares_.size());

  Vector mean{};
  double advance = 0;
  for_each_member([&](const NearWall &wall, Touch touch, double share) {
    joint.curvature += share / total * touch.curvature;
    touch.point = joint.point;
    mean = sum(mean.data(), share / total, wall.surface->velocity(touch).data());
    std::copy_n(x, 3, touch.point.begin());
    advance += share * dot(wall.surface->velocity(touch).data(), touch.normal.data());
    if (&wall != &owner)
      shares_.push_back({wall.index, wall.surface->side(touch), scaled(share, touch.normal.data()),
                         touch.shift, share / total});
  });
  joint.end_share = static_cast<int>(shares_.size());
  mean = sum(mean.data(), advance - dot(mean.data(), joint.normal.data()), joint.normal.data());
  const Vector missing = sum(mean.data(), -1, owner.surface->velocity(joint).data());
  joint.drift = sum(joint.drift.data(), 1, missing.data());
  *members_[leader].touch = joint;
}

void Seams::join(const NearWalls &walls, const double *x, double radius) {
  if (!gather(walls, radius)) return;
  describe(walls, radius);
  pdem_join_contacts(contacts_.data(), static_cast<int>(contacts_.size()), radius);
  for (size_t n = 0; n < members_.size(); n++)
    if (contacts_[n].leader == static_cast<int>(n) && contacts_[n].share != 1) blend(n, x, radius);
  constexpr int dropped = -1;
  for (size_t n = 0; n < members_.size(); n++)
    if (contacts_[n].leader != static_cast<int>(n)) members_[n].touch->part = dropped;
  for (const NearWall &wall : walls)
    wall.touches->erase(std::remove_if(wall.touches->begin(), wall.touches->end(),
                                       [](const Touch &touch) { return touch.part == dropped; }),
                        wall.touches->end());
}

} // namespace powerdem
