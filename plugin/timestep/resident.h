// The resident loop: the engine does all that moves a particle, and so reads the particles as
// seldom as it can. The last half kick of one step, the first of the next, the drift and gravity
// are one pass. The speeds show when a rebuild may be due.
//
// A step is seen if some part of the deck looks at its end. LAMMPS's arrays are then as after a
// step of its own. Whether a step is seen changes no result.
#pragma once

#include "bridge/bystander.h"
#include "bridge/engine.h"
#include "host/lean_ghosts.h"

namespace powerdem {

class Resident : protected Pointers {
public:
  // What in the deck rules the resident loop out; empty if nothing does.
  static std::string obstacle(LAMMPS *lmp, const Engine &engine);

  // It serves one run. If forces are probed between steps, each step is finished.
  Resident(LAMMPS *lmp, Engine &engine, bool probes_forces);

  // Whether it does this fix's work within a step.
  bool replaces(const Fix &fix) const { return &fix == integrator_ || &fix == gravity_fix_; }

  // These are the parts of a step, in order.
  void drift(bool is_seen);
  bool has_travelled();
  void note_rebuild();
  void send_ghosts();
  void clear_forces();
  void sum_ghosts();
  void kick();

  void end_run();

private:
  // Gives the half kick that it owes, if any.
  void finish();
  bool is_read() const;

  Engine &engine_;
  const bool has_torques_;
  LeanGhosts ghosts_;
  Fix *integrator_ = nullptr, *gravity_fix_ = nullptr;
  pdem_gravity gravity_{};
  bool reads_potential_ = false;           // A formula may read gravity's energy within a step.
  std::vector<const Bystander *> readers_; // They say when they read the particles after a step.
  bool is_always_read_ = false;
  bool is_closed_ = true; // Only contacts, gravity and still walls change the speeds.
  pdem_truce truce_{};
  double step_ = 0;
  bool is_seen_ = true, is_first_ = true, owes_kick_ = false, is_weighed_ = false;
};

} // namespace powerdem
