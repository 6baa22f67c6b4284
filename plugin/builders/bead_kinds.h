// What acts on a bead besides its contacts, and how the bead carries that with it.
//
// Each bead has a label, the number of its kind, whose binary digits are its membership of a few
// groups. LAMMPS keeps groups with their particles through every command and restart, and gives
// them to ghosts and copies. IDs change hands, and replicate refuses any array that a fix keeps.
#pragma once

#include <map>
#include <tuple>

#include "builders/record_reader.h"

namespace powerdem {

struct BeadKind {
  Vector guide{};                  // the direction of its line, or zero
  Vector load{};                   // a constant force
  double bracing = 0, turning = 0; // the stiffness of its braces, each alone and all together
  double safe_length = 0;      // beyond which its crystal might buckle, and each brace needs both
  std::vector<Vector> bonds{}; // the directions of its braces

  // A slender crystal must be held at every point, and a stout one only as a whole.
  double turning_together(double period) const { return period < safe_length ? turning : 0; }
  bool is_guided() const { return guide != Vector{}; }
  bool operator<(const BeadKind &other) const {
    return std::tie(guide, load, bracing, turning, safe_length, bonds) <
           std::tie(other.guide, other.load, other.bracing, other.turning, other.safe_length,
                    other.bonds);
  }
};

class BeadKinds : protected Pointers {
public:
  explicit BeadKinds(LAMMPS *lmp) : Pointers(lmp) {}

  // From 1. Every rank must ask for the same kinds, in the same order.
  int label(const BeadKind &kind);
  const BeadKind &operator[](int label) const { return *by_label_[label - 1]; }
  int size() const { return static_cast<int>(by_label_.size()); }
  bool any_turning() const { return any_turning_; }

  // Of an owned or ghost particle. It is 0 for one on which nothing acts.
  int label_of(int i) const;
  void set_label(int i, int label) const;

  // Fails if the deck has deleted one of the groups.
  void find_groups();

  // As the numbers of a restart record.
  void save(std::vector<double> &values) const;
  void restore(RecordReader &record);

private:
  void add(const BeadKind &kind);
  void add_group();

  std::map<BeadKind, int> labels_;
  std::vector<const BeadKind *> by_label_;
  std::vector<int> digits_; // the groups' bits, from the lowest digit up
  int any_digit_ = 0;
  bool any_turning_ = false;
};

} // namespace powerdem
