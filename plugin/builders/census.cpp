#include "builders/census.h"

#include <utility>

namespace powerdem {

void Census::take_count_of(const Census &earlier) {
  particles_ = earlier.particles_;
  created_ = earlier.created_;
}

bool Census::is_current() const {
  double any[] = {static_cast<double>(created_), static_cast<double>(is_last(highest_))};
  reduce(lmp, any, 2, MPI_MAX);
  return counted_ == atom && particles_ == atom->natoms && any[0] == 0 && any[1] > 0;
}

Census::Change Census::recount() {
  const bigint expected =
      particles_ + static_cast<bigint>(reduced(lmp, static_cast<double>(created_), MPI_SUM));
  particles_ = atom->natoms;
  created_ = 0;
  mapped_style_ = Atom::MAP_NONE;
  highest_ = highest_id(lmp);
  counted_ = atom;
  recounted_ = true;
  if (particles_ == expected) return {};
  if (particles_ < expected || expected == 0 || particles_ % expected != 0)
    return {highest_ == particles_};
  const auto copies = static_cast<tagint>(particles_ / expected);
  return {false, copies, highest_ / copies};
}

int Census::find(tagint id) const {
  if (reduced(lmp, is_last(id), MPI_MAX) > 0) return is_last(id) ? atom->nlocal - 1 : -1;
  const auto i = std::find(atom->tag, atom->tag + atom->nlocal, id) - atom->tag;
  return i < atom->nlocal ? static_cast<int>(i) : -1;
}

// Without ghosts the map stays, so that thousands of chains do not each clear it.
void Census::drop_ghosts() {
  if (atom->nghost == 0) return;
  powerdem::drop_ghosts(lmp);
  mapped_style_ = Atom::MAP_NONE;
}

void Census::add(int first_owned, tagint count) {
  announce_particles(lmp, first_owned);
  created_ = 0;
  particles_ = atom->natoms += count;
  highest_ += count;
  if (atom->map_style != Atom::MAP_NONE) extend_map(first_owned, highest_ - count + 1);
}

// LAMMPS's map from IDs to particles is made anew only when it is full.
void Census::extend_map(int first_owned, tagint first_id) {
  if (std::exchange(recounted_, false)) atom->map_init(); // which chooses an array or a hash table
  const bool array = atom->map_style == Atom::MAP_ARRAY;
  if (atom->map_style != mapped_style_ || atom->nlocal > mapped_ ||
      (array && highest_ >= atom->get_map_maxarray())) {
    remake_map();
  } else {
    for (tagint id = highest_; array && id >= first_id; id--) atom->map_one(id, -1);
    for (int i = first_owned; i < atom->nlocal; i++) {
      atom->map_one(atom->tag[i], i);
      atom->sametag[i] = -1;
    }
  }
  atom->map_tag_max = highest_;
}

// LAMMPS sizes the map for the particles that it is shown. So it is first shown higher IDs, and a
// blank ghost in each empty row of the particles' arrays.
void Census::remake_map() {
  const int spare = std::min(atom->nmax - atom->nlocal, atom->nlocal / 4 + 1);
  atom->map_tag_max = highest_ + std::min<tagint>(highest_ / 4, MAXTAGINT - 1 - highest_);
  std::fill_n(atom->tag + atom->nlocal, spare, 0);
  for (const int ghosts : {spare, 0}) {
    atom->nghost = ghosts;
    atom->map_init(0);
    atom->map_set();
  }
  mapped_ = atom->nlocal + spare;
  mapped_style_ = atom->map_style;
}

} // namespace powerdem
