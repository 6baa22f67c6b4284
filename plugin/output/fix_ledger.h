// The accounts behind compute energy/gran/power.
//
// Over a step, velocity Verlet makes a force do the work (F(n) + F(n+1))/2 . v(n+1/2) h. The ledger
// books the F(n+1) half when the forces are computed. It keeps each particle's loads, and books the
// other half once the next step has moved on the velocities.
#pragma once

#include "contact/contact_layer.h"
#include "contact/guide.h"
#include "wall/surface.h"

namespace powerdem {

class FixLedger : public Fix, public Observer, public Bystander, public ContactLayer::Client {
public:
  static constexpr const char *style_name = "GRAN_POWER_LEDGER";
  enum Account { STORED, DAMPING, FRICTION, WORK, ACCOUNTS };
  using Accounts = std::array<double, ACCOUNTS>;

  FixLedger(LAMMPS *lmp, int narg, char **arg);

  int setmask() override;
  void init() override;
  void setup_pre_force(int vflag) override;
  void min_pre_force(int vflag) override { setup_pre_force(vflag); }
  void post_integrate() override;
  void pre_force(int vflag) override;
  void pre_reverse(int /*eflag*/, int /*vflag*/) override { power_ = power_of_loads(); }
  void final_integrate() override;
  void write_restart(FILE *file) override;
  void restart(char *buffer) override;
  double memory_usage() override;
  void observe(const Contacts &contacts) override;
  bool watching() const override { return in_use_; }
  void before_init(ContactLayer &layer) override;

  // A run that skips its setup still calls the fixes of the last one. So when its compute goes, the
  // ledger only falls idle, until the next init deletes it or a new compute opens it again.
  virtual void open();
  virtual void close();

  // Summed over the ranks. In the middle of a step, they are those of the step before.
  Accounts totals() const;

protected:
  static constexpr int record_version = 1;

  using Rows = std::vector<double>; // [particle][3]

  // What contacts put on one body. total includes the other two forces.
  struct Load {
    Vector total, damping, friction, torque;
  };
  struct WallLoad {
    const Surface *surface;
    Touch touch;
    Load load;
  };

  static Accounts losses(const Load &load, const double *v, const double *omega);
  double work_rate(int i, const double *force, const double *torque) const;
  static Accounts power(const WallLoad &wall);
  Accounts power_of_loads() const;
  Load load_of(const Contacts &contacts, int n, int side) const;
  void observe_wall(const Contacts &contacts);
  bool leaves_loss_to_first_step(const pdem_law &law) const;
  virtual const char *compute_name() const { return "compute energy/gran/power"; }
  static void add(Accounts &to, double factor, const Accounts &values);

  ContactLayer *layer_ = nullptr;
  std::vector<Guide *> guides_;
  Accounts accounts_{}, closed_{}; // as they stand, and as the last whole step left them
  bool in_use_ = true, mid_step_ = false;
  Accounts power_{};   // of this step's forces, at the velocities that they saw
  double springs_ = 0; // the part of STORED that is in friction's springs
  // The plastic work of a preload, which the first step reports if it follows a run of no step.
  double lost_before_ = 0;
  double h_ = 0;
  Rows total_, damping_, friction_, torque_; // each is empty until a contact loads it
  int loaded_ = 0;                           // owned and ghost particles
  std::vector<WallLoad> wall_loads_, last_wall_loads_;
  bool loads_hold_ = false; // their indices are still those of the particles
};

} // namespace powerdem
