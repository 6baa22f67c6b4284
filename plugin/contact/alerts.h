// Warnings about what is legal but probably a mistake. Any rank may find one; each is printed once.
#pragma once

#include "contact/observer.h"

namespace powerdem {

class Alerts : protected Pointers {
public:
  using Pointers::Pointers;

  // Has the kernel flag the tiles that inspect should see.
  void watch(const pdem_law &law, pdem_step &step) const;
  void inspect(const Contacts &contacts);
  void through_wall(int i, const std::string &wall);

  // A contact that was not there a step ago is deeper than the particle has moved.
  void hole(int i, const std::string &wall, double overlap);

  // Prints what has been found. Every rank calls this, on steps that communicate anyway.
  void report();

private:
  enum Kind { OVERLAP, YIELD, PAST_CURVE, LONG_PATCH, THROUGH_WALL, HOLE, KINDS };

  void raise(Kind kind, const std::string &message);

  std::array<bool, KINDS> raised_{}, printed_{};
  std::array<std::string, KINDS> messages_;
};

} // namespace powerdem
