#include "wall/fix_wall.h"

#include <algorithm>
#include <utility>

#include "contact/contact_layer.h"
#include "group.h"
#include "laws/normal_law.h"
#include "wall/touch_matching.h"

namespace powerdem {
namespace {

const std::vector<pdem_field> &own_fields() {
  static const std::vector<pdem_field> fields = {{"distance", 1, false, PDEM_NO_COLUMN},
                                                 {"normal_speed", 1, false, PDEM_NO_COLUMN}};
  return fields;
}

} // namespace

FixWall::FixWall(LAMMPS *lmp, int narg, char **arg)
    : FixWithPartners(lmp, narg, arg), tile_(std::make_unique<pdem_contact_tile>()) {
  Words words(lmp, "fix wall/gran/power", narg - 3, arg + 3);
  surface_ = Surface::parse(lmp, words);
  spec_ = ContactLayer::read_contact(lmp, words);
  scalar_flag = vector_flag = 1;
  size_vector = ENERGY;
  global_freq = 1;
  extscalar = extvector = 1;
  if (surface_->has_servo()) {
    forecast_ = std::make_unique<pdem_contact_forecast>();
    size_vector += 2; // the planes' positions
    extvector = -1;
    std::fill_n(extensive_.begin(), ENERGY, 1);
    extlist = extensive_.data();
  }
  energy_global_flag = virial_global_flag = virial_peratom_flag = 1;
  dynamic_group_allow = 1;
  follow_particles();
}

int FixWall::setmask() { return FixConst::POST_FORCE | FixConst::MIN_POST_FORCE; }

std::optional<pdem_law> FixWall::law(const ContactLayer &layer, int type, pdem_error *why) const {
  const pdem_spec body = layer.coefficients.body(type);
  pdem_law resolved;
  if (pdem_law_wall(&body, &spec_, &resolved, why)) return std::nullopt;
  return layer.with_scheme(resolved);
}

std::string FixWall::why_no_law(int type) const {
  pdem_error why;
  law(*layer_, type, &why);
  return format("fix %s wall/gran/power, against type %d: %s", id, type, why.message);
}

void FixWall::init() {
  layer_ = &ContactLayer::need(lmp, "fix wall/gran/power");
  // A minimizer needs the energy of every force that it follows.
  if (update->whichflag == 2 && !thermo_energy) {
    thermo_energy = 1;
    lends_energy_ = true;
  }
  clearances_.forget();
  speed_ = 0;
  meet(fixes_of<FixWall>(lmp));
  surface_->prepare(std::any_of(walls_.begin(), walls_.end(), [&](const FixWall *wall) {
    return wall != this && wall->surface_->is_driven();
  }));
  const std::vector<double> smallest = smallest_radii(lmp, groupbit);
  laws_.resize(smallest.size());
  logged_.resize(smallest.size());
  for (int type = 1; type <= atom->ntypes; type++) {
    laws_[type] = law(*layer_, type);
    const bool present = std::isfinite(smallest[type]);
    if (!laws_[type] && present) fail(lmp, why_no_law(type));
    if (laws_[type] && present)
      layer_->checks.check_range(lmp, *laws_[type], smallest[type],
                                 format("the contact with wall %s", id));
    if (!laws_[type] || logged_[type] == describe(*laws_[type])) continue;
    logged_[type] = describe(*laws_[type]);
    inform(lmp, format("gran/power %d wall %s: %s", type, id, logged_[type].c_str()));
  }
  lay_out_history();
}

void FixWall::lay_out_history() {
  pdem_layout layout{};
  for (const pdem_field &field : own_fields()) pdem_layout_add(&layout, &field);
  const pdem_field normal = {"normal", 3, false, PDEM_NO_COLUMN};
  pdem_layout_add(&layout, &normal);
  for (const auto &law : laws_)
    if (law) pdem_layout_add_law(&layout, &*law);
  set_layout(layout);
  next_store_.set_layout(layout);
  fields_.assign(laws_.size(), {});
  for (size_t type = 0; type < laws_.size(); type++)
    if (const auto &law = laws_[type]) fields_[type] = pdem_layout_part(&layout, &*law);
}

void FixWall::warn_if_all_outside() const {
  double counts[2] = {0, 0}; // of particles outside and inside
  std::vector<Touch> touches;
  for (int i = 0; i < atom->nlocal && counts[1] == 0; i++)
    if (atom->mask[i] & groupbit) counts[surface_->find(atom->x[i], atom->radius[i], touches)]++;
  reduce(lmp, counts, 2, MPI_SUM);
  if (counts[0] > 0 && counts[1] == 0)
    warn(lmp, format("fix %s wall/gran/power: every particle is outside the region, where it feels "
                     "no wall. Check the region's 'side'",
                     id));
}

// A frame of rerun has no step behind it, so the surface takes that step alone, for its velocity.
void FixWall::replay_motion() {
  if (surface_->has_servo())
    fail(lmp, format("fix %s wall/gran/power: rerun cannot know where a servo was, since a dump "
                     "does not hold that. Place the plane with a variable",
                     id));
  if (!surface_->is_driven() || update->ntimestep == 0) return;
  update->ntimestep--;
  surface_->move(0);
  update->ntimestep++;
  surface_->move(update->dt);
}

void FixWall::setup(int vflag) {
  for (size_t n = 0; index_ == 0 && layer_->is_replaying() && n < walls_.size(); n++)
    walls_[n]->replay_motion();
  if (layer_->history_is_stale()) store.clear();
  if (layer_->fresh_start) store.clear_field(pdem_closing_memory);
  post_force(vflag);
  layer_->alerts.report();
  const auto calibrated = [](const auto &law) { return law && is_calibrated(*law); };
  layer_->checks.check_clumps(lmp, layer_->bodies,
                              std::any_of(laws_.begin(), laws_.end(), calibrated));
  if (!surface_->is_planes() && !surface_->is_mesh() && !sides_checked_) warn_if_all_outside();
  sides_checked_ = true;
}

void FixWall::post_run() {
  if (std::exchange(lends_energy_, false)) thermo_energy = 0;
}

void FixWall::place(double h) {
  if (forecast_ && (h == 0 || atom->natoms != particles_)) weigh_grains();
  double travel = surface_->follow_box(h);
  if (surface_->is_driven()) {
    modify->clearstep_compute();
    surface_->move(h);
    modify->addstep_compute(update->ntimestep + 1);
    if (h == 0) clearances_.forget(); // it may have jumped
  }
  if (surface_->moves()) speed_ = surface_->speed();
  travel += h * speed_;
  travel_ += travel;
  clearances_.shrink(travel);
  // Planes are quicker to ask than to remember.
  keeps_clearances_ = !surface_->is_planes() && !surface_->changes_shape();
  if (keeps_clearances_) clearances_.resize(atom->nlocal);
  if (!candidates_hold()) list_candidates();
}

double FixWall::speed() const {
  if (!surface_->turns()) return surface_->speed() + normal_speed_;
  double fastest = 0;
  std::vector<Touch> unused;
  for (int i = 0; i < atom->nlocal; i++) {
    if (!(atom->mask[i] & groupbit)) continue;
    const double near = surface_->speed_near(atom->x[i], atom->radius[i]);
    // A particle on the wrong side of a region has no wall to meet.
    if (near > fastest &&
        (surface_->is_mesh() || surface_->find(atom->x[i], atom->radius[i], unused)))
      fastest = near;
  }
  return fastest + normal_speed_;
}

// Puts a touch into the tile, unless it is too far away to matter in this step.
bool FixWall::add_contact(int i, Touch &touch, const pdem_step &step) {
  const int type = atom->type[i];
  const double radius = atom->radius[i];
  const auto &law = laws_[type];
  touch.point = sum(atom->x[i], -pdem_wall_arm(radius, touch.distance), touch.normal.data());
  const double *record = touch.record;
  Vector velocity = sum(layer_->flow.velocity(i).data(), -1, surface_->velocity(touch).data());
  if (record && surface_->changes_shape() && !std::isnan(record[DISTANCE])) {
    touch.normal_speed = step.advance ? dot(velocity.data(), touch.normal.data()) -
                                            (touch.distance - record[DISTANCE]) / step.h
                                      : record[NORMAL_SPEED];
    velocity = sum(velocity.data(), -touch.normal_speed, touch.normal.data());
  }
  pdem_wall_contact contact{};
  contact.body = {radius, layer_->bodies[i].inverse_mass};
  contact.distance = touch.distance;
  contact.curvature = touch.curvature;
  std::copy_n(touch.normal.data(), 3, contact.normal);
  std::copy_n(velocity.data(), 3, contact.velocity);
  if (!law && touch.distance < radius) fail_here(lmp, why_no_law(type));
  if (!law || touch.distance < -radius) return false;
  if (!record && step.advance && touch.distance < radius)
    check_new_contact(i, touch, velocity, step.h);
  // A contact that has history is evaluated once more, so that its law can release it.
  if (!pdem_wall_is_near(&*law, &step, &contact) &&
      !(record && pdem_record_is_set(&fields_[type], record)))
    return false;

  std::copy_n(atom->omega[i], 3, contact.omega);
  std::copy_n(surface_->omega(touch).data(), 3, contact.wall_omega);
  pdem_tile_put_history(tile_.get(), tile_->count, &fields_[type], record);
  pdem_tile_add_wall(tile_.get(), i, &contact);
  touches_.push_back(touch);
  return true;
}

// A new contact can be no deeper than the particle's deepest one was, plus a step's travel. A deep
// one that faces the other way than the last is on the far side of a mesh.
void FixWall::check_new_contact(int i, const Touch &touch, const Vector &velocity, double h) {
  const bool unknown = surface_->is_planes() || surface_->changes_shape() ||
                       layer_->bodies.resizing() || group->dynamic[igroup] ||
                       atom->natoms != particles_;
  const double radius = atom->radius[i], travel = h * length(velocity.data());
  const double before = store.lowest(i, DISTANCE, std::min(radius, touch.nearest_before));
  if (!unknown && touch.distance < before - 2 * travel - 1e-3 * radius)
    layer_->alerts.hole(i, id, radius - touch.distance);
  if (surface_->is_mesh() && touch.distance < radius / 2)
    store.for_each(i, [&](tagint /*key*/, const double *record) {
      if (dot(record + NORMAL, touch.normal.data()) < -0.5) layer_->alerts.through_wall(i, id);
    });
}

// Finds the touches of a particle as if there were no other wall.
void FixWall::find_alone(int i, double window) {
  find(i, window);
  if (found_.empty() || (found_.size() == 1 && match_lone_touch(store, i, NORMAL, found_[0])))
    return;
  near_.assign(1, near_wall(i));
  if (found_.size() > 1) seams_.join(near_, atom->x[i], atom->radius[i]);
  match_touches(near_, i, NORMAL);
}

// Fills tiles of one type each, and hands them to on_tile. A sweep that keeps no records is a
// preview. It counts a seam between walls twice, which errs on the safe side.
template <class Action>
void FixWall::sweep(const pdem_step &step, bool keeps_records, Action on_tile) {
  int type = 0;
  const auto hand_over = [&] {
    if (touches_.empty()) return;
    const pdem_law acting = layer_->acting(*laws_[type]);
    on_tile(Contacts{acting, *tile_, 1, surface_.get(), touches_.data()});
    touches_.clear();
    tile_->count = 0;
  };
  const double window = pdem_longest_window(&step);
  for (const int i : candidates_) {
    if (keeps_records && walls_.size() > 1 && settled_at_[i].first >= 0)
      found_.assign(settled_.begin() + settled_at_[i].first, settled_.begin() + settled_at_[i].end);
    else if (is_asleep(i, window))
      continue;
    else
      find_alone(i, window);
    if (atom->type[i] != type) hand_over();
    type = atom->type[i];
    for (Touch &touch : found_) {
      // A surface that changes shape needs the distance of the step before the touch.
      if (!add_contact(i, touch, step) && keeps_records && surface_->changes_shape())
        remember(i, touch);
      if (tile_->count == PDEM_TILE) hand_over();
    }
  }
  hand_over();
}

// Starts the record of a touch for the next step, with no history.
double *FixWall::remember(int i, const Touch &touch) {
  double *record = next_store_.add(i, touch.key);
  std::fill_n(record, next_store_.width(), 0.0);
  record[DISTANCE] = touch.distance;
  record[NORMAL_SPEED] = touch.normal_speed;
  for (int axis = 0; axis < 3; axis++) record[NORMAL + axis] = touch.normal[axis];
  normal_speed_ = std::fmax(normal_speed_, std::fabs(touch.normal_speed));
  make_room(next_store_.count(i));
  return record;
}

// Takes the force on a particle at this point of the wall, and the moment on the wall.
void FixWall::add_load(Totals &totals, int side, const Vector &point, const Vector &push,
                       const Vector &moment) {
  const Vector lever = cross(point.data(), push.data());
  for (int axis = 0; axis < 3; axis++) {
    totals[6 * side + axis] -= push[axis];
    totals[6 * side + 3 + axis] += moment[axis] - lever[axis];
  }
}

void FixWall::apply(const Contacts &contacts, pdem_step &step) {
  const pdem_particles particles = layer_->particles();
  pdem_pair_list one_sided{};
  one_sided.one_sided = true;
  layer_->alerts.watch(contacts.law, step);
  layer_->stages().forces(&contacts.law, &step, tile_.get());
  layer_->stages().scatter(&contacts.law, &step, tile_.get(), &one_sided, &particles);
  if (tile_->flagged) layer_->alerts.inspect(contacts);
  layer_->stages().audit(&contacts.law, tile_.get(), layer_->audit.get());

  for (int n = 0; n < tile_->count; n++) {
    const Touch &touch = touches_[n];
    const Vector push = column(tile_->force, n);
    Vector own_push = push, moment;
    pdem_contact_torque(&contacts.law, tile_.get(), n, 1, moment.data());
    if (touch.end_share > touch.first_share)
      share_load(touch, tile_->normal_force[n], own_push, moment);
    add_load(own_totals_, surface_->side(touch), sum(touch.point.data(), -1, touch.shift.data()),
             own_push, moment);
    own_totals_[ENERGY] += layer_->audit->energy[n];
    const int i = tile_->i[n];
    pdem_tile_get_history(tile_.get(), n, &fields_[atom->type[i]], remember(i, touch));
    if (!evflag) continue;
    const Vector d = scaled(touch.distance, touch.normal.data());
    double stress[] = {d[0] * push[0], d[1] * push[1], d[2] * push[2],
                       d[0] * push[1], d[0] * push[2], d[1] * push[2]};
    v_tally(i, stress);
  }
}

void FixWall::weigh_grains() {
  double sums[3] = {}; // of the particles, their masses and their diameters
  for (int i = 0; i < atom->nlocal; i++) {
    if (!(atom->mask[i] & groupbit)) continue;
    sums[0]++;
    sums[1] += atom->rmass[i];
    sums[2] += 2 * atom->radius[i];
  }
  reduce(lmp, sums, 3, MPI_SUM);
  surface_->feedback.mass = sums[1];
  surface_->feedback.diameter = sums[2] / std::fmax(sums[0], 1);
}

// Adds a tile to the load that a servo goes by, with each contact at its stiffest.
void FixWall::feel(const Contacts &contacts) {
  layer_->stages().forecast(&contacts.law, tile_.get(), forecast_.get());
  for (int n = 0; n < tile_->count; n++) {
    pdem_servo_load &load = surface_->feedback.loads[surface_->side(touches_[n])];
    load.force += tile_->normal_force[n];
    load.stiffness += std::fabs(forecast_->tangent[n]);
    load.dashpot += forecast_->dashpot[n];
  }
}

void FixWall::post_force(int vflag) {
  v_init(vflag);
  pdem_step step = layer_->step();
  const std::vector<Observer *> watching = layer_->watchers(step);
  if (index_ == 0) prepare_walls(step);
  own_totals_ = {};
  normal_speed_ = 0;
  reduced_ = false;
  next_store_.resize(store.particles());
  auto &loads = surface_->feedback.loads;
  loads = {};
  sweep(step, true, [&](const Contacts &contacts) {
    apply(contacts, step);
    if (forecast_) feel(contacts);
    for (Observer *observer : watching) observer->observe(contacts);
  });
  for (const int i : candidates_) store.forget(i);
  store.recycle();
  std::swap(store, next_store_);
  if (forecast_) reduce(lmp, &loads[0].force, sizeof loads / sizeof(double), MPI_SUM);
  for (size_t n = 0; this == walls_.back() && n < walls_.size(); n++) walls_[n]->reduced_ = false;
  surface_->after_forces();
  particles_ = atom->natoms;
  layer_->forces_added();
}

void FixWall::preview(Observer &observer) {
  if (update->setupflag) place(0);
  sweep(preview_step(update->dt), false,
        [&](const Contacts &contacts) { observer.observe(contacts); });
}

const FixWall::Totals &FixWall::totals() {
  if (!reduced_) {
    for (int n = 0; n < TOTALS; n++) totals_[n] = own_totals_[n] + received_[n];
    reduce(lmp, totals_.data(), TOTALS, MPI_SUM);
    reduced_ = true;
  }
  return totals_;
}

double FixWall::compute_scalar() { return totals()[ENERGY]; }

double FixWall::compute_vector(int n) {
  return n < ENERGY ? totals()[n] : surface_->position(n - ENERGY);
}

void FixWall::write_restart(FILE *file) { write_global(file, surface_->save()); }

void FixWall::restart(char *buffer) {
  surface_->restore(read_global("fix wall/gran/power", buffer, own_fields()));
}

} // namespace powerdem
