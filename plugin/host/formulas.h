// The formulas of a deck's variables, read as words.
#pragma once

#include <map>
#include <set>

#include "host/host.h"

namespace powerdem {

class Formulas {
public:
  struct Formula {
    int index;         // among LAMMPS's variables
    std::string style; // equal, atom, or empty for any other
    std::string text;  // empty for a style that holds a value and no formula
    std::set<std::string>
        words; // its functions, keywords and references, such as sin, time and v_a
  };

  explicit Formulas(LAMMPS *lmp);

  const std::map<std::string, Formula> &all() const { return by_name_; }

  // The text and words of a variable, joined with those of all that it refers to. Empty if there is
  // no such variable.
  Formula expanded(const std::string &name) const;

private:
  std::map<std::string, Formula> by_name_;
};

// The text with each of these words replaced.
std::string with_words(const std::string &text, const std::map<std::string, std::string> &words);

// Whether its text has one of these characters.
inline bool has_sign(const Formulas::Formula &formula, const char *signs) {
  return formula.text.find_first_of(signs) != std::string::npos;
}

// Whether it is switched or has an envelope, so that it may turn sharp at any time.
bool has_events(const Formulas::Formula &formula);

// Whether it can rise and fall again while the time or the count in it only grows.
bool can_turn(const Formulas::Formula &formula);

// The first of these words that a formula has, or an empty one.
std::string first_of(const Formulas::Formula &formula, std::initializer_list<const char *> words);

} // namespace powerdem
