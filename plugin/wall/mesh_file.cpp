#include "wall/mesh_file.h"

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <memory>

#ifdef POWERDEM_ASSIMP
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#endif

namespace powerdem {
namespace {

#ifdef POWERDEM_ASSIMP

constexpr size_t max_mesh_bytes = size_t{1} << 30, max_triangles = 10000000;

// assimp takes a text STL file that stops in the middle for a smaller mesh.
bool is_cut_short(const std::string &bytes) {
  const size_t end = bytes.rfind("endsolid"), facet = bytes.rfind("facet");
  return bytes.find('\0') == std::string::npos && facet != std::string::npos &&
         (end == std::string::npos || bytes.find("vertex ", end) != std::string::npos);
}

void add_triangles(const aiMesh &mesh, std::vector<double> &corners) {
  for (const aiFace *face = mesh.mFaces; face < mesh.mFaces + mesh.mNumFaces; face++)
    for (int n = 0; face->mNumIndices == 3 && n < 3; n++) {
      const aiVector3D &vertex = mesh.mVertices[face->mIndices[n]];
      corners.insert(corners.end(), {vertex.x, vertex.y, vertex.z});
    }
}

// Returns the cause of a failure, or nothing.
std::string import_mesh(const std::string &file, std::vector<double> &corners) {
  const std::string kind = utils::lowercase(std::filesystem::path(file).extension().string());
  std::error_code error;
  const size_t size = std::filesystem::file_size(file, error);
  if (error) return "cannot be read: " + error.message();
  if (kind != ".stl" && kind != ".obj") return "must end in .stl or .obj";
  if (size == 0) return "is empty";
  if (size > max_mesh_bytes) return "is larger than the limit of 1 GiB";
  std::string bytes(size, '\0');
  if (!std::ifstream(file, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(size)))
    return std::string("cannot be read: ") + std::strerror(errno);
  if (kind == ".stl" && is_cut_short(bytes)) return "is truncated: it does not end with endsolid";
  const std::unique_ptr<const aiScene, decltype(&aiReleaseImport)> scene(
      aiImportFileFromMemory(bytes.data(), static_cast<unsigned>(size),
                             aiProcess_ValidateDataStructure | aiProcess_Triangulate, &kind[1]),
      aiReleaseImport);
  if (!scene)
    return format("is truncated, damaged, or no %s file (assimp: %.200s)",
                  utils::uppercase(&kind[1]).c_str(), aiGetErrorString());
  for (unsigned n = 0; n < scene->mNumMeshes; n++) add_triangles(*scene->mMeshes[n], corners);
  if (corners.empty()) return "holds no triangle";
  if (corners.size() / 9 > max_triangles) return "has more than the limit of 10,000,000 triangles";
  const auto bad =
      std::find_if(corners.begin(), corners.end(), [](double x) { return !std::isfinite(x); });
  if (bad == corners.end()) return "";
  return format("has a coordinate that is not finite, in triangle %td",
                (bad - corners.begin()) / 9 + 1);
}

#else

std::string import_mesh(const std::string & /*file*/, std::vector<double> & /*corners*/) {
  return "cannot be read, since this plugin was built without assimp. Install it (Debian: "
         "libassimp-dev), and run cmake again";
}

#endif

} // namespace

std::vector<double> read_mesh(LAMMPS *lmp, const Words &words, const std::string &file) {
  std::vector<double> corners;
  on_first_rank(lmp, words.command() + ": mesh " + file + " ",
                [&] { return import_mesh(file, corners); });
  broadcast(lmp, corners);
  return corners;
}

// Readers work the normals out from the corners.
void write_mesh(LAMMPS *lmp, const std::string &file, const std::vector<double> &corners) {
  std::ofstream out(file);
  out.precision(17);
  out << "solid wall\n";
  for (size_t at = 0; at < corners.size(); at += 3) {
    if (at % 9 == 0) out << "facet normal 0 0 0\nouter loop\n";
    out << "vertex " << corners[at] << ' ' << corners[at + 1] << ' ' << corners[at + 2] << '\n';
    if (at % 9 == 6) out << "endloop\nendfacet\n";
  }
  if (!(out << "endsolid wall" << std::endl))
    fail_here(lmp, "fix wall/gran/power: cannot write " + file + ": " + std::strerror(errno));
}

} // namespace powerdem
