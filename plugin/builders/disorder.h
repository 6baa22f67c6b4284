// The beads of a crystal that has scatter or intruders, and their places at rest.
#pragma once

#include "analysis/statics.h"
#include "builders/bead_kinds.h"
#include "builders/bead_maker.h"
#include "shapes/lattice.h"

namespace powerdem {

// Every rank holds all of it. Places count from the first site.
class Disorder {
public:
  static constexpr long most_relaxed = 200000;

  // The gaps that have all their beads around them.
  static std::vector<long> whole_gaps(const pdem_crystal &crystal);

  Disorder(const BeadMaker &maker, const pdem_crystal &crystal, std::vector<Bead> on_sites,
           double spacing);

  // Moves the sites apart until no two beads press on each other. Returns the new spacing.
  double open_up();

  // Adds a bead to each of these gaps. One with a radius of 0 is the largest that presses on
  // nothing.
  void fill_gaps(const std::vector<long> &gaps, const Bead &intruder);

  // outer has the braces of the outer beads. Returns the largest force that is left on a bead.
  double relax(Words &words, double preload, const BeadKind &outer);

  const std::vector<Bead> &beads() const { return beads_; }
  Vector place(long n) const { return plugin_vector(x_[n]); }
  Vector periods() const { return plugin_vector(periods_); }
  bool intruders_press() const;

private:
  void lay_sites(double spacing);
  void add_contact(long i, const pdem_nearest_site &other);
  Vector image(const pdem_nearest_site &of) const;
  double distance(const pdem_nearest_site &of, const Vector &from) const;

  const BeadMaker &maker_;
  const pdem_crystal &crystal_;
  std::vector<Bead> beads_;
  long sites_;
  double spacing_ = 0;
  std::vector<pdem_vector> x_;
  pdem_vector periods_{};
  std::vector<pdem_static_contact> contacts_;
};

} // namespace powerdem
