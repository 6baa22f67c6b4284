// The step of a packing at rest, against the limit that bisection of real runs finds.
#include <random>

#include "bed.h"
#include "timestep/deck_tolerance.h"

namespace {

// A third of its grains are smaller by the size ratio, and its load is its own weight.
class RandomBed {
public:
  RandomBed(const std::string &words, const std::string &scheme, double size_ratio, double gravity,
            unsigned seed)
      : bed_(words, scheme == "precise"), gravity_(gravity), random_(seed) {
    host_.warn = [](void *, const char *) {}; // The grains are soft, so that they settle soon.
    engine_->host = &host_;
    if (scheme == "plain") engine_->scheme = PDEM_PLAIN;
    for (int i = 0; i < Bed::count; i++) {
      if (scatter() > 1.0 / 3) bed_.radius[i] /= size_ratio;
      bed_.mass[i] = pdem_sphere_mass(bed_.radius[i], Bed::grain_density);
      bed_.x[i].x += 3e-4 * scatter();
      bed_.x[i].y += 3e-4 * scatter();
    }
    pdem_engine_start(engine_, false);
    advance(1e-6, PDEM_SETUP);
  }

  // Returns false if some grain is still on its way.
  bool settle() {
    for (int round = 0; round < 300; round++) {
      pdem_survey survey{};
      survey.announced_speed = round < 40 ? fall_speed() : 0;
      const pdem_demands found = surveyed(survey, 0);
      calm_step_ = std::fmin(0.7 * found.stability.time, pdem_demanded_step(&found, 6).time);
      brake(100, round % 4 == 3 ? 0.1 : 0.005);
      if (round > 40 && agitation() < 1e-7) return true;
    }
    return false;
  }

  // With the step h in force, and with a tolerance unless the error is 0.
  pdem_demands demands(double h, double error) {
    pdem_deck_tolerance tolerance{};
    tolerance.error = error;
    pdem_survey survey{};
    survey.tolerance = error > 0 ? &tolerance : nullptr;
    const pdem_demands found = surveyed(survey, h);
    pdem_deck_tolerance_free(&tolerance);
    return found;
  }

  // The longest step that was seen to be stable. It is within 0.7% of one that was not. A
  // contact that slips can stir the bed once, but an instability comes back.
  double true_limit(double low, double high) {
    for (int halving = 0; halving < 8; halving++) {
      const double h = std::sqrt(low * high);
      int times = 0;
      while (times < 2 && grows(h)) times++;
      (times == 2 ? high : low) = h;
    }
    return low;
  }

private:
  static constexpr double radius = 4.5e-3;

  double scatter() { return static_cast<double>(random_()) / 2147483648.0 - 1; }
  double fall_speed() const { return std::sqrt(gravity_ * radius); }

  pdem_demands surveyed(pdem_survey &survey, double h) {
    survey.group = 1;
    const pdem_demands found = pdem_survey_state(&survey, engine_, h, calm_step_);
    pdem_survey_free(&survey);
    return found;
  }

  void advance(double h, pdem_occasion occasion = PDEM_STEP) {
    const pdem_evaluation evaluation = {occasion, h, nullptr, 0};
    pdem_engine_step(engine_, &evaluation, {0, 0, -gravity_});
  }

  double agitation() const {
    const auto square = engine_->stages->max_square;
    return std::sqrt(square(&bed_.v[0].x, Bed::count) +
                     radius * radius * square(&bed_.omega[0].x, Bed::count)) /
           fall_speed();
  }

  // Every tenth step takes away this share of the motion.
  void brake(int steps, double share) {
    for (int step = 0; step < steps; step++) {
      advance(calm_step_);
      if (step % 10) continue;
      for (Bed::Vectors *rows : {&bed_.v, &bed_.omega})
        for (pdem_vector *row = rows->data(); row < rows->data() + Bed::count; row++)
          *row = {(1 - share) * row->x, (1 - share) * row->y, (1 - share) * row->z};
    }
  }

  // Whether a faint stir grows in a new run. It is quenched long before it can move a grain.
  bool grows(double h) {
    pdem_engine_stop(engine_);
    bed_.v.fill({});
    pdem_engine_start(engine_, false);
    advance(h, PDEM_SETUP);
    const double stir = 1e-7 * fall_speed();
    for (int i = 0; i < Bed::count; i++)
      bed_.v[i] = {stir * scatter(), stir * scatter(), stir * scatter()};
    bool grown = false;
    for (int step = 0; step < 300 && !grown; step++) {
      advance(h);
      grown = agitation() > 1e-4;
    }
    if (grown) brake(300, 0.5);
    return grown;
  }

  Bed bed_;
  pdem_engine *engine_ = bed_.engine();
  pdem_host host_ = *engine_->host;
  double gravity_, calm_step_ = 0;
  std::mt19937 random_;
};

TEST(TrueLimit, ARestingBedGetsThreeQuartersOfItAndNeverMore) {
  const std::string hertz = "modulus 2e7 poisson 0.3 ", linear = "stiffness 5e3 exponent 1 ",
                    cone = "stiffness 3e8 exponent 2 ", plastic = hertz + "plastic 3e5 ",
                    jkr = hertz + "adhesion jkr 0.5 ";
  const std::string laws[] = {hertz,
                              linear,
                              cone,
                              plastic,
                              jkr,
                              hertz + "adhesion dmt 0.5 ",
                              hertz + "liquid 0.07 20 1e-10 "};
  const double restitutions[] = {1, 0.8, 0.5, 0.1};
  const std::string frictions[] = {"", " friction 0.1", " friction 0.5",
                                   " friction 1 rolling_friction 0.3 twisting_friction 0.5"};
  const std::string schemes[] = {"plain", "corrected", "precise"};
  constexpr unsigned beds = 42;
  unsigned settled = 0;
  for (unsigned seed = 0; seed < beds; seed++) {
    std::mt19937 random(seed);
    const auto any = [&](const auto &of) { return of[random() % std::size(of)]; };
    const auto between = [&](double low, double high) {
      return low * std::pow(high / low, static_cast<double>(random()) / 4294967296.0);
    };
    const std::string law = laws[seed % std::size(laws)], friction = any(frictions),
                      scheme = any(schemes);
    const double restitution = any(restitutions), size_ratio = between(1, 4),
                 gravity = between(40, 400);
    const std::string words = text(law, "restitution ", restitution, friction);
    SCOPED_TRACE(text("seed ", seed, ": ", words, ", ", scheme));
    RandomBed bed(words, scheme, size_ratio, gravity, seed);
    if (!bed.settle()) continue;
    settled++;
    const pdem_demands loose = bed.demands(0, 0.1);
    const double step = pdem_demanded_step(&loose, loose.steps).time;
    const double unwarned = bed.demands(3 * loose.stability.time, 0).hard_limit.time;
    const double limit = bed.true_limit(0.6 * unwarned, 3.3 * unwarned);
    EXPECT_LT(step, limit);
    EXPECT_LT(unwarned, limit);
    // A neck counts with the stiffness of Hertz's patch, which is more than it has along the
    // normal.
    if (law == jkr && friction.empty()) continue;
    EXPECT_GT(unwarned, 0.75 * limit);
    // The other beds ring, and the tolerance of their frequency needs a shorter step.
    if (restitution <= 0.5 || friction == frictions[2] || friction == frictions[3]) {
      EXPECT_GT(step, 0.75 * limit);
    }
  }
  EXPECT_GT(settled, beds / 2);
}

} // namespace
