// pair_style gran/power precision mixed, against double.
#include "kernel/stages.h"
#include "scenes.h"

namespace {

struct Scale {
  double radius, modulus, speed, origin;
};

// Steel beads, a powder of one micrometre in SI units, and steel 20,000 diameters from the origin.
const Scale scales[] = {{R, 200e9, 1, 0}, {5e-7, 1e10, 0.5, 0}, {R, 200e9, 1, 200}};

// Each law in proportion to the scale. ${F} and ${D} are the force and the depth of Hertz's impact.
const char *const scaled_laws[] = {
    "modulus ${E} poisson 0.3 restitution 0.5",
    "modulus ${E} poisson 0.3 alpha 0.1 friction 0.3 rolling_friction 0.1 twisting_friction 0.2",
    "stiffness $(v_F/v_D) exponent 1 restitution 0.3 limit_damping yes friction 0.5",
    "stiffness $(v_F/v_D^0.7) exponent 0.7 restitution 0.6 friction 0.4 shear_spring force",
    "stiffness $(v_F/v_D^2.7) exponent 2.7 dashpot $(0.1*v_F/v_D^0.5) 0.5",
    "curve scaled.csv restitution 0.6 friction 0.4",
    "modulus ${E} poisson 0.3 plastic $(0.2*v_F/v_D/v_R) restitution 0.9 friction 0.4",
    "modulus ${E} poisson 0.3 adhesion jkr $(0.01*v_F/v_R) restitution 0.8 friction 0.4",
    "modulus ${E} poisson 0.3 adhesion dmt $(0.01*v_F/v_R) restitution 0.8",
    "modulus ${E} poisson 0.3 liquid $(1e-6*v_F/v_R) 20 $(0.01*v_R^3) restitution 0.5",
    "modulus ${E} poisson 0.3 adhesion jkr $(1e-9*v_F/v_R) restitution 0.5",
    "modulus ${E} poisson 0.3 liquid $(0.003*v_F/v_R) 20 $(v_D^3/8) restitution 0.8 friction 0.4"};

// Also writes the curve. Returns the lines that define the variables, and the duration of the
// impact.
std::pair<std::string, double> scaled_variables(const Scale &of) {
  const double k = hertz_k(of.radius / 2) * of.modulus / modulus, mass = mass_of(of.radius) / 2;
  const double depth = deepest(k, 1.5, mass, of.speed), force = k * std::pow(depth, 1.5);
  write_file("scaled.csv", text("overlap,force\n", 0.2 * depth, ",", 0.2 * force, "\n", 0.6 * depth,
                                ",", 0.5 * force, "\n", 9 * depth, ",", 20 * force, "\n"));
  return {text("variable E equal ", of.modulus, "\nvariable R equal ", of.radius,
               "\nvariable D equal ", depth, "\nvariable F equal ", force, "\n"),
          duration(k, 1.5, mass, of.speed)};
}

std::vector<std::string> runnable_sets() {
  std::vector<std::string> names;
  for (const char *name : {"baseline", "avx2", "avx512"})
    if (const pdem_stages *stages = nullptr; !pdem_stages_find(name, &stages, nullptr))
      names.emplace_back(name);
  return names;
}

TEST(Precision, AReboundIsThatOfDoublePrecisionForEveryLawAndScale) {
  const std::vector<std::string> sets = runnable_sets();
  Lammps lammps;
  size_t variant = 0, in_floats = 0;
  for (const Scale &scale : scales)
    for (const char *law : scaled_laws)
      for (const char *scheme : {"corrected", "precise", "plain"}) {
        const std::string &set = sets[(variant + variant / 3) % sets.size()];
        variant++;
        SCOPED_TRACE(text(law, ", ", scheme, ", ", set, ", radius ", scale.radius));
        const auto [variables, time] = scaled_variables(scale);
        const double r = scale.radius, at = scale.origin;
        const auto rebound = [&, &defined = variables, h = time / 40](const char *precision) {
          lammps(clear, "units si\n", sphere_settings, "boundary f f f\nregion box block ",
                 at - 9 * r, " ", at + 9 * r, " ", -9 * r, " ", 9 * r, " ", -9 * r, " ", 9 * r,
                 "\ncreate_box 1 box\nneighbor ", r, " nsq\n", defined,
                 contact(law, text("scheme ", scheme, " simd ", set, " precision ", precision)),
                 bead(1, {at - r - 3.3 * h * scale.speed}, {scale.speed, 0.3 * scale.speed}, r),
                 bead(2, {at + r}, {}, r), "set atom 2 omega ", 0.1 * scale.speed / r, " 0 0\n",
                 integrate, "timestep ", h, "\nrun 200");
          return std::array{lammps.get("vx[2]-vx[1]"), lammps.get("vy[2]"),
                            r * lammps.vectors("omega")[1][2]};
        };
        const auto right = rebound("double"), found = rebound("mixed");
        EXPECT_GT(right[0], 0.1 * scale.speed);
        in_floats += found[0] != right[0];
        for (size_t n = 0; n < right.size(); n++)
          EXPECT_NEAR(found[n], right[n], 1e-5 * scale.speed) << n;
      }
  EXPECT_GT(in_floats, 0.9 * variant); // The weakest adhesion is out of their range.
}

// Each step adds about a hundredth of a float's last place to the spring.
TEST(Precision, ASpringWindsUnderTheSlowestShear) {
  for (const char *scheme : {"corrected", "precise"}) {
    const auto gain = [&](const char *precision) {
      Lammps lammps(
          box() +
          contact(steel + "friction 0.5", text("scheme ", scheme, " precision ", precision)) +
          two_beads(1e-5));
      lammps("group one id 1\ntimestep 1e-7\nfix m one move linear 0 1e-2 0\nrun 100");
      const double before = lammps.get("fy[2]");
      return lammps("fix m one move linear 0 1e-9 0\nrun 20000").get("fy[2]") - before;
    };
    const double right = gain("double");
    EXPECT_CLOSE(gain("mixed"), right, 0.02) << scheme;
  }
}

// The packing has enough contacts a grain to go through the rows of loads.
TEST(Precision, APackingMovesAsInDoublePrecisionOnAnyRanksAndAcrossARestart) {
  const Scratch scratch;
  const std::string variables = scaled_variables({R, modulus, 5, 0}).first;
  const std::vector<std::string> sets = runnable_sets();
  const std::string state = "vx vy vz fx fy fz omegax omegay omegaz";
  size_t variant = 0;
  for (const char *law : scaled_laws) {
    const std::string &set = sets[variant % sets.size()];
    const std::string scene = packing(variant++ / 2 % 2 ? "newton off" : "newton on") + variables;
    SCOPED_TRACE(text(law, ", ", set));
    const auto deck = [&](const char *precision) {
      return scene + contact(law, text("simd ", set, " precision ", precision)) + integrate +
             "run 40\nwrite_restart half\nrun 40\n";
    };
    const Rows right = final_state(deck("double"), 1, state),
               found = final_state(deck("mixed"), 1, state);
    EXPECT_GT(difference(right, found), 1e-9);
    EXPECT_LT(difference(right, found), 1e-4);
    const Outcome resumed =
        run_deck("read_restart half\n" + integrate + "run 40\nwrite_dump all custom resumed " +
                     state + " modify sort id format float %.17g\n",
                 two_ranks);
    EXPECT_EQ(resumed.count("mixed precision"), 1);
    EXPECT_LT(difference(found, read_rows("resumed", 9)), 1e-4);
  }
}

TEST(Precision, ASolitaryWaveKeepsItsPeakOverAThousandBeads) {
  const auto peak = [](const char *precision) {
    Lammps lammps(text("units si\n", sphere_settings, "boundary f f f\n",
                       "region box block -0.1 10.3 -0.01 0.01 -0.01 0.01\ncreate_box 1 box\n",
                       contact("material steel", text("precision ", precision)),
                       "create_chain c 1020 bead 1 0.01\nset atom 1 vx 1\n", integrate));
    lammps("neighbor 1e-3 bin\ntimestep 1e-6\nfix s all sensor/gran/power contact 1000 1001\nrun "
           "16000");
    return lammps.get("f_s[1][2]");
  };
  const double right = peak("double");
  EXPECT_GT(right, 100);
  EXPECT_CLOSE(peak("mixed"), right, 1e-4);
}

TEST(Precision, ALooseToleranceChoosesMixedUnlessTheDeckOrItsScalesSayOtherwise) {
  const auto logged = [](const std::string &options, const std::string &fix, double radius = R) {
    Lammps lammps(box() + contact(steel, options) + bead(1, {}, {}, radius) + integrate);
    const std::string log = lammps("fix step all dt/gran/power ", fix, "\nrun 0").log();
    const size_t start = log.find(" kernel, ") + 9;
    return log.substr(start, log.find('\n', start) - start);
  };
  EXPECT_EQ(logged("", ""), "double precision");
  EXPECT_EQ(logged("", "tolerance 9e-4"), "double precision");
  EXPECT_EQ(logged("", "tolerance 1e-3"), "mixed precision");
  EXPECT_EQ(logged("precision double", "tolerance 1e-3"), "double precision");
  EXPECT_EQ(logged("precision mixed", "", 1e-9),
            "double precision, since floats cannot hold this deck's scales");
}

} // namespace
