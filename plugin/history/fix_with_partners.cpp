#include "history/fix_with_partners.h"

#include "host/record.h"

namespace powerdem {
namespace {

// A particle's restart record opens with its length, the format version and the values a partner.
constexpr int header = 3;

// Of a field's name in the global record.
constexpr int name_size = 24;
static_assert(name_size == PDEM_FIELD_NAME_SIZE, "a new size needs a new version of the record");

} // namespace

FixWithPartners::FixWithPartners(LAMMPS *lmp, int narg, char **arg) : Fix(lmp, narg, arg) {
  restart_global = restart_peratom = 1;
  create_attribute = 1;
  maxexchange_dynamic = 1;
  make_room(0);
}

void FixWithPartners::follow_particles() {
  store.resize(atom->nmax);
  atom->add_callback(Atom::GROW);
  atom->add_callback(Atom::RESTART);
  registered_ = true;
}

FixWithPartners::~FixWithPartners() {
  if (!registered_) return;
  atom->delete_callback(id, Atom::GROW);
  atom->delete_callback(id, Atom::RESTART);
}

void FixWithPartners::make_room(int records) {
  maxexchange = std::max(maxexchange, 1 + records * (1 + store.width()));
}

void FixWithPartners::set_layout(const pdem_layout &layout) {
  const bool wider = layout.width > store.width();
  store.set_layout(layout);
  for (int i = 0; wider && i < atom->nlocal; i++) make_room(store.count(i));
}

// The number of fields; for each its size, whether it is odd, and its name, a character a number.
void FixWithPartners::write_global(FILE *file, const std::vector<double> &values) const {
  const pdem_layout &layout = store.layout();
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

std::vector<double> FixWithPartners::read_global(const std::string &owner, const char *buffer,
                                                 const std::vector<pdem_field> &more_in_version_1) {
  const Record record = read_record(lmp, *this, owner, buffer, version);
  saved_version = record.version;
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
  store.set_layout(layout);
  return {next, record.values.end()};
}

int FixWithPartners::unpack_exchange(int i, double *buffer) {
  store.forget(i);
  make_room(static_cast<int>(buffer[0]));
  return store.unpack(i, buffer, store.width());
}

int FixWithPartners::pack_restart(int i, double *buffer) {
  const int size = header + store.pack(i, buffer + header);
  buffer[0] = size;
  buffer[1] = version;
  buffer[2] = store.width();
  return size;
}

// The fix's global record, which every rank reads first, has set the layout. A record of version 1
// can be narrower than that: it has no rolling spring unless some law had one.
void FixWithPartners::unpack_restart(int i, int nth) {
  const double *record = particle_record(lmp, style, i, nth, header + 1);
  store.forget(i);
  if (!record) return;
  const double *const end = record + static_cast<int>(record[0]);
  const auto count = [&](double value, ptrdiff_t most) {
    if (!(value >= 0 && value <= static_cast<double>(most)))
      restart_source(lmp).fail_damaged(lmp, style, value);
    return static_cast<int>(value);
  };
  const int width = count(record[2], store.width());
  count(record[header], (end - record - header - 1) / (1 + width));
  store.unpack(i, record + header, width);
  make_room(store.count(i));
}

int FixWithPartners::size_restart(int i) {
  return header + 1 + store.count(i) * (1 + store.width());
}

int FixWithPartners::maxsize_restart() {
  int most = header + 1;
  for (int i = 0; i < atom->nlocal; i++) most = std::max(most, size_restart(i));
  return static_cast<int>(reduced(lmp, most, MPI_MAX));
}

} // namespace powerdem
