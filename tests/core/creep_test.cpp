#include "powerdem/creep.h"

#include "simd/instruction_set.h"
#include "table.h"

namespace {

const pdem_patch wheel = {0.006, 0.004, 8e4, 0.3, {8e10, 0.3}};
const double limit = 2.4e4;

pdem_fastsim_scheme grid(int size, pdem_bound bound = PDEM_PARABOLIC) {
  return {size, size, bound, false, false, nullptr};
}

pdem_creep_force fastsim(const pdem_patch &patch, pdem_creepage creepage,
                         const pdem_fastsim_scheme &scheme, pdem_traction *field = nullptr) {
  pdem_creep_force force = {};
  EXPECT_EQ(pdem_fastsim(&patch, creepage, &scheme, &force, field, nullptr), PDEM_OK);
  return force;
}

pdem_kalker kalker(double a_over_b, double poisson) {
  pdem_kalker c = {};
  EXPECT_EQ(pdem_kalker_coefficients(a_over_b, poisson, &c, nullptr), PDEM_OK);
  return c;
}

TEST(Kalker, PassesThroughThePublishedTable) {
  for (const Row &row : read_table("kalker.csv")) {
    const pdem_kalker c = kalker(row["a_over_b"], row["nu"]);
    EXPECT_CLOSE(c.c11, row["C11"], 1e-9);
    EXPECT_CLOSE(c.c22, row["C22"], 1e-9);
    EXPECT_CLOSE(c.c23, row["C23"], 1e-9);
    EXPECT_CLOSE(c.c33, row["C33"], 1e-9);
  }
}

TEST(Kalker, InterpolatesToTheReferenceValues) {
  const double cases[][5] = {{0.15, 0.30, 3.564200, 2.588546, 0.580544},
                             {0.5, 0.28, 3.733504, 3.025629, 0.943499},
                             {1, 0.30, 4.300017, 3.728537, 1.500306},
                             {2, 0.28, 5.203702, 4.971493, 2.656622},
                             {7, 0.30, 9.689453, 10.526341, 10.079405}};
  for (const auto &row : cases) {
    const pdem_kalker c = kalker(row[0], row[1]);
    EXPECT_NEAR(c.c11, row[2], 1e-6);
    EXPECT_NEAR(c.c22, row[3], 1e-6);
    EXPECT_NEAR(c.c23, row[4], 1e-6);
  }
}

TEST(Kalker, SlenderEllipsesJoinTheTableAndReachTheStripLimit) {
  for (const double edge : {0.1, 10.0}) {
    const pdem_kalker below = kalker(edge * (1 - 1e-9), 0.3),
                      above = kalker(edge * (1 + 1e-9), 0.3);
    EXPECT_CLOSE(below.c11, above.c11, 1e-7);
    EXPECT_CLOSE(below.c22, above.c22, 1e-7);
    EXPECT_CLOSE(below.c23, above.c23, 1e-7);
    EXPECT_CLOSE(below.c33, above.c33, 1e-7);
  }
  EXPECT_CLOSE(kalker(1e-6, 0.3).c11, M_PI * M_PI / 2.8, 1e-6);
  EXPECT_CLOSE(kalker(1e-6, 0.3).c22, M_PI * M_PI / 4, 1e-6);
  EXPECT_CLOSE(kalker(30, 0.25).c33, 0.473, 1e-9);
  EXPECT_TRUE(std::isnan(kalker(101, 0.25).c33));
}

TEST(Kalker, UnlikeMaterialsAverageTheirCompliance) {
  const pdem_shear_constants mixed = pdem_kalker_material({1, 0.2}, {3, 0.4});
  EXPECT_CLOSE(mixed.shear_modulus, 1.5, 1e-15);
  EXPECT_CLOSE(mixed.poisson, 0.25, 1e-15);
  EXPECT_EQ(pdem_kalker_material({1, 0.2}, {INFINITY, 0}).shear_modulus, 2);
}

TEST(Fastsim, MatchesTheReferenceTableOnEveryInstructionSet) {
  const struct {
    int size;
    double force, moment, stick;
  } grids[] = {{40, 2e-3, 2e-3, 0.02}, {200, 2e-4, 1e-4, 0.005}};
  for (const char *simd : {"baseline", "avx2", "avx512"}) {
    pdem_instruction_set found = PDEM_SET_BASELINE;
    if (pdem_instruction_set_find(simd, &found, nullptr)) continue;
    for (const Row &row : read_table("fastsim.csv"))
      for (const auto &g : grids) {
        SCOPED_TRACE(row.text.at("name") + " " + row.text.at("bound") + " " + simd);
        const pdem_patch patch = {
            row["a"], row["b"], row["load"], row["mu"], {row["G"], row["nu"]}};
        auto scheme =
            grid(g.size, row.text.at("bound") == "elliptic" ? PDEM_ELLIPTIC : PDEM_PARABOLIC);
        scheme.simd = simd;
        const auto force = fastsim(patch, {row["xi"], row["eta"], row["phi"]}, scheme);
        const double full = patch.friction * patch.load;
        EXPECT_NEAR(force.fx, row["Fx"], g.force * full);
        EXPECT_NEAR(force.fy, row["Fy"], g.force * full);
        EXPECT_NEAR(force.mz, row["Mz"], g.moment * full * std::sqrt(patch.a * patch.b));
        EXPECT_NEAR(force.stick_fraction, row["stick_fraction"], g.stick);
      }
  }
}

TEST(Fastsim, VectorAgreesWithScalarOnGridsThatFillNoVector) {
  for (const int strips : {2, 7, 63, 65, 131}) {
    pdem_fastsim_scheme scheme = {17, strips, PDEM_ELLIPTIC, false, true, nullptr};
    const auto vector = fastsim(wheel, {1e-3, -5e-4, 0.7}, scheme);
    scheme.simd = "baseline";
    const auto scalar = fastsim(wheel, {1e-3, -5e-4, 0.7}, scheme);
    EXPECT_NEAR(vector.fx, scalar.fx, 1e-12 * limit);
    EXPECT_NEAR(vector.fy, scalar.fy, 1e-12 * limit);
    EXPECT_NEAR(vector.mz, scalar.mz, 1e-14 * limit);
    EXPECT_NEAR(vector.stick_fraction, scalar.stick_fraction, 1e-12);
  }
}

TEST(Fastsim, ConvergesToTheClosedFormsWithoutSpin) {
  const pdem_kalker c = kalker(1.5, 0.3);
  const double unit = 8e10 * wheel.a * wheel.b / limit, along = 3 * c.c11, across = -4 * c.c22;
  for (const pdem_bound bound : {PDEM_PARABOLIC, PDEM_ELLIPTIC})
    for (const double r : {0.2, 1.0, 2.5, 5.0}) {
      const double t = std::fmin(1, 3 * M_PI * r / 32), s = t * std::sqrt(1 - t * t),
                   e = M_PI * r / 4;
      const bool parabolic = bound == PDEM_PARABOLIC;
      const double used =
          parabolic ? 1 - M_2_PI * ((1 + 4 * t * t) * std::acos(t) - s * (13 + 2 * t * t) / 3)
                    : M_2_PI * (std::atan(e) + e / (1 + e * e));
      const double stick = parabolic ? M_2_PI * (std::acos(t) - s) : 1 / (1 + e * e);
      const double norm = std::hypot(along, across), scale = r / (unit * norm);
      pdem_creep_force exact;
      ASSERT_EQ(pdem_creep_without_spin(&wheel, 3 * scale, -4 * scale, bound, &exact, nullptr),
                PDEM_OK);
      for (const auto &force :
           {fastsim(wheel, {3 * scale, -4 * scale, 0}, grid(400, bound)), exact}) {
        EXPECT_NEAR(force.fx / limit, -used * along / norm, 1e-4);
        EXPECT_NEAR(force.fy / limit, -used * across / norm, 1e-4);
        EXPECT_NEAR(force.stick_fraction, stick, 3e-3);
      }
    }
}

TEST(Fastsim, SmallCreepageGivesTheLinearTheory) {
  const pdem_kalker c = kalker(1.5, 0.3);
  const double a = wheel.a, b = wheel.b, G = 8e10, root = std::sqrt(a * b), tiny = 1e-12;
  const double high = 1 + 1 / (2.0 * 40 * 40);
  EXPECT_CLOSE(fastsim(wheel, {tiny, 0, 0}, grid(40)).fx, -G * a * b * c.c11 * tiny * high, 1e-12);
  const auto lateral = fastsim(wheel, {0, tiny, 0}, grid(400));
  const auto spin = fastsim(wheel, {0, 0, tiny}, grid(400));
  EXPECT_CLOSE(lateral.fy, -G * a * b * c.c22 * tiny, 1e-4);
  EXPECT_CLOSE(spin.fy, -G * a * b * root * c.c23 * tiny, 1e-4);
  const double L3 = M_PI * a * std::sqrt(a / b) / (4 * G * c.c23);
  EXPECT_CLOSE(lateral.mz, 3 * M_PI / 32 * G * a * a * b * c.c22 * tiny, 1e-4);
  EXPECT_CLOSE(spin.mz, -8.0 / 15 * a * a * b * b * b * tiny / L3, 1e-4);

  pdem_creep_force linear;
  ASSERT_EQ(pdem_creep_linear(&wheel, {1, 2, 300}, &linear, nullptr), PDEM_OK);
  EXPECT_CLOSE(linear.fx, -G * a * b * c.c11, 1e-14);
  EXPECT_CLOSE(linear.fy, -G * a * b * (2 * c.c22 + 300 * root * c.c23), 1e-14);
  EXPECT_CLOSE(linear.mz, G * a * b * (2 * root * c.c23 - 300 * a * b * c.c33), 1e-13);
}

TEST(Fastsim, IsOddInTheCreepagesAndBoundedByFriction) {
  for (const double size : {0.1, 1.0, 100.0}) {
    const double xi = 1e-3 * size, eta = 7e-4 * size, phi = -0.4 * size;
    const auto force = fastsim(wheel, {xi, eta, phi}, grid(30));
    const auto opposite = fastsim(wheel, {-xi, -eta, -phi}, grid(30));
    const auto mirrored = fastsim(wheel, {-xi, eta, phi}, grid(30));
    EXPECT_LE(std::hypot(force.fx, force.fy), limit);
    EXPECT_EQ(opposite.fx, -force.fx);
    EXPECT_EQ(opposite.fy, -force.fy);
    EXPECT_EQ(opposite.mz, -force.mz);
    EXPECT_CLOSE(mirrored.fx, -force.fx, 1e-11);
    EXPECT_CLOSE(mirrored.fy, force.fy, 1e-11);
    EXPECT_CLOSE(mirrored.mz, force.mz, 1e-11);
  }
  auto blended = grid(30);
  blended.blend = true;
  const auto rest = fastsim(wheel, {0, 0, 0}, blended);
  EXPECT_EQ(std::hypot(rest.fx, rest.fy, rest.mz), 0);
  EXPECT_EQ(rest.stick_fraction, 1);
}

TEST(Fastsim, FirstOrderHalvesItsErrorOnTwiceTheGrid) {
  const pdem_creepage creepage = {1e-3, 1e-3, 1};
  const double converged = fastsim(wheel, creepage, grid(1000)).fy;
  pdem_fastsim_scheme scheme = {100, 1000, PDEM_PARABOLIC, true, false, nullptr};
  const double coarse = fastsim(wheel, creepage, scheme).fy - converged;
  scheme.cells = 200;
  EXPECT_NEAR(coarse / (fastsim(wheel, creepage, scheme).fy - converged), 2, 0.1);
}

TEST(Fastsim, BlendingSlidesAgainstTheCreepageAndMatchesContactsExample) {
  auto scheme = grid(400);
  scheme.blend = true;
  const auto sliding = fastsim(wheel, {0.03, 0.04, 0}, scheme);
  EXPECT_CLOSE(sliding.fx, -0.6 * limit, 1e-10);
  EXPECT_CLOSE(sliding.fy, -0.8 * limit, 1e-10);
  const auto force = fastsim({8e-3, 4e-3, 82e3, 0.3, {82e9, 0.28}}, {0, -6.25e-4, 0.625}, scheme);
  EXPECT_NEAR(force.fy / (0.3 * 82e3), -0.6419, 3e-4);
  EXPECT_NEAR(force.mz, -37.73, 0.03);
}

TEST(Fastsim, FieldSumsToTheForceAndSlipsOnlyAtTheBound) {
  const int cells = 30, strips = 70;
  std::vector<pdem_traction> field(size_t{cells} * strips);
  const auto force = fastsim(wheel, {1e-3, 5e-4, 0.3},
                             {cells, strips, PDEM_PARABOLIC, false, false, nullptr}, field.data());
  double fx = 0, mz = 0, load = 0;
  for (const pdem_traction &q : field) {
    const double area = 4 * wheel.a * std::sqrt(wheel.b * wheel.b - q.y * q.y) / cells / strips;
    fx += q.qx * area;
    mz += (q.x * q.qy - q.y * q.qx) * area;
    load += q.pressure * area;
    EXPECT_EQ(q.sticks, std::hypot(q.qx, q.qy) < q.bound * (1 - 1e-12));
  }
  EXPECT_CLOSE(fx, force.fx, 1e-12);
  EXPECT_CLOSE(mz, force.mz, 1e-11);
  EXPECT_CLOSE(load, wheel.load, 3e-3);
  EXPECT_GT(field[0].x, 0);
}

} // namespace
