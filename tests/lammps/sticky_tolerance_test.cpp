// fix dt/gran/power tolerance, with laws under which slow impacts stick.
#include "analysis/integrator.h"
#include "scenes.h"

namespace {

const char *const sticky_laws[] = {"adhesion dmt 0.02", "adhesion jkr 0.02",
                                   "liquid 0.07 20 1e-12"};
constexpr double fine_radius = 9e-4;

std::string sticky(const std::string &law, double restitution) {
  return text("modulus 1e7 poisson 0.3 restitution ", restitution, " ", law);
}

std::string sticky_pair(const std::string &keywords, double gap, double speed) {
  return box() + contact(keywords) + bead(1, {-fine_radius - gap}, {speed / 2}, fine_radius) +
         bead(2, {fine_radius}, {-speed / 2}, fine_radius) + integrate;
}

pdem_law sticky_law(const std::string &keywords) {
  std::istringstream stream(keywords);
  const std::vector<std::string> words{std::istream_iterator<std::string>(stream), {}};
  std::vector<const char *> pointers;
  pointers.reserve(words.size());
  for (const std::string &word : words) pointers.push_back(word.c_str());
  pdem_spec spec;
  pdem_law law{};
  pdem_error error;
  EXPECT_EQ(pdem_spec_parse(static_cast<int>(words.size()), pointers.data(), &spec, &error),
            PDEM_OK);
  EXPECT_EQ(pdem_law_mix(&spec, &spec, nullptr, &law, nullptr, &error), PDEM_OK);
  return law;
}

// The oracle is a Runge-Kutta integration, which shares only the force with the run.
TEST(StickyTolerance, BoundsTheErrorOfReboundsDownToNearlySticking) {
  const pdem_pair pair = {fine_radius / 2, mass_of(fine_radius) / 2};
  for (const char *cohesion : sticky_laws)
    for (const double restitution : {0.4, 0.8}) {
      const std::string keywords = sticky(cohesion, restitution);
      const pdem_law law = sticky_law(keywords);
      const double sticking = pdem_sticking_speed(&law, pair, 0.01);
      for (const double speed : {1.12 * sticking, 1.7 * sticking, 3 * sticking, 30 * sticking}) {
        pdem_integrated_impact exact;
        ASSERT_EQ(pdem_integrate_impact(&law, pair, speed, &exact, nullptr), PDEM_OK);
        const double time = 2 * exact.duration;
        for (const double tolerance : {1e-2, 1e-3})
          for (const double lead : {0.03, 0.041, 0.057}) {
            Lammps lammps(sticky_pair(keywords, lead * speed * time, speed));
            lammps("fix step all dt/gran/power tolerance ", tolerance, "\nrun_for ", time);
            EXPECT_NEAR(lammps.get("vx[2]-vx[1]") / speed, exact.collision.restitution, tolerance)
                << keywords << ", at " << speed / sticking << " times the speed of sticking";
          }
      }
    }
}

TEST(StickyTolerance, NoImpactHoweverSlowNeedsAMuchShorterStepThanTheDefault) {
  for (const char *cohesion : sticky_laws)
    for (const double restitution : {0.5, 0.8, 1.0}) {
      Lammps lammps(sticky_pair(sticky(cohesion, restitution), 1e-9, 0));
      lammps("timestep 1e-9\nfix usual all dt/gran/power mode check\n"
             "fix step all dt/gran/power mode check tolerance 1e-2");
      for (int slowing = 0; slowing < 40; slowing++) {
        lammps("set atom 1 vx ", std::pow(0.7, slowing), "\nrun 0 post no");
        EXPECT_GT(lammps.get("f_step"), lammps.get("f_usual") / 2)
            << cohesion << ", " << restitution << ", " << slowing;
      }
    }
}

} // namespace
