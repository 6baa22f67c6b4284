// What create_chain and create_crystal share: checking beads, spacing them and making them.
#pragma once

#include <functional>
#include <map>

#include "host/words.h"
#include "powerdem/law.h"

namespace powerdem {

class Engine;
class FixChains;

constexpr long max_beads = 10000000;

struct Bead {
  int type;
  double radius;
};

// A bead as a builder lays it.
struct LaidBead {
  tagint id;
  Bead bead;
  Vector centre, velocity;
  int label; // of its guide and load
};

using Densities = std::map<int, double>; // by type, in place of the materials'

// The random error of diameters.
struct Scatter {
  // The error in the radius of bead n, which is cut off at four standard deviations.
  double operator()(long n) const;
  void read(Words &words);
  // Fails if a bead of this radius could lose half of it.
  void check(const Words &words, double radius) const;

  double deviation = 0;
  long seed = 0;
};

std::string read_name(Words &words);
Bead read_bead(const std::string &key, Words &words);
void read_density(Words &words, Densities &densities);

class BeadMaker : protected Pointers {
public:
  using Place = std::function<void(const LaidBead &)>;

  // Fails, in the name of the words' command, unless the deck is ready for this many beads.
  BeadMaker(LAMMPS *lmp, const Words &words, Densities densities, long count);

  Engine &engine() const { return *engine_; }
  FixChains &fix() const { return *fix_; }
  tagint highest() const { return highest_; }
  double mass(const Bead &bead) const;

  // Of a contact between these radii.
  double overlap_under(double preload, const pdem_law &law, double a, double b) const;

  // Of two beads that carry this load. Cohesive ones overlap under no load too.
  double overlap_between(const Bead &a, const Bead &b, double load) const;

  void check(LaidBead laid) const;

  // Equal-style, each named NAME_suffix.
  void publish(const std::string &name,
               const std::vector<std::pair<std::string, double>> &by_suffix) const;

  // lay calls its argument for each bead, in the same way on every rank.
  void make(const std::function<void(const Place &)> &lay);

private:
  const Words &words_;
  Densities densities_;
  long count_;
  Engine *engine_ = nullptr;
  FixChains *fix_ = nullptr;
  tagint highest_ = 0;
};

} // namespace powerdem
