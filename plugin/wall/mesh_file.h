// Files of triangles. A mesh is nine coordinates for each.
#pragma once

#include <optional>

#include "host/files.h"
#include "host/words.h"

namespace powerdem {

// Reads STL or OBJ on the first rank, and gives every rank the mesh.
std::vector<double> read_mesh(LAMMPS *lmp, const Words &words, const std::string &file);

struct MeshField {
  const char *name;
  std::vector<double> values; // by triangle
};

// Whether the name is that of one of VTK's formats.
bool holds_fields(const std::string &file);

// Writes such a format, or else text STL, from this rank alone.
void write_mesh(LAMMPS *lmp, const std::string &file, const std::vector<double> &corners,
                const std::vector<MeshField> &fields, std::optional<FileClaim> &claim);

} // namespace powerdem
