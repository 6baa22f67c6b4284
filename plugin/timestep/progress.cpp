#include "timestep/progress.h"

#include <cstring>

namespace powerdem {

void Progress::add(double step, const char *cause) {
  if (!present_ || present_->cause != cause) {
    std::string kind = cause;
    const auto is_numeric = [](char c) { return std::strchr("0123456789.+-", c) != nullptr; };
    kind.erase(std::remove_if(kind.begin(), kind.end(), is_numeric), kind.end());
    present_ = &by_kind_[kind];
    present_->cause = cause;
  }
  present_->steps++;
  steps_++;
  shortest_ = std::fmin(shortest_, step);
  longest_ = std::fmax(longest_, step);
}

std::string Progress::summary() const {
  const Share &most =
      std::max_element(by_kind_.begin(), by_kind_.end(), [](const auto &a, const auto &b) {
        return a.second.steps < b.second.steps;
      })->second;
  return format("%lld steps of %g to %g; %.0f%% were set by %s", static_cast<long long>(steps_),
                shortest_, longest_,
                100 * static_cast<double>(most.steps) / static_cast<double>(steps_),
                most.cause.c_str());
}

} // namespace powerdem
