// fix flow/gran/power
#pragma once

#include "bridge/bystander.h"
#include "bulk/removal.h"

namespace powerdem {

class FixFlow : public Fix, public Bystander {
public:
  FixFlow(LAMMPS *lmp, int narg, char **arg);

  int setmask() override;
  void init() override;
  void setup(int /*vflag*/) override { post_neighbor(); }
  void post_integrate() override;
  void pre_exchange() override;
  void post_neighbor() override { note_layers(0); }
  double compute_vector(int n) override;
  void write_restart(FILE *file) override;
  void restart(char *buffer) override;

private:
  static constexpr const char *command = "fix flow/gran/power";
  static constexpr int record_version = 1;

  // A sphere, or a clump at its leader.
  struct Grain {
    int particle;
    double mass;
    const double *centre, *velocity;
    bool can_be_removed;
  };

  template <class Visit> void each_grain(const Visit &visit) const;
  int layer_of(double coordinate) const;
  void note_layers(double time_ago);
  void count_crossing(const Grain &grain, int direction);
  double room_at(const double *x) const;
  void check_reach() const;
  bool is_time_to_remove();
  bool is_claimed(const Grain &grain) const;
  void start_removal();

  int axis_;
  double position_;
  std::string region_id_;
  bool deletes_ = false;
  Engine *engine_ = nullptr;
  Region *region_ = nullptr;
  std::vector<Grain> clumps_; // of this rank, until the next rebuild
  std::vector<int> layers_;   // by owned particle: the side of the plane, or of its periodic images
  std::vector<char> is_loose_;
  bool are_layers_current_ = false;
  std::array<double, 2> passed_{}; // this rank's part of the mass and the count
  std::vector<double>
      leaving_;            // the ID, the signed mass and the sign of grains that wait for removal
  bool is_urgent_ = false; // One of those could leave the box while it waits.
  double reach_ = 0;       // from a clump's centre to that of its farthest sphere
  bigint steps_ = 0;
  Removal removal_;
};

} // namespace powerdem
