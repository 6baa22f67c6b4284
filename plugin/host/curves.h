// Force curves. Each is kept once, for as long as the plugin is loaded, so laws may point to it and
// two lines that name the same points have the same curve.
#pragma once

#include "host/words.h"

namespace powerdem {

// The first rank reads the file. Every rank calls this.
const pdem_curve *read_curve(LAMMPS *lmp, Words &words, const std::string &file);

// Its points as exact text on one line, and back.
std::string curve_as_text(const pdem_curve &curve);
const pdem_curve *curve_from_text(LAMMPS *lmp, const std::string &text);

// For the log.
std::string describe_curve(const pdem_curve &curve);

} // namespace powerdem
