// Meshes for the tests, as files.
#pragma once

#include <array>
#include <filesystem>

#include "scenes.h"

using Triangles = std::vector<std::array<Point, 3>>;

inline void add_quad(Triangles &to, Point a, Point b, Point c, Point d) {
  to.insert(to.end(), {{a, b, c}, {a, c, d}});
}

// A rectangle at z = 0, cut into n by n cells.
inline Triangles tiled(double left, double right, int n, double half = 0.125) {
  Triangles all;
  const auto at = [&](int a, int b) {
    return Point{left + (right - left) * a / n, half * (2.0 * b / n - 1), 0};
  };
  for (int a = 0; a < n; a++)
    for (int b = 0; b < n; b++)
      add_quad(all, at(a, b), at(a + 1, b), at(a + 1, b + 1), at(a, b + 1));
  return all;
}

// The side of a prism about the x axis, with its corners on this radius.
inline Triangles faceted_drum(double radius, int facets, double half = 0.125) {
  Triangles all;
  const auto at = [&](int n, double x) {
    const double angle = 2 * M_PI * (n % facets + 0.5) / facets;
    return Point{x, radius * std::sin(angle), radius * std::cos(angle)};
  };
  for (int n = 0; n < facets; n++)
    add_quad(all, at(n, -half), at(n, half), at(n + 1, half), at(n + 1, -half));
  return all;
}

inline std::string text_stl(const Triangles &triangles) {
  std::string file = "solid part\n";
  for (const auto &[a, b, c] : triangles)
    file += text("facet normal 0 0 0\nouter loop\nvertex ", a, "\nvertex ", b, "\nvertex ", c,
                 "\nendloop\nendfacet\n");
  return file + "endsolid part\n";
}

// Its header starts as a text file does, which some CAD programs' does too.
inline std::string binary_stl(const Triangles &triangles) {
  std::string file = "solid";
  file.resize(80, ' ');
  const auto put = [&](auto value) { file.append(reinterpret_cast<char *>(&value), sizeof value); };
  put(static_cast<uint32_t>(triangles.size()));
  for (const auto &[a, b, c] : triangles) {
    for (const Point &p : {Point{}, a, b, c})
      for (const double coordinate : {p.x, p.y, p.z}) put(static_cast<float>(coordinate));
    put(uint16_t{0});
  }
  return file;
}

inline std::string obj(const Triangles &triangles) {
  std::string file = "mtllib absent.mtl\n";
  for (const auto &[a, b, c] : triangles)
    file += text("v ", a, "\nv ", b, "\nv ", c, "\nf -3 -2 -1\n");
  return file;
}

struct WithMeshes : testing::Test {
  // The command for a wall. Keywords may follow the file's name.
  std::string mesh(const std::string &id, const std::string &file) const {
    return text("fix ", id, " all wall/gran/power mesh ", folder, file, "\n");
  }

  Scratch scratch;
  // A LAMMPS in this process works in a folder of its own.
  const std::string folder = std::filesystem::current_path().string() + "/";
  const std::string rubbery = "modulus 1e9 poisson 0.3 ";
  const std::string downwards = "fix gravity all gravity 9.81 vector 0 0 -1\n";
};
