#include "wall/fix_wall.h"

#include <utility>

#include "group.h"
#include "host/record.h"

namespace powerdem {

FixWall::FixWall(LAMMPS *lmp, int narg, char **arg) : FixWithStore(lmp, narg, arg) {
  Words words(lmp, "fix wall/gran/power", narg - 3, arg + 3);
  const bool has_all_outputs = parse_outputs(words);
  surface_ = Surface::parse(lmp, host(), words);
  spec_ = Engine::read_contact(lmp, words);
  scalar_flag = vector_flag = 1;
  size_vector = has_all_outputs ? ELEMENTS : surface_->core().has_servo ? WORN : POSITIONS;
  global_freq = extscalar = 1;
  extvector = -1;
  extensive_.fill(1);
  extensive_[POSITIONS] = extensive_[POSITIONS + 1] = 0;
  extlist = extensive_.data();
  if (surface_->snapshots()) wall_.wear.triangles = surface_->snapshots()->sums();
  energy_global_flag = virial_global_flag = virial_peratom_flag = 1;
  dynamic_group_allow = 1;
  wall_.name = id;
  wall_.surface = &surface_->core();
  wall_.group = groupbit;
  wall_.context = this;
  wall_.move = [](void *fix, double h) { static_cast<FixWall *>(fix)->move(h); };
  follow_particles(wall_.source.store);
}

// They may stand before the contact's keywords, or among them.
bool FixWall::parse_outputs(Words &words) {
  auto wear = words.extract("wear", 2), about = words.extract("about", 3),
       power = words.extract("power", 1);
  if (wear) {
    wall_.wear.law =
        wear->choice("wear", {"archard", "finnie"}) == "archard" ? PDEM_ARCHARD : PDEM_FINNIE;
    wall_.wear.coefficient = wear->number("wear K", pdem_non_negative);
  }
  if (about) pivot_ = about->vector("about");
  return (power && power->choice("power", {"yes", "no"}) == "yes") || wear || about;
}

pdem_surface *FixWall::placed_surface() {
  if (update->whichflag == 0) {
    surface_->prepare(false);
    if (wall_.surface->is_driven) surface_->move(0);
  }
  return wall_.surface;
}

FixWall::~FixWall() {
  if (Engine *engine = Engine::find(lmp)) pdem_walls_remove(engine->core(), &wall_);
}

void FixWall::move(double h) {
  modify->clearstep_compute();
  surface_->move(h);
  modify->addstep_compute(update->ntimestep + 1);
}

void FixWall::join(Engine &engine) {
  for (int type = 1; type <= atom->ntypes; type++) {
    const pdem_spec body = engine.coefficients().body(type);
    pdem_law law{};
    pdem_error why{};
    const bool exists = !pdem_law_wall(&body, &spec_, &law, &why);
    law = engine.with_scheme(law);
    pdem_wall_set_law(
        &wall_, host(), type, exists ? &law : nullptr,
        format("fix %s wall/gran/power, against type %d: %s", id, type, why.message).c_str());
  }
  wall_.group_changes = group->dynamic[igroup];
  pdem_walls_add(engine.core(), &wall_);
  make_room();
}

void FixWall::init() {
  engine_ = &Engine::need(lmp, "fix wall/gran/power");
  // A minimizer needs the energy of every force that it follows.
  if (update->whichflag == 2 && !thermo_energy) {
    thermo_energy = 1;
    lends_energy_ = true;
  }
  const auto &walls = engine_->core()->walls.all;
  surface_->prepare(std::any_of(walls.at, walls.at + walls.count, [&](const pdem_wall *other) {
    return other != &wall_ && other->surface->is_driven;
  }));
  check_laws();
}

void FixWall::check_laws() {
  const std::vector<double> smallest = smallest_radii(lmp, groupbit);
  logged_.resize(smallest.size());
  for (int type = 1; type <= atom->ntypes; type++) {
    const pdem_law *law = pdem_wall_law(&wall_, type);
    const bool present = std::isfinite(smallest[type]);
    if (!law && present) fail(lmp, wall_.laws.at[type].why_not.message);
    if (!law) continue;
    if (present)
      engine_->checks().check_range(lmp, *law, smallest[type],
                                    format("the contact with wall %s", id));
    if (std::exchange(logged_[type], describe(*law)) != describe(*law))
      log_.write(lmp, format("%d wall %s", type, id), logged_[type]);
  }
}

// A frame of rerun has no step behind it, so the surface takes that step alone, for its velocity.
void FixWall::replay_motion() {
  if (wall_.surface->has_servo)
    fail(lmp, format("fix %s wall/gran/power: rerun cannot know where a servo was, since a dump "
                     "does not hold that. Place the plane with a variable",
                     id));
  if (!wall_.surface->is_driven || update->ntimestep == 0) return;
  update->ntimestep--;
  surface_->move(0);
  update->ntimestep++;
  surface_->move(update->dt);
}

void FixWall::setup(int vflag) {
  if (wall_.index == 0 && engine_->is_replaying())
    for (FixWall *wall : fixes_of<FixWall>(lmp)) wall->replay_motion();
  post_force(vflag);
  pdem_engine *core = engine_->core();
  pdem_alerts_report(core);
  if (!std::exchange(sides_checked_, true) && wall_.surface->kind == PDEM_REGION &&
      pdem_wall_shuts_all_out(&wall_, core))
    warn(lmp, format("fix %s wall/gran/power: every particle is outside the region, where it feels "
                     "no wall. Check the region's 'side'",
                     id));
}

// Under 'pair_modify compute no', the pair style has not begun the evaluation.
void FixWall::post_force(int vflag) {
  v_init(vflag);
  if (wall_.index == 0 && engine_->core()->phase != PDEM_LOADING) engine_->begin_forces();
  if (surface_->snapshots() && engine_->core()->pass.step.advance)
    surface_->snapshots()->before_step(step_length(lmp));
  const pdem_observer tallies = observer_of<&FixWall::tally>(this);
  pdem_engine_add_forces(engine_->core(), &wall_.source, evflag ? &tallies : nullptr);
  make_room();
  surface_->after_forces();
}

void FixWall::tally(pdem_engine & /*core*/, const pdem_contacts &contacts) {
  const pdem_contact_tile &tile = *contacts.tile;
  for (int n = 0; n < tile.count; n++) {
    const Vector d = scaled(tile.distance[n], column(tile.normal, n).data()),
                 push = column(tile.force, n);
    double stress[] = {d[0] * push[0], d[1] * push[1], d[2] * push[2],
                       d[0] * push[1], d[0] * push[2], d[1] * push[2]};
    v_tally(tile.i[n], stress);
  }
}

void FixWall::post_run() {
  if (std::exchange(lends_energy_, false)) thermo_energy = 0;
}

double FixWall::total(int n) {
  if (std::exchange(summed_revision_, wall_.revision) != wall_.revision) {
    for (size_t m = 0; m < PDEM_WALL_TOTALS; m++) totals_[m] = wall_.totals[m] + wall_.received[m];
    totals_.back() = wall_.wear.volume;
    reduce(lmp, totals_.data(), totals_.size(), MPI_SUM);
  }
  return totals_[n];
}

double FixWall::compute_vector(int n) {
  if (n == WORN || n == POWER) return total(n == WORN ? PDEM_WALL_TOTALS : PDEM_WALL_POWER);
  if (n >= POSITIONS) return surface_->position(n - POSITIONS);
  const double about_origin = total(n);
  return n % 6 < 3 ? about_origin : about_origin - cross(pivot_.data(), &totals_[n - n % 6])[n % 3];
}

// The worn volume, the number of the surface's values, those values, and the snapshots' sums.
void FixWall::write_restart(FILE *file) {
  std::vector<double> values = surface_->save();
  values.insert(values.begin(),
                {reduced(lmp, wall_.wear.volume, MPI_SUM), static_cast<double>(values.size())});
  if (surface_->snapshots())
    for (const double value : surface_->snapshots()->save()) values.push_back(value);
  write_global(file, values);
}

// A record of version 1 had no normal. Up to version 2 it had only the surface's values.
void FixWall::restart(char *buffer) {
  const std::string owner = "fix wall/gran/power";
  const std::vector<double> values =
      read_global(owner, buffer, {pdem_wall_fields[0], pdem_wall_fields[1]});
  if (saved_version() < 3) return surface_->restore(values);
  const size_t count = restart_source(lmp).checked_count(
      lmp, owner, values.size() < 2 ? -1 : values[1], static_cast<double>(values.size()) - 2);
  const auto end = values.begin() + static_cast<ptrdiff_t>(2 + count);
  totals_.back() = values[0];
  if (comm->me == 0) wall_.wear.volume = values[0];
  surface_->restore({values.begin() + 2, end});
  if (surface_->snapshots()) surface_->snapshots()->restore({end, values.end()});
}

} // namespace powerdem
