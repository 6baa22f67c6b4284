#include "host/record.h"

#include "pair.h"

namespace powerdem {

size_t RestartSource::checked_count(LAMMPS *lmp, const std::string &owner, double count,
                                    double most) const {
  if (!(count >= 0 && count <= std::fmin(most, file_bytes) && count == std::floor(count)))
    fail_damaged(lmp, owner, count);
  return static_cast<size_t>(count);
}

void RestartSource::fail_damaged(LAMMPS *lmp, const std::string &owner, double count) const {
  fail_here(lmp,
            format("%s: the restart file %s is damaged: it gives a count of %g. Use an earlier one",
                   owner.c_str(), file_name.c_str(), count));
}

const RestartSource &restart_source(LAMMPS *lmp) {
  static const RestartSource unknown;
  const auto *known = dynamic_cast<const RestartSource *>(lmp->force->pair_match("gran/power", 1));
  return known ? *known : unknown;
}

int checked_version(LAMMPS *lmp, const std::string &owner, double version, int latest) {
  if (!(version >= 1 && version <= latest && version == std::floor(version)))
    fail(lmp, format("%s: the restart record has format version %g, and this release of powerdem "
                     "reads up to version %d. Use the release that wrote it, or a later one",
                     owner.c_str(), version, latest));
  return static_cast<int>(version);
}

const double *particle_record(LAMMPS *lmp, const char *owner, int i, int nth, int least) {
  const double *record = lmp->atom->extra[i];
  const double *const end = record + lmp->atom->nextra_store;
  for (int n = 0;; n++) {
    const double size = record < end ? record[0] : 0;
    if (size == 0) return nullptr;
    if (!(size >= (n == nth ? least : 1) && size <= static_cast<double>(end - record)))
      restart_source(lmp).fail_damaged(lmp, owner, size);
    if (n == nth) return record;
    record += static_cast<int>(size);
  }
}

void write_record(LAMMPS *lmp, FILE *file, const Record &record) {
  if (lmp->comm->me != 0) return;
  std::vector<double> numbers = {static_cast<double>(record.version),
                                 static_cast<double>(record.values.size())};
  numbers.insert(numbers.end(), record.values.begin(), record.values.end());
  const int bytes = static_cast<int>(numbers.size() * sizeof(double));
  fwrite(&bytes, sizeof bytes, 1, file);
  fwrite(numbers.data(), 1, bytes, file);
}

Record read_record(LAMMPS *lmp, const std::string &owner, const char *buffer, int latest) {
  const auto *numbers = reinterpret_cast<const double *>(buffer);
  return {checked_version(lmp, owner, numbers[0], latest),
          {numbers + 2, numbers + 2 + restart_source(lmp).checked_count(lmp, owner, numbers[1])}};
}

} // namespace powerdem
