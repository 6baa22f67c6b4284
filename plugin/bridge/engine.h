// The core's engine, on LAMMPS's arrays. The pair style owns it. Fixes and commands use it, and
// never the pair style.
#pragma once

#include <memory>

#include "bridge/box_flow.h"
#include "bridge/coefficients.h"
#include "bridge/deck_checks.h"
#include "bridge/observer.h"
#include "bridge/pair_rules.h"
#include "bridge/rigid_bodies.h"
#include "host/core_host.h"
#include "host/material_library.h"
#include "pair.h"

namespace powerdem {

class Engine : protected Pointers {
public:
  // The words after pair_style gran/power.
  struct Options {
    std::string scheme = "corrected", simd = "auto", search = "auto", driven, library;
    std::string precision; // It is empty unless the deck gives it.
    double cutoff = 0;
    bool balances = true;
  };

  // A pair style that has an engine derives from this.
  class Owner {
  public:
    virtual Engine &engine() = 0;

  protected:
    ~Owner() = default;
  };

  // A fix that has business with the pair style's init, which precedes that of every fix.
  class Client {
  public:
    // All walls join the engine first.
    virtual void join(Engine & /*engine*/) {}
    virtual void before_init(Engine & /*engine*/) {}
    // This is for an internal fix that no command of a deck would bring back after read_restart.
    // The pair style then makes it, with the argument "reserved".
    virtual bool restarts_with_pair() const { return false; }

  protected:
    ~Client() = default;
  };

  Engine(LAMMPS *lmp, Pair &pair);

  // These give that of the deck's gran/power, also inside a hybrid. need fails in its caller's
  // name.
  static Engine *find(LAMMPS *lmp);
  static Engine &need(LAMMPS *lmp, const std::string &caller);

  // Reads contact keywords, with the pair style's materials, or the built-in ones if there is none.
  static pdem_spec read_contact(LAMMPS *lmp, Words &words);

  // Each call points the engine at LAMMPS's arrays as they are now.
  pdem_engine *core();

  // The same, with the velocities that the contacts see brought up to date.
  pdem_engine *core_in_motion();

  void set_options(const Options &options);
  const Options &options() const { return options_; }
  const MaterialLibrary &library();
  Coefficients &coefficients() { return coefficients_; }
  ParticleChecks &checks() { return checks_; }
  BoxFlow &flow() { return flow_; }
  RigidBodies &rigid_bodies() { return rigid_; }
  PairRules &pair_rules() { return rules_; }
  const pdem_pairs &pairs() const { return core_->pairs; }
  const Pair &pair() const { return pair_; }

  // A law as the scheme needs it.
  pdem_law with_scheme(pdem_law law) const;

  // The distance beyond which two types, as large as they may become, do not touch.
  double cutoff(int a, int b, const pdem_law &law) const;

  // Fails under hybrid/scaled with a factor on this style. Warns once if hybrid/overlay adds
  // another style's force to its contacts, which the caller leaves out.
  void check_sole_force(const std::string &caller);

  // These follow a run. rebuild comes after each of LAMMPS's own.
  void init();
  void rebuild();
  void begin_forces();
  pdem_occasion occasion() const;

  // rerun initialises the fixes, and not the pair style, for each frame. The pair style's own fix
  // calls this in its init.
  void note_fix_init();
  bool is_replaying() const { return is_replaying_; }

  // The time of the restart file that the deck has read, or minus infinity.
  double restart_time() const { return restart_time_; }
  void note_restart() { restart_time_ = now(lmp); }

  // The last that a fix dt/gran/power has chosen, which outlives that fix. It is 0 if there is
  // none.
  double chosen_timestep = 0;

  // A client sets this before each init, if the deck accepts errors far above those of floats.
  bool is_tolerant = false;

  // This is for an observer that is deleted between runs.
  void forget(const Observer &observer);

private:
  void fill_law_table();
  void find_prescriptions();
  void find_reach();
  void log_kernel();

  Pair &pair_;
  CoreHost host_;
  const std::unique_ptr<pdem_engine, decltype(&pdem_engine_free)> core_;
  Options options_;
  std::unique_ptr<MaterialLibrary> library_;
  Coefficients coefficients_;
  ParticleChecks checks_;
  BoxFlow flow_;
  PairRules rules_;
  RigidBodies rigid_;
  std::string logged_kernel_;
  std::vector<double> largest_radius_, reach_; // by type
  std::vector<Observer *> observers_;
  std::vector<pdem_observer> watchers_;
  std::optional<bigint> frame_; // the step of the fixes' last init, since that of the pair style
  bool is_replaying_ = false;
  double restart_time_ = -HUGE_VAL;
  bigint announced_builds_ = 0; // LAMMPS's count, at the last that it told its fixes of
};

} // namespace powerdem
