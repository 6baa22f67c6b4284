// A fix that keeps some particles on lines, by removing their other velocity after each drift.
#pragma once

namespace powerdem {

class Guide {
public:
  // In an array [owned and ghost particle][3], keeps only the parts along the particles' lines.
  virtual void project(double *vectors) const = 0;

protected:
  ~Guide() = default;
};

} // namespace powerdem
