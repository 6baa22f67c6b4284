// The restitution asked for is the one obtained.
#include "reference/integrated.h"
#include "scenes.h"

namespace {

struct Case {
  double p, e;
  bool cut;
  double steps; // in the undamped contact time
  std::string options{};
};

// The worst error in e over eight phases of first touch, for unequal beads. The first phase starts
// in touch.
double worst_error(Lammps &lammps, const Case &c, double speed, bool in_touch_only = false) {
  const double big = 1.7 * R, mass = 1 / (1 / mass_of(R) + 1 / mass_of(big));
  const double k = (c.p + 1) * mass / (2 * std::pow(1e-5, c.p + 1));
  const double h = duration(k, c.p, mass, speed) / c.steps;
  const int phases = in_touch_only ? 1 : 8;
  lammps("delete_atoms group all\n",
         contact(text("stiffness ", k, " exponent ", c.p, " restitution ", c.e, " limit_damping ",
                      c.cut ? "yes" : "no"),
                 c.options));
  for (int n = 0; n < phases; n++) {
    const double gap = in_touch_only ? 0 : speed * h * (2 + n / 8.0), y = 0.02 * n - 0.08;
    lammps(bead(2 * n + 1, {-R - gap, y}, {speed}), bead(2 * n + 2, {big, y}, {}, big));
  }
  lammps("timestep ", h, "\nrun ", static_cast<int>(3 * c.steps) + 4, " post no");
  const Rows v = lammps.vectors("v");
  double worst = 0;
  for (size_t n = 0; n < v.size(); n += 2)
    worst = std::fmax(worst, std::fabs((v[n + 1][0] - v[n][0]) / speed - c.e));
  return worst;
}

template <class Check> void for_every_law(Check check) {
  for (const double p : {1.0, 1.25, 1.5, 2.0, 2.5, 3.0})
    for (const double e : {0.1, 0.3, 0.5, 0.9, 1.0})
      for (const bool cut : {false, true}) {
        SCOPED_TRACE(text("p ", p, " e ", e, " limit_damping ", cut));
        check(p, e, cut);
      }
}

TEST(Restitution, IsExactAtAnySpeedToSecondOrderInTheStep) {
  Lammps lammps(box() + integrate);
  for_every_law([&](double p, double e, bool cut) {
    for (const double speed : {1e-4, 1.0}) {
      EXPECT_LT(worst_error(lammps, {p, e, cut, 200}, speed), 1e-4);
      EXPECT_LT(worst_error(lammps, {p, e, cut, 20}, speed), p == 1.5 && !cut ? 1e-3 : 4e-3);
    }
  });
}

TEST(Restitution, IsExactForBeadsThatStartInTouch) {
  Lammps lammps(box() + integrate);
  for_every_law([&](double p, double e, bool cut) {
    EXPECT_LT(worst_error(lammps, {p, e, cut, 200}, 1, true), 1e-4);
  });
}

TEST(Restitution, ThePreciseSchemeNeedsTenSteps) {
  Lammps lammps(box() + integrate);
  const std::string precise = "scheme precise";
  for (const bool in_touch : {false, true}) {
    for (const double e : {0.1, 0.3, 0.5, 0.7, 0.9})
      EXPECT_LT(worst_error(lammps, {1.5, e, false, 10, precise}, 1, in_touch), 1.5e-3)
          << e << in_touch;
    EXPECT_LT(worst_error(lammps, {1.5, 1, false, 10, precise}, 1, in_touch), 1e-4) << in_touch;
  }
  for_every_law([&](double p, double e, bool cut) {
    EXPECT_LT(worst_error(lammps, {p, e, cut, 200, precise}, 1e-4), 3e-5);
    EXPECT_LT(worst_error(lammps, {p, e, cut, 20, precise}, 1), cut ? 3e-3 : 1e-3);
  });
}

TEST(Restitution, AStrikeAfterARestIsAFreshStart) {
  Lammps lammps(box() + contact("stiffness 1e7 exponent 1 restitution 0.1") + two_beads(0) +
                integrate);
  lammps("timestep ", duration(1e7, 1, mass_of(R) / 2, 1) / 200,
         "\nrun 10\nset atom 1 vx 1\nrun 400");
  EXPECT_NEAR(lammps.get("vx[2]-vx[1]"), 0.1, 1e-4);
}

TEST(Restitution, ThePlainSchemeIsFirstOrder) {
  Lammps lammps(box() + integrate);
  const double coarse = worst_error(lammps, {1.5, 0.1, false, 50, "scheme plain"}, 1);
  const double fine = worst_error(lammps, {1.5, 0.1, false, 200, "scheme plain"}, 1);
  EXPECT_NEAR(coarse / fine, 4, 1);
}

TEST(Restitution, EqualBeadsPartAtHalfTheirSpeed) {
  for (const char *cut : {"no", "yes"}) {
    Lammps lammps(box() + contact(steel + "restitution 0.5 limit_damping " + cut) +
                  two_beads(-1e-6, 1) + integrate);
    lammps("timestep 1e-7\nrun 600");
    EXPECT_NEAR(lammps.get("vx[1]"), -0.25, 1e-5);
    EXPECT_NEAR(lammps.get("vx[2]"), 0.25, 1e-5);
  }
}

TEST(Restitution, DoesNotDependOnSize) {
  Lammps lammps(box() + contact(steel + "restitution 0.6") + bead(1, {-R - 1e-6}, {1}) +
                bead(2, {3 * R}, {}, 3 * R) + integrate);
  lammps("timestep 1e-7\nrun 800");
  EXPECT_NEAR(lammps.get("vx[1]"), -0.542857, 1e-5);
  EXPECT_NEAR(lammps.get("vx[2]"), 0.057143, 1e-5);
}

TEST(Restitution, FrozenAndDrivenBeadsAreInfinitelyHeavy) {
  const std::string scene =
      box() + bead(1, {-R - 1e-6}, {1}) + bead(2, {R}) +
      "group free id 1\ngroup held id 2\nfix 1 free nve/sphere\ntimestep 1e-7\n";
  {
    Lammps lammps(scene + contact(steel + "restitution 0.6") + "fix 2 held freeze\nrun 800");
    EXPECT_NEAR(lammps.get("vx[1]"), -0.6, 1e-5);
  }
  Lammps lammps(scene + contact(steel + "restitution 0.6", "driven held") +
                "fix 2 held move linear -1 0 0\nrun 800");
  EXPECT_NEAR(lammps.get("vx[1]"), -1 - 0.6 * 2, 2e-5);
}

// With m = k = 1, from direct integration.
TEST(Restitution, ViscoelasticDampingLosesMoreAtHigherSpeed) {
  for (const double speed : {1.0, 32.0})
    for (const char *damping : {"relaxation_time 0.05", "dashpot 0.075 0.5"}) {
      Lammps lammps(box(1, "f f f", 1000) + contact(text("stiffness 1 ", damping)) +
                    bead(1, {-50.1}, {speed}, 50) + bead(2, {50}, {}, 50) + integrate);
      lammps("set group all mass 2\nneighbor 10 bin\ntimestep 0.005\nrun 800");
      EXPECT_NEAR(lammps.get("vx[2]-vx[1]") / speed,
                  integrated("viscoelastic restitution at speed ", speed), 1e-5)
          << damping;
    }
}

TEST(Restitution, HoldsInTwoDimensionsAndEveryUnitSystem) {
  struct System {
    const char *name;
    double metre, second, kilogram;
  };
  for (const System &in : {System{"si", 1, 1, 1},
                           {"cgs", 1e2, 1, 1e3},
                           {"micro", 1e6, 1e6, 1e15},
                           {"nano", 1e9, 1e9, 1e21}}) {
    const double r = R * in.metre, speed = in.metre / in.second;
    Lammps lammps(text("units ", in.name, "\ndimension 2\n", sphere_settings, "region box block ",
                       -9 * r, " ", 9 * r, " ", -9 * r, " ", 9 * r, " ", -r, " ", r,
                       "\ncreate_box 1 box\nneighbor ", r, " bin\n",
                       contact("material steel restitution 0.7"), bead(1, {-r}, {speed}, r),
                       bead(2, {r}, {}, r), integrate));
    lammps("material_variables steel\n"
           "set group all density ${steel_density}\n"
           "fix peak all sensor/gran/power contact 1 2\n",
           "timestep ", 1e-7 * in.second, "\nrun 500");
    EXPECT_CLOSE(lammps.get("mass[1]"), mass_of(R) * 7850 / density * in.kilogram, 1e-12)
        << in.name;
    EXPECT_NEAR(lammps.get("vx[2]-vx[1]") / speed, 0.7, 1e-5) << in.name;
    static const double peak_in_si = lammps.get("f_peak[1][2]");
    EXPECT_CLOSE(lammps.get("f_peak[1][2]"), peak_in_si * in.kilogram * speed / in.second, 1e-9)
        << in.name;
  }
}

} // namespace
