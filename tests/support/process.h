// Running programs, and LAMMPS under MPI, in a scratch folder.
#pragma once

#include "laws.h"

// Makes a new folder the current one, and removes it afterwards.
class Scratch {
public:
  Scratch();
  ~Scratch();

private:
  std::string previous_, folder_;
};

std::string read_file(const std::string &path);
void write_file(const std::string &path, const std::string &contents);

struct Outcome {
  int status;
  std::string output; // stdout and stderr

  // The number after the last "name =" or "name:" in the output.
  double value(const std::string &name) const;
  int count(const std::string &words) const;

  // Without those that newer versions of LAMMPS give at each clear, for every command of a plugin.
  int warnings() const { return count("WARNING") - count("Overriding built-in command"); }
};

// A command that hangs is stopped, and has status 124.
Outcome shell(const std::string &command);

// The real lmp, with the plugin found through LAMMPS_PLUGIN_PATH: in the folder given, or
// else in the build.
Outcome try_deck(const std::string &deck, int ranks = 1, const std::string &plugins = "");
Outcome run_deck(const std::string &deck, int ranks = 1);

// The rows of numbers in a text file, skipping its first lines and comments.
using Rows = std::vector<std::vector<double>>;
Rows read_rows(const std::string &path, int skipped = 0);

// Runs a deck, and returns these dump columns of every particle in order of ID.
Rows final_state(const std::string &deck, int ranks, const std::string &columns);

// The largest difference in any column, over that column's largest value.
double difference(const Rows &a, const Rows &b);

int occurrences(const std::string &text, const std::string &words);

// Where ranks can matter, but one will do.
constexpr int two_ranks = LAMMPS_HAS_MPI ? 2 : 1;

#define NEEDS_MPI()                                                                                \
  if (!LAMMPS_HAS_MPI) GTEST_SKIP() << "this LAMMPS has no MPI"
