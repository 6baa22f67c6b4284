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
  MOVES_SPHERES = 1ULL << 8,   // It is velocity Verlet, with their spin.
  IGNORES_BORDERS = 1ULL << 9, // Those between the ranks may move during a run.
  // These are about what a style assumes of LAMMPS's timestep.
  SETS_TIMESTEP = 1ULL << 10,
  COUNTS_TICKS = 1ULL << 11,   // It takes the time since a run began as a count of ticks times dt.
  PLANS_ALL_RUNS = 1ULL << 12, // with the timestep that is in force when it starts
  PLANS_AT_INIT = 1ULL << 13,  // and so takes a new timestep from another init
  PLANS_BEFORE_SETUP = 1ULL << 14,
  // These are about a fix under steps that are not ticks. One with none of them that acts within a
  // step is called in each, and no step passes a tick.
  IS_OURS = 1ULL << 15,
  TAKES_ANY_STEP = 1ULL << 16, // It acts alike in every step, whatever LAMMPS's count.
  ACTS_ON_TICKS = 1ULL << 17,  // It acts within a step, but only at multiples of its nevery.
  ENDS_EACH_STEP = 1ULL << 18, // Its end_of_step moves something that the contacts feel.
  NEEDS_WHOLE_TICKS = 1ULL << 19,
  READS_STEP_IN_SETUP = 1ULL << 20,
  DEFINES_GROUP = 1ULL << 21, // LAMMPS calls its post_force first, though it has no such mask.
  // These are about the forces of a style.
  EXERTS_NO_FORCE = 1ULL << 22, // or none that has a time scale
  EXERTS_UNKNOWN_FORCE = 1ULL << 23,
  CAN_BE_PROBED = 1ULL << 24, // Another call of its post_force changes only its own rows.
  IS_HARD_WALL = 1ULL << 25,  // Its force starts at first touch, and has a value at any depth.
  IS_SOFT_WALL = 1ULL << 26,  // It acts from a distance, and no grain may pass it.
  // These are about the pair style's list and its extra values.
  COPIES_PAIR_LIST = 1ULL << 27,
  READS_PAIR_EXTRAS = 1ULL << 28,
  // These name the classes whose private members are read.
  IS_MOVE = 1ULL << 29,
  IS_SETFORCE = 1ULL << 30,
  IS_DEPOSIT = 1ULL << 31,
  IS_POUR = 1ULL << 32,
  IS_WALL_GRAN = 1ULL << 33,
  IS_GRAVITY = 1ULL << 34,
  IS_LANGEVIN = 1ULL << 35,
  IS_WALL_HARMONIC = 1ULL << 36,
  IS_WALL_REGION = 1ULL << 37,
  IS_NVE_SPHERE = 1ULL << 38,
  IS_RIGID = 1ULL << 39,
  IS_RIGID_SMALL = 1ULL << 40,
  // These are about a run style.
  HAS_INNER_STEPS = 1ULL << 41,
  IS_PLAIN_VERLET = 1ULL << 42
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
