// pair_style gran/power
#pragma once

#include <memory>

#include "contact/alerts.h"
#include "contact/coefficients.h"
#include "contact/contact_list.h"
#include "contact/deck_checks.h"
#include "host/material_library.h"
#include "pair.h"

namespace powerdem {

class PairGranPower : public Pair {
public:
  explicit PairGranPower(LAMMPS *lmp);
  ~PairGranPower() override;

  // The deck's gran/power, also inside a hybrid. need fails in the name of its caller.
  static PairGranPower *find(LAMMPS *lmp);
  static PairGranPower &need(LAMMPS *lmp, const std::string &caller);

  // Contact keywords, with the pair style's materials, or the built-in ones before there is one.
  static pdem_spec read_contact(LAMMPS *lmp, Words &words);

  void settings(int narg, char **arg) override;
  void coeff(int narg, char **arg) override;
  void init_style() override;
  double init_one(int i, int j) override;
  void compute(int eflag, int vflag) override;
  double single(int i, int j, int itype, int jtype, double rsq, double factor_coul,
                double factor_lj, double &fforce) override;
  void write_restart(FILE *file) override { write_restart_settings(file); }
  void read_restart(FILE *file) override { read_restart_settings(file); }
  void write_restart_settings(FILE *file) override;
  void read_restart_settings(FILE *file) override;
  double memory_usage() override;

  // These are virtual in older versions of LAMMPS only.
  // NOLINTBEGIN(clang-diagnostic-inconsistent-missing-override)
  double atom2cut(int i) { return 2 * atom->radius[i]; }
  double radii2cut(double r1, double r2) { return r1 + r2; }
  // NOLINTEND(clang-diagnostic-inconsistent-missing-override)

  // For the plugin's other styles.
  const MaterialLibrary &library();
  Coefficients &coefficients() { return coefficients_; }
  const Coefficients &coefficients() const { return coefficients_; }
  const LawTable &laws() const { return laws_; }
  const Bodies &bodies() const { return bodies_; }
  ContactList &contacts() { return contacts_; }
  Alerts &alerts() { return alerts_; }
  FixContacts &fix() { return *fix_; }
  const pdem_kernel &kernel() const { return *kernel_; }
  const std::vector<Observer *> &observers() const { return observers_; }
  bool corrected() const { return options_.scheme == "corrected"; }

  pdem_particles particles() const;
  pdem_step step() const;

  // The law as it acts now: a minimization gets its elastic normal part only.
  pdem_law acting(pdem_law law) const;

  // After LAMMPS has rebuilt its neighbor list.
  void rebuild();

  // Checks particles that have been inserted since the last call, and says whether there are any.
  bool check_newcomers() { return checks_.after_rebuild(lmp, coefficients_); }

  // Shows an observer the input of every pair that touches or approaches, and changes nothing.
  void preview(Observer &observer);

private:
  struct Options {
    std::string scheme = "corrected", simd = "auto", driven, library;
    double cutoff = 0;
  };

  void add_fixes();
  void mark(const Coefficients::Line &line);
  void tally(const Contacts &contacts);

  Options options_;
  std::unique_ptr<MaterialLibrary> library_;
  Coefficients coefficients_;
  LawTable laws_;
  Bodies bodies_;
  ContactList contacts_;
  Alerts alerts_;
  ParticleChecks checks_;
  FixContacts *fix_ = nullptr;
  const pdem_kernel *kernel_ = nullptr, *logged_kernel_ = nullptr;
  std::vector<Observer *> observers_;
  std::vector<double> largest_radius_;
  std::unique_ptr<pdem_tile> tile_;
  std::array<double, 9> extra_{};
};

} // namespace powerdem
