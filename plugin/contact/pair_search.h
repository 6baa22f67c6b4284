// The core's pair search, with the rules of LAMMPS's half list: exclusions, and which rank has a
// pair.
#pragma once

#include <functional>
#include <memory>

#include "host/host.h"
#include "kernel/stages.h"

namespace powerdem {

// Whether a compute or a fix has a neighbor list, on whose pairs it may call single(). It is known
// from the setup of a run on.
bool pairs_are_read(LAMMPS *lmp);

class PairSearch : protected Pointers {
public:
  explicit PairSearch(LAMMPS *lmp);

  // Decides for a run. LAMMPS's list serves if this search is not allowed, or the deck needs more.
  void init(bool allowed);
  bool serves() const { return serves_; }
  bool needs_lammps_list() const;

  // 'weight neigh' of the balancers counts the pairs in a list of LAMMPS's. The census is such a
  // list, which LAMMPS never builds, and which holds only the count of ours.
  bool may_be_weighed() const;
  void report_count(size_t pairs);
  NeighList *census = nullptr;

  // Hands on, in batches, the pairs whose gap is within the range and the skin.
  void run(const pdem_stages &stages, double range,
           const std::function<void(const pdem_pair_batch &)> &take);

private:
  bool is_excluded(int i, int j) const;
  bool is_ours(int i, int ghost) const;
  void drop_excluded(pdem_pair_batch &batch) const;

  std::unique_ptr<pdem_pair_search, void (*)(pdem_pair_search *)> search_;
  bool serves_ = false;
};

} // namespace powerdem
