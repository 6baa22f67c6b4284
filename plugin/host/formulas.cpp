#include "host/formulas.h"

#include <cctype>

#include "info.h"
#include "input.h"
#include "variable.h"

namespace powerdem {
namespace {

// Names only: a run of letters and digits that starts with a digit or a point is a number.
std::set<std::string> words_of(const std::string &text) {
  const auto in_word = [](unsigned char c) { return std::isalnum(c) || c == '_' || c == '.'; };
  std::set<std::string> words;
  for (auto at = text.begin(); (at = std::find_if(at, text.end(), in_word)) != text.end();) {
    const auto end = std::find_if_not(at, text.end(), in_word);
    if (std::isalpha(static_cast<unsigned char>(*at))) words.emplace(at, end);
    at = end;
  }
  return words;
}

} // namespace

Formulas::Formulas(LAMMPS *lmp) {
  Info info(lmp);
  int count = 0;
  // An array of C strings in older versions, and a vector in newer ones.
  const auto names = info.get_variable_names(count);
  for (int n = 0; n < count; n++) {
    const std::string line = info.get_variable_info(n);
    std::string text = line.substr(line.find("def =") + 5);
    text = text.substr(0, text.find("(undefined)")); // the value of one that was never evaluated
    const auto is = [&](const char *style) { return line.find(style) != std::string::npos; };
    if (is("style = python,") || is("style = internal,"))
      text = "external";
    else if (!is("style = equal,") && !is("style = atom,") && !is("style = vector,"))
      text.clear();
    const std::set<std::string> words = words_of(text);
    text.erase(
        std::remove_if(text.begin(), text.end(), [](unsigned char c) { return std::isspace(c); }),
        text.end());
    by_name_[names[n]] = {n, text, words};
  }
}

Formulas::Formula Formulas::expanded(const std::string &name) const {
  Formula whole = {-1, "", {}};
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

std::string first_of(const Formulas::Formula &formula, std::initializer_list<const char *> words) {
  for (const char *word : words)
    if (formula.words.count(word)) return word;
  return "";
}

} // namespace powerdem
