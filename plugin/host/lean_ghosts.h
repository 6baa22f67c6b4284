// The messages of an ordinary step. They have spins and torques only if a contact can turn a
// particle.
#pragma once

#include "host/host.h"

namespace powerdem {

// It is a fix only so that LAMMPS can call it for its messages, and is not among the deck's fixes.
class LeanGhosts : private Fix {
public:
  LeanGhosts(LAMMPS *lmp, bool with_spins);

  // The box must not be deforming.
  void send_motion() { comm->forward_comm(this, with_spins_ ? 9 : 6); }
  void sum_loads() { comm->reverse_comm(this, with_spins_ ? 6 : 3); }

private:
  int setmask() override { return 0; }
  int pack_forward_comm(int n, int *list, double *buffer, int wraps, int *images) override;
  void unpack_forward_comm(int n, int first, double *buffer) override;
  int pack_reverse_comm(int n, int first, double *buffer) override;
  void unpack_reverse_comm(int n, int *list, double *buffer) override;

  const bool with_spins_;
};

} // namespace powerdem
