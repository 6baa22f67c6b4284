#include "model/materials.h"

#include "laws.h"

namespace {

// A material of the built-in library or of this file.
pdem_spec look_up(const std::string &words, const std::string &file = "",
                  const char *units = "si") {
  pdem_materials library{};
  pdem_error error;
  const pdem_units *system = nullptr;
  pdem_spec spec = spec_of("material " + words);
  const bool failed =
      pdem_units_find(units, &system, &error) || pdem_materials_add_builtin(&library, &error) ||
      (!file.empty() &&
       pdem_materials_add_text(&library, file.data(), file.size(), "own", &error)) ||
      pdem_materials_apply(&library, system, &spec, &error);
  pdem_materials_free(&library);
  if (failed) throw std::invalid_argument(error.message);
  return spec;
}

TEST(Materials, ConvertToTheDecksUnits) {
  EXPECT_EQ(look_up("ptfe").value[PDEM_KEY_MODULUS], 1.46e9);
  EXPECT_CLOSE(look_up("steel", "", "cgs").value[PDEM_KEY_MODULUS], 2.1e12, 1e-14);
  EXPECT_CLOSE(look_up("steel", "", "cgs").value[PDEM_KEY_DENSITY], 7.85, 1e-14);
  EXPECT_CLOSE(look_up("steel", "", "micro").value[PDEM_KEY_MODULUS], 2.1e8, 1e-14);
  EXPECT_CLOSE(look_up("steel", "", "nano").value[PDEM_KEY_DENSITY], 7.85e-3, 1e-14);
}

TEST(Materials, OtherKeywordsOnTheLineOverrideThem) {
  const pdem_spec spec = look_up("steel modulus 1e9");
  EXPECT_EQ(spec.value[PDEM_KEY_MODULUS], 1e9);
  EXPECT_EQ(spec.value[PDEM_KEY_DENSITY], 7850);
}

TEST(Materials, AFileReadsTheSameHoweverItIsSaved) {
  for (const char *file :
       {"# UNITS: cgs\nsteel modulus 50 poisson 0.2",
        "\xEF\xBB\xBF#units: CGS\r\n\r\nSTEEL\tModulus 50 POISSON 0.2 # soft\r\n",
        "\n# A title\n"
        "# UNITS: cgs FORMAT: 1\rsteel modulus 5e1 &\r\r  poisson .2 source \"a # b\"\r"})
    EXPECT_CLOSE(look_up("steel", file).value[PDEM_KEY_MODULUS], 5, 1e-14) << file;
}

TEST(Materials, TheUnitsTagIsReadHoweverItIsPunctuated) {
  for (const char *tag : {"UNITS:si", "UNITS = si", "units=SI", "UNITS : si", "units si",
                          "Unit: si", "(UNITS: si)", "UNITS: \"si\", FORMAT:1.",
                          "beads # UNITS: si", "DATE:today;UNITS:si", "UNITS:\xC2\xA0si"}) {
    const std::string file = text("# ", tag, "\na modulus 1 poisson 0 density 7900 # units: si");
    EXPECT_CLOSE(look_up("a", file, "cgs").value[PDEM_KEY_DENSITY], 7.9, 1e-14) << tag;
  }
}

TEST(Materials, ASentenceAboutUnitsIsNoTag) {
  const char *file = "# Units are those of the deck, in any format\n"
                     "a modulus 5 poisson 0 source \"# UNITS: si\" # units: Pa";
  EXPECT_EQ(look_up("a", file, "cgs").value[PDEM_KEY_MODULUS], 5);
}

TEST(Materials, AMistakeIsNamedWithItsLine) {
  std::string crowded;
  for (int n = 0; n <= PDEM_MATERIALS_MAX_COUNT; n++)
    crowded += text("m", n, " modulus 1 poisson 0\n");
  const std::pair<std::string, const char *> mistakes[] = {
      {"\n\na modulus 1,5 poisson 0", "own, line 3: modulus must be a number"},
      {"a;modulus;1", "separate words by spaces"},
      {"a modulus 1", "has no poisson"},
      {"a modulus 1 poisson 0 dashpot 1 1", "dashpot belongs to a contact"},
      {"a modulus 1 poisson 0\nA modulus 1 poisson 0", "defined twice"},
      {"a modulus 1 &", "ends after &"},
      {"# UNITS: metal", "'metal'"},
      {"# UNITS=metal", "'metal'"},
      {"# UNITS: si\n# UNITS: cgs", "line 2: UNITS: cgs follows UNITS: si"},
      {"a modulus 1 poisson 0\n# UNITS: si", "before the first material"},
      {"a modulus 1 poisson 0 # UNITS: si", "before the first material"},
      {"# FORMAT=1.5", "FORMAT: 1.5 is unknown"},
      {"# FORMAT: 2", "FORMAT: 2 is unknown"},
      {std::string("a\0", 2), "UTF-16"},
      {crowded, "at most 4096"}};
  for (const auto &mistake : mistakes)
    EXPECT_TRUE(fails_with(mistake.second, [&] { look_up("a", mistake.first); }));
}

} // namespace
