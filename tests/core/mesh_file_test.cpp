// STL and OBJ files as people and programs write them, against areas that are known by hand.
#include <array>
#include <cstring>
#include <random>
#include <regex>
#include <utility>

#include "io/mesh_file.h"
#include "laws.h"

namespace {

using Corners = std::vector<double>;

Corners read_as(pdem_mesh_format format, std::string bytes) {
  FILE *file = fmemopen(bytes.data(), bytes.size(), "rb");
  pdem_triangles triangles;
  pdem_error error;
  const pdem_status status =
      pdem_triangles_read(file, static_cast<long>(bytes.size()), format, &triangles, &error);
  fclose(file);
  if (status) throw std::invalid_argument(error.message);
  Corners corners(triangles.corners, triangles.corners + size_t{9} * triangles.count);
  free(triangles.corners);
  return corners;
}

std::string with(const std::string &bytes, const char *pattern, const char *replacement) {
  return std::regex_replace(bytes, std::regex(pattern), replacement);
}

std::string in_capitals(std::string bytes) {
  for (char &byte : bytes) byte = static_cast<char>(std::toupper(byte));
  return bytes;
}

void expect_refused(pdem_mesh_format format, const std::string &bytes, const std::string &cause) {
  EXPECT_TRUE(fails_with(cause, [&] { read_as(format, bytes); })) << bytes.substr(0, 400);
}

const std::string mark = "\xEF\xBB\xBF";
const Corners square = {0, 0, 0, 2, 0, 0, 2, 0.5, 0, 0, 0, 0, 2, 0.5, 0, 0, 0.5, 0};
const std::string first_facet = "facet normal 0 0 1\n outer loop\n  vertex 0 0 0\n  vertex 2 0 0\n"
                                "  vertex 2 0.5 0\n endloop\nendfacet\n";
const std::string second_facet = "facet normal 0 0 1\n outer loop\n  vertex 0 0 0\n"
                                 "  vertex 2 0.5 0\n  vertex 0 0.5 0\n endloop\nendfacet\n";
const std::string stl = "solid a\n" + first_facet + second_facet + "endsolid a\n";
const std::string vertices = "v 0 0 0\nv 2 0 0\nv 2 0.5 0\nv 0 0.5 0\n";
const std::string obj = vertices + "f 1 2 3\nf 1 3 4\n";

// Changes that suit any text.
std::vector<std::string> respelt(const std::string &file) {
  std::vector<std::string> all = {file,
                                  mark + file,
                                  "\n\n" + file,
                                  "# a vertex \\\n" + file,
                                  "Drawn by hand, vertex by vertex\n" + file,
                                  in_capitals(file),
                                  file + "\x1A",
                                  file + std::string(99, '\0'),
                                  file.substr(0, file.size() - 1)};
  for (const char *ending : {"\r\n", "\r", " \n\n\t", " # vertex 1 2 3\n", "#f 1 2 3\n"})
    all.push_back(with(file, "\n", ending));
  for (const char *half :
       {".5", "+0.5", "5E-1", "5.0d-001", "0,5", "0.5,", "0.50000000000000000000"})
    all.push_back(with(file, "0\\.5", half));
  all.push_back(with(file, " ", " \t "));
  return all;
}

TEST(MeshFile, TextStlIsTheSameHoweverItIsWritten) {
  std::vector<std::string> files = respelt(stl);
  files.insert(files.end(),
               {with(stl, "\n", " "), with(stl, " a\n", "\n"), with(stl, " a\n", " vertex 1 2 3\n"),
                with(stl, " a\n", " facet endsolid C:\\\n"), with(stl, "end", "end "),
                with(stl, "0 0 1", "-1.#IND nan 0"), with(stl, "normal 0 0 1", ""),
                with(stl, "(outer |end)loop", ""), with(stl, "endfacet", "color 1 0 0"),
                with(stl, "endloop", "// vertex 1 1 1\nendloop"), stl + "solid empty\nendsolid\n"});
  for (const std::string &file : files) EXPECT_EQ(read_as(PDEM_STL, file), square) << file;
}

TEST(MeshFile, JoinedSolidsAreAllRead) {
  const std::string a = "solid a\n" + first_facet + "endsolid a",
                    b = "solid b\n" + second_facet + "endsolid b";
  for (const std::string &between :
       std::vector<std::string>{"", "\n", "\n# next\n", mark, "\n" + mark, "\n\x1A"})
    for (const std::string &next : {b, in_capitals(b)})
      EXPECT_EQ(read_as(PDEM_STL, text(a, between, next)), square) << between;
}

TEST(MeshFile, TextStlThatIsCutAnywhereIsRefused) {
  for (size_t size = 1; size < stl.size() - std::strlen(" a\n"); size++)
    EXPECT_THROW(read_as(PDEM_STL, stl.substr(0, size)), std::invalid_argument) << size;
}

TEST(MeshFile, AFaultInTextStlIsGivenWithItsLine) {
  const auto with_line_5 = [](const char *line) { return with(stl, "vertex 2 0 0", line); };
  expect_refused(PDEM_STL, with_line_5("vertex 2 0"), "line 5: a vertex needs three");
  expect_refused(PDEM_STL, with_line_5("vertex 2 0 0 7"), "line 5: a vertex has 4");
  expect_refused(PDEM_STL, with_line_5("vertex 2 O 0"), "line 5: 'o' is not a number");
  expect_refused(PDEM_STL, with_line_5("vertex 2 0 1.#INF"), "line 5: '1.#inf' is not");
  expect_refused(PDEM_STL, with_line_5("vertex 1,000.5 0 0"), "line 5: '1,000.5' is not");
  expect_refused(PDEM_STL, with_line_5("vertex 2 nan 0"),
                 "not finite, or is above 3e38, in line 5");
  expect_refused(PDEM_STL, with_line_5("vertx 2 0 0"), "line 7: a facet ends after 2");
  expect_refused(PDEM_STL, with_line_5("vertex 2 0 0\r\nvertex 1 1 1"), "line 7: a facet has more");
  expect_refused(PDEM_STL, with(stl, "vertex", "point"), "line 7: a facet ends after 0");
  expect_refused(PDEM_STL, stl + std::string(9, '\0') + stl, "zero bytes in line 17");
}

TEST(MeshFile, CoordinatesKeepEveryDigit) {
  std::mt19937_64 random(1);
  std::string file;
  Corners expected;
  for (int n = 0; n < 9000; n++) {
    char word[40];
    snprintf(
        word, sizeof word, n % 2 ? " %.*e" : " %.*g", n / 2 % 18,
        std::ldexp(static_cast<double>(random()) - 9e18, static_cast<int>(random() % 160) - 140));
    expected.push_back(std::strtod(word, nullptr));
    file += text(n % 3 ? "" : "\nv", word, n % 9 == 8 ? "\nf -3 -2 -1" : "");
  }
  EXPECT_EQ(read_as(PDEM_OBJ, file), expected);
}

std::string binary(const Corners &corners, std::string header, uint32_t count) {
  header.resize(80, ' ');
  const auto put = [&](auto value) {
    header.append(reinterpret_cast<char *>(&value), sizeof value);
  };
  put(count);
  for (size_t n = 0; n < corners.size(); n++) {
    if (n % 9 == 0) put(std::array<float, 3>{NAN, 0, 1});
    put(static_cast<float>(corners[n]));
    if (n % 9 == 8) put(uint16_t{0x7C00});
  }
  return header;
}

TEST(MeshFile, BinaryStlMayHaveAnyHeaderAndPadding) {
  for (const std::string &header : {std::string(80, '\0'), stl, std::string("solid")})
    for (const std::string &padding : {std::string(), std::string("\r\nendsolid"),
                                       std::string(328, '\0'), std::string(72, '\xFF')})
      EXPECT_EQ(read_as(PDEM_STL, binary(square, header, 2) + padding), square) << header;
  EXPECT_EQ(read_as(PDEM_STL, binary({square.begin(), square.begin() + 9}, "a", 1) +
                                  binary({square.begin() + 9, square.end()}, "b", 1)),
            square);
}

TEST(MeshFile, TextStlMayPadItsNameWithZeros) {
  for (const size_t zeros : {3, 90}) {
    const std::string name = "solid a" + std::string(zeros, '\0') + "\n";
    EXPECT_EQ(read_as(PDEM_STL, text(name, first_facet, second_facet, "end", name)), square);
  }
}

TEST(MeshFile, BinaryStlWithAWrongCountIsRefused) {
  expect_refused(PDEM_STL, binary(square, "solid", 3), "counts 3 triangles, but it has room for 2");
  expect_refused(PDEM_STL, binary(square, "solid", 1), "counts 1 triangles, but 50 bytes");
  expect_refused(PDEM_STL, binary(square, "solid", 0), "counts 0 triangles, but 100 bytes");
  expect_refused(PDEM_STL, binary(square, "solid", 0xFFFFFFFF), "is truncated");
  expect_refused(PDEM_STL, binary(square, "solid", 2) + stl, "is damaged");
  expect_refused(PDEM_STL, binary({}, "solid", 0), "holds no triangle");
}

TEST(MeshFile, ObjIsTheSameHoweverItIsWritten) {
  std::vector<std::string> files = respelt(obj);
  for (const char *faces :
       {"f 1 2 3 4", "f -4 -3 -2 -1\nv 9 9 9", "vt 0 0\nvn 0 0 1\nf 1/1 2/1/1 3//1 4/-1/",
        "f 1 2 \\\n3\\ \r\n 4", "g a\\\nf 1 2 3\nusemtl b\ns off\no f\nf 1 3 4",
        "l 1 \\\n2 3\np 1\nf 1 2\nf 1 2 3 4", "f 1 2 2 3 4 1", "v nan 0 0\nf 1 2 3 4"})
    files.push_back(vertices + faces);
  for (const char *extra : {"$1 1\n", "$1 0.2 0.4 1\n", "$1 255 0 0 255\n"})
    files.push_back(with(obj, "(v .*)\n", extra));
  files.push_back("f 1 2 3 4\n" + vertices);
  files.push_back(text(vertices, "f 1 2 3\n", mark, vertices, "f -4 -2 -1\n"));
  for (const std::string &file : files) EXPECT_EQ(read_as(PDEM_OBJ, file), square) << file;
}

TEST(MeshFile, AFaultInObjIsGivenWithItsLine) {
  const std::array<const char *, 2> faults[] = {
      {"f 1 2 5", "line 7: a face uses vertex 5, but there are 4"},
      {"f 0 1 2", "line 7: a face uses vertex 0"},
      {"f -5 1 2", "line 7: a face uses vertex -5"},
      {"f 1 2 3.5", "line 7: '3.5' is not the number of a vertex"},
      {"f 1 2 3/1v 0 0 0", "line 7: '3/1v' is not"},
      {"f 1 2", "line 7: the file stops"},
      {"f1 2 3", "line 7: it starts with 'f1'"},
      {"f 1 2 3\n4", "line 8: it starts with '4'"},
      {"f 1 2 4 3", "line 7 that crosses itself"},
      {"v 2 0.5 0.02\nf 1 2 4 5", "line 8 that crosses itself"},
      {"v 1 2", "line 7: a vertex needs three"},
      {"v 1 2 3v 4 5 6", "in line 7"},
      {"v 1 2 x\nf 1 2 5", "no number, in line 7"},
      {"surf 0 1 0 1 1 2 3 4", "'surf' in line 7"}};
  for (const auto &[lines, cause] : faults) expect_refused(PDEM_OBJ, obj + lines, cause);
  expect_refused(PDEM_OBJ, std::string("\xFF\xFEv\0 \0001\0", 8), "UTF-16");
}

TEST(MeshFile, AFaceOfTooManyCornersIsRefusedFromItsCount) {
  std::string file = vertices + "f";
  for (int n = 0; n < 10000003; n++) file += " 1";
  expect_refused(PDEM_OBJ, file, "limit of 10,000,000 triangles");
}

using Outline = std::vector<std::array<double, 2>>;

// The triangles of a polygon add up to its area only if none sticks out or overlaps another. It is
// tried in its own plane, and tilted far from the origin.
void expect_covered(const Outline &outline, double area, size_t start = 0) {
  for (const bool tilted : {false, true}) {
    std::string file, face = "f";
    for (size_t n = 0; n < outline.size(); n++) {
      const auto [x, y] = outline[(start + n) % outline.size()];
      file += tilted ? text("v ", 100 + (x + 2 * y) / 3, " ", (2 * x + y) / 3, " ",
                            (2 * x - 2 * y) / 3, "\n")
                     : text("v ", x, " ", y, " 0\n");
      face += " " + std::to_string(n + 1);
    }
    const Corners corners = read_as(PDEM_OBJ, file + face);
    double sum = 0;
    for (const double *c = corners.data(); c < corners.data() + corners.size(); c += 9) {
      const auto minor = [&](int i, int j) {
        return (c[3 + i] - c[i]) * (c[6 + j] - c[j]) - (c[3 + j] - c[j]) * (c[6 + i] - c[i]);
      };
      sum += std::hypot(minor(0, 1), minor(1, 2), minor(2, 0)) / 2;
    }
    EXPECT_CLOSE(sum, area, 1e-9);
  }
}

TEST(MeshFile, APolygonIsCoveredFromAnyCornerInEitherDirection) {
  std::pair<Outline, double> shapes[] = {
      {{{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}}, 3},
      {{{0, 0}, {4, 1}, {0, 2}, {1, 1}}, 3},
      {{{0, 0}, {1, 0}, {2, 0}, {2, 1}, {2, 2}, {1, 2}, {0, 2}, {0, 1}}, 4},
      {{{0, 0}, {3, 0}, {3, 3}, {2, 3}, {2, 1}, {1, 1}, {1, 3}, {0, 3}}, 7},
      // A hole at the end of a slit, two squares that meet at a corner, and a spike.
      {{{0, 0}, {4, 0}, {4, 4}, {0, 4}, {0, 0}, {1, 1}, {1, 3}, {3, 3}, {3, 1}, {1, 1}}, 12},
      {{{0, 0}, {1, 0}, {1, 1}, {2, 1}, {2, 2}, {1, 2}, {1, 1}, {0, 1}}, 2},
      {{{0, 0}, {1, 0}, {5, 0}, {1, 0}, {1, 1}, {0, 1}}, 1}};
  for (auto &[outline, area] : shapes)
    for (size_t start = 0; start < 2 * outline.size(); start++) {
      std::reverse(outline.begin(), outline.end());
      expect_covered(outline, area, start / 2);
    }
}

// A walk around a random cluster of cells has straight corners, and touches itself.
TEST(MeshFile, TheOutlineOfAnyClusterOfCellsIsCovered) {
  std::mt19937 random(3);
  for (int trial = 0; trial < 300; trial++) {
    std::array<std::array<bool, 12>, 12> filled{};
    filled[5][5] = true;
    Outline outline = {{5, 5}, {6, 5}, {6, 6}, {5, 6}};
    int cells = 1;
    for (int n = 0; n < trial; n++) {
      const size_t edge = random() % outline.size();
      const auto a = outline[edge], b = outline[(edge + 1) % outline.size()];
      const double out_x = b[1] - a[1], out_y = a[0] - b[0];
      const double x = (a[0] + b[0] + out_x) / 2, y = (a[1] + b[1] + out_y) / 2;
      if (x < 0 || y < 0 || x > 12 || y > 12 ||
          std::exchange(filled[static_cast<int>(x)][static_cast<int>(y)], true))
        continue;
      outline.insert(outline.begin() + static_cast<long>(edge) + 1,
                     {{a[0] + out_x, a[1] + out_y}, {b[0] + out_x, b[1] + out_y}});
      cells++;
    }
    SCOPED_TRACE(trial);
    EXPECT_NO_THROW(expect_covered(outline, cells));
  }
}

TEST(MeshFile, ALargeGearCombAndSpiralAreCovered) {
  constexpr int count = 20000;
  Outline gear, comb = {{count, -1}, {0, -1}}, spiral(2 * size_t{count});
  double spiral_area = 0;
  for (int n = 0; n < count; n++) {
    const double angle = 2 * M_PI * n / count, radius = 1 + 0.1 * (n % 2);
    gear.push_back({radius * std::cos(angle), radius * std::sin(angle)});
    comb.insert(comb.end(), {{n + 0.0, 0}, {n + 0.5, 50}});
    const double inner = 1 + 0.1 * n, outer = inner + 1;
    spiral[n] = {outer * std::cos(0.1 * n), outer * std::sin(0.1 * n)};
    spiral[2 * count - 1 - n] = {inner * std::cos(0.1 * n), inner * std::sin(0.1 * n)};
    if (n > 0) spiral_area += (outer * (outer - 0.1) - inner * (inner - 0.1)) * std::sin(0.1) / 2;
  }
  comb.push_back({count, 0});
  expect_covered(gear, count * 1.1 * std::sin(2 * M_PI / count) / 2);
  expect_covered(comb, 26 * count);
  expect_covered(spiral, spiral_area);
}

TEST(MeshFile, AFaceThatCrossesOnlyByItsRoundingIsRead) {
  EXPECT_EQ(
      read_as(PDEM_OBJ, "v 0 0 0\nv 0.01 0.000001 0\nv 0.01 0 0\nv 0 0.000002 0\nf 1 2 3 4").size(),
      18U);
}

TEST(MeshFile, AWarpedQuadrilateralIsCutFromItsFirstCorner) {
  for (const char *last : {"v 0 1 1\n", "v 3 0.5 1\n"}) {
    const std::string corners = text("v 0 0 0\nv 1 0 0\nv 1 1 0\n", last);
    EXPECT_EQ(read_as(PDEM_OBJ, corners + "f 1 2 3 4").size(), 18U);
  }
  const std::string corners = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0.3\n";
  EXPECT_EQ(read_as(PDEM_OBJ, corners + "f 1 2 3 4"),
            read_as(PDEM_OBJ, corners + "f 1 2 3\nf 1 3 4"));
}

} // namespace
