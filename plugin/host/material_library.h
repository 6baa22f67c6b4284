// The materials that a deck can name: the built-in ones, and those of its own file.
#pragma once

#include "host/words.h"
#include "model/materials.h"

namespace powerdem {

// Fails for units in which force is not mass times acceleration.
const pdem_units *deck_units(LAMMPS *lmp);

class MaterialLibrary {
public:
  // file may be empty. Every rank calls this.
  MaterialLibrary(LAMMPS *lmp, const std::string &file);
  ~MaterialLibrary() { pdem_materials_free(&materials_); }
  MaterialLibrary(const MaterialLibrary &) = delete;
  MaterialLibrary &operator=(const MaterialLibrary &) = delete;

  // Reads a command's contact keywords, and adds the constants of the material that they name.
  pdem_spec contact(Words &words) const;

private:
  LAMMPS *lmp_;
  pdem_materials materials_{};
};

} // namespace powerdem
