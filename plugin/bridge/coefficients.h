// The pair_coeff lines of a deck, and the law that they give each pair of types.
#pragma once

#include <functional>
#include <map>
#include <optional>

#include "bridge/law_log.h"
#include "powerdem/law.h"

namespace powerdem {

class Coefficients {
public:
  struct Line {
    int ilo, ihi, jlo, jhi;
    pdem_spec spec;

    // Otherwise it overrides the mix of pairs.
    bool describes_types() const { return ilo == jlo && ihi == jhi; }
  };

  explicit Coefficients(LAMMPS *lmp) : lmp_(lmp) {}

  void add(const Line &line);
  const std::vector<Line> &lines() const { return lines_; }

  // Whether the law of some pair of types passes a test.
  bool any_law(const std::function<bool(const pdem_law &)> &test) const;

  // A type's description, with what was given for its pair with itself.
  pdem_spec body(int type) const;

  // Every rank calls this. It logs a law that is new or changed.
  const pdem_law &law(int i, int j);

  // The same with no log, no failure and no need of the other ranks.
  std::optional<pdem_law> quiet_law(int i, int j) const;

  // The lines as text, one a row, and back.
  std::string save() const;
  void restore(const std::string &text);

private:
  struct Type {
    pdem_spec spec{};
    size_t shape_line = 0;
  };
  struct TypePair {
    pdem_spec own{};
    pdem_law law{};
    bool resolved = false;
    std::string logged;
  };

  void check(const Line &line) const;
  void warn_of_kept_values(const Line &line) const;
  void warn_of_lost_law(const Line &line) const;
  void apply(const Line &line);
  void resolve(int i, int j, TypePair &pair);

  LAMMPS *lmp_;
  std::vector<Line> lines_;
  LawLog log_;
  // What no line has named is empty, and is made when it is first looked up.
  mutable std::map<int, Type> types_;
  mutable std::map<std::pair<int, int>, TypePair> pairs_;
};

// A law in the user's words, for the log.
std::string describe(const pdem_law &law);

} // namespace powerdem
