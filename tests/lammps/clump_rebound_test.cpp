// The restitution of rigid bodies, however they land.
#include <filesystem>

#include "clumps.h"

namespace {

const char *const clump_schemes[] = {"corrected", "precise"};

// Of a body on a steel floor, on this many spheres at once.
double landing_time(double mass, int contacts) {
  return duration(contacts * hertz_k(R), 1.5, mass, 1);
}

// The body falls at 1 m/s from a few steps above the floor, and lies across the ranks.
std::string drop(const Shape &shape, const std::string &law, const std::string &scheme,
                 const std::string &rigid, double gap, Point spin = {}) {
  return text("processors * 1 1\n", box(), molecules, contact(law, "scheme " + scheme),
              body(1, 1, shape, {1e-3, 0, R - lowest(shape) + gap}, {0, 0, -1}, spin),
              "fix floor all wall/gran/power zplane 0 NULL ", steel, "\nfix bodies all ", rigid,
              "\n");
}

TEST(ClumpRebound, AFlatLandingHasTheRestitutionAskedFor) {
  const Scratch scratch;
  int variant = 0;
  for (const Shape &shape : {grid(2), grid(5), grid(10, 10)})
    for (const char *scheme : clump_schemes)
      for (const auto &[steps, error] : {std::pair{200, 1e-3}, {30, 1e-2}}) {
        const int count = static_cast<int>(shape.size());
        const double h = landing_time(count * mass_of(R), count) / steps,
                     e = variant % 3 ? 0.3 : 0.8;
        const std::string deck = text(variant % 4 < 2 ? "newton off\n" : "",
                                      drop(shape, steel + text("restitution ", e), scheme,
                                           rigid_styles[variant / 2 % 2], 3.3 * h),
                                      "timestep ", h, "\nrun ", 2 * steps, "\n");
        for (const auto &row : final_state(deck, variant % 3 ? two_ranks : 1, "vz"))
          ASSERT_NEAR(row[0], e, error) << count << " spheres, " << scheme << ", " << steps;
        variant++;
      }
}

// The spin is M V (1 + e) b / (I + M b^2), at the horizontal arm b.
TEST(ClumpRebound, OneContactHasItAtAnyTiltAndGivesTheSpinOfTheClosedForm) {
  Lammps lammps;
  int variant = 0;
  for (const double tilt : {2, 15, 30, 60, 90})
    for (const char *scheme : clump_schemes)
      for (const auto &[steps, error] : {std::pair{200, 1e-3}, {30, 1e-2}}) {
        const Shape rod = tilted(grid(5), tilt);
        const double mass = 5 * mass_of(R), inertia = moment_about_y(rod), arm = -rod[0].x, e = 0.5;
        const double h = landing_time(1 / (1 / mass + arm * arm / inertia), 1) / steps;
        lammps(
            clear,
            drop(rod, steel + "restitution 0.5", scheme, rigid_styles[variant++ / 4 % 2], 3.3 * h),
            "timestep ", h, "\nrun ", 3 * steps / 2);
        SCOPED_TRACE(text(tilt, " degrees, ", scheme, ", ", steps));
        // The rod turns a little during the contact, which the closed form leaves out.
        const double spin = lammps.vectors("omega")[0][1], turning = 2e-3 * R * spin;
        EXPECT_NEAR(lammps.get("vcm(all,z)") + spin * arm, e, error + turning);
        EXPECT_NEAR(spin * R, mass * (1 + e) * arm / (inertia + mass * arm * arm) * R,
                    error + turning);
      }
}

// The middle sphere touches first, and the outer two a third of the way in.
TEST(ClumpRebound, ContactsThatStartAtDifferentTimesHaveItToo) {
  const double h = landing_time(3 * mass_of(R), 1) / 200,
               depth = deepest(hertz_k(R), 1.5, 3 * mass_of(R), 1);
  for (const char *scheme : clump_schemes) {
    Lammps lammps(drop({{-R}, {0, 0, -depth / 3}, {R}}, steel + "restitution 0.5", scheme,
                       rigid_styles[0], 3.3 * h));
    EXPECT_NEAR(lammps("timestep ", h, "\nrun 400").get("vcm(all,z)"), 0.5, 1e-3) << scheme;
  }
}

TEST(ClumpRebound, ItHoldsAgainstAClumpASphereAndAFrozenBedAcrossRanks) {
  const Scratch scratch;
  const double h = steel_duration(R, 1) / 200, height = 2 * R + 3.3 * h;
  const std::string upper =
      body(1, 1, grid(4), {0, 0, height}, {0, 0, -1}) + "group upper id 1:4\n";
  for (const char *newton : {"on", "off"})
    for (const char *rigid : rigid_styles) {
      const auto parting = [&](const std::string &rest) {
        const Rows v = final_state(text("newton ", newton, "\nprocessors * 1 1\n", box(), molecules,
                                        contact(steel + "restitution 0.4"), upper, rest,
                                        "timestep ", h, "\nrun 500\n"),
                                   two_ranks, "vz");
        return v[0][0] - v.back()[0];
      };
      SCOPED_TRACE(text(rigid, ", newton ", newton));
      const std::string lower = body(5, 2, grid(4), {}, {}),
                        holds_upper = text("fix bodies upper ", rigid, "\n");
      EXPECT_NEAR(parting(lower + text("fix bodies all ", rigid, "\n")), 0.4, 1e-3);
      EXPECT_NEAR(
          parting(lower + holds_upper + "group bed id 5:8\nneigh_modify exclude group bed bed\n"),
          0.4, 1e-3);
      // This sphere meets the groove between the middle two, whose own closing speed is the same
      // part of the bodies' before and after.
      EXPECT_NEAR(parting(bead(5, {0, 0, height - std::sqrt(3.75) * R - 3.3 * h}) + holds_upper +
                          "group loose id 5\nfix loose loose nve/sphere\n"),
                  0.4, 1e-3);
    }
}

TEST(ClumpRebound, ABodyThatCannotTurnPresentsItsWholeMass) {
  Lammps lammps(drop(tilted(grid(5), 20), steel + "restitution 0.5", "corrected",
                     "rigid single torque * off off off", 1e-6));
  EXPECT_NEAR(lammps("timestep 2e-7\nrun 600").get("vcm(all,z)"), 0.5, 1e-3);
}

// The centre of a body that lands flat follows the same equation as one sphere with its share of
// the mass, so it must rebound as that does under every law.
TEST(ClumpRebound, UnderEveryLawAFlatRodReboundsAsOneOfItsSpheres) {
  const Scratch scratch;
  write_file("foam.csv", "overlap,force\n2e-5,5\n5e-5,12\n1e-4,20\n2e-4,22\n4e-4,60\n1e-3,400\n");
  const std::string curve = "curve " + std::filesystem::absolute("foam.csv").string(),
                    soft = "modulus 1e9 poisson 0.3 ";
  Lammps lammps;
  for (const std::string &law :
       {curve + " restitution 0.6", soft + "plastic 2e7 restitution 0.9",
        soft + "adhesion jkr 30 restitution 0.7", soft + "adhesion dmt 100 restitution 0.7",
        soft + "liquid 3 20 1e-13 restitution 0.7", soft + "relaxation_time 2e-5",
        std::string("stiffness 2e4 exponent 0.7 restitution 0.6"),
        std::string("stiffness 2e5 exponent 1 restitution 0.3 limit_damping yes")})
    for (const char *scheme : {"corrected", "precise", "plain"}) {
      const auto rebound = [&](int spheres) {
        return lammps(clear, box(), molecules, contact(law, text("scheme ", scheme)),
                      body(1, 1, grid(spheres), {0, 0, R + 3.3e-5}, {0, 0, -1}),
                      "fix floor all wall/gran/power zplane 0 NULL\n",
                      spheres > 1 ? "fix bodies all rigid molecule\n" : integrate,
                      "timestep 1e-5\nrun 200")
            .get("vcm(all,z)");
      };
      const double alone = rebound(1);
      EXPECT_GT(alone, 0.1);
      EXPECT_NEAR(rebound(6), alone, 1e-7) << law << ", " << scheme;
    }
}

TEST(ClumpRebound, TheAutomaticStepKeepsItsTolerance) {
  Lammps lammps;
  for (const char *scheme : clump_schemes)
    for (const double tolerance : {1e-2, 1e-3})
      for (const double gap : {7.4e-6, 2.0074e-3, 2.0222e-3}) {
        const std::string step =
            text("fix step all dt/gran/power tolerance ", tolerance, "\nrun_for ", gap + 2e-4);
        SCOPED_TRACE(text(scheme, ", ", tolerance, ", ", gap));
        lammps(clear, drop(grid(10, 10), steel + "restitution 0.3", scheme, rigid_styles[0], gap),
               step);
        EXPECT_NEAR(lammps.get("vcm(all,z)"), 0.3, tolerance);
        lammps(clear,
               drop(tilted(grid(5), 30), steel + "restitution 0.3", scheme, rigid_styles[0], gap),
               step);
        const double tip =
            lammps.get("vcm(all,z)") + lammps.vectors("omega")[0][1] * std::sqrt(3) * R;
        EXPECT_NEAR(tip, 0.3, tolerance + 1e-3); // The rod turns a little during the contact.
      }
}

TEST(ClumpRebound, NoImpactGainsEnergy) {
  std::mt19937 random(27);
  const auto scatter = [&] { return static_cast<double>(random()) / 2147483648.0 - 1; };
  Lammps lammps;
  for (int trial = 0; trial < 120; trial++) {
    Shape shape = grid(2 + trial % 7, 1 + trial / 7 % 5);
    const double roughness = trial % 3 == 0 ? R : trial % 3 == 1 ? 1e-3 * R : 0;
    for (Point &at : shape) at = at + roughness * Point{scatter(), scatter(), scatter()};
    shape = tilted(shape, std::pow(scatter(), 5) * 90);
    const Point spin = (trial % 2 ? 0.2 / R : 0) * Point{scatter(), scatter(), scatter()};
    const std::string law =
        text(steel, "restitution ", 0.5 + 0.45 * scatter(), trial % 5 < 3 ? " friction 0.5" : "");
    lammps(clear,
           drop(shape, law, clump_schemes[trial / 2 % 2], rigid_styles[trial / 4 % 2], 1e-4, spin),
           rigid_ledger, "fix step all dt/gran/power ", trial % 4 ? "" : "tolerance 0.01",
           "\nrun 0");
    const double before = lammps.get("c_kinetic+c_spin");
    lammps("run_for 1e-3");
    EXPECT_LT(lammps.get("c_kinetic+c_spin+c_energy[1]"), before * (1 + 1e-6))
        << trial << ": " << law;
  }
}

// The floor and the body turn together by a quarter, with the spring of their contact wound along
// x.
TEST(ClumpRebound, ASpringTurnsWithThePair) {
  Lammps lammps(box() + molecules + contact(steel + "friction 0.5") +
                body(1, 1, tilted(grid(2), 90), {0, 0, 1.5 * R - 1e-5}, {1e-3}));
  lammps("variable angle equal 0\nregion floor plane 0 0 0 0 0 1 rotate v_angle 0 0 0 0 0 1 units "
         "box\n"
         "fix floor all wall/gran/power region floor\n"
         "fix hold all addforce 0 0 ",
         -hertz_k(R) * std::pow(1e-5, 1.5),
         "\n"
         "fix bodies all rigid single force * off off on torque * off off off\n"
         "timestep 1e-6\nrun 100\ndisplace_atoms all move $(-x[1]) 0 0 units box\nvelocity all set "
         "0 0 0\nrun 0");
  const double wound = lammps.get("fx[1]");
  lammps("variable angle equal PI/2*(step-100)/1000\nset group all omega 0 0 $(PI/2e-3)\nrun 1000");
  EXPECT_LT(wound, -1);
  EXPECT_CLOSE(lammps.get("fy[1]"), wound, 1e-6);
}

TEST(ClumpRebound, TwoRigidDumbbellsReboundWithTheirBodiesMass) {
  Lammps lammps(box() + contact(steel + "restitution 0.6"));
  for (int n = 0; n < 4; n++) lammps(bead(n + 1, {(2 * n - 3) * (R + 1e-6)}, {n < 2 ? 0.5 : -0.5}));
  lammps("group a id 1 2\n"
         "group b id 3 4\n"
         "fix 1 a rigid single\n"
         "fix 2 b rigid single\n"
         "timestep 1e-7\n"
         "run 800");
  EXPECT_NEAR(lammps.get("vx[4]-vx[1]"), 0.6, 1e-5);
}

} // namespace
