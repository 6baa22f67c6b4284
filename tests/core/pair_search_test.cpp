// The pair search against brute force, on every instruction set.
#include <set>

#include "core/kernel_scene.h"

namespace {

struct Cloud {
  std::vector<Triple> x;
  std::vector<double> radius;
  int owned;
  double margin;
};

// Any units, shape, place, density and spread of sizes; some with a few spheres very far away.
Cloud cloud_of(unsigned seed) {
  std::mt19937 random(seed);
  const auto share = [&] { return static_cast<double>(random()) / 4294967296.0; };
  const auto any_of = [&](std::vector<double> values) { return values[random() % values.size()]; };
  const double unit = any_of({1e-25, 1e-3, 1, 1e22}), ratio = any_of({1, 1.3, 3, 20, 5000});
  const int count = static_cast<int>(any_of({1, 2, 30, 700}));
  const Triple size = {any_of({0, 3, 20, 500}), any_of({0, 3, 20, 500}), any_of({0, 3, 20, 500})};
  const double offset = any_of({0, -50, 1e7}), outlier = any_of({0, 0, 1e3, 1e8});
  const bool on_lattice = random() % 4 == 0;
  Cloud cloud = {
      {}, {}, static_cast<int>(count * any_of({0.5, 0.9, 1})), unit * any_of({0, 0.1, 2})};
  for (int n = 0; n < count; n++) {
    Triple x;
    for (int axis = 0; axis < 3; axis++) {
      const double place = size[axis] * share() + (n % 100 < 2 ? outlier * (n / 100 % 3 - 1) : 0);
      x[axis] = unit * (offset + (on_lattice ? std::round(place) : place));
    }
    cloud.x.push_back(x);
    cloud.radius.push_back(unit * 0.5 * std::pow(ratio, std::pow(share(), 8)));
  }
  return cloud;
}

using Pairs = std::multiset<std::pair<int, int>>;

Pairs search(const pdem_stages &stages, pdem_pair_search *state, const Cloud &cloud) {
  const pdem_search_input input = {cloud.x[0].data(), cloud.radius.data(), cloud.owned,
                                   static_cast<int>(cloud.x.size()), cloud.margin};
  EXPECT_EQ(pdem_pair_search_start(state, &input, nullptr), PDEM_OK);
  Pairs pairs;
  for (pdem_pair_batch batch; !stages.find_pairs(state, &batch) && batch.count > 0;)
    for (int n = 0; n < batch.count; n++) {
      if (batch.i[n] >= cloud.owned || (batch.j[n] < cloud.owned) != (batch.j[0] < cloud.owned))
        ADD_FAILURE() << "a batch mixes owned spheres and ghosts";
      pairs.insert(std::minmax(batch.i[n], batch.j[n]));
    }
  return pairs;
}

TEST(PairSearch, FindsEachPairOfBruteForceOnceAndNoDistantOne) {
  pdem_pair_search *state = pdem_pair_search_create();
  size_t total = 0;
  for (unsigned seed = 0; seed < 160; seed++) {
    const Cloud cloud = cloud_of(seed);
    const auto excess = [&](int a, int b) {
      return length(cloud.x[a] - cloud.x[b]) - (cloud.radius[a] + cloud.radius[b] + cloud.margin);
    };
    double extent = 0;
    std::vector<std::pair<int, int>> wanted;
    for (int a = 0; a < cloud.owned; a++)
      for (int b = a + 1; b < static_cast<int>(cloud.x.size()); b++) {
        if (excess(a, b) < 0) wanted.emplace_back(a, b);
        extent =
            std::max(extent, excess(a, b) + 2 * (cloud.radius[a] + cloud.radius[b] + cloud.margin));
      }
    if (wanted.size() > 12000) continue; // slow, and no harder
    total += wanted.size();
    for (const pdem_stages *stages : instruction_sets()) {
      const Pairs found = search(*stages, state, cloud);
      for (const auto &pair : wanted) ASSERT_EQ(found.count(pair), 1) << seed << stages->name;
      for (const auto &[a, b] : found)
        ASSERT_LE(excess(a, b), 1e-5 * extent) << seed << stages->name;
    }
  }
  EXPECT_GT(total, 30000);
  pdem_pair_search_destroy(state);
}

TEST(PairSearch, RefusesAPositionThatIsNoNumber) {
  pdem_pair_search *state = pdem_pair_search_create();
  const double x[] = {0, 0, 0, 1, NAN, 0}, radius[] = {1, 1};
  const pdem_search_input input = {x, radius, 2, 2, 0};
  EXPECT_EQ(pdem_pair_search_start(state, &input, nullptr), PDEM_BAD_INPUT);
  pdem_pair_search_destroy(state);
}

} // namespace
