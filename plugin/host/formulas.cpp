#include "host/formulas.h"

#include <cctype>

#include "info.h"
#include "input.h"
#include "variable.h"

namespace powerdem {
namespace {

// The arguments of these functions are the names of groups, fixes and the like.
bool takes_names(const std::string &function) {
  static const std::set<std::string> all = {
      "count",    "mass",    "charge",  "xcm",       "vcm",        "fcm",         "bound",
      "gyration", "ke",      "angmom",  "torque",    "omega",      "gmask",       "rmask",
      "grmask",   "inertia", "is_file", "is_active", "is_defined", "is_available"};
  return all.count(function) != 0;
}

// Calls visit with the start and the length of each name. A run of letters and digits that starts
// with a digit or a point is a number.
template <class Visit> void each_word(const std::string &text, Visit visit) {
  const auto in_word = [](unsigned char c) { return std::isalnum(c) || c == '_' || c == '.'; };
  for (auto at = text.begin(); (at = std::find_if(at, text.end(), in_word)) != text.end();) {
    const auto end = std::find_if_not(at, text.end(), in_word);
    if (std::isalpha(static_cast<unsigned char>(*at))) visit(at - text.begin(), end - at);
    const bool is_call = end != text.end() && *end == '(';
    at = is_call && takes_names({at, end}) ? std::find(end, text.end(), ')') : end;
  }
}

} // namespace

Formulas::Formulas(LAMMPS *lmp) {
  Info info(lmp);
  int count = 0;
  // An array of C strings in older versions, and a vector in newer ones.
  const auto names = info.get_variable_names(count);
  for (int n = 0; n < count; n++) {
    const std::string line = info.get_variable_info(n);
    const auto is = [&](const std::string &style) {
      return line.find("style = " + style + ",") != std::string::npos;
    };
    Formula &formula = by_name_[names[n]];
    formula.index = n;
    formula.style = is("equal") ? "equal" : is("atom") ? "atom" : "";
    // The line ends with the formula, after which an equal-style variable has its last value.
    const size_t start = line.find("def =") + 6, end = line.rfind(is("equal") ? ' ' : '\n');
    if (is("python") || is("internal"))
      formula.text = "external";
    else if (!formula.style.empty() || is("vector"))
      formula.text = line.substr(start, end - start);
    each_word(formula.text,
              [&](size_t at, size_t size) { formula.words.insert(formula.text.substr(at, size)); });
  }
}

Formulas::Formula Formulas::expanded(const std::string &name) const {
  Formula whole = {-1, "", "", {}};
  for (std::vector<std::string> waiting = {name}; !waiting.empty();) {
    const auto found = by_name_.find(waiting.back());
    waiting.pop_back();
    if (found == by_name_.end()) continue;
    if (whole.index < 0) whole.index = found->second.index;
    whole.text += found->second.text + " ";
    for (const std::string &word : found->second.words)
      if (whole.words.insert(word).second && word.rfind("v_", 0) == 0)
        waiting.push_back(word.substr(2));
  }
  return whole;
}

std::string with_words(const std::string &text, const std::map<std::string, std::string> &words) {
  std::string result;
  size_t copied = 0;
  each_word(text, [&](size_t at, size_t size) {
    const auto found = words.find(text.substr(at, size));
    if (found == words.end()) return;
    result += text.substr(copied, at - copied) + found->second;
    copied = at + size;
  });
  return result + text.substr(copied);
}

bool has_events(const Formulas::Formula &formula) {
  return (has_sign(formula, "<>") && has_sign(formula, "*&")) ||
         !first_of(formula, {"exp", "ternary"}).empty();
}

bool can_turn(const Formulas::Formula &formula) {
  return has_events(formula) || has_sign(formula, "%") ||
         !first_of(formula, {"sin", "cos"}).empty();
}

std::string first_of(const Formulas::Formula &formula, std::initializer_list<const char *> words) {
  for (const char *word : words)
    if (formula.words.count(word)) return word;
  return "";
}

} // namespace powerdem
