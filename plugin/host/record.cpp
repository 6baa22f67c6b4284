#include "host/record.h"

#include <cstring>

namespace powerdem {

void check_restart_version(LAMMPS *lmp, const std::string &owner, double version) {
  if (version != restart_version)
    fail(lmp, format("%s: the restart record has format version %g, and this release of powerdem "
                     "reads version %d. Use the release that wrote it, or a later one",
                     owner.c_str(), version, restart_version));
}

void write_record(LAMMPS *lmp, FILE *file, const std::vector<double> &values) {
  if (lmp->comm->me != 0) return;
  std::vector<double> record = {restart_version, static_cast<double>(values.size())};
  record.insert(record.end(), values.begin(), values.end());
  const int bytes = static_cast<int>(record.size() * sizeof(double));
  fwrite(&bytes, sizeof bytes, 1, file);
  fwrite(record.data(), 1, bytes, file);
}

std::vector<double> read_record(LAMMPS *lmp, const std::string &owner, const char *buffer) {
  const auto *record = reinterpret_cast<const double *>(buffer);
  check_restart_version(lmp, owner, record[0]);
  return {record + 2, record + 2 + static_cast<size_t>(record[1])};
}

} // namespace powerdem
