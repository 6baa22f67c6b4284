#include "host/known_styles.h"

namespace powerdem {
namespace {

struct KnownStyle {
  Kind kind;
  const char *pattern; // as in utils::strmatch; a bond style has its whole name
  uint64_t traits;
};

const KnownStyle known_styles[] = {
    {Kind::FIX, "^freeze", FREEZES},
    {Kind::FIX, "^nve/noforce", IGNORES_FORCES},
    {Kind::FIX, "^setforce", IS_SETFORCE},
    {Kind::FIX, "^move", IS_MOVE | NEEDS_CONSTANT_STEP | PLANS_ALL_RUNS | PLANS_AT_INIT},
    {Kind::FIX, "^pour", INSERTS | NEEDS_CONSTANT_STEP | PLANS_ALL_RUNS | PLANS_BEFORE_SETUP},
    {Kind::FIX, "^deposit", IS_DEPOSIT | INSERTS},
    {Kind::FIX, "^evaporate", REORDERS_BEFORE_EXCHANGE},
    {Kind::FIX, "^atom/swap", REORDERS_BEFORE_EXCHANGE},
    {Kind::FIX, "^mol/swap", REORDERS_BEFORE_EXCHANGE},
    {Kind::FIX, "^gcmc", REORDERS_BEFORE_EXCHANGE},
    {Kind::FIX, "^widom", REORDERS_BEFORE_EXCHANGE},
    {Kind::FIX, "^deform", NEEDS_CONSTANT_STEP | PLANS_AT_INIT},
    {Kind::FIX, "^box/relax", RELAXES_BOX},
    {Kind::FIX, "^balance", BALANCES},
    {Kind::FIX, "^dt/reset", SETS_TIMESTEP},
    {Kind::FIX, "^wall/piston", NEEDS_CONSTANT_STEP},
    {Kind::FIX, "^wall/gran$", IS_WALL_GRAN | EXERTS_UNKNOWN_FORCE},
    {Kind::FIX, "^wall/gran/kk", EXERTS_UNKNOWN_FORCE},
    {Kind::FIX, "^wall/gran/region", EXERTS_UNKNOWN_FORCE},
    {Kind::FIX, "^langevin", RAMPS},
    {Kind::FIX, "^temp/", RAMPS},
    {Kind::FIX, "^press/", RAMPS},
    {Kind::FIX, "^n[vp][th]", RAMPS},
    {Kind::FIX, "^rigid/n[vp][th]", RAMPS | WEIGHS_STEPS_ALIKE},
    {Kind::FIX, "^nonaffine", WEIGHS_STEPS_ALIKE},
    {Kind::FIX, "^ave/correlate", WEIGHS_STEPS_ALIKE},
    {Kind::FIX, "^ave/time", IS_AVE_TIME},
    {Kind::FIX, "^ave/chunk", IS_AVE_CHUNK},
    {Kind::FIX, "^ave/atom", IS_AVE_ATOM},
    {Kind::FIX, "^ave/histo", IS_AVE_HISTO},
    {Kind::FIX, "^ave/grid", IS_AVE_GRID},
    {Kind::FIX, "^vector", KEEPS_SAMPLES},
    {Kind::FIX, "^STORE", STORES_VARIABLE},
    {Kind::FIX, "^UPDATE_SPECIAL_BONDS", EDITS_BONDED_PAIRS},
    {Kind::COMPUTE, "^pair/local", COPIES_PAIR_LIST},
    {Kind::COMPUTE, "^property/local", COPIES_PAIR_LIST},
    {Kind::COMPUTE, "^fabric", COPIES_PAIR_LIST | READS_PAIR_EXTRAS},
    {Kind::COMPUTE, "^stress/mop", WEIGHS_STEPS_ALIKE},
    {Kind::PAIR, "^zero$", EXERTS_NO_FORCE},
    {Kind::PAIR, "^tracker$", EXERTS_NO_FORCE},
    // These also shear, bend and twist, and have no length before their first step.
    {Kind::BOND, "bpm/rotational", EXERTS_UNKNOWN_FORCE},
    {Kind::BOND, "bpm/spring", EXERTS_UNKNOWN_FORCE},
    {Kind::BOND, "bpm/spring/plastic", EXERTS_UNKNOWN_FORCE},
    {Kind::RUN, "^respa", HAS_INNER_STEPS}};

template <class Style> std::vector<Style *> those_with(std::vector<Style *> all, Trait trait) {
  const auto lacks = [&](const Style *style) { return !has_trait(*style, trait); };
  all.erase(std::remove_if(all.begin(), all.end(), lacks), all.end());
  return all;
}

} // namespace

bool has_trait(Kind kind, const std::string &style, Trait trait) {
  return std::any_of(std::begin(known_styles), std::end(known_styles), [&](const KnownStyle &row) {
    return row.kind == kind && row.traits & trait && utils::strmatch(style, row.pattern);
  });
}

std::vector<Fix *> fixes_with(LAMMPS *lmp, Trait trait) {
  return those_with(lmp->modify->get_fix_list(), trait);
}

std::vector<Compute *> computes_with(LAMMPS *lmp, Trait trait) {
  return those_with(lmp->modify->get_compute_list(), trait);
}

bool bonds_have(LAMMPS *lmp, Trait trait) {
  return std::any_of(std::begin(known_styles), std::end(known_styles), [&](const KnownStyle &row) {
    return row.kind == Kind::BOND && row.traits & trait && lmp->force->bond_match(row.pattern);
  });
}

} // namespace powerdem
