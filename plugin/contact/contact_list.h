// LAMMPS's neighbor list as flat runs of pairs that share a law, with their springs.
#pragma once

#include "contact/bodies.h"
#include "history/partner_store.h"

namespace powerdem {

// The laws in use, each once. Four in a row differ by the factors of special_bonds.
struct LawTable {
  std::vector<pdem_law> laws;
  std::vector<int> first; // by type pair; -1 if another pair style has it
  int types = 0;
  bool sliding = false, rolling = false;

  void reset(int type_count);
  void set(int i, int j, const pdem_law &law, const double *special_factors);
  int index(int i, int j) const { return first[i * (types + 1) + j]; }
};

class ContactList : protected Pointers {
public:
  struct Run {
    int law;
    size_t begin;
    int count;
    bool uniform, one_sided;
  };

  using Pointers::Pointers;

  void build(const NeighList &list, const LawTable &table, const Bodies &bodies);

  // After the radii have changed.
  void measure(const Bodies &bodies);

  const std::vector<Run> &runs() const { return runs_; }
  pdem_pairs pairs(const Run &run);

  // Particles that were owned, and owned or ghost, at the last build.
  int owned() const { return owned_; }
  int known() const { return known_; }
  // The same on every rank, even one with no pair.
  bool has_springs() const { return has_springs_; }

  // ids are those by which the store knows the owned and ghost particles.
  void load_springs(const PartnerStore &store, const tagint *ids);

  // Each spring goes to both of its particles, unless the other is a ghost that has its own copy.
  void save_springs(PartnerStore &store) const;

  double bytes() const;

private:
  struct Bucket {
    Run run;
    std::vector<int> i, j;
  };

  std::vector<int> assign_buckets(const LawTable &table, const Bodies &bodies);
  void close_buckets();

  std::vector<Bucket> buckets_;
  std::vector<Run> runs_;
  std::vector<int> i_, j_;
  std::vector<uint8_t> live_;
  std::vector<double> reach_, shear_, roll_;
  std::vector<tagint> tags_; // fix pour can overwrite the ghosts before the springs are saved
  int owned_ = 0, known_ = 0;
  bool has_springs_ = false;
};

} // namespace powerdem
