#include "host/known_styles.h"

#include <map>
#include <mutex>

namespace powerdem {
namespace {

struct KnownStyle {
  Kind kind;
  const char *pattern; // as in utils::strmatch; a bond style has its whole name
  uint64_t traits;
};

constexpr uint64_t neutral = TAKES_ANY_STEP | EXERTS_NO_FORCE | IGNORES_BORDERS;
constexpr uint64_t field = TAKES_ANY_STEP | CAN_BE_PROBED | IGNORES_BORDERS;

// A style has the traits of every row that it matches.
const KnownStyle known_styles[] = {
    {Kind::FIX, "/gran/power$", IS_OURS | neutral},
    {Kind::FIX, "^GRAN_POWER_", IS_OURS | neutral},
    {Kind::FIX, "^insert/gran/power$", INSERTS},
    {Kind::FIX, "^nve$", neutral},
    {Kind::FIX, "^nve/sphere", neutral},
    {Kind::FIX, "^nve/sphere$", IS_NVE_SPHERE | MOVES_SPHERES},
    {Kind::FIX, "^nve/gran/power$", MOVES_SPHERES},
    {Kind::FIX, "^nve/bpm/sphere", neutral},
    {Kind::FIX, "^nve/limit", EXERTS_NO_FORCE},
    {Kind::FIX, "^nve/noforce", IGNORES_FORCES | neutral},
    {Kind::FIX, "^rigid", IS_RIGID | TAKES_ANY_STEP},
    {Kind::FIX, "^rigid.*/small", IS_RIGID_SMALL},
    {Kind::FIX, "^rigid$", EXERTS_NO_FORCE},
    {Kind::FIX, "^rigid/small", EXERTS_NO_FORCE},
    {Kind::FIX, "^rigid/nve", EXERTS_NO_FORCE},
    {Kind::FIX, "^rigid/n[vp][th]", READS_STEP_IN_SETUP},
    {Kind::FIX, "^nvt$", TAKES_ANY_STEP},
    {Kind::FIX, "^nvt/sphere", TAKES_ANY_STEP},
    {Kind::FIX, "^langevin$", IS_LANGEVIN | TAKES_ANY_STEP},
    {Kind::FIX, "^freeze", FREEZES | neutral},
    {Kind::FIX, "^setforce", IS_SETFORCE | neutral},
    {Kind::FIX, "^gravity", IS_GRAVITY | neutral},
    {Kind::FIX, "^enforce2d", neutral},
    {Kind::FIX, "^lineforce", neutral},
    {Kind::FIX, "^planeforce", neutral},
    {Kind::FIX, "^recenter", neutral},
    {Kind::FIX, "^store/force", neutral},
    {Kind::FIX, "^damping/cundall", neutral},
    {Kind::FIX, "^wall/reflect", neutral},
    {Kind::FIX, "^DUMMY", neutral},
    {Kind::FIX, "^aveforce", TAKES_ANY_STEP},
    {Kind::FIX, "^drag", TAKES_ANY_STEP},
    {Kind::FIX, "^addforce", field},
    {Kind::FIX, "^addtorque", field},
    {Kind::FIX, "^efield$", field},
    {Kind::FIX, "^viscous", field},
    {Kind::FIX, "^spring$", field},
    {Kind::FIX, "^spring/self", field},
    {Kind::FIX, "^spring/chunk", NEEDS_WHOLE_TICKS},
    {Kind::FIX, "^indent", field | IS_HARD_WALL},
    {Kind::FIX, "^wall/harmonic", field | IS_SOFT_WALL},
    {Kind::FIX, "^wall/harmonic$", IS_WALL_HARMONIC},
    {Kind::FIX, "^wall/lj", field | IS_SOFT_WALL},
    {Kind::FIX, "^wall/morse", field | IS_SOFT_WALL},
    {Kind::FIX, "^wall/table", field | IS_SOFT_WALL},
    {Kind::FIX, "^wall/region$", IS_WALL_REGION | field | IS_SOFT_WALL},
    {Kind::FIX, "^wall/gran$", IS_WALL_GRAN | field | IS_HARD_WALL},
    {Kind::FIX, "^wall/gran/region", field | IS_HARD_WALL},
    {Kind::FIX, "^wall/piston", COUNTS_TICKS},
    {Kind::FIX, "^move", IS_MOVE | EXERTS_NO_FORCE | COUNTS_TICKS | PLANS_ALL_RUNS | PLANS_AT_INIT},
    {Kind::FIX, "^deform", EXERTS_NO_FORCE | COUNTS_TICKS | PLANS_AT_INIT | ENDS_EACH_STEP},
    {Kind::FIX, "^pour", IS_POUR | INSERTS | PLANS_ALL_RUNS | PLANS_BEFORE_SETUP | IGNORES_BORDERS},
    {Kind::FIX, "^deposit", IS_DEPOSIT | INSERTS | IGNORES_BORDERS},
    {Kind::FIX, "^evaporate", REORDERS_BEFORE_EXCHANGE | IGNORES_BORDERS},
    {Kind::FIX, "^ave/time", IGNORES_BORDERS},
    {Kind::FIX, "^ave/atom", IGNORES_BORDERS},
    {Kind::FIX, "^ave/chunk", IGNORES_BORDERS},
    {Kind::FIX, "^ave/histo", IGNORES_BORDERS},
    {Kind::FIX, "^ave/correlate", IGNORES_BORDERS},
    {Kind::FIX, "^print", IGNORES_BORDERS},
    {Kind::FIX, "^vector", IGNORES_BORDERS},
    {Kind::FIX, "^halt", IGNORES_BORDERS},
    {Kind::FIX, "^property/atom", IGNORES_BORDERS},
    {Kind::FIX, "^atom/swap", REORDERS_BEFORE_EXCHANGE},
    {Kind::FIX, "^mol/swap", REORDERS_BEFORE_EXCHANGE},
    {Kind::FIX, "^gcmc", REORDERS_BEFORE_EXCHANGE},
    {Kind::FIX, "^widom", REORDERS_BEFORE_EXCHANGE},
    {Kind::FIX, "^box/relax", RELAXES_BOX},
    {Kind::FIX, "^balance", BALANCES},
    {Kind::FIX, "^dt/reset", SETS_TIMESTEP},
    {Kind::FIX, "^adapt", EXERTS_NO_FORCE},
    {Kind::FIX, "^bond/", ACTS_ON_TICKS},
    {Kind::FIX, "^sgcmc", ACTS_ON_TICKS},
    {Kind::FIX, "^pair$", ACTS_ON_TICKS},
    {Kind::FIX, "^GROUP$", ACTS_ON_TICKS | DEFINES_GROUP | IGNORES_BORDERS},
    {Kind::FIX, "^STORE/LOCAL", ACTS_ON_TICKS},
    {Kind::FIX, "^STORE", STORES_VARIABLE | IGNORES_BORDERS},
    {Kind::FIX, "^UPDATE_SPECIAL_BONDS", EDITS_BONDED_PAIRS | neutral},
    {Kind::COMPUTE, "^pair/local", COPIES_PAIR_LIST},
    {Kind::COMPUTE, "^property/local", COPIES_PAIR_LIST},
    {Kind::COMPUTE, "^fabric", COPIES_PAIR_LIST | READS_PAIR_EXTRAS},
    {Kind::PAIR, "^zero$", EXERTS_NO_FORCE},
    {Kind::PAIR, "^tracker$", EXERTS_NO_FORCE},
    // These also shear, bend and twist, and have no length before their first step.
    {Kind::BOND, "bpm/rotational", EXERTS_UNKNOWN_FORCE},
    {Kind::BOND, "bpm/spring", EXERTS_UNKNOWN_FORCE},
    {Kind::BOND, "bpm/spring/plastic", EXERTS_UNKNOWN_FORCE},
    {Kind::RUN, "^respa", HAS_INNER_STEPS},
    {Kind::RUN, "^verlet$", IS_PLAIN_VERLET}};

template <class Style> std::vector<Style *> those_with(std::vector<Style *> all, Trait trait) {
  const auto lacks = [&](const Style *style) { return !has_trait(*style, trait); };
  all.erase(std::remove_if(all.begin(), all.end(), lacks), all.end());
  return all;
}

} // namespace

// Matching the patterns is slow, and a run asks often.
bool has_trait(Kind kind, const std::string &style, Trait trait) {
  static std::mutex guard;
  const std::lock_guard<std::mutex> lock(guard);
  static std::map<std::pair<Kind, std::string>, uint64_t> matched;
  const auto [found, is_new] = matched.try_emplace({kind, style}, 0);
  for (const KnownStyle &row : known_styles)
    if (is_new && row.kind == kind && utils::strmatch(style, row.pattern))
      found->second |= row.traits;
  return found->second & trait;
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
