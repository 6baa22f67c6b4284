#include "wall/mesh_file.h"

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <limits>
#include <memory>

#include "io/mesh_file.h"

namespace powerdem {

std::vector<double> read_mesh(LAMMPS *lmp, const Words &words, const std::string &file) {
  std::vector<double> corners;
  on_first_rank(lmp, words.command() + ": mesh " + file + " ", [&]() -> std::string {
    pdem_triangles triangles;
    pdem_error error;
    if (pdem_triangles_load(file.c_str(), &triangles, &error)) return error.message;
    const std::unique_ptr<double, decltype(&std::free)> owner(triangles.corners, std::free);
    corners.assign(triangles.corners, triangles.corners + size_t{9} * triangles.count);
    return "";
  });
  broadcast(lmp, corners);
  return corners;
}

// Readers work the normals out from the corners.
void write_mesh(LAMMPS *lmp, const std::string &file, const std::vector<double> &corners,
                std::optional<FileClaim> &claim) {
  const std::string opening = "solid powerdem snapshot\n",
                    failure = "fix wall/gran/power: cannot write " + file;
  claim.reset();
  if (const std::string cause = FileClaim::objection(file, {opening}); !cause.empty())
    fail_here(lmp, failure + ": " + cause);
  claim.emplace(file, "the snapshot of another wall");
  std::ofstream out(file);
  out.imbue(std::locale::classic());
  out.precision(std::numeric_limits<double>::max_digits10);
  out << opening;
  for (size_t at = 0; at < corners.size(); at += 3) {
    if (at % 9 == 0) out << "facet normal 0 0 0\nouter loop\n";
    out << "vertex " << corners[at] << ' ' << corners[at + 1] << ' ' << corners[at + 2] << '\n';
    if (at % 9 == 6) out << "endloop\nendfacet\n";
  }
  if (!(out << "endsolid powerdem snapshot" << std::endl))
    fail_here(lmp, failure + ": " + std::strerror(errno));
}

} // namespace powerdem
