// The run style that takes the place of verlet, for the resident loop and for fix dt/gran/power
// mode adapt. Under the second, LAMMPS's timestep stays as it is, and this takes steps of its own
// between the ticks at which something in the deck acts.
#pragma once

#include "timestep/even_load.h"
#include "timestep/hooks.h"
#include "timestep/other_forces.h"
#include "timestep/resident.h"
#include "verlet.h"

namespace powerdem {

// That which chooses the steps.
class Pacer {
public:
  // The length of this run's last tick.
  virtual double begin_run() = 0;

  // The longest that the next step may be.
  virtual double longest_step(const AddForce &add_force) = 0;

  // That step is this long, so that it can land on a tick for the named part of the deck.
  virtual void note_step(double step, const std::string &landing) = 0;

  virtual double last_step() const = 0;

  // Asked once in each step.
  virtual bool asks_for_rebuild() = 0;

protected:
  ~Pacer() = default;
};

class RunStyle : public Verlet, public OwnSteps {
public:
  using Verlet::Verlet;

  // Puts this style in the place of verlet, during the init of a run, and gives that back. A null
  // pacer selects it for the resident loop, and deselects it whatever it was for.
  static void select(LAMMPS *lmp, Pacer *pacer);
  static void deselect(LAMMPS *lmp, const Pacer *pacer);

  // Whether the deck's run style is verlet, or this.
  static bool is_selectable(LAMMPS *lmp);

  void run(int ticks) override;
  double step_length() const override { return pacer_ ? pacer_->last_step() : update->dt; }
  bool is_between_ticks() const override { return clock_ && clock_->is_between_ticks(); }

private:
  void run_with(Clock &clock);
  void choose_step(Hooks &hooks, Hooks::Landing &landing, bool is_late);
  void take_step(Hooks &hooks);
  bool needs_rebuild(const Hooks &hooks);
  void rebuild(Hooks &hooks);
  void compute_forces(Hooks &hooks);

  Pacer *pacer_ = nullptr;
  Engine *engine_ = nullptr;
  int fixes_ = 0; // how many there were at the last init
  bool box_is_driven_ = false;
  EvenLoad load_{lmp};
  // These are of the run under way.
  Clock *clock_ = nullptr;
  Resident *resident_ = nullptr; // unless the loop is hosted
  bigint steps_ = 0;
};

} // namespace powerdem
