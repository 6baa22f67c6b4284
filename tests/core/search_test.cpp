#include "numerics/search.h"

#include <functional>

#include "table.h"

namespace {

struct Counted {
  std::function<double(double)> formula;
  mutable int calls = 0;

  pdem_function function() const {
    return {[](const void *context, double x) {
              const auto *self = static_cast<const Counted *>(context);
              self->calls++;
              return self->formula(x);
            },
            this};
  }

  pdem_sample root(double from, double to, double tolerance = 0) const {
    return pdem_find_root(function(), {from, formula(from)}, {to, formula(to)}, tolerance);
  }
};

TEST(Search, ASmoothRootIsFoundToRoundOffInFewCalls) {
  const Counted cube{[](double x) { return x * x * x - 2; }};
  EXPECT_CLOSE(cube.root(0, 10).x, std::cbrt(2), 5e-16);
  EXPECT_LT(cube.calls, 15);
  EXPECT_CLOSE(cube.root(10, 0).x, std::cbrt(2), 5e-16);
  EXPECT_CLOSE(Counted{[](double x) { return std::log(x) + 40; }}.root(0, 1).x, std::exp(-40),
               1e-14);
}

TEST(Search, AJumpIsApproachedFromTheSideAskedFor) {
  const Counted step{[](double x) { return x < 0.3 ? -1 : 1; }};
  for (const double to : {0.0, 1.0}) {
    const pdem_sample root = step.root(1 - to, to, 1e-9);
    EXPECT_NEAR(root.x, 0.3, 1e-9);
    EXPECT_EQ(root.value, step.formula(to));
  }
}

TEST(Search, ARootAtAnEndIsFoundAndAMissingOneIsNotANumber) {
  const Counted line{[](double x) { return x - 1; }};
  EXPECT_EQ(line.root(1, 2).x, 1);
  EXPECT_EQ(line.root(0, 1).x, 1);
  EXPECT_TRUE(std::isnan(line.root(2, 3).x));
  const Counted broken{[](double x) { return std::fabs(x) < 0.5 ? NAN : x; }};
  EXPECT_TRUE(std::isnan(broken.root(-1, 1).x));
}

TEST(Search, AMaximumIsFoundInsideOrAtEitherEnd) {
  const Counted hump{[](double x) { return x * std::exp(-x); }};
  const double cases[][3] = {{0, 5, 1}, {2, 5, 2}, {0, 0.5, 0.5}}; // from, to, and the maximum
  for (const auto &[low, high, x] : cases) {
    const pdem_sample top = pdem_find_maximum(hump.function(), low, high, 1e-17);
    EXPECT_NEAR(top.x, x, 1e-7);
    EXPECT_CLOSE(top.value, hump.formula(x), 1e-14);
  }
}

} // namespace
