#include "timestep/resident.h"

#include <utility>

#include "atom_vec.h"
#include "host/formulas.h"
#include "host/internals.h"
#include "host/known_styles.h"
#include "timestep/hooks.h"

namespace powerdem {
namespace {

bool is_plain_integrator(const Fix &fix) {
  return has_trait(fix, MOVES_SPHERES) && !has_sphere_keywords(fix);
}

// Such a fix is called in each step as ever, and cannot tell that the loop is resident.
bool only_adds_force(const Fix &fix, int mask) {
  using namespace FixConst;
  return has_trait(fix, TAKES_ANY_STEP) && !acts_within_step(fix, mask & ~POST_FORCE) &&
         !(mask & END_OF_STEP);
}

bool a_formula_has(const Formulas &formulas, const std::string &word) {
  return std::any_of(formulas.all().begin(), formulas.all().end(),
                     [&](const auto &named) { return named.second.words.count(word) != 0; });
}

bool is_still(const pdem_wall *wall) {
  const pdem_surface *surface = wall->surface;
  return !pdem_surface_moves(surface) && !surface->is_driven && !surface->changes_shape;
}

} // namespace

std::string Resident::obstacle(LAMMPS *lmp, const Engine &engine) {
  const Force &force = *lmp->force;
  if (force.pair != &engine.pair()) return "the hybrid pair style";
  if (force.bond || force.angle || force.dihedral || force.improper) return "the bonds";
  if (force.kspace) return "the kspace style";
  if (!force.pair->compute_flag) return "pair_modify compute no";
  if (lmp->atom->avec->forceclearflag) return "the atom style";
  if (lmp->atom->firstgroupname) return "atom_modify first";
  int integrators = 0;
  for (int n = 0; n < lmp->modify->nfix; n++) {
    const Fix &fix = *lmp->modify->fix[n];
    const int mask = lmp->modify->fmask[n];
    const bool fits =
        is_plain_integrator(fix)
            ? ++integrators == 1
            : has_trait(fix, IS_OURS) || !acts_within_step(fix, mask) || only_adds_force(fix, mask);
    if (!fits || fix.diam_flag || fix.box_change & (Fix::BOX_CHANGE_SIZE | Fix::BOX_CHANGE_SHAPE))
      return name_of(fix);
  }
  return integrators == 0 ? "the lack of an integrator" : "";
}

// Gravity can come before the contacts only if no earlier fix, dynamic group or formula of a wall
// would have seen the force without it.
Resident::Resident(LAMMPS *lmp, Engine &engine, bool probes_forces)
    : Pointers(lmp), engine_(engine),
      has_torques_(engine.coefficients().any_law(
          [](const pdem_law &law) { return pdem_law_has_springs(&law); })),
      ghosts_(lmp, has_torques_) {
  const pdem_walls &walls = engine.core()->walls;
  const bool walls_are_still = std::all_of(walls.all.at, walls.all.at + walls.all.count, is_still);
  bool is_first_force = fixes_with(lmp, DEFINES_GROUP).empty();
  for (int n = 0; n < modify->nfix; n++) {
    Fix &fix = *modify->fix[n];
    const int mask = modify->fmask[n];
    if (is_plain_integrator(fix)) {
      integrator_ = &fix;
    } else if (has_trait(fix, IS_OURS)) {
      const auto *reader = dynamic_cast<const Bystander *>(&fix);
      if (reader) readers_.push_back(reader);
      is_always_read_ = is_always_read_ || (!reader && mask & FixConst::END_OF_STEP);
    } else if (acts_within_step(fix, mask)) {
      const auto acceleration = constant_gravity(fix);
      if (std::exchange(is_first_force, false) && acceleration) {
        gravity_fix_ = &fix;
        gravity_ = {{(*acceleration)[0], (*acceleration)[1], (*acceleration)[2]}, fix.groupbit};
      }
      is_closed_ = is_closed_ && (acceleration || has_trait(fix, FREEZES));
      is_always_read_ = is_always_read_ || (probes_forces && has_trait(fix, CAN_BE_PROBED));
    }
  }
  is_closed_ = is_closed_ && walls_are_still;
  if (!gravity_fix_) return;
  const Formulas formulas(lmp);
  reads_potential_ =
      gravity_fix_->thermo_energy || a_formula_has(formulas, std::string("f_") + gravity_fix_->id);
  if (walls_are_still || !a_formula_has(formulas, "fcm")) return;
  gravity_fix_ = nullptr;
  gravity_ = {};
}

// Whatever saw the last step may have moved the particles. The old forces stay until after the
// drift if a hook may read them there, as in the first step.
void Resident::drift(bool is_seen) {
  const bool was_seen = std::exchange(is_seen_, is_seen);
  if (update->dt != step_) finish();
  if (was_seen) truce_.steps_left = 0;
  step_ = update->dt;
  is_weighed_ = !std::exchange(is_first_, false) && !is_seen && !reads_potential_ && !is_read();
  pdem_engine_drift(engine_.core(), integrator_->groupbit, step_,
                    std::exchange(owes_kick_, false) ? 2 : 1, !was_seen,
                    is_weighed_ ? &gravity_ : nullptr);
}

bool Resident::has_travelled() {
  pdem_engine *core = engine_.core();
  const double distance = neighbor->skin / 2;
  if (comm->nprocs == 1 || !is_closed_) return pdem_engine_has_travelled(core, distance);
  const bool has = pdem_travel_exceeds_anywhere(&core->travel, &truce_, &core->bodies, core->stages,
                                                core->host, step_, distance);
  if (has && truce_.was_late) neighbor->ndanger++;
  return has;
}

// LAMMPS leaves the forces behind when it moves particles.
void Resident::note_rebuild() {
  is_weighed_ = false;
  truce_.steps_left = 0;
}

void Resident::send_ghosts() {
  if (is_seen_)
    comm->forward_comm();
  else
    ghosts_.send_motion();
}

// fix gravity works out its energy along with its force.
void Resident::clear_forces() {
  if (gravity_fix_ && (is_seen_ || reads_potential_)) gravity_fix_->post_force(0);
  if (!is_weighed_) pdem_engine_weigh(engine_.core(), &gravity_);
  if (!force->newton || atom->nghost == 0) return;
  std::fill_n(atom->f[atom->nlocal], 3 * atom->nghost, 0.0);
  if (is_seen_ || has_torques_) std::fill_n(atom->torque[atom->nlocal], 3 * atom->nghost, 0.0);
}

void Resident::sum_ghosts() {
  if (is_seen_)
    comm->reverse_comm();
  else
    ghosts_.sum_loads();
}

void Resident::kick() {
  owes_kick_ = true;
  if (is_seen_ || is_always_read_ || is_read()) finish();
}

// A timeout can end a run on a step that was not seen.
void Resident::end_run() {
  finish();
  if (is_seen_ || !gravity_fix_) return;
  const std::vector<double> forces(atom->f[0],
                                   atom->f[0] + 3 * static_cast<ptrdiff_t>(atom->nlocal));
  gravity_fix_->post_force(0);
  std::copy(forces.begin(), forces.end(), atom->f[0]);
}

bool Resident::is_read() const {
  return std::any_of(readers_.begin(), readers_.end(), std::mem_fn(&Bystander::reads_after_step));
}

void Resident::finish() {
  if (std::exchange(owes_kick_, false))
    pdem_engine_kick(engine_.core(), integrator_->groupbit, step_);
}

} // namespace powerdem
