#include "history/fix_with_partners.h"

#include "host/record.h"

namespace powerdem {
namespace {

// A particle's restart record opens with its length, the format version and the values a partner.
constexpr int header = 3;

} // namespace

FixWithPartners::FixWithPartners(LAMMPS *lmp, int narg, char **arg, int width)
    : Fix(lmp, narg, arg), store(width) {
  restart_global = restart_peratom = 1;
  create_attribute = 1;
  maxexchange_dynamic = 1;
  make_room(0);
}

void FixWithPartners::follow_particles() {
  store.resize(atom->nmax);
  atom->add_callback(Atom::GROW);
  atom->add_callback(Atom::RESTART);
  registered_ = true;
}

FixWithPartners::~FixWithPartners() {
  if (!registered_) return;
  atom->delete_callback(id, Atom::GROW);
  atom->delete_callback(id, Atom::RESTART);
}

void FixWithPartners::make_room(int records) {
  maxexchange = std::max(maxexchange, 1 + records * (1 + store.width()));
}

int FixWithPartners::unpack_exchange(int i, double *buffer) {
  store.forget(i);
  make_room(static_cast<int>(buffer[0]));
  return store.unpack(i, buffer, store.width());
}

int FixWithPartners::pack_restart(int i, double *buffer) {
  const int size = header + store.pack(i, buffer + header);
  buffer[0] = size;
  buffer[1] = restart_version;
  buffer[2] = store.width();
  return size;
}

// The fix's global record, which every rank reads first, has vouched for the version.
void FixWithPartners::unpack_restart(int i, int nth) {
  const double *record = atom->extra[i];
  for (int n = 0; n < nth; n++) record += static_cast<int>(record[0]);
  const int width = static_cast<int>(record[2]);
  store.widen(width);
  store.forget(i);
  store.unpack(i, record + header, width);
  make_room(store.count(i));
}

int FixWithPartners::size_restart(int i) {
  return header + 1 + store.count(i) * (1 + store.width());
}

int FixWithPartners::maxsize_restart() {
  int most = header + 1;
  for (int i = 0; i < atom->nlocal; i++) most = std::max(most, size_restart(i));
  return static_cast<int>(reduced(lmp, most, MPI_MAX));
}

} // namespace powerdem
