// A fix whose records of partners follow each particle across ranks and restarts.
#pragma once

#include "history/partner_store.h"

namespace powerdem {

class FixWithPartners : public Fix {
public:
  FixWithPartners(LAMMPS *lmp, int narg, char **arg, int width);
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
  // The last call of a constructor, when no bad argument can abandon it any more.
  void follow_particles();

  // Tells LAMMPS that a particle may carry this many records to another rank.
  void make_room(int records);

  PartnerStore store;

private:
  bool registered_ = false;
};

} // namespace powerdem
