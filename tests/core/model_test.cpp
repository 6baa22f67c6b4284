// The public model, and the C interface of earlier releases.
#include "laws.h"
#include "powerdem/model.h"

#include <memory>

namespace {

auto model_of(const char *keywords) {
  pdem_model *model = nullptr;
  pdem_error error;
  if (pdem_model_create(keywords, &model, &error)) throw std::invalid_argument(error.message);
  return std::unique_ptr<pdem_model, void (*)(pdem_model *)>(model, pdem_model_free);
}

TEST(Model, ItEvaluatesHertzsForceAndEnergy) {
  const double overlap[] = {-1e-6, 1e-6, 4e-6}, closing[] = {1, 0, 0.5};
  double force[3], energy[3];
  pdem_model_evaluate(model_of(" effective_modulus 3e9\trelaxation_time 1e-6\r\n").get(), {0.01, 1},
                      3, overlap, closing, force, energy);
  const double k = 4e9 * std::sqrt(0.01);
  EXPECT_EQ(force[0], 0);
  EXPECT_CLOSE(force[1], k * 1e-9, 1e-14);
  EXPECT_CLOSE(force[2], k * 8e-9 + 1e-6 * 1.5 * k * 2e-3 * 0.5, 1e-14);
  EXPECT_CLOSE(energy[2], 0.4 * k * 32e-15, 1e-14);
}

TEST(Model, ALinearCollisionIsThatOfTheDampedOscillator) {
  pdem_collision hit;
  ASSERT_FALSE(pdem_model_collide(model_of("stiffness 4 exponent 1 dashpot 0.4 0").get(), {1, 1}, 1,
                                  &hit, nullptr));
  const double beat = std::sqrt(4 - 0.04);
  EXPECT_CLOSE(hit.contact_time, M_PI / beat, 1e-6);
  EXPECT_CLOSE(hit.restitution, std::exp(-0.2 * M_PI / beat), 1e-6);
}

TEST(Model, ItKnowsTheMaterialsAndNamesABadWord) {
  pdem_collision hit;
  ASSERT_FALSE(pdem_model_collide(model_of("material steel restitution 0.8").get(), {0.01, 0.1}, 1,
                                  &hit, nullptr));
  EXPECT_CLOSE(hit.restitution, 0.8, 1e-12);
  EXPECT_TRUE(fails_with("unknown material 'cheese'", [] { model_of("material cheese"); }));
  EXPECT_TRUE(fails_with("no stiffness", [] { model_of(""); }));
  EXPECT_TRUE(fails_with("unknown keyword 'stifness'", [] { model_of("stifness 1"); }));
}

} // namespace
