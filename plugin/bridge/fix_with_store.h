// A fix that carries a store of history along with the particles, across ranks and restarts.
#pragma once

#include "engine/store.h"
#include "host/core_host.h"

namespace powerdem {

class FixWithStore : public Fix {
public:
  FixWithStore(LAMMPS *lmp, int narg, char **arg);
  ~FixWithStore() override;

  void grow_arrays(int nmax) override { pdem_store_cover(store_, host(), nmax); }
  void copy_arrays(int i, int j, int /*delflag*/) override {
    store_->first.at[j] = store_->first.at[i];
  }
  void set_arrays(int i) override {
    if (store_) store_->first.at[i] = 0;
  }
  int pack_exchange(int i, double *buffer) override { return pdem_store_pack(store_, i, buffer); }
  int unpack_exchange(int i, double *buffer) override;
  int pack_restart(int i, double *buffer) override;
  void unpack_restart(int i, int nth) override;
  int size_restart(int i) override;
  int maxsize_restart() override;
  double memory_usage() override { return static_cast<double>(pdem_store_bytes(store_)); }

protected:
  // The version of the global and the per-particle records. From 2 on, the global one lists the
  // fields of the history. In version 1 they were a fixed row. Version 3 adds wear and the
  // shapes of clumps to the global one.
  static constexpr int version = 3;

  // The global record, which holds the store's layout and these values of the fix's own.
  void write_global(FILE *file, const std::vector<double> &values) const;

  // Gives the store the saved layout, and returns the fix's own values. A record of version 1 had
  // the sliding and rolling springs, and then these fields.
  std::vector<double> read_global(const std::string &owner, const char *buffer,
                                  const std::vector<pdem_field> &more_in_version_1);

  // This is the last call of a constructor, when no bad argument can abandon it any more.
  void follow_particles(pdem_store &store);

  // Tells LAMMPS how much a particle may carry to another rank, now that the store has changed.
  void make_room();

  pdem_store &store() const { return *store_; }
  const pdem_host *host() const { return host_.get(); }
  int saved_version() const { return saved_version_; }

private:
  CoreHost host_;
  pdem_store *store_ = nullptr;
  int saved_version_ = version; // of the records that were read
};

} // namespace powerdem
