// How fixes and computes see the contacts of the pair style and the walls, without touching their
// forces.
#pragma once

#include "contact/bystander.h"
#include "host/host.h"
#include "kernel/stages.h"

namespace powerdem {

class Surface;
struct Touch;

struct Contacts {
  const pdem_law &law;
  const pdem_contact_tile &tile;
  // With newton off, two ranks compute a pair that they share, and each counts half of it.
  double weight;
  // For a wall: its surface, and where each contact touches it. The tile's j is then unused.
  const Surface *surface = nullptr;
  const Touch *touches = nullptr;

  // The bodies of contact n, for a message.
  std::string who(const Atom &atom, int n) const {
    const std::string first = std::to_string(atom.tag[tile.i[n]]);
    return surface ? "particle " + first + " and a wall"
                   : "particles " + first + " and " + std::to_string(atom.tag[tile.j[n]]);
  }
};

// A step that gathers every contact that exists or approaches, and advances none.
inline pdem_step preview_step(double h) {
  constexpr double ever = 1e100; // finite, since it multiplies speeds of zero
  return {h, PDEM_PLAIN, false, ever, INFINITY, INFINITY, PDEM_NO_START};
}

class Observer {
public:
  virtual bool watching() const { return true; }
  // Also show it the pairs that will touch within this time.
  virtual double look_ahead() const { return 0; }
  // Before the first contacts of a step that it watches.
  virtual void begin_forces() {}
  virtual void observe(const Contacts &contacts) = 0;

protected:
  ~Observer() = default;
};

inline Vector column(const pdem_column *columns, int n) {
  return {columns[0][n], columns[1][n], columns[2][n]};
}

} // namespace powerdem
