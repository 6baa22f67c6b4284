// Empty balls: for each owned particle, a place where it has been and how far the wall was from
// there. While it stays well inside its ball, the wall need not look at it. A ball is a fact about
// the wall alone, so it does no harm if another particle takes the index.
#pragma once

#include <vector>

#include "host/vectors.h"

namespace powerdem {

class Clearances {
public:
  void forget() { balls_.clear(); }
  void resize(size_t particles) { balls_.resize(particles); }

  // No point of the wall has moved farther than this in the last step.
  void shrink(double travel) { travel_ += travel; }

  void note(int i, const double *x, double distance) {
    balls_[i] = {{x[0], x[1], x[2]}, distance + travel_};
  }

  // True only if the wall is farther than reach from x.
  bool is_clear(int i, const double *x, double reach) const {
    const double room = balls_[i].radius - travel_ - reach;
    const Vector moved = sum(x, -1, balls_[i].centre.data());
    return room > 0 && dot(moved.data(), moved.data()) < room * room;
  }

private:
  struct Ball {
    Vector centre;
    double radius; // plus the wall's travel up to then
  };

  std::vector<Ball> balls_;
  double travel_ = 0;
};

} // namespace powerdem
