// An index of the deck's variables, so that thousands of chains need not each search them all.
#pragma once

#include <set>

#include "host/host.h"

namespace powerdem {

class VariableNames {
public:
  // False only if it is certain that no name starts so.
  bool may_have(LAMMPS *lmp, const std::string &prefix);

private:
  std::set<std::string> sorted_;
  std::vector<std::set<std::string>::iterator> in_order_; // as LAMMPS last had them
};

} // namespace powerdem
