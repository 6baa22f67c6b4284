// No output of ours may replace an input of the run, or another output.
#pragma once

#include <filesystem>
#include <memory>

#include "host/host.h"

namespace powerdem {

// For as long as it lives, no output may replace this file.
class FileClaim {
public:
  // use completes the sentence "It is ...", as "the mesh of fix floor" does.
  FileClaim(const std::string &name, std::string use);
  ~FileClaim();
  FileClaim(const FileClaim &) = delete;
  FileClaim &operator=(const FileClaim &) = delete;

  // Why an output may not replace this file; empty if it may. A file that nothing has claimed may
  // still be an input of LAMMPS's own, or of a later command. So unless it is empty, it must
  // start with one of that output's openings. own is the output's claim, if it has one.
  static std::string objection(const std::string &name, const std::vector<std::string> &openings,
                               const FileClaim *own = nullptr);

private:
  std::filesystem::path path_;
  std::string use_;
};

} // namespace powerdem
