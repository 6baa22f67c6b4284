// What the state of the whole system demands of the timestep.
#pragma once

#include <optional>

#include "contact/observer.h"
#include "timestep/stability.h"

namespace powerdem {

// The overlap over the radius in a typical impact, for grains that do not move yet.
constexpr double typical_strain = 1e-3;

class FixWall;
class ContactLayer;

// A time, and who sets it.
struct Limit {
  double time = INFINITY;
  std::string cause;

  bool exists() const { return std::isfinite(time); }
  void lower(const Limit &other) {
    if (other.time < time) *this = other;
  }
};

struct Grain {
  int type;
  double radius, mass;
  tagint id; // 0 if it does not exist yet
};

// What the user says of the future, and asks of the bound.
struct Outlook {
  double speed = 0; // of the fastest impact
  std::vector<Grain> grains;
  bool tight = false; // use the tighter stability bound
};

struct Demands {
  Limit stability, contact_time, skin, bonds;
  Limit hard_limit;          // stability, leaving out collisions that may never happen
  Limit certain;             // beyond it, one contact or bond is unstable all by itself
  std::vector<Grain> grains; // of each type, the one with the shortest time scale
  double rayleigh = INFINITY;
  double speed = 0;        // of the fastest particle or wall
  double impact_speed = 0; // no two bodies close faster
  bool touching = false;   // some contact is under way
  bool at_rest = false;    // nothing moves or touches, so the limits are those of a typical impact

  Limit step(double steps_per_contact) const;
};

class Survey : protected Pointers, private Observer {
public:
  Survey(LAMMPS *lmp, ContactLayer &layer, int group_bit, Outlook outlook);

  // From the contacts, which must be current, and the particles. Pairs that touch within the
  // horizon count as a packing. Every rank calls this.
  Demands of_state(double horizon);

  // From the particles and the outlook alone, for a step that must last: every kind of grain may
  // meet every other, at the highest speed, in a packing.
  Demands of_future();

private:
  struct Collision {
    Limit time, stability;

    void lower(const pdem_law &law, pdem_pair pair, double speed, int contacts,
               const std::string &who);
  };

  void observe(const Contacts &contacts) override;
  pdem_stiffest stiffest(int n) const;
  template <class Action> void for_both_sides(const Contacts &contacts, int n, Action act) const;
  template <class Sums> void collect(std::vector<Sums> &sums);
  Limit packing_limit();
  Limit bond_period() const;
  bool counts(int i) const;
  std::vector<Grain> smallest_grains();
  double velocity_spread(double &speed) const;
  Collision like_collisions(double spread) const;
  Collision any_collision(const std::vector<Grain> &grains, double speed, int contacts) const;
  Collision strained(const std::vector<Grain> &grains, double strain) const;
  void finish(Demands &demands, const std::vector<Grain> &grains);
  void agree(Limit &limit) const;

  ContactLayer &layer_;
  std::vector<FixWall *> walls_;
  int group_bit_;
  Outlook outlook_;
  double horizon_ = 0;
  Demands found_;
  std::vector<pdem_stability> sums_;
  std::vector<pdem_stability_detail> details_; // only for the tight bound
  pdem_contact_forecast forecast_{};
};

// Names a force of the deck whose stiffness no survey knows. Empty if there is none.
std::string unseen_force(LAMMPS *lmp, const ContactLayer &layer);

// The fastest wall's, as far as this rank knows.
double wall_speed(LAMMPS *lmp);

} // namespace powerdem
