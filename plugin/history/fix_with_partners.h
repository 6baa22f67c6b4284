// A fix whose records of partners follow each particle across ranks and restarts.
#pragma once

#include "history/partner_store.h"

namespace powerdem {

class FixWithPartners : public Fix {
public:
  FixWithPartners(LAMMPS *lmp, int narg, char **arg);
  ~FixWithPartners() override;

  void grow_arrays(int nmax) override { store.resize(nmax); }
  void copy_arrays(int i, int j, int /*delflag*/) override { store.copy(i, j); }
  void set_arrays(int i) override { store.forget(i); }
  int pack_exchange(int i, double *buffer) override { return store.pack(i, buffer); }
  int unpack_exchange(int i, double *buffer) override;
  int pack_restart(int i, double *buffer) override;
  void unpack_restart(int i, int nth) override;
  int size_restart(int i) override;
  int maxsize_restart() override;
  double memory_usage() override { return store.bytes(); }

protected:
  // The version of the global and the per-particle records. From 2 on, the global one lists the
  // fields of the history. In version 1 they were a fixed row.
  static constexpr int version = 2;

  // The global record, which holds the store's layout and these values of the fix's own.
  void write_global(FILE *file, const std::vector<double> &values) const;

  // Gives the store the saved layout, and returns the fix's own values. A record of version 1 had
  // the sliding and rolling springs, and then these fields.
  std::vector<double> read_global(const std::string &owner, const char *buffer,
                                  const std::vector<pdem_field> &more_in_version_1);

  // Converts the records of the owned particles.
  void set_layout(const pdem_layout &layout);

  // The last call of a constructor, when no bad argument can abandon it any more.
  void follow_particles();

  // Tells LAMMPS that a particle may carry this many records to another rank.
  void make_room(int records);

  PartnerStore store;
  int saved_version = version; // of the records that were read

private:
  bool registered_ = false;
};

} // namespace powerdem
