#include "bridge/engine.h"

#include <utility>

#include "atom_vec.h"
#include "group.h"
#include "host/hybrid.h"
#include "host/internals.h"
#include "host/known_styles.h"
#include "laws/normal_law.h"

namespace powerdem {

Engine::Engine(LAMMPS *lmp, Pair &pair)
    : Pointers(lmp), pair_(pair), host_(lmp),
      core_(pdem_engine_create(host_.get()), pdem_engine_free), coefficients_(lmp), flow_(lmp),
      rules_(lmp, pair), rigid_(lmp) {}

Engine *Engine::find(LAMMPS *lmp) {
  auto *owner =
      lmp->force ? dynamic_cast<Owner *>(lmp->force->pair_match("gran/power", 1)) : nullptr;
  return owner ? &owner->engine() : nullptr;
}

Engine &Engine::need(LAMMPS *lmp, const std::string &caller) {
  Engine *engine = find(lmp);
  if (!engine) fail(lmp, caller + " needs pair_style gran/power");
  return *engine;
}

pdem_spec Engine::read_contact(LAMMPS *lmp, Words &words) {
  Engine *engine = find(lmp);
  return engine ? engine->library().contact(words) : MaterialLibrary(lmp, "").contact(words);
}

pdem_engine *Engine::core() {
  const auto rows = [](double **array) { return array ? array[0] : nullptr; };
  core_->bodies.columns = {atom->nlocal,
                           atom->nlocal + atom->nghost,
                           atom->ntypes,
                           atom->natoms,
                           rows(atom->x),
                           rows(atom->v),
                           rows(atom->omega),
                           rows(atom->f),
                           rows(atom->torque),
                           flow_.is_active() ? flow_.velocities() : rows(atom->v),
                           atom->radius,
                           atom->rmass,
                           atom->type,
                           atom->mask,
                           atom->tag,
                           sizeof(tagint),
                           rigid_.landing_masses()};
  core_->cell = cell_of(*domain);
  core_->skin = neighbor->skin;
  const bool checks_each_step = neighbor->dist_check && neighbor->every == 1 &&
                                neighbor->delay <= 1 && !neighbor->build_once &&
                                !neighbor->includegroup;
  core_->host_travel = checks_each_step ? neighbor->skin / 2 : INFINITY;
  core_->step_number = update->ntimestep;
  return core_.get();
}

pdem_engine *Engine::core_in_motion() {
  flow_.refresh();
  return core();
}

// The nodes of a job can differ, so a rank that cannot run the instruction set fails by itself.
void Engine::set_options(const Options &options) {
  const char *preferred = options.simd == "auto" ? std::getenv("POWERDEM_SIMD") : nullptr;
  pdem_error why;
  if (pdem_stages_find(preferred ? preferred : options.simd.c_str(), &core_->stages, &why))
    fail_here(lmp, std::string("pair_style gran/power: ") + why.message);
  core_->scheme = options.scheme == "plain" ? PDEM_PLAIN : PDEM_CORRECTED;
  core_->is_precise = options.scheme == "precise";
  library_.reset();
  options_ = options;
}

// The file is read on first use: after a restart, that is only if a material is named again.
const MaterialLibrary &Engine::library() {
  if (!library_) library_ = std::make_unique<MaterialLibrary>(lmp, options_.library);
  return *library_;
}

pdem_law Engine::with_scheme(pdem_law law) const {
  law.precise = core_->is_precise;
  return law;
}

double Engine::cutoff(int a, int b, const pdem_law &law) const {
  const double radii = std::fmax(largest_radius_[a] + largest_radius_[b], options_.cutoff);
  return radii + pdem_law_range(&law, radii / 4);
}

void Engine::check_sole_force(const std::string &caller) {
  if (is_scaled(lmp, pair_))
    fail(lmp, caller + " cannot follow the factor of pair_style hybrid/scaled. Give gran/power the "
                       "factor 1, and scale its modulus or stiffness");
  const std::string other = overlaid_style(lmp, pair_);
  if (!other.empty())
    checks_.warn_once(
        lmp, caller,
        caller + " leaves out the force of pair style " + other +
            ", which acts on the same pairs. compute pair/local and pe have the total");
}

// A pair of types that has no law gets its error when LAMMPS asks for its cutoff.
void Engine::fill_law_table() {
  pdem_law_table *table = &core_->pairs.laws;
  pdem_law_table_reset(table, host_.get(), atom->ntypes, special_factors(lmp, pair_));
  for (int a = 1; a <= atom->ntypes; a++)
    for (int b = a; b <= atom->ntypes; b++) {
      const bool is_ours = pair_.setflag[a][b] || (pair_.setflag[a][a] && pair_.setflag[b][b]);
      if (const auto law = is_ours ? coefficients_.quiet_law(a, b) : std::nullopt) {
        const pdem_law acting = with_scheme(*law);
        pdem_law_table_set(table, host_.get(), a, b, &acting);
      }
    }
}

// The members of a dynamic group change between rebuilds, so it prescribes nothing.
void Engine::find_prescriptions() {
  pdem_prescriptions &prescribed = core_->bodies.prescribed = {};
  core_->bodies.resizing = false;
  core_->walls.excluded_groups = 0;
  for (Fix *fix : modify->get_fix_list()) {
    const bool dynamic = group->dynamic[fix->igroup];
    if (fix->diam_flag) core_->bodies.resizing = true;
    if (fix->time_integrate) prescribed.integrated |= dynamic ? 1 : fix->groupbit;
    // fix freeze cancels only the forces of earlier fixes, so the walls leave its particles out.
    if (has_trait(*fix, FREEZES)) core_->walls.excluded_groups |= fix->groupbit;
    if (dynamic) continue;
    if (moves_every_axis(*fix, domain->dimension) || has_trait(*fix, IGNORES_FORCES))
      prescribed.motion |= fix->groupbit;
    if (sets_every_force(*fix, domain->dimension)) prescribed.translation |= fix->groupbit;
  }
  if (!prescribed.integrated) prescribed.integrated = 1; // Nothing moves, so nothing does work.
  prescribed.explicitly = core_->walls.excluded_groups;
  if (!options_.driven.empty()) {
    const int index = group->find(options_.driven);
    if (index < 0 || group->dynamic[index])
      fail(lmp, "pair_style gran/power driven: there is no static group '" + options_.driven + "'");
    prescribed.explicitly |= group->bitmask[index];
  }
  prescribed.motion |= prescribed.explicitly;
}

void Engine::init() {
  frame_.reset();
  largest_radius_ = largest_radii(lmp);
  // LAMMPS's list for finite sizes ends where the spheres touch, plus the skin.
  const double largest = *std::max_element(largest_radius_.begin(), largest_radius_.end());
  pair_.finitecutflag = !coefficients_.any_law(
      [&](const pdem_law &law) { return pdem_law_range(&law, largest) > 0; });
  core_->pairs.rules = rules_.init(options_.search == "auto");
  core_->pairs.shares_pairs = !force->newton_pair;
  rigid_.init(*core_);
  checks_.molecules_are_clumps = !rigid_.shapes().is_empty();
  checks_.run(lmp, coefficients_);
  find_prescriptions();
  flow_.init();
  pdem_bodies_start(&core_in_motion()->bodies, host_.get());
  fill_law_table();
  is_tolerant = false;
  core_->walls.all.count = 0;
  for (Client *client : fixes_of<Client>(lmp)) client->join(*this);
  for (Client *client : fixes_of<Client>(lmp)) client->before_init(*this);
  const bool is_mixed = options_.precision.empty() ? is_tolerant : options_.precision == "mixed";
  core_->pairs.is_mixed = is_mixed && update->whichflag != 2;
  observers_ = fixes_of<Observer>(lmp);
  for (Compute *compute : modify->get_compute_list())
    if (auto *observer = dynamic_cast<Observer *>(compute)) observers_.push_back(observer);
}

// A frame holds no history, so that of the contacts is dropped unless it is of the frame's own
// step.
void Engine::note_fix_init() {
  is_replaying_ = frame_.has_value();
  if (frame_ && frame_ != update->ntimestep) pdem_engine_forget(core());
  frame_ = update->ntimestep;
}

void Engine::forget(const Observer &observer) {
  observers_.erase(std::remove(observers_.begin(), observers_.end(), &observer), observers_.end());
}

// Bins as wide as the longest cutoff serve every type, but only in a list by size.
void Engine::find_reach() {
  const bool by_type = neighbor->style == Neighbor::MULTI || !pair_.finitecutflag;
  reach_ = largest_radius_;
  for (double &radius : reach_)
    radius = by_type ? std::fmax(radius, options_.cutoff / 2) : force->pair->cutforce / 2;
  core_->reach = reach_.data();
}

void Engine::log_kernel() {
  const pdem_pairs &pairs = core_->pairs;
  const bool is_mixed = pairs.is_mixed && reduced(lmp, pairs.list.is_single, MPI_MIN) != 0;
  const std::string kernel = format(
      "gran/power: %s kernel, %s precision%s", core_->stages->name, is_mixed ? "mixed" : "double",
      is_mixed == pairs.is_mixed   ? ""
      : core_->bodies.clumps.exist ? ", since clumps need it"
                                   : ", since floats cannot hold this deck's scales");
  if (std::exchange(logged_kernel_, kernel) != kernel) inform(lmp, kernel);
}

void Engine::rebuild() {
  // The kernel reads a little past the last particle.
  if (atom->nlocal + atom->nghost + PDEM_BLOCK > atom->nmax) atom->avec->grow(0);
  rigid_.rebuild(*core_);
  find_reach();
  flow_.after_rebuild(host_.get());
  if (update->setupflag)
    pdem_engine_start(core_in_motion(), domain->deform_vremap);
  else
    pdem_engine_rebuild(core_in_motion());
  if (update->setupflag) log_kernel();
  rules_.after_rebuild(pdem_list_pairs(&core_->pairs.list));
  announced_builds_ = update->setupflag ? 0 : neighbor->ncalls; // A setup ends by clearing that.
}

// A Monte Carlo fix builds a neighbor list of its own to try a move, and tells no other fix.
pdem_occasion Engine::occasion() const {
  if (update->whichflag == 2) return PDEM_MINIMIZATION;
  if (update->setupflag)
    return update->laststep > update->ntimestep ? PDEM_SETUP : PDEM_EMPTY_SETUP;
  const bool is_unannounced =
      neighbor->lastcall == update->ntimestep && neighbor->ncalls != announced_builds_;
  return is_unannounced ? PDEM_TRIAL : PDEM_STEP;
}

void Engine::begin_forces() {
  const pdem_occasion now = occasion();
  if (now == PDEM_TRIAL) {
    const bigint announced = announced_builds_;
    rebuild();
    announced_builds_ = announced;
  } else if (rules_.have_changed()) {
    pdem_pairs_relist(core());
  }
  // fix adapt has just changed the owned and ghost particles.
  if (core_->bodies.resizing) checks_.after_resizing(lmp, reach_);
  rigid_.follow(*core_);
  watchers_.clear();
  for (Observer *observer : observers_)
    if (now != PDEM_TRIAL && observer->watching()) watchers_.push_back(observer->observer());
  flow_.mark();
  const pdem_evaluation evaluation = {now, step_length(lmp), watchers_.data(), watchers_.size()};
  pdem_engine_begin_forces(core_in_motion(), &evaluation);
}

} // namespace powerdem
