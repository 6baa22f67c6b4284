#include "wall/mesh_file.h"

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <limits>
#include <memory>

#include "io/mesh_file.h"

namespace powerdem {
namespace {

using Corners = std::vector<double>;
using Fields = std::vector<MeshField>;

// Readers work the normals out from the corners.
void write_stl(std::ostream &out, const Corners &corners, const Fields & /*fields*/) {
  for (size_t at = 0; at < corners.size(); at += 3) {
    if (at % 9 == 0) out << "facet normal 0 0 0\nouter loop\n";
    out << "vertex " << corners[at] << ' ' << corners[at + 1] << ' ' << corners[at + 2] << '\n';
    if (at % 9 == 6) out << "endloop\nendfacet\n";
  }
  out << "endsolid powerdem snapshot\n";
}

// VTK's text readers stop at a subnormal number.
void write_numbers(std::ostream &out, const std::vector<double> &values, size_t in_a_line) {
  for (size_t n = 0; n < values.size(); n++)
    out << (std::isnormal(values[n]) ? values[n] : 0) << ((n + 1) % in_a_line ? ' ' : '\n');
}

// A reader loads only the first of several SCALARS unless it is told to, and all arrays of a FIELD.
void write_vtk(std::ostream &out, const Corners &corners, const Fields &fields) {
  const size_t count = corners.size() / 9;
  out << "ASCII\nDATASET POLYDATA\nPOINTS " << 3 * count << " double\n";
  write_numbers(out, corners, 3);
  out << "POLYGONS " << count << ' ' << 4 * count << '\n';
  for (size_t n = 0; n < 3 * count; n += 3)
    out << "3 " << n << ' ' << n + 1 << ' ' << n + 2 << '\n';
  out << "CELL_DATA " << count << "\nFIELD loads " << fields.size() << '\n';
  for (const MeshField &field : fields) {
    out << field.name << " 1 " << count << " double\n";
    write_numbers(out, field.values, 1);
  }
}

void write_vtp(std::ostream &out, const Corners &corners, const Fields &fields) {
  const size_t count = corners.size() / 9;
  const auto start = [&](const char *type, const char *name, int components) {
    out << format(
        "<DataArray type=\"%s\" Name=\"%s\" NumberOfComponents=\"%d\" format=\"ascii\">\n", type,
        name, components);
  };
  const char *const end = "</DataArray>\n";
  out << "<VTKFile type=\"PolyData\" version=\"1.0\">\n<PolyData>\n<Piece NumberOfPoints=\""
      << 3 * count << "\" NumberOfPolys=\"" << count << "\">\n<Points>\n";
  start("Float64", "points", 3);
  write_numbers(out, corners, 3);
  out << end << "</Points>\n<Polys>\n";
  start("Int64", "connectivity", 1);
  for (size_t n = 0; n < 3 * count; n++) out << n << '\n';
  out << end;
  start("Int64", "offsets", 1);
  for (size_t n = 1; n <= count; n++) out << 3 * n << '\n';
  out << end << "</Polys>\n<CellData Scalars=\"wear\">\n";
  for (const MeshField &field : fields) {
    start("Float64", field.name, 1);
    write_numbers(out, field.values, 1);
    out << end;
  }
  out << "</CellData>\n</Piece>\n</PolyData>\n</VTKFile>\n";
}

struct Format {
  const char *opening;
  void (*write)(std::ostream &, const Corners &, const Fields &);
};

const Format &format_of(const std::string &file) {
  static const Format stl = {"solid powerdem snapshot\n", write_stl},
                      vtk = {"# vtk DataFile Version 3.0\npowerdem snapshot\n", write_vtk},
                      vtp = {"<?xml version=\"1.0\"?>\n<!-- powerdem snapshot -->\n", write_vtp};
  const std::string ending = utils::lowercase(std::filesystem::path(file).extension().string());
  return ending == ".vtk" ? vtk : ending == ".vtp" ? vtp : stl;
}

} // namespace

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

bool holds_fields(const std::string &file) { return format_of(file).write != write_stl; }

void write_mesh(LAMMPS *lmp, const std::string &file, const std::vector<double> &corners,
                const std::vector<MeshField> &fields, std::optional<FileClaim> &claim) {
  const std::string failure = "fix wall/gran/power: cannot write " + file;
  const Format &kind = format_of(file);
  claim.reset();
  if (const std::string cause = FileClaim::objection(file, {kind.opening}); !cause.empty())
    fail_here(lmp, failure + ": " + cause);
  claim.emplace(file, "the snapshot of another wall");
  std::ofstream out(file);
  out.imbue(std::locale::classic());
  out.precision(std::numeric_limits<double>::max_digits10);
  out << kind.opening;
  kind.write(out, corners, fields);
  if (!out.flush()) fail_here(lmp, failure + ": " + std::strerror(errno));
}

} // namespace powerdem
