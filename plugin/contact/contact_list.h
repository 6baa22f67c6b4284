// The candidate pairs as flat runs that share a law, with their history.
#pragma once

#include "contact/bodies.h"
#include "contact/law_table.h"
#include "history/partner_store.h"
#include "kernel/stages.h"

namespace powerdem {

class ContactList : protected Pointers {
public:
  struct Run {
    int law; // in the LawTable
    size_t begin;
    pdem_pair_list pairs;
  };

  using Pointers::Pointers;

  // Lays out the history for a run, in which no pair is listed beyond this distance.
  void init(const LawTable &table, double cutoff);
  const pdem_layout &layout() const { return next_layout_; }

  // A build is begin, then the pairs of LAMMPS's list or batches of them, then finish.
  void begin(const LawTable &table, const Bodies &bodies);
  void add(const NeighList &list, const LawTable &table);
  void add(const pdem_pair_batch &pairs);
  void finish(const LawTable &table, const Bodies &bodies);

  // Whether the marks of bonded pairs in the neighbor list differ from those of the last call.
  bool specials_changed(const NeighList &list);

  // After the radii have changed.
  void measure(const LawTable &table, const Bodies &bodies);

  const std::vector<Run> &runs() const { return runs_; }
  size_t pairs() const;

  // Particles that were owned, and owned or ghost, at the last build.
  int owned() const { return owned_; }
  int known() const { return known_; }
  // The same on every rank, even one with no pair.
  bool has_history() const { return layout_.width > 0; }

  // Counts the changes of the history, so that a copy can tell whether it is current.
  void touch() { revision_++; }
  bigint revision() const { return revision_; }

  // The store must have the layout of the laws. ids are those by which it knows the owned and ghost
  // particles.
  void load_history(const PartnerStore &store, const tagint *ids);

  // The record that i keeps of this image of j, whose ID it is given; null if there is none.
  const double *find_record(const PartnerStore &store, int i, int j, tagint id) const;

  // Each record goes to both of its particles, unless the other is a ghost that has its own copy.
  void save_history(PartnerStore &store) const;

  double bytes() const;

private:
  struct Bucket {
    Run run;
    std::vector<int> i, j; // at least count long
    size_t count = 0;

    void make_room(size_t more);
    void add(int a, int b) {
      make_room(1);
      i[count] = a;
      j[count++] = b;
    }
  };

  void assign_buckets(const LawTable &table, const Bodies &bodies);
  void count_waiting(int pairs);
  void close_buckets();
  void point_at_arrays(Run &run, const pdem_law &law);
  void note_separations();

  std::vector<Bucket> buckets_;
  std::vector<int> first_bucket_; // by ordered pair of types
  bool has_one_bucket_ = false;
  size_t waiting_ = 0; // pairs in the buckets
  std::vector<Run> runs_;
  std::vector<int> i_, j_;
  std::vector<uint8_t> live_;
  std::vector<double> reach_;
  pdem_layout layout_{}, next_layout_{}; // of the last build, and of those to come
  std::array<std::vector<double>, PDEM_MAX_FIELDS> fields_; // as in pdem_stored_field
  std::vector<tagint> tags_; // fix pour can overwrite the ghosts before the history is saved
  int owned_ = 0, known_ = 0;
  int separation_ = -1; // the place of that field in the layout, if it has it
  bigint revision_ = 0;
  uint64_t specials_ = 0; // a checksum of those marks
};

} // namespace powerdem
