// Pairs that sleep, and ranks that do not compare their travel, must never cost a contact.
#include <set>

#include "bed.h"
#include "core/kernel_scene.h"

namespace {

using PairSet = std::set<std::pair<int, int>>;

// Grains of radius near 1 in open space, whose motion the test may disturb between two steps.
class Cloud : public KernelScene {
public:
  Cloud(const pdem_stages *stages, const pdem_law &law, bool is_mixed, double spacing,
        unsigned seed) {
    add_cube(6, spacing, 0.04, 0.2, seed);
    for (const pdem_body &one : body) {
      radius_.push_back(one.radius);
      mass_.push_back(1 / one.inverse_mass);
      id_.push_back(static_cast<int>(id_.size()) + 1);
    }
    for (auto *rows : {&x, &v, &omega, &force, &torque}) rows->resize(count + PDEM_BLOCK);
    ones_.assign(count, 1);
    engine->stages = stages;
    engine->skin = 1;
    engine->bodies.columns = {count,           count,           1,
                              count,           x[0].data(),     v[0].data(),
                              omega[0].data(), force[0].data(), torque[0].data(),
                              v[0].data(),     radius_.data(),  mass_.data(),
                              ones_.data(),    ones_.data(),    id_.data(),
                              sizeof id_[0],   nullptr};
    engine->pairs.is_mixed = is_mixed;
    engine->alerts.raised[PDEM_DEEP_OVERLAP] = engine->alerts.given[PDEM_DEEP_OVERLAP] = true;
    pdem_law_table_reset(&engine->pairs.laws, &host_, 1, nullptr);
    pdem_law_table_set(&engine->pairs.laws, &host_, 1, 1, &law);
    pdem_pairs_lay_out(engine.get(), 3);
    pdem_store_cover(&engine->pairs.source.store, &host_, count);
    pdem_bodies_start(&engine->bodies, &host_);
    pdem_engine_start(engine.get(), false);
  }

  // Returns the pairs that the step has visited.
  PairSet step(pdem_occasion occasion, double h) {
    PairSet visited;
    pdem_observer observer{};
    observer.context = &visited;
    observer.observe = [](void *to, pdem_engine *, const pdem_contacts *contacts) {
      const pdem_contact_tile &of = *contacts->tile;
      for (int n = 0; n < of.count; n++)
        static_cast<PairSet *>(to)->insert(std::minmax(of.i[n], of.j[n]));
    };
    const pdem_evaluation evaluation = {occasion, h, &observer, 1};
    pdem_engine_step(engine.get(), &evaluation, {0, 0, -0.01});
    return visited;
  }

private:
  const pdem_host host_ = lone_host();
  std::vector<double> radius_, mass_;
  std::vector<int> id_, ones_;

public:
  const std::unique_ptr<pdem_engine, decltype(&pdem_engine_free)> engine{pdem_engine_create(&host_),
                                                                         pdem_engine_free};
};

TEST(Sleep, NoPairThatTouchesIsMissedAndMostThatDoNotAreNotVisited) {
  const std::vector<const pdem_stages *> sets = instruction_sets();
  size_t steps_asleep = 0, visits = 0, candidates = 0, contacts = 0;
  for (unsigned seed = 0; seed < 12; seed++) {
    std::mt19937 random(seed);
    const auto any = [&] { return static_cast<double>(random()) / 2147483648.0 - 1; };
    pdem_law law = law_of(seed % 2 ? "stiffness 300 restitution 0.8 friction 0.5"
                                   : "stiffness 300 restitution 0.95");
    law.precise = seed % 3 == 0;
    Cloud cloud(sets[seed % sets.size()], law, seed % 4 > 1, 2.03 + 0.01 * (seed % 5), seed);
    for (int n = 0; n < cloud.count; n++) // It streams, shears and closes up.
      cloud.v[n] = cloud.v[n] + Triple{3 + 0.1 * cloud.x[n][1], 0, 0} - 0.02 * cloud.x[n];
    double h = 2e-3;
    cloud.step(PDEM_SETUP, h);
    for (int step = 0; step < 250; step++) {
      const size_t grain = random() % cloud.count;
      if (step % 53 == 52) cloud.v[grain] = cloud.v[grain] + 5 * Triple{any(), any(), any()};
      if (step % 71 == 70) {
        cloud.x[grain] = cloud.x[grain] + 0.1 * Triple{any(), any(), any()};
        cloud.engine->travel.bound = INFINITY;
      }
      if (step % 29 == 0) h = 2e-3 * std::pow(3, any());
      const PairSet visited = cloud.step(PDEM_STEP, h);
      const pdem_pairs &pairs = cloud.engine->pairs;
      for (size_t slot = 0; slot < pairs.list.i.count; slot++) {
        const std::pair<int, int> pair = std::minmax(pairs.list.i.at[slot], pairs.list.j.at[slot]);
        if (cloud.overlap(pair.first, pair.second) > 0) {
          ASSERT_EQ(visited.count(pair), 1) << "seed " << seed << ", step " << step;
        }
      }
      for (int a = 0; step % 25 == 0 && a < cloud.count; a++)
        for (int b = a + 1; b < cloud.count; b++)
          if (cloud.overlap(a, b) > 0) {
            contacts++;
            ASSERT_EQ(visited.count({a, b}), 1) << "seed " << seed << ", step " << step;
          }
      if (pairs.sleep.state != pdem_sleep::PDEM_SOME_ASLEEP) continue;
      steps_asleep++;
      visits += visited.size();
      candidates += pdem_list_pairs(&pairs.list);
    }
  }
  EXPECT_GT(contacts, 1000);
  EXPECT_GT(steps_asleep, 1000);
  EXPECT_LT(visits, candidates / 2);
}

// A grain falls from rest. With the distance d, it must be reported in the step after sqrt(2 d /
// g).
TEST(Truce, ItSparesMostReductionsAndIsNeverLate) {
  for (const double g : {1e-3, 0.1, 10.0}) {
    int reductions = 0;
    pdem_host host = lone_host();
    host.ranks = 2;
    host.context = &reductions;
    host.reduce = [](void *count, double *, size_t, pdem_reduction) {
      ++*static_cast<int *>(count);
    };
    std::array<Triple, 1 + PDEM_BLOCK> x{};
    pdem_bodies bodies{};
    bodies.columns.owned = 1;
    bodies.columns.x = x[0].data();
    pdem_travel travel{};
    pdem_travel_reset(&travel, &bodies, &host, nullptr);
    pdem_truce truce{};
    constexpr double h = 1.1e-3, distance = 0.5;
    int step = 0;
    do {
      step++;
      x[0][2] = -g * std::pow(step * h, 2) / 2;
      travel.speed = g * (step - 0.5) * h;
    } while (!pdem_travel_exceeds_anywhere(&travel, &truce, &bodies, instruction_sets()[0], &host,
                                           h, distance));
    pdem_travel_free(&travel);
    EXPECT_EQ(step, std::ceil(std::sqrt(2 * distance / g) / h));
    EXPECT_LT(reductions, step / 8);
  }
}

} // namespace
