#include "output/compute_contact.h"

#include "bridge/engine.h"
#include "engine/slip.h"

namespace powerdem {

ComputeContact::ComputeContact(LAMMPS *lmp, int narg, char **arg) : Compute(lmp, narg, arg) {
  // In the order of add_row.
  const std::vector<std::string> names = {
      "id1", "id2", "type1", "type2",   "wall",  "side",  "x",        "y",  "z",
      "nx",  "ny",  "nz",    "overlap", "fn",    "fx",    "fy",       "fz", "ftx",
      "fty", "ftz", "ft",    "sliding", "body1", "body2", "triangle", "vn", "slip"};
  Words words(lmp, "compute contact/gran/power", narg - 3, arg + 3);
  do
    columns_.push_back(std::find(names.begin(), names.end(), words.choice("a value", names)) -
                       names.begin());
  while (!words.done() && !words.next_is({"walls"}));
  while (!words.done())
    with_walls_ = words.choice(words.keyword({"walls"}), {"yes", "no"}) == "yes";
  local_flag = 1;
  size_local_cols = columns_.size() > 1 ? static_cast<int>(columns_.size()) : 0;
  // With these, LAMMPS marks the steps on which a dump or a fix will ask for the rows.
  timeflag = peatomflag = 1;
}

ComputeContact::~ComputeContact() {
  if (Engine *engine = Engine::find(lmp)) engine->forget(*this);
}

void ComputeContact::init() {
  Engine::need(lmp, "compute contact/gran/power").check_sole_force("compute contact/gran/power");
}

bool ComputeContact::watching() const {
  return update->eflag_atom == update->ntimestep || update->setupflag ||
         update->ntimestep == update->laststep || update->whichflag == 2;
}

pdem_observer ComputeContact::observer() {
  pdem_observer made = observer_of<&ComputeContact::observe, &ComputeContact::begin_forces>(this);
  made.needs_slip = true;
  return made;
}

void ComputeContact::begin_forces() {
  values_.clear();
  copied_ = update->ntimestep;
}

// Of a pair that two ranks compute, the row belongs to the one that owns the lower ID.
bool ComputeContact::has_row(const pdem_contacts &contacts, int n) const {
  const pdem_contact_tile &tile = *contacts.tile;
  const int i = tile.i[n], j = tile.j[n];
  if (!(atom->mask[i] & atom->mask[j] & groupbit)) return false;
  if (!(tile.overlap[n] > 0) && tile.normal_force[n] == 0) return false;
  if (contacts.weight == 1) return true;
  if (atom->tag[i] != atom->tag[j]) return atom->tag[i] < atom->tag[j];
  return column(tile.normal, n) > Vector{}; // a particle and its own image
}

void ComputeContact::add_row(const pdem_engine &core, const pdem_contacts &contacts, int n) {
  const int wall = contacts.wall ? contacts.wall->index + 1 : 0;
  const pdem_contact_tile &tile = *contacts.tile;
  const bool swapped = atom->tag[tile.j[n]] < atom->tag[tile.i[n]];
  const int first = swapped ? tile.j[n] : tile.i[n], second = swapped ? tile.i[n] : tile.j[n];
  const auto on_first = [&](const pdem_column *columns) {
    return scaled(swapped ? -1 : 1, column(columns, n).data());
  };
  const bool rough = pdem_law_slides(contacts.law);
  const Vector normal = on_first(tile.normal), total = on_first(tile.force);
  const Vector friction = rough ? on_first(tile.friction) : Vector{};
  const double radius = atom->radius[first], tangential = length(friction.data());
  Vector point =
      sum(atom->x[first], -pdem_wall_arm(radius, radius - tile.overlap[n]), normal.data());
  domain->remap(point.data());
  const auto body_of = [&](int i) {
    const pdem_clump *clump = pdem_clump_of(&core.bodies.clumps, i);
    return clump ? clump->is.label : 0;
  };
  const double row[] = {static_cast<double>(atom->tag[first]),
                        wall ? 0.0 : static_cast<double>(atom->tag[second]),
                        static_cast<double>(atom->type[first]),
                        wall ? 0.0 : atom->type[second],
                        static_cast<double>(wall),
                        wall ? pdem_surface_side(contacts.wall->surface, &contacts.touches[n])
                             : 0.0,
                        point[0],
                        point[1],
                        point[2],
                        normal[0],
                        normal[1],
                        normal[2],
                        tile.overlap[n],
                        tile.normal_force[n],
                        total[0],
                        total[1],
                        total[2],
                        friction[0],
                        friction[1],
                        friction[2],
                        tangential,
                        pdem_is_sliding(&contacts, n) ? 1.0 : 0.0,
                        body_of(first),
                        wall ? 0.0 : body_of(second),
                        wall ? contacts.touches[n].triangle + 1.0 : 0.0,
                        tile.closing[n],
                        pdem_slip_speed(&core.bodies.columns, &core.pass.step, &contacts, n)};
  for (const size_t column : columns_) values_.push_back(row[column]);
}

void ComputeContact::observe(pdem_engine &core, const pdem_contacts &contacts) {
  if (contacts.wall && !with_walls_) return;
  for (int n = 0; n < contacts.tile->count; n++)
    if (has_row(contacts, n)) add_row(core, contacts, n);
}

void ComputeContact::compute_local() {
  invoked_local = update->ntimestep;
  if (copied_ != update->ntimestep)
    fail(lmp, format("compute %s contact/gran/power has not seen the forces of this step. Put "
                     "'run 0' before this command",
                     id));
  if (update->whichflag && Engine::need(lmp, style).core()->phase == PDEM_LOADING)
    fail(lmp, format("compute %s contact/gran/power is read before every wall has added its "
                     "forces. Define the walls before the fix that reads it",
                     id));
  rows_.clear();
  for (size_t at = 0; at < values_.size(); at += columns_.size()) rows_.push_back(&values_[at]);
  size_local_rows = static_cast<int>(rows_.size());
  vector_local = values_.data();
  array_local = rows_.data();
}

} // namespace powerdem
