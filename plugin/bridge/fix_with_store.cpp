#include "bridge/fix_with_store.h"

#include "host/record.h"

namespace powerdem {
namespace {

// A particle's restart record opens with its length, the format version and the values a partner.
constexpr int header = 3;

// Of a field's name in the global record.
constexpr int name_size = 24;
static_assert(name_size == PDEM_FIELD_NAME_SIZE, "a new size needs a new version of the record");

} // namespace

FixWithStore::FixWithStore(LAMMPS *lmp, int narg, char **arg) : Fix(lmp, narg, arg), host_(lmp) {
  restart_global = restart_peratom = 1;
  create_attribute = 1;
  maxexchange_dynamic = 1;
}

void FixWithStore::follow_particles(pdem_store &store) {
  store_ = &store;
  pdem_store_cover(store_, host(), atom->nmax);
  make_room();
  atom->add_callback(Atom::GROW);
  atom->add_callback(Atom::RESTART);
}

FixWithStore::~FixWithStore() {
  if (!store_) return;
  atom->delete_callback(id, Atom::GROW);
  atom->delete_callback(id, Atom::RESTART);
}

// There is room for a particle's force and torque too.
void FixWithStore::make_room() {
  maxexchange = std::max(maxexchange, 7 + store_->longest * (1 + store_->layout.width));
}

// The number of fields; for each its size, whether it is odd, and its name, a character a number.
void FixWithStore::write_global(FILE *file, const std::vector<double> &values) const {
  const pdem_layout &layout = store_->layout;
  Record record = {version, {static_cast<double>(layout.count)}};
  std::vector<double> &all = record.values;
  for (int n = 0; n < layout.count; n++) {
    const pdem_field &field = layout.field[n];
    all.insert(all.end(), {static_cast<double>(field.size), static_cast<double>(field.odd)});
    all.insert(all.end(), field.name, field.name + name_size);
  }
  all.insert(all.end(), values.begin(), values.end());
  write_record(lmp, file, record);
}

std::vector<double> FixWithStore::read_global(const std::string &owner, const char *buffer,
                                              const std::vector<pdem_field> &more_in_version_1) {
  const Record record = read_record(lmp, *this, owner, buffer, version);
  saved_version_ = record.version;
  std::vector<pdem_field> fields;
  auto next = record.values.begin();
  if (record.version == 1) {
    fields = {{"sliding", 3, true, PDEM_NO_COLUMN}, {"rolling", 3, true, PDEM_NO_COLUMN}};
    fields.insert(fields.end(), more_in_version_1.begin(), more_in_version_1.end());
  } else {
    const auto count = [&](double value, size_t most) {
      return restart_source(lmp).checked_count(lmp, owner, value, static_cast<double>(most));
    };
    const size_t room = record.values.size() / (2 + name_size);
    fields.resize(
        count(record.values.empty() ? -1 : *next++, std::min<size_t>(room, PDEM_MAX_FIELDS)));
    for (pdem_field &field : fields) {
      field = {"", static_cast<int>(count(next[0], PDEM_HISTORY_COLUMNS)), next[1] != 0,
               PDEM_NO_COLUMN};
      for (int n = 0; n < name_size - 1; n++) field.name[n] = static_cast<char>(next[2 + n]);
      next += 2 + name_size;
    }
  }
  pdem_layout layout{};
  for (const pdem_field &field : fields) pdem_layout_add(&layout, &field);
  pdem_store_set_layout(store_, host(), &layout);
  return {next, record.values.end()};
}

int FixWithStore::unpack_exchange(int i, double *buffer) {
  store_->first.at[i] = 0;
  const int size = pdem_store_unpack(store_, host(), i, buffer, store_->layout.width);
  pdem_store_note_length(store_, i);
  make_room();
  return size;
}

int FixWithStore::pack_restart(int i, double *buffer) {
  const int size = header + pdem_store_pack(store_, i, buffer + header);
  buffer[0] = size;
  buffer[1] = version;
  buffer[2] = store_->layout.width;
  return size;
}

// The fix's global record, which every rank reads first, has set the layout. A record of version 1
// can be narrower than that: it has no rolling spring unless some law had one.
void FixWithStore::unpack_restart(int i, int nth) {
  const double *record = particle_record(lmp, style, i, nth, header + 1);
  store_->first.at[i] = 0;
  if (!record) return;
  const double *const end = record + static_cast<int>(record[0]);
  const auto count = [&](double value, ptrdiff_t most) {
    if (!(value >= 0 && value <= static_cast<double>(most)))
      restart_source(lmp).fail_damaged(lmp, style, value);
    return static_cast<int>(value);
  };
  const int width = count(record[2], store_->layout.width);
  count(record[header], (end - record - header - 1) / (1 + width));
  pdem_store_unpack(store_, host(), i, record + header, width);
  pdem_store_note_length(store_, i);
  make_room();
}

int FixWithStore::size_restart(int i) {
  return header + 1 + pdem_store_count(store_, i) * (1 + store_->layout.width);
}

int FixWithStore::maxsize_restart() {
  int most = header + 1;
  for (int i = 0; i < atom->nlocal; i++) most = std::max(most, size_restart(i));
  return static_cast<int>(reduced(lmp, most, MPI_MAX));
}

} // namespace powerdem
