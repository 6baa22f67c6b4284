// fix sensor/gran/power
#pragma once

#include <optional>
#include <unordered_map>

#include "analysis/pulses.h"
#include "bridge/observer.h"
#include "output/even_recorder.h"

namespace powerdem {

class FixSensor : public Fix, public Observer {
public:
  static constexpr long max_sensors = 1000000, max_pulses = 1000;

  FixSensor(LAMMPS *lmp, int narg, char **arg);

  int setmask() override { return 0; }
  void init() override;
  void post_run() override;
  double compute_vector(int n) override;
  double compute_array(int n, int column) override;
  void write_restart(FILE *file) override;
  void restart(char *buffer) override;
  pdem_observer observer() override;

private:
  // Version 2 starts with the number of pulses, and adds each sensor's pulses after its peak.
  static constexpr int record_version = 2;
  static constexpr tagint walls = 0, anything = -1;

  struct Sensor {
    tagint low, high; // low is a particle, walls or anything
    pdem_peak peak;
  };

  void parse_sensors(const std::string &key, Words &words);
  std::string heading() const;
  void add(tagint a, tagint b);
  void begin_forces() { std::fill(forces_.begin(), forces_.end(), 0.0); }
  void observe(pdem_engine &core, const pdem_contacts &contacts);
  void sample();

  std::vector<Sensor> sensors_;
  std::unordered_multimap<tagint, size_t> by_high_;
  bool has_beads_ = false;
  int pulse_count_ = 0;
  std::vector<pdem_pulse_train> trains_; // by sensor, if there are pulses
  std::vector<pdem_pulse> pulses_;       // [sensor][pulse]
  std::optional<EvenRecorder> recorder_;
  std::vector<double> forces_, readings_; // this rank's part as it is added up, and the last totals
  bool warned_ = false;
};

} // namespace powerdem
