// powerdem clump.
#include "calculator.h"

namespace {

double element(const Json &of, const char *key, int n) {
  return cJSON_GetNumberValue(cJSON_GetArrayItem(of.item(key), n));
}

// A row of unit spheres is a stack of slices. These are the integrals of one from -a to b.
TEST_F(Calculator, ARowOfSpheresHasTheMomentsOfItsSlices) {
  for (const auto &[count, spacing] :
       {std::pair{1, 1.0}, {2, 0.1}, {4, 1.0}, {300, 0.2}, {2000, 1.9}}) {
    std::string file;
    double volume = 0, axial = 0, lengthwise = 0;
    for (int n = 0; n < count; n++) {
      const double x = spacing * (n - (count - 1) / 2.0);
      file += text(7 + 0.6 * x, ",", 0.8 * x, ",0,1\n");
      for (const double end : {n == 0 ? -1 : -spacing / 2, n == count - 1 ? 1 : spacing / 2}) {
        const double t = std::fabs(end), slab = M_PI * (t - t * t * t / 3);
        volume += slab;
        axial += M_PI / 2 * (t - 2 * std::pow(t, 3) / 3 + std::pow(t, 5) / 5);
        lengthwise += x * x * slab +
                      std::copysign(2 * M_PI, end) * x * (t * t / 2 - std::pow(t, 4) / 4) +
                      M_PI * (std::pow(t, 3) / 3 - std::pow(t, 5) / 5);
      }
    }
    write("row.csv", file);
    const Json found = json("clump row.csv --density 3");
    SCOPED_TRACE(count);
    EXPECT_CLOSE(found["volume"], volume, 1e-4);
    EXPECT_CLOSE(found["mass"], 3 * volume, 1e-4);
    EXPECT_NEAR(element(found, "centre", 0), 7, 1e-4 * count);
    EXPECT_CLOSE(element(found, "inertia", 0), 3 * axial, 2e-4);
    for (const int n : {1, 2})
      EXPECT_CLOSE(element(found, "inertia", n), 3 * (axial / 2 + lengthwise), 2e-4);
  }
}

TEST_F(Calculator, EveryKindOfClumpFileGivesTheSameSolid) {
  // Two spheres of radius 2 whose centres are 2 apart share a lens of 10 pi / 3.
  const double volume = 64 * M_PI / 3 - 10 * M_PI / 3;
  for (const char *file :
       {"# x y z r\n0 0 0 2\n\n2 0 0 2 # the second\n", "#x y z r\r\n0\t0\t0\t2\r\n2\t0\t0\t2\r\n",
        "0,0,0,2\n2,0,0,2", "x,y,z,r\n0,0,0,2\n2,0,0,2\n",
        "\xEF\xBB\xBFR;X;Y;Z\n2,0;0;0;0\n2,0;2,0;0;0\n",
        "My pellet\nx,y,z,diameter\n0,0,0,4\n2,0,0,4\n", "# x y z d\n0 0 0 4\n2 0 0 4\n",
        "# A pellet\n# r x y z\n2 0 0 0\n2 2 0 0\n", "# columns: x y z r\n0 0 0 2\n2 0 0 2\n",
        "# x[mm] y[mm] z[mm] diam[mm]\n0 0 0 4000\n2000 0 0 4000\n",
        "x (mm),y (mm),z (mm),r (mm)\n0,0,0,2000\n2000,0,0,2000\n",
        "0 0 0 2\n2 0 0 2\n2 0 0 2\n1 0 0 0.5\n",
        ("A dimer\n\n2 atoms\n5 mass\n\nCoords # here\n\n2 2 0 0\n1 0 0 0\n\nTypes\n\n1 1\n2 "
         "2\n\nDiameters\n\n1 4\n2 4\n\nMasses\n\n1 9\n2 9\n")}) {
    write("clump", file);
    EXPECT_CLOSE(json("clump clump --density 1")["volume"], volume, 1e-5) << file;
  }
  EXPECT_CLOSE(json("clump clump --density 1 --scale 0.1")["volume"], 1e-3 * volume, 1e-5);
}

TEST_F(Calculator, ABadClumpFileIsRefusedWithItsCause) {
  std::string many;
  for (int n = 0; n <= 5000; n++) many += text(n, " 0 0 1\n");
  const std::pair<std::string, const char *> cases[] = {
      {"", "'x', 'y', 'z'"},
      {"0 0 0\n1 0 0\n", "'x', 'y', 'z'"},
      {"x,y,z,r\n", "no sphere"},
      {"0,0,0,1\n1,0,,1\n2,0,0,1\n", "row 2"},
      {"0 0 0 1\n1 0 0 -1\n", "radius"},
      {"0 0 0 1\n1 0 0 1\n2 0\n", "row 3"},
      {"0 0 0 1e200\n", "range"},
      {"x,y,z,r\n0,0,0,1\n#DIV/0!,0,0,1\n2,0,0,1\n", "row 3"},
      {many, "at most 5000"},
      {"title\n1 atoms\nCoords\n1 0 0 0\n", "Diameters"},
      {"title\n1 atoms\nCoords\n2 0 0 0\n", "line 4"}};
  for (const auto &[file, cause] : cases) {
    write("clump", file);
    expect_refusal("clump clump --density 1", cause);
  }
}

} // namespace
