// The GRAINS of fix insert/gran/power and create_packing, and how they become LAMMPS's particles.
#pragma once

#include "bulk/grains.h"
#include "host/internals.h"
#include "host/words.h"

namespace powerdem {

// Every rank calls these.
class GrainSource : protected Pointers {
public:
  using Pointers::Pointers;
  GrainSource(const GrainSource &) = delete;
  GrainSource &operator=(const GrainSource &) = delete;

  // Its own keywords, and these.
  static std::vector<std::string> keywords(std::vector<std::string> others);

  // Reads the values of a keyword, if it is one of its own. finish follows the last.
  void parse(const std::string &key, Words &words);
  void finish(const Words &words);

  const pdem_grains &grains() const { return grains_; }
  double density() const { return density_; }
  Molecule *clump() const { return clump_; }

  // Its lightest and its largest sphere of each type.
  std::vector<InsertedGrain> extremes() const;

  // begin clears the ghosts. add makes those spheres of a grain that are this rank's, and returns
  // the ID before the grain's first.
  void begin();
  tagint add(const pdem_placed_grain &grain, const Vector &velocity, int group_bits);
  void end();

  // IDs are not used again, even if their particles have gone.
  tagint last_id = 0, last_molecule = 0;

private:
  void parse_sizes(Words &words);
  void parse_sieve(Words &words);
  void parse_clump(Words &words);

  pdem_grains grains_{nullptr, 0, nullptr, 0, 1, false, 0, 0, 0, 0};
  std::vector<pdem_size_class> classes_;
  std::vector<pdem_ball> balls_;
  Molecule *clump_ = nullptr;
  int type_ = 0;
  double density_ = 0;
  std::string command_;
};

} // namespace powerdem
