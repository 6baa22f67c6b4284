// All that is known of the contacts: laws, bodies, the list of pairs, and who observes them. The
// pair style owns it. Fixes and commands use it, and never the pair style.
#pragma once

#include <memory>

#include "contact/alerts.h"
#include "contact/box_flow.h"
#include "contact/coefficients.h"
#include "contact/contact_list.h"
#include "contact/deck_checks.h"
#include "contact/pair_search.h"
#include "host/material_library.h"
#include "pair.h"

namespace powerdem {

class ContactLayer : protected Pointers {
public:
  // The words after pair_style gran/power.
  struct Options {
    std::string scheme = "corrected", simd = "auto", search = "auto", driven, library;
    double cutoff = 0;
  };

  // What a pair style that has a layer derives from.
  class Owner {
  public:
    virtual ContactLayer &layer() = 0;

  protected:
    ~Owner() = default;
  };

  // A fix that has business with the pair style's own preparation.
  class Client {
  public:
    // Called at the end of the pair style's init, which precedes that of every fix.
    virtual void before_init(ContactLayer &layer) = 0;
    // For an internal fix that no command of a deck would bring back after read_restart. The pair
    // style then makes it, with the argument "reserved".
    virtual bool restarts_with_pair() const { return false; }

  protected:
    ~Client() = default;
  };

  ContactLayer(LAMMPS *lmp, const Pair &pair);

  // That of the deck's gran/power, also inside a hybrid. need fails in the name of its caller.
  static ContactLayer *find(LAMMPS *lmp);
  static ContactLayer &need(LAMMPS *lmp, const std::string &caller);

  // Contact keywords, with the pair style's materials, or the built-in ones before there is one.
  static pdem_spec read_contact(LAMMPS *lmp, Words &words);

  void set_options(const Options &options);
  const Options &options() const { return options_; }
  bool corrected() const { return options_.scheme == "corrected"; }
  // A law as the scheme needs it.
  pdem_law with_scheme(pdem_law law) const;
  pdem_scheme scheme() const { return options_.scheme == "plain" ? PDEM_PLAIN : PDEM_CORRECTED; }
  const MaterialLibrary &library();
  const pdem_stages &stages() const { return *stages_; }
  const Pair &pair() const { return pair_; }

  // The observers that watch this step. It widens the step's look-ahead to theirs.
  std::vector<Observer *> watchers(pdem_step &step) const;

  // For an observer that is deleted between runs.
  void forget(const Observer &observer);

  // The law of two types, if the pair_coeff lines give them to this pair style. It is known before
  // any init, and logs nothing.
  std::optional<pdem_law> law_between(int a, int b) const;

  // Prepares for a run. The pair style then fills the table of laws.
  void init();

  // After LAMMPS has rebuilt its neighbor list; in a trial, it has not announced that to the fixes.
  void rebuild(bool announced = true);

  // After a fix has edited that list in place. It keeps the history, and needs no other rank.
  void relist();

  // A Monte Carlo fix has built a neighbor list of its own, to try a move. Nothing advances then.
  bool in_trial() const {
    return neighbor->lastcall == update->ntimestep && built_ != update->ntimestep;
  }

  // rerun initialises the fixes, and not the pair style, for each frame. A frame holds no history,
  // so what the contacts remember is dropped unless it belongs to the frame's own step.
  void note_fix_init();
  bool history_is_stale() const { return stale_; }
  bool is_replaying() const { return fix_inits_ > 1; }

  // By type: the radius up to which the neighbor list finds every contact.
  std::vector<double> reach() const;

  // The pair style and the walls add their forces in turn, and a variable that one of them
  // evaluates can read an observer in between.
  void await_forces() { awaited_ = 1 + walls_; }
  void forces_added() { awaited_ = std::max(awaited_ - 1, 0); }
  bool forces_complete() const { return awaited_ == 0; }

  // Fails under hybrid/scaled with a factor on this style. Warns once if hybrid/overlay adds
  // another style's force to its contacts, which the caller leaves out.
  void check_sole_force(const std::string &caller);

  // After fix adapt has changed the radii.
  void resize();

  // Its velocities are those of the last flow.refresh(), if the box is changing.
  pdem_particles particles() const;
  pdem_step step() const;

  // The law as it acts now: a minimization gets its elastic normal part only.
  pdem_law acting(const pdem_law &law) const;

  // Shows an observer the input of every pair that touches or approaches, and changes nothing.
  void preview(Observer &observer);

  Coefficients coefficients;
  LawTable laws;
  Bodies bodies;
  BoxFlow flow;
  std::vector<double> largest_radius; // by type, as the cutoffs assume it
  PairSearch search;
  ContactList list;
  Alerts alerts;
  ParticleChecks checks;
  GhostExchange exchange;
  // Scratch space, for one user at a time.
  const std::unique_ptr<pdem_contact_tile> tile = std::make_unique<pdem_contact_tile>();
  const std::unique_ptr<pdem_contact_audit> audit = std::make_unique<pdem_contact_audit>();
  double restart_time = -HUGE_VAL; // at which the file that the deck has read was written
  // No half step lies behind the velocities at this setup.
  bool fresh_start = true;

private:
  void build_list();

  const Pair &pair_;
  Options options_;
  std::unique_ptr<MaterialLibrary> library_;
  const pdem_stages *stages_ = nullptr, *logged_stages_ = nullptr;
  std::vector<Observer *> observers_;
  bigint built_ = -1; // the step of the last rebuild that LAMMPS announced
  int walls_ = 0, awaited_ = 0, fix_inits_ = 0;
  bigint last_frame_ = 0;
  bool stale_ = false;
};

} // namespace powerdem
