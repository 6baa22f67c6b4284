#include "host/record.h"

#include <cstring>

namespace powerdem {
namespace {

// A text as LAMMPS writes it into a restart file.
std::string with_length(const std::string &text) {
  const int size = static_cast<int>(text.size()) + 1;
  return std::string(reinterpret_cast<const char *>(&size), sizeof size) + text + '\0';
}

// The pair style's own fix is listed among the global records, and again after the last of them.
std::string read_head(FILE *file) {
  const std::string fix = with_length("GRAN_POWER_CONTACTS"), entry = fix + fix;
  std::string head;
  for (size_t chunk = 1 << 16; head.find(entry) == head.rfind(entry); chunk *= 2) {
    const size_t size = head.size();
    head.resize(size + chunk);
    head.resize(size + fread(&head[size], 1, chunk, file));
    if (head.size() == size) break;
  }
  return head;
}

// LAMMPS does not tell a fix the length of its record, which follows its ID and style in the file.
// It is in numbers, and infinite if there is no file to tell.
double record_length(const std::string &head, const Fix &fix) {
  const std::string entry = with_length(fix.id) + with_length(fix.style);
  const size_t at = head.find(entry);
  int bytes = 0;
  if (at == std::string::npos || at + entry.size() + sizeof bytes > head.size()) return INFINITY;
  std::memcpy(&bytes, &head[at + entry.size()], sizeof bytes);
  return bytes / static_cast<double>(sizeof(double));
}

} // namespace

RestartSource::RestartSource(LAMMPS *lmp, std::string name, FILE *file)
    : file_name(std::move(name)), file_bytes(0) {
  if (lmp->comm->me == 0) {
    const bigint here = platform::ftell(file);
    head = read_head(file);
    platform::fseek(file, platform::END_OF_FILE);
    file_bytes = static_cast<double>(platform::ftell(file));
    platform::fseek(file, here);
  }
  file_bytes = reduced(lmp, file_bytes, MPI_MAX);
}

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
  // While LAMMPS makes a fix in the place of another, its own list of fixes has a dead entry.
  for (int n = 0; n < lmp->modify->nfix; n++)
    if (const auto *known = dynamic_cast<const RestartSource *>(lmp->modify->fix[n])) return *known;
  return unknown;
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

Record read_record(LAMMPS *lmp, const Fix &fix, const std::string &owner, const char *buffer,
                   int latest) {
  const RestartSource &source = restart_source(lmp);
  const double length = reduced(lmp, record_length(source.head, fix), MPI_MIN);
  const auto *numbers = reinterpret_cast<const double *>(buffer);
  if (length < 2) source.fail_damaged(lmp, owner, length);
  const int version = checked_version(lmp, owner, numbers[0], latest);
  if (std::isfinite(length) && numbers[1] != length - 2)
    source.fail_damaged(lmp, owner, numbers[1]);
  return {version, {numbers + 2, numbers + 2 + source.checked_count(lmp, owner, numbers[1])}};
}

} // namespace powerdem
