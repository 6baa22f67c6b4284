// Keeps the list of laws in the log short where there are many types.
#pragma once

#include <set>

#include "host/host.h"

namespace powerdem {

class LawLog {
public:
  static bool is_brief(const LAMMPS *lmp) { return lmp->atom->ntypes > most_listed; }

  // A brief log has each law once, for the first types that have it.
  void write(LAMMPS *lmp, const std::string &bodies, const std::string &law) {
    if (is_first(law) || !is_brief(lmp)) inform(lmp, "gran/power " + bodies + ": " + law);
  }

  bool is_first(const std::string &text) { return written_.insert(text).second; }

private:
  static constexpr int most_listed = 4;

  std::set<std::string> written_;
};

} // namespace powerdem
