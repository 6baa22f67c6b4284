// What we know of LAMMPS's own styles. No other file goes by a style's name.
#pragma once

#include <cstdint>

#include "compute.h"
#include "host/host.h"

namespace powerdem {

enum Trait : uint64_t {
  // These are about how a fix moves, holds, adds or reorders particles.
  FREEZES = 1ULL << 0,
  IGNORES_FORCES = 1ULL << 1,
  INSERTS = 1ULL << 2,
  REORDERS_BEFORE_EXCHANGE = 1ULL << 3,
  RELAXES_BOX = 1ULL << 4,
  BALANCES = 1ULL << 5,
  EDITS_BONDED_PAIRS = 1ULL << 6,
  STORES_VARIABLE = 1ULL << 7,
  // These are about what a style assumes of the timestep.
  SETS_TIMESTEP = 1ULL << 8,
  NEEDS_CONSTANT_STEP = 1ULL << 9,
  PLANS_ALL_RUNS = 1ULL << 10, // with the step that is in force when it starts
  PLANS_AT_INIT = 1ULL << 11,  // and so takes a new step from another init
  PLANS_BEFORE_SETUP = 1ULL << 12,
  WEIGHS_STEPS_ALIKE = 1ULL << 13,
  RAMPS = 1ULL << 14,
  KEEPS_SAMPLES = 1ULL << 15,
  EXERTS_UNKNOWN_FORCE = 1ULL << 16,
  // These are about the pair style's list and its extra values.
  COPIES_PAIR_LIST = 1ULL << 17,
  READS_PAIR_EXTRAS = 1ULL << 18,
  EXERTS_NO_FORCE = 1ULL << 19,
  // These name the classes whose private members are read.
  IS_MOVE = 1ULL << 20,
  IS_SETFORCE = 1ULL << 21,
  IS_DEPOSIT = 1ULL << 22,
  IS_WALL_GRAN = 1ULL << 23,
  IS_AVE_TIME = 1ULL << 24,
  IS_AVE_CHUNK = 1ULL << 25,
  IS_AVE_ATOM = 1ULL << 26,
  IS_AVE_HISTO = 1ULL << 27,
  IS_AVE_GRID = 1ULL << 28,
  // This is about a run style.
  HAS_INNER_STEPS = 1ULL << 29
};

enum class Kind { FIX, COMPUTE, PAIR, BOND, RUN };

bool has_trait(Kind kind, const std::string &style, Trait trait);

inline bool has_trait(const Fix &fix, Trait trait) {
  return has_trait(Kind::FIX, fix.style, trait);
}

inline bool has_trait(const Compute &compute, Trait trait) {
  return has_trait(Kind::COMPUTE, compute.style, trait);
}

std::vector<Fix *> fixes_with(LAMMPS *lmp, Trait trait);
std::vector<Compute *> computes_with(LAMMPS *lmp, Trait trait);

// Whether the deck's bond style, or one of those in its hybrid, has the trait.
bool bonds_have(LAMMPS *lmp, Trait trait);

} // namespace powerdem
