// The keyword parser, stiffness from shape, and mixing.
#include "laws.h"

namespace {

const std::string steel = "modulus 200e9 poisson 0.3 ";
const double steel_star = 200e9 / (2 * 0.91);

TEST(Parser, NamesTheWordAndWhatIsAllowed) {
  const std::pair<const char *, const char *> mistakes[] = {
      {"modulous 1", "unknown keyword 'modulous'; a contact takes material, modulus"},
      {"restitution 0", "restitution must be above 0 and at most 1"},
      {"restitution 1.1", "not 1.1"},
      {"poisson 0.6", "at most 0.5"},
      {"exponent 0.4", "exponent must be at least 0.5"},
      {"restitution 0.5 restitution 0.6", "given twice"},
      {"restitution 0.5 alpha 0.1", "alpha conflicts with restitution"},
      {"modulus 1 stiffness 1", "stiffness conflicts with modulus"},
      {"effective_modulus 1 modulus 1", "conflicts"},
      {"exponent 2 shape sphere", "shape conflicts with exponent"},
      {"shape cube", "'cube'"},
      {"shape cone 90", "below 90"},
      {"shape profile 2", "shape profile C is missing"},
      {"shape ellipse 1 inf 1 inf 0", "line contact"},
      {"shape ellipse 0 1 1 1 0", "must not be 0"},
      {"dashpot 1", "dashpot Q is missing"},
      {"limit_damping friction 1", "yes or no"},
      {"jkr", "'adhesion jkr W'"},
      {"mdr", "'plastic PRESSURE'"},
      {"heat", "no heat"}};
  for (const auto &[line, named] : mistakes) {
    const char *words = line;
    EXPECT_TRUE(fails_with(named, [&] { spec_of(words); })) << line;
  }
}

TEST(Parser, EveryNumberRefusesWhatIsNotOne) {
  for (int key = 0; key < PDEM_KEY_COUNT; key++) {
    if (key == PDEM_KEY_MATERIAL) continue;
    const std::string name = pdem_key_name(static_cast<pdem_key>(key));
    for (const char *value : {"", "nan", "inf", "1e999", "0,5", "0.5x", "-2"})
      EXPECT_TRUE(fails_with(name, [&] { spec_of(name + " " + value); })) << name << ' ' << value;
  }
}

TEST(Parser, ReadsBackWhatItWrites) {
  const std::string line = "material x modulus 0.10000000000000001 poisson -0.5 shape ellipse 1 "
                           "inf 3 2 45 dashpot 2 0.25 limit_damping yes";
  const pdem_spec spec = spec_of(line);
  char written[PDEM_SPEC_TEXT_SIZE];
  pdem_spec_format(&spec, 17, written);
  EXPECT_EQ(written, line);
}

TEST(Stiffness, FollowsTheShapeOfTheGap) {
  const auto expect = [](const std::string &shape, double p, double k) {
    const pdem_law law = law_of(steel + "shape " + shape);
    EXPECT_EQ(law.p, p) << shape;
    EXPECT_CLOSE(pdem_law_stiffness(&law, 0.04), k * steel_star, 1e-13) << shape;
  };
  expect("sphere", 1.5, 4.0 / 3 * 0.2);
  expect("profile 2 12.5", 1.5, 4.0 / 3 * 0.2); // the gap r^2 / (2 R*)
  expect("ellipse 0.08 0.08 0.08 0.08 0", 1.5, 4.0 / 3 * 0.2);
  expect("punch 0.01", 1, 0.02);
  expect("cone 45", 2, 2 / M_PI);
  expect("profile 4 3", 1.25, 1.6 * std::pow(8.0, -0.25));
}

TEST(Mixing, FollowsHertzAndTheMeans) {
  const pdem_law moduli = law_of(steel + "restitution 0.9 friction 0.2",
                                 "modulus 3e9 poisson 0.35 restitution 0.4 friction 0.8");
  EXPECT_CLOSE(moduli.effective_modulus, 1 / (0.91 / 200e9 + 0.8775 / 3e9), 1e-14);
  EXPECT_CLOSE(moduli.shear_ratio * moduli.effective_modulus,
               4 / (1.7 * 2.6 / 200e9 + 1.65 * 2.7 / 3e9), 1e-14);
  EXPECT_CLOSE(moduli.friction, 0.4, 1e-14);
  EXPECT_CLOSE(moduli.damping, std::sqrt(5) * -std::log(0.6) / std::hypot(M_PI, std::log(0.6)),
               1e-14);
  const pdem_law direct = law_of("stiffness 2 friction 1", "stiffness 6 friction 1");
  EXPECT_CLOSE(direct.k, 3, 1e-14);
  EXPECT_CLOSE(direct.shear_ratio, 2.0 / 7, 1e-14);
  EXPECT_EQ(law_of(steel, "stiffness 1", "effective_modulus 5").effective_modulus, 5);
}

TEST(Mixing, SaysWhatThePairNeedsWhereItCannot) {
  EXPECT_TRUE(fails_with("two exponents: give this contact its own 'stiffness K exponent P'",
                         [] { law_of("stiffness 1", "stiffness 1 exponent 2"); }));
  EXPECT_TRUE(fails_with("a stiffness with a modulus", [] { law_of("stiffness 1", steel); }));
  EXPECT_TRUE(fails_with("two shapes", [] { law_of(steel + "shape cone 5", steel); }));
  EXPECT_TRUE(fails_with("two dampings", [] { law_of(steel + "alpha 0.1", steel); }));
  EXPECT_TRUE(fails_with("needs a poisson or a shear_ratio",
                         [] { law_of("effective_modulus 1 friction 1"); }));
}

} // namespace
