// The single-contact benchmarks of Chung and Ooi and of MFiX-DEM, against their closed forms.
// docs/validation.md says where the constants come from. The timestep fix chooses every step.
#include "scenes.h"

namespace {

struct Sphere {
  double modulus, poisson, density, radius;

  double mass() const { return 4 * M_PI / 3 * std::pow(radius, 3) * density; }
  std::string keywords() const { return text("modulus ", modulus, " poisson ", poisson, " "); }
};

constexpr Sphere glass = {48e9, 0.2, 2800, 0.01}, limestone = {20e9, 0.25, 2500, 0.01},
                 alloy = {70e9, 0.3, 2699, 0.1}, alumina = {380e9, 0.23, 4000, 0.0025};
constexpr double g = 9.81;

std::string place(int id, const Sphere &sphere, Point x, Point v = {}, double spin = 0) {
  return bead(id, x, v, sphere.radius) +
         text("set atom ", id, " density ", sphere.density, " omega 0 ", spin, " 0\n");
}

std::string laboratory(const std::string &keywords, double size) {
  return box(1, "f f f", 40 * size) + contact(keywords) + integrate +
         text("neighbor ", size, " nsq\nfix step all dt/gran/power steps 200\n");
}

// A sphere whose centre is at this height above a rigid floor.
std::string above_floor(const Sphere &sphere, const std::string &keywords, double height, Point v,
                        double spin = 0) {
  return laboratory(keywords, sphere.radius) + place(1, sphere, {0, 0, height}, v, spin) +
         "fix floor all wall/gran/power zplane 0 NULL\n";
}

// Sphere 1 touches sphere 2 from above.
std::string on_sphere(const Sphere &a, const Sphere &b, const std::string &keywords, double closing,
                      double spin_a = 0, double spin_b = 0) {
  return laboratory(a.keywords() + keywords, a.radius) +
         place(1, a, {0, 0, a.radius}, {0, 0, -closing / 2}, spin_a) +
         place(2, b, {0, 0, -b.radius}, {0, 0, closing / 2}, spin_b);
}

std::string hooke(double stiffness, const std::string &more = "") {
  return text("stiffness ", stiffness, " exponent 1 ", more);
}

const std::string gravity = text("fix gravity all gravity ", g, " vector 0 0 -1\n");
const std::string whole_impact = "run 600\n";

TEST(ChungOoi, Tests1And2ElasticNormalImpactsAreHertzs) {
  struct Published {
    Sphere sphere;
    bool on_plane;
    double closing, overlap, force, time;
  };
  for (const Published &test : {Published{glass, false, 20, 274.1e-6, 10697, 40.3e-6},
                                {limestone, false, 20, 368.3e-6, 7108, 54.2e-6},
                                {alloy, true, 0.2, 49.7e-6, 11370, 731.6e-6}}) {
    const Sphere &s = test.sphere;
    Lammps lammps(test.on_plane ? above_floor(s, s.keywords(), s.radius, {0, 0, -test.closing})
                                : on_sphere(s, s, "", test.closing));
    const char *overlap = test.on_plane ? "-z[1]" : "-z[1]+z[2]";
    lammps("fix force all sensor/gran/power ", test.on_plane ? "wall 1" : "contact 1 2",
           "\nrun_for ", test.time / 2);
    // The published values have three or four digits.
    EXPECT_CLOSE(lammps.get(overlap) + (test.on_plane ? 1 : 2) * s.radius, test.overlap, 1e-3);
    lammps(whole_impact);
    EXPECT_CLOSE(lammps.get("f_force[1][2]"), test.force, 1e-3);
    EXPECT_CLOSE(2 * lammps.get("f_force[1][3]"), test.time, 2e-3);
    EXPECT_CLOSE(lammps.get("vz[1]"), test.closing / (test.on_plane ? 1 : 2), 1e-5);
  }
}

TEST(ChungOoi, Test3TheReboundFromAPlaneIsTheRestitution) {
  for (const double e : {0.2, 0.4, 0.6, 0.8, 1.0}) {
    Lammps lammps(above_floor(alumina, text(alumina.keywords(), "restitution ", e), alumina.radius,
                              {0, 0, -3.9}) +
                  whole_impact);
    EXPECT_NEAR(lammps.get("vz[1]") / 3.9, e, 1e-4);
  }
}

// A contact that slides throughout passes the impulse friction * (1 + e) * mass * normal speed.
TEST(ChungOoi, Tests4To6SlidingImpactsOnAPlanePassCoulombsImpulse) {
  struct Impact {
    Sphere sphere;
    double e, friction, normal, along, spin;
  };
  std::vector<Impact> impacts;
  for (const double degrees : {35, 45, 65, 85}) // test 4: one speed at several angles
    impacts.push_back({alumina, 0.98, 0.092, 3.9 * std::cos(degrees * M_PI / 180),
                       3.9 * std::sin(degrees * M_PI / 180), 0});
  for (const double along : {0.5, 1.0, 3.0}) impacts.push_back({glass, 1, 0.3, 0.2, along, 0});
  for (const double spin : {5, 10, 20}) impacts.push_back({alloy, 0.5, 0.4, 0.2, 0, -spin});
  for (const Impact &hit : impacts) {
    const Sphere &s = hit.sphere;
    Lammps lammps(above_floor(s,
                              text(s.keywords(), "limit_damping yes restitution ", hit.e,
                                   " friction ", hit.friction),
                              s.radius, {hit.along, 0, -hit.normal}, hit.spin) +
                  whole_impact);
    const double change = hit.friction * (1 + hit.e) * hit.normal;
    SCOPED_TRACE(text(hit.along, " ", hit.spin));
    EXPECT_NEAR(lammps.get("vz[1]") / hit.normal, hit.e, 1e-4);
    EXPECT_CLOSE(hit.along - lammps.get("vx[1]"), change, 1e-3);
    // The closed form's lever is the radius, and ours is shorter by half the overlap.
    EXPECT_CLOSE(s.radius * (lammps.vectors("omega")[0][1] - hit.spin), 2.5 * change, 2e-3);
  }
}

TEST(ChungOoi, Test7SpheresThatSpinLikeGearsFeelNoFriction) {
  for (const double spin : {0.1, 2.0, 20.0}) {
    Lammps lammps(on_sphere(alloy, alloy, "restitution 0.5 friction 0.4", 0.4, spin, -spin) +
                  whole_impact);
    EXPECT_NEAR(lammps.get("vz[1]"), 0.1, 2e-5);
    EXPECT_NEAR(lammps.get("vx[1]"), 0, 1e-12);
    EXPECT_CLOSE(lammps.vectors("omega")[0][1], spin, 1e-12);
  }
}

TEST(ChungOoi, Test8ASpinningSphereSlidesOnALargerOne) {
  Sphere large = alloy;
  large.radius *= 5;
  const double share = large.mass() / (large.mass() + alloy.mass()), e = 0.5, friction = 0.4;
  for (const double spin : {5, 10, 20}) {
    Lammps lammps(
        on_sphere(alloy, large, "limit_damping yes restitution 0.5 friction 0.4", 0.2, spin) +
        whole_impact);
    const double change = share * friction * (1 + e) * 0.2;
    EXPECT_CLOSE(lammps.get("vx[1]"), change, 1e-3);
    EXPECT_CLOSE(lammps.get("vx[2]"), -change * alloy.mass() / large.mass(), 1e-3);
    EXPECT_CLOSE(alloy.radius * (spin - lammps.vectors("omega")[0][1]), 2.5 * change, 2e-3);
  }
}

constexpr Sphere ball = {0, 0, 2600, 0.1}; // under Hooke's law, which has no modulus
constexpr double fall = 0.4;

// The ball on a linear spring and dashpot, under gravity: a damped oscillator about its sag.
struct SoftBounce {
  SoftBounce(double k, double e, double speed)
      : sag(ball.mass() * g / k), frequency(std::sqrt(g / sag) / std::hypot(1, std::log(e) / M_PI)),
        decay(-frequency * std::log(e) / M_PI), sine((speed - decay * sag) / frequency),
        duration(M_PI / frequency) {
    for (int n = 0; n < 10; n++) { // Newton's method, for the end of the overlap
      leaving = (overlap(duration - 1e-7) - overlap(duration + 1e-7)) / 2e-7;
      duration += overlap(duration) / leaving;
    }
  }

  double overlap(double t) const {
    return sag +
           std::exp(-decay * t) * (sine * std::sin(frequency * t) - sag * std::cos(frequency * t));
  }

  double sag, frequency, decay, sine, duration, leaving = 0;
};

TEST(Mfix, Dem01AFallingBallFollowsItsExactPathThroughTheContact) {
  const double speed = std::sqrt(2 * g * fall);
  const SoftBounce exact(1e4, 0.8, speed);
  Lammps lammps(above_floor(ball, hooke(1e4, "restitution 0.8"), ball.radius + fall, {}) + gravity);
  for (int n = 0; n < 30; n++) {
    const double t = lammps("run_for 0.02").get("time") - speed / g, flight = t - exact.duration;
    const double gap = t < 0        ? -speed * t - g * t * t / 2
                       : flight < 0 ? -exact.overlap(t)
                                    : exact.leaving * flight - g * flight * flight / 2;
    EXPECT_NEAR(lammps.get("z[1]"), ball.radius + gap, 1e-3 * fall) << t;
  }
}

// Instant impacts would give fall * e^2n. Gravity also acts during these, which lowers that a
// little.
TEST(Mfix, Dem02ABouncingBallReachesItsExactHeights) {
  for (const double e : {0.5, 0.7, 0.9}) {
    Lammps lammps(above_floor(ball, hooke(1e6, text("restitution ", e)), ball.radius + fall, {}) +
                  gravity);
    double speed = std::sqrt(2 * g * fall);
    for (int n = 1; n <= 4; n++) {
      const SoftBounce exact(1e6, e, speed);
      lammps("run_for ", (speed + exact.leaving) / g + exact.duration);
      speed = exact.leaving;
      EXPECT_CLOSE(lammps.get("z[1]") - ball.radius, speed * speed / (2 * g), 1e-3)
          << e << ' ' << n;
    }
  }
}

// Two masses between three equal springs, which never open: the sum of two normal modes.
TEST(Mfix, Dem03TwoStackedGrainsVibrateInTheirNormalModes) {
  const Sphere lower = {0, 0, 20000, 5e-4}, upper = {0, 0, 10000, 5e-4};
  const double k = 1e3, r = lower.radius, lid = 3.6 * r, m1 = lower.mass(), m2 = upper.mass();
  const double start[] = {lid / 4, 3 * lid / 4};
  const double rest[] = {(lid - r - (2 * m1 + m2) * g / k) / 3,
                         (2 * lid + r - (m1 + 2 * m2) * g / k) / 3};
  Lammps lammps(laboratory(hooke(k), r) + place(1, lower, {0, 0, start[0]}) +
                place(2, upper, {0, 0, start[1]}) + gravity +
                text("fix walls all wall/gran/power zplane 0 ", lid));
  for (int n = 0; n < 20; n++) {
    const double t = lammps("run_for 5e-5").get("time");
    double z[] = {rest[0], rest[1]};
    for (const double sign : {-1, 1}) {
      const double square =
          k * (m1 + m2 + sign * std::sqrt(m1 * m1 - m1 * m2 + m2 * m2)) / (m1 * m2);
      const double shape = 2 - m1 * square / k; // the upper grain's amplitude over the lower's
      const double amplitude = (m1 * (start[0] - rest[0]) + m2 * shape * (start[1] - rest[1])) /
                               (m1 + m2 * shape * shape);
      z[0] += amplitude * std::cos(std::sqrt(square) * t);
      z[1] += shape * amplitude * std::cos(std::sqrt(square) * t);
    }
    for (const int i : {0, 1})
      EXPECT_NEAR(lammps.get("z[", i + 1, "]"), z[i], 2e-3 * std::fabs(start[0] - rest[0])) << t;
  }
}

TEST(Mfix, Dem04ASlidingBallRollsFromTheTimeThatTheoryGives) {
  const double k = 1e8, speed = 0.2;
  for (const double friction : {0.2, 0.5, 1.0}) {
    Lammps lammps(above_floor(ball, hooke(k, text("restitution 0.5 friction ", friction)),
                              ball.radius - ball.mass() * g / k, {speed}) +
                  gravity);
    const double rolls_from = 2 * speed / (7 * friction * g);
    for (const double elapsed : {0.3, 0.6, 0.9, 3.0}) { // in units of that time
      lammps("run_for ", elapsed * rolls_from - lammps.get("time"));
      const double lost = 2.0 / 7 * speed * std::fmin(elapsed, 1);
      EXPECT_NEAR(lammps.get("vx[1]"), speed - lost, 1e-3 * speed) << friction << ' ' << elapsed;
      EXPECT_NEAR(ball.radius * lammps.vectors("omega")[0][1], 2.5 * lost, 1e-3 * speed);
    }
  }
}

// Chung and Ooi's test 4 covers the angles at which the contact slides. If it sticks, the slip is a
// second oscillator, whose frequency is the normal one times sqrt(3.5 shear_ratio).
TEST(Mfix, Dem05AStickingObliqueImpactTurnsTheSlipAround) {
  for (const double ratio : {2.0 / 7, 0.5, 0.8})
    for (const double along : {0.05, 0.3, 1.0}) {
      Lammps lammps(above_floor(ball, hooke(1e10, text("friction 1e6 shear_ratio ", ratio)),
                                ball.radius, {along, 0, -1}) +
                    whole_impact);
      const double lost = 2.0 / 7 * along * (1 - std::cos(M_PI * std::sqrt(3.5 * ratio)));
      EXPECT_NEAR(lammps.get("vx[1]"), along - lost, 1e-2 * along) << ratio << ' ' << along;
      EXPECT_NEAR(ball.radius * lammps.vectors("omega")[0][1], 2.5 * lost, 1e-2 * along);
    }
}

} // namespace
