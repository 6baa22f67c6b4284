// fix sensor/gran/power
#pragma once

#include <unordered_map>

#include "contact/observer.h"
#include "powerdem/peak.h"

namespace powerdem {

class ContactLayer;

class FixSensor : public Fix, public Observer, public Bystander {
public:
  static constexpr long max_sensors = 1000000;

  FixSensor(LAMMPS *lmp, int narg, char **arg);

  int setmask() override;
  void init() override;
  void setup_pre_force(int vflag) override { pre_force(vflag); }
  void min_pre_force(int vflag) override { pre_force(vflag); }
  void pre_force(int vflag) override;
  void post_integrate() override { sample(); }
  void post_run() override { sample(); }
  double compute_vector(int n) override;
  double compute_array(int n, int column) override;
  void write_restart(FILE *file) override;
  void restart(char *buffer) override;
  void observe(const Contacts &contacts) override;

private:
  static constexpr int record_version = 1;

  struct Sensor {
    tagint low, high; // low is 0 for the walls
    pdem_peak peak;
  };

  void add(tagint a, tagint b);
  void sample();

  std::vector<Sensor> sensors_;
  std::unordered_multimap<tagint, size_t> by_high_;
  ContactLayer *layer_ = nullptr;
  std::vector<double> forces_, readings_; // this rank's part as it is added up, and the last totals
  double time_ = 0;
  bool warned_ = false;
  bool pending_ = false; // readings_ are older than forces_
};

} // namespace powerdem
