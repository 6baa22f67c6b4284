// Running the shipped decks.
#pragma once

#include "support/process.h"

// Through examples/run, picture included, with its results in the current folder.
inline Outcome example(const std::string &name, int ranks = 1) {
  Outcome outcome =
      shell(text("POWERDEM_BUILD='" BUILD_DIR "' POWERDEM_OUTPUT=. '" SOURCE_DIR "/examples/run' ",
                 name, " ", ranks, "\ntest -s ", name, ".png"));
  if (outcome.status != 0) throw std::runtime_error(outcome.output);
  EXPECT_EQ(outcome.warnings(), 0) << outcome.output;
  return outcome;
}

// The deck alone, with some of its variables set first.
inline Outcome deck_of(const std::string &name, const std::string &variables, int ranks = 1) {
  return run_deck(
      variables + "\ninclude \"" SOURCE_DIR "/examples/" + name + "/in." + name + "\"\n", ranks);
}

inline std::vector<double> column(const Rows &rows, size_t n) {
  std::vector<double> values;
  for (const auto &row : rows) values.push_back(row.at(n));
  return values;
}

// The local maxima above a floor, in order.
inline std::vector<double> peaks(const std::vector<double> &signal, double floor) {
  std::vector<double> found;
  for (size_t n = 1; n + 1 < signal.size(); n++)
    if (signal[n] > floor && signal[n] > signal[n - 1] && signal[n] >= signal[n + 1])
      found.push_back(signal[n]);
  return found;
}

// A page's fenced blocks of one language.
inline std::vector<std::string> blocks(const std::string &page, const std::string &language) {
  std::vector<std::string> found;
  const std::string opening = "```" + language + "\n";
  for (size_t at = page.find(opening); at != std::string::npos; at = page.find(opening, at + 1)) {
    const size_t start = at + opening.size();
    found.push_back(page.substr(start, page.find("```", start) - start));
  }
  return found;
}
