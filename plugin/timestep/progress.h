// The steps of one run, and what limited them, for the log.
#pragma once

#include <map>

#include "host/host.h"

namespace powerdem {

class Progress {
public:
  void add(double step, const char *cause);
  bool is_empty() const { return steps_ == 0; }
  std::string summary() const;

private:
  struct Share {
    bigint steps = 0;
    std::string cause; // the latest of its kind
  };

  bigint steps_ = 0;
  double shortest_ = INFINITY, longest_ = 0;
  std::map<std::string, Share>
      by_kind_; // Causes that differ only in their numbers are of one kind.
  Share *present_ = nullptr;
};

} // namespace powerdem
