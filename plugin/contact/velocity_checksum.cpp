#include "contact/velocity_checksum.h"

namespace powerdem {

// A sum of hashed bit patterns: exact, and the same in any order and on any number of ranks.
uint32_t VelocityChecksum::present() const {
  constexpr uint64_t golden_ratio = 0x9E3779B97F4A7C15;
  uint32_t total = 0;
  for (int i = 0; i < atom->nlocal; i++)
    for (int axis = 0; axis < 3; axis++)
      total += static_cast<uint64_t>(ubuf(atom->v[i][axis] + 0.0).i) * golden_ratio >> 32U;
  return static_cast<uint32_t>(static_cast<uint64_t>(reduced(lmp, total, MPI_SUM)));
}

void VelocityChecksum::note() {
  if (stepped_) noted_ = present();
  stepped_ = false;
}

// With 'remap v', crossing a face changes a velocity, so the checksum says nothing.
bool VelocityChecksum::continues() const {
  return noted_ && (domain->deform_vremap || present() == *noted_);
}

void VelocityChecksum::restore(double saved) {
  noted_.reset();
  if (saved >= 0) noted_ = static_cast<uint32_t>(saved);
}

} // namespace powerdem
