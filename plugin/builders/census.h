// Keeps count of the particles and their IDs, so that making a few more need not go through them
// all. Every rank makes each call but count_new.
#pragma once

#include "host/host.h"

namespace powerdem {

class Census : protected Pointers {
public:
  // What other commands have done, as far as the count shows it.
  struct Change {
    bool renumbered = false;       // particles are gone, and their IDs have left no gap
    tagint copies = 1, period = 0; // replicate's, and by how much each copy's IDs are higher
  };

  explicit Census(LAMMPS *lmp) : Pointers(lmp), particles_(atom->natoms) {}

  // Another command has made a particle on this rank.
  void count_new() { created_++; }
  void take_count_of(const Census &earlier);

  // Whether highest() holds without a recount. It takes constant time.
  bool is_current() const;
  Change recount();
  tagint highest() const { return highest_; }

  // The index of an owned particle, or -1. It takes constant time for the one made last.
  int find(tagint id) const;

  // A builder calls these before and after it makes particles with the next IDs.
  void drop_ghosts();
  void add(int first_owned, tagint count);

private:
  bool is_last(tagint id) const { return atom->nlocal > 0 && atom->tag[atom->nlocal - 1] == id; }
  void extend_map(int first_owned, tagint first_id);
  void remake_map();

  bigint particles_, created_ = 0;
  tagint highest_ = 0;
  const Atom *counted_ = nullptr;     // replicate makes another
  bool recounted_ = false;            // since particles were last added
  int mapped_ = 0;                    // how many particles are sure to fit in the map
  int mapped_style_ = Atom::MAP_NONE; // or none, if the map must be made anew
};

} // namespace powerdem
