// Sends per-particle values between owners and their ghosts.
#pragma once

#include <functional>

#include "host/host.h"

namespace powerdem {

// LAMMPS communicates on behalf of a Fix, so this is one, though it is in no list of fixes. The
// pair style reserves the buffers.
class GhostExchange : private Fix {
public:
  static constexpr int most_to_ghosts = 3, most_to_owners = 32;

  // size numbers a particle.
  struct Message {
    int size;
    std::function<void(int, double *)> pack;
    std::function<void(int, const double *)> unpack;
  };

  explicit GhostExchange(LAMMPS *lmp);

  // Every rank calls these.
  void to_ghosts(const Message &message);
  void to_owners(const Message &message);

private:
  int setmask() override { return 0; }
  int pack_forward_comm(int n, int *list, double *buffer, int, int *) override;
  void unpack_forward_comm(int n, int first, double *buffer) override;
  int pack_reverse_comm(int n, int first, double *buffer) override;
  void unpack_reverse_comm(int n, int *list, double *buffer) override;

  const Message *message_ = nullptr;
};

} // namespace powerdem
