// The words of a create_chain command.
#pragma once

#include "builders/bead_maker.h"

namespace powerdem {

struct ChainRequest {
  struct Section {
    Bead bead;
    long count;
  };

  explicit ChainRequest(Words &words);

  // Bead n, from 0.
  Bead bead(long n) const;

  bool is_planar() const;

  std::string name;
  long count;
  std::vector<Section> pattern;
  std::map<long, Bead> defects;
  std::map<long, Vector> bends; // by the corner bead: the direction after it
  Densities densities;
  Vector origin{}, direction{1, 0, 0};
  double taper = 0, gap = 0, preload = 0, gravity = 0, striker_speed = 0;
  Scatter scatter;
  double resonator_mass = 0, resonator_frequency = 0;
  bool striker = false, append = false;
  std::string start, end; // free, wall or load; empty if not given
  std::string wall;       // its contact keywords

private:
  void read(const std::string &key, Words &words);
  void check(const Words &words) const;
  void check_bends(const Words &words) const;

  long period_ = 0;
};

} // namespace powerdem
