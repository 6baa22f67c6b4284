// fix insert/gran/power
#pragma once

#include "bridge/bystander.h"
#include "bridge/engine.h"
#include "bulk/feed.h"
#include "bulk/grain_source.h"
#include "bulk/region_site.h"

namespace powerdem {

class FixInsert : public Fix, public Bystander, public Inserter, public Engine::Client {
public:
  FixInsert(LAMMPS *lmp, int narg, char **arg);

  int setmask() override { return FixConst::POST_INTEGRATE | FixConst::PRE_EXCHANGE; }
  void before_init(Engine &engine) override;
  void init() override;
  void post_integrate() override;
  void pre_exchange() override;
  double compute_vector(int n) override;
  void *extract(const char *name, int &type) override;
  void write_restart(FILE *file) override;
  void restart(char *buffer) override;
  std::vector<InsertedGrain> extremes() const override { return source_.extremes(); }

private:
  static constexpr const char *command = "fix insert/gran/power";
  static constexpr int record_version = 1;

  std::optional<RigidFix> find_rigid_fix() const;
  void deliver(int group_bits, const std::optional<RigidFix> &rigid);
  [[noreturn]] void refuse(pdem_site *site, int group_bits);

  GrainSource source_;
  RegionSite site_;
  Owned<pdem_feed, pdem_feed_free> feed_;
  std::string region_;
  double rate_ = 0; // of mass
  Vector velocity_{};
  double largest_radius_ = 0; // of the type that was last asked for
};

} // namespace powerdem
