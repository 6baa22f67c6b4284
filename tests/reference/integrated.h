// The constants that chains.py and collisions.py find by direct integration.
#pragma once

#include "laws.h"

// The value in integrated.csv whose name is these parts, joined.
template <class... Parts> double integrated(const Parts &...parts) {
  static const std::vector<Row> rows = read_table("integrated.csv");
  std::ostringstream name;
  (name << ... << parts);
  for (const Row &row : rows)
    if (row.text.at("name") == name.str()) return row["value"];
  throw std::out_of_range("integrated.csv has no '" + name.str() + "'");
}

// C in the speed of Hertz's solitary wave, C d sqrt(k/M) (F/k)^(1/6).
inline double hertz_wave_constant() {
  return integrated("wave p 1.5 speed") / std::pow(integrated("wave p 1.5 force"), 1.0 / 6);
}
