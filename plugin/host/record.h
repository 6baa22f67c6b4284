// A fix's global restart record: a format version, then numbers.
#pragma once

#include <cstdio>

#include "host/host.h"

namespace powerdem {

// Each kind of record counts its own versions, from 1. A new layout takes the next one, and keeps a
// reader for the old.
struct Record {
  int version;
  std::vector<double> values;
};

// The restart file that the deck has read. Until the first run, a fix of ours derives from this.
struct RestartSource {
  RestartSource() = default;
  // Every rank calls this, while the first has the file open at the pair style's record.
  RestartSource(LAMMPS *lmp, std::string name, FILE *file);

  // Fails, naming the file, unless count is a whole number from 0 to most, and that many bytes
  // would fit in the file. One rank may call it alone.
  size_t checked_count(LAMMPS *lmp, const std::string &owner, double count,
                       double most = INFINITY) const;
  [[noreturn]] void fail_damaged(LAMMPS *lmp, const std::string &owner, double count) const;

  std::string file_name;
  double file_bytes = INFINITY;
  std::string head; // On the first rank, the part that has the fixes' global records.
};

// The deck's, or one with no name and no bound.
const RestartSource &restart_source(LAMMPS *lmp);

// Fails unless this release, whose own is latest, can read the version.
int checked_version(LAMMPS *lmp, const std::string &owner, double version, int latest);

// The nth of particle i's restart records, each of which opens with its length. Fails unless that
// is at least least. Null for a particle that was created after the file was read.
const double *particle_record(LAMMPS *lmp, const char *owner, int i, int nth, int least);

// Writes on the first rank.
void write_record(LAMMPS *lmp, FILE *file, const Record &record);

// Every rank calls this, with the buffer that LAMMPS has given the fix.
Record read_record(LAMMPS *lmp, const Fix &fix, const std::string &owner, const char *buffer,
                   int latest);

} // namespace powerdem
