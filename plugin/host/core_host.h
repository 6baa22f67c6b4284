// LAMMPS as the host of the core's engine.
#pragma once

#include "base/host.h"
#include "host/host.h"
#include "shapes/tiling.h"

namespace powerdem {

// The three arguments of a fix that exists only to send messages.
char **messenger_words();

// LAMMPS sends messages on behalf of a Fix, so this is one, though it is in no list of fixes. The
// pair style reserves the buffers.
class CoreHost : private Fix {
public:
  explicit CoreHost(LAMMPS *lmp);

  const pdem_host *get() const { return &host_; }

private:
  int setmask() override { return 0; }
  int pack_forward_comm(int n, int *list, double *buffer, int, int *) override;
  void unpack_forward_comm(int n, int first, double *buffer) override;
  int pack_reverse_comm(int n, int first, double *buffer) override;
  void unpack_reverse_comm(int n, int *list, double *buffer) override;

  pdem_host host_{};
  const pdem_message *message_ = nullptr;
};

// A structure of the core that starts from all zeros, and is freed with its owner.
template <class Core, void (*release)(Core *)> struct Owned : Core {
  Owned() : Core{} {}
  ~Owned() { release(this); }
  Owned(const Owned &) = delete;
  Owned &operator=(const Owned &) = delete;
};

// The edges of a box, from the entries of a matrix in the order of Domain::h.
inline std::array<pdem_vector, 3> edges_of(const double *h) {
  return {{{h[0], 0, 0}, {h[5], h[1], 0}, {h[4], h[3], h[2]}}};
}

inline pdem_cell cell_of(const Domain &domain) {
  pdem_cell cell{};
  cell.origin = core_vector(domain.boxlo);
  for (int axis = 0; axis < 3; axis++) {
    cell.edge[axis] = edges_of(domain.h)[axis];
    cell.periodic[axis] = domain.periodicity[axis] && axis < domain.dimension;
  }
  return cell;
}

} // namespace powerdem
