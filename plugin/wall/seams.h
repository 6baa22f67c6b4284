// Makes one touch of those that a particle has on one smooth surface. The wall that it is deepest
// in keeps that touch, with the velocity of them all.
#pragma once

#include "shapes/seam.h"
#include "wall/near_wall.h"

namespace powerdem {

class Seams {
public:
  // What another wall bears of a contact: a normal force along this vector, and this fraction of
  // the friction.
  struct Share {
    int wall, side;
    Vector normal, shift;
    double weight;
  };

  void join(const NearWalls &walls, const double *x, double radius);

  const Share &share(int n) const { return shares_[n]; }
  void forget_shares() { shares_.clear(); }

private:
  struct Member {
    const NearWall *wall;
    Touch *touch;
  };

  bool gather(const NearWalls &walls, double radius);
  void describe(const NearWalls &walls, double radius);
  void blend(size_t leader, const double *x, double radius);

  std::vector<Member> members_;
  std::vector<pdem_seam_contact> contacts_;
  std::vector<Share> shares_;
};

} // namespace powerdem
