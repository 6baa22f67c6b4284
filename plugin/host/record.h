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

// Fails unless this release, whose own is latest, can read the version.
int checked_version(LAMMPS *lmp, const std::string &owner, double version, int latest);

// Writes on the first rank.
void write_record(LAMMPS *lmp, FILE *file, const Record &record);

Record read_record(LAMMPS *lmp, const std::string &owner, const char *buffer, int latest);

} // namespace powerdem
