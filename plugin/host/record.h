// A fix's global restart record: a format version, then numbers.
#pragma once

#include <cstdio>

#include "host/host.h"

namespace powerdem {

// Of every record that the plugin writes. A new layout takes a new version and keeps a reader for
// the old one.
constexpr int restart_version = 1;

void check_restart_version(LAMMPS *lmp, const std::string &owner, double version);

// Writes on the first rank.
void write_record(LAMMPS *lmp, FILE *file, const std::vector<double> &values);

std::vector<double> read_record(LAMMPS *lmp, const std::string &owner, const char *buffer);

} // namespace powerdem
