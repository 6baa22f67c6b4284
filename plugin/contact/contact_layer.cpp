#include "contact/contact_layer.h"

#include "atom_vec.h"
#include "compute.h"
#include "host/hybrid.h"
#include "laws/normal_law.h"

namespace powerdem {
namespace {

// The nodes of a job can differ, so a rank that cannot run the set fails by itself.
const pdem_stages *choose_stages(LAMMPS *lmp, const std::string &simd) {
  const char *preferred = simd == "auto" ? std::getenv("POWERDEM_SIMD") : nullptr;
  const pdem_stages *stages = nullptr;
  pdem_error error;
  if (pdem_stages_find(preferred ? preferred : simd.c_str(), &stages, &error))
    fail_here(lmp, std::string("pair_style gran/power: ") + error.message);
  return stages;
}

} // namespace

ContactLayer::ContactLayer(LAMMPS *lmp, const Pair &pair)
    : Pointers(lmp), coefficients(lmp), bodies(lmp), flow(lmp), search(lmp), list(lmp), alerts(lmp),
      exchange(lmp), pair_(pair) {}

ContactLayer *ContactLayer::find(LAMMPS *lmp) {
  auto *owner = dynamic_cast<Owner *>(lmp->force->pair_match("gran/power", 1));
  return owner ? &owner->layer() : nullptr;
}

ContactLayer &ContactLayer::need(LAMMPS *lmp, const std::string &caller) {
  ContactLayer *layer = find(lmp);
  if (!layer) fail(lmp, caller + " needs pair_style gran/power");
  return *layer;
}

pdem_spec ContactLayer::read_contact(LAMMPS *lmp, Words &words) {
  ContactLayer *layer = find(lmp);
  return layer ? layer->library().contact(words) : MaterialLibrary(lmp, "").contact(words);
}

void ContactLayer::set_options(const Options &options) {
  stages_ = choose_stages(lmp, options.simd);
  library_.reset();
  options_ = options;
}

// The file is read on first use: after a restart, that is only if a material is named again.
const MaterialLibrary &ContactLayer::library() {
  if (!library_) library_ = std::make_unique<MaterialLibrary>(lmp, options_.library);
  return *library_;
}

std::optional<pdem_law> ContactLayer::law_between(int a, int b) const {
  const bool mixes = pair_.setflag[a][a] && pair_.setflag[b][b];
  if (!mixes && !pair_.setflag[std::min(a, b)][std::max(a, b)]) return std::nullopt;
  const auto law = coefficients.quiet_law(a, b);
  return law ? std::optional(with_scheme(*law)) : std::nullopt;
}

pdem_law ContactLayer::with_scheme(pdem_law law) const {
  law.precise = options_.scheme == "precise";
  return law;
}

void ContactLayer::init() {
  checks.run(lmp, coefficients);
  bodies.init(options_.driven);
  flow.init();
  laws.reset(atom->ntypes, special_factors(lmp, pair_));
  walls_ = static_cast<int>(modify->get_fix_by_style("^wall/gran/power").size());
  awaited_ = fix_inits_ = 0;
  last_frame_ = update->ntimestep;
  if (stages_ != logged_stages_) inform(lmp, format("gran/power: %s kernel", stages_->name));
  logged_stages_ = stages_;
  for (Client *client : fixes_of<Client>(lmp)) client->before_init(*this);
  observers_ = fixes_of<Observer>(lmp);
  for (Compute *compute : modify->get_compute_list())
    if (auto *observer = dynamic_cast<Observer *>(compute)) observers_.push_back(observer);
}

void ContactLayer::note_fix_init() {
  stale_ = fix_inits_++ > 0 && update->ntimestep != last_frame_;
  last_frame_ = update->ntimestep;
}

void ContactLayer::forget(const Observer &observer) {
  observers_.erase(std::remove(observers_.begin(), observers_.end(), &observer), observers_.end());
}

void ContactLayer::rebuild(bool announced) {
  // The kernel reads a little past the last particle.
  if (atom->nlocal + atom->nghost + PDEM_BLOCK > atom->nmax) atom->avec->grow(0);
  bodies.refresh(exchange);
  flow.after_rebuild(exchange);
  build_list();
  if (announced) built_ = update->ntimestep;
}

void ContactLayer::build_list() {
  list.begin(laws, bodies);
  if (search.serves()) {
    double range = 0;
    for (size_t n = 0; n < laws.size(); n += LawTable::specials)
      range =
          std::fmax(range, pdem_law_range(&laws[static_cast<int>(n)], bodies.largest_radius() / 2));
    search.run(*stages_, range, [&](const pdem_pair_batch &pairs) { list.add(pairs); });
  } else {
    list.add(*pair_.list, laws);
  }
  list.finish(laws, bodies);
  search.report_count(list.pairs());
}

void ContactLayer::relist() {
  PartnerStore history;
  history.resize(list.known());
  list.save_history(history);
  build_list();
  list.load_history(history, atom->tag);
}

// Bins as wide as the longest cutoff serve every type, but only in a list by size.
std::vector<double> ContactLayer::reach() const {
  const bool by_type = neighbor->style == Neighbor::MULTI || !pair_.finitecutflag;
  std::vector<double> radii = largest_radius;
  for (double &radius : radii)
    radius = by_type ? std::fmax(radius, options_.cutoff / 2) : force->pair->cutforce / 2;
  return radii;
}

void ContactLayer::check_sole_force(const std::string &caller) {
  if (is_scaled(lmp, pair_))
    fail(lmp, caller + " cannot follow the factor of pair_style hybrid/scaled. Give gran/power the "
                       "factor 1, and scale its modulus or stiffness");
  const std::string other = overlaid_style(lmp, pair_);
  if (!other.empty())
    checks.warn_once(
        lmp, caller,
        caller + " leaves out the force of pair style " + other +
            ", which acts on the same pairs. compute pair/local and pe have the total");
}

std::vector<Observer *> ContactLayer::watchers(pdem_step &step) const {
  std::vector<Observer *> found;
  if (in_trial()) return found;
  for (Observer *observer : observers_)
    if (observer->watching()) {
      found.push_back(observer);
      step.look_ahead = std::fmax(step.look_ahead, observer->look_ahead());
    }
  return found;
}

void ContactLayer::resize() {
  checks.after_resizing(lmp);
  bodies.refresh(exchange);
  list.measure(laws, bodies);
}

pdem_particles ContactLayer::particles() const {
  if (!atom->x) return {};
  return {atom->x[0],    flow.velocities(), atom->omega[0],
          bodies.data(), atom->f[0],        atom->torque[0]};
}

pdem_step ContactLayer::step() const {
  const bool minimizing = update->whichflag == 2;
  pdem_step step = {
      update->dt, PDEM_PLAIN,   !update->setupflag && !minimizing && !in_trial(), 0, INFINITY,
      INFINITY,   PDEM_NO_START};
  if (update->setupflag && !minimizing)
    step.start = update->laststep > update->ntimestep ? PDEM_RUN_START : PDEM_EMPTY_RUN;
  if (scheme() != PDEM_PLAIN && !minimizing)
    step.scheme = update->setupflag && fresh_start ? PDEM_FRESH : PDEM_CORRECTED;
  return step;
}

pdem_law ContactLayer::acting(const pdem_law &law) const {
  if (update->whichflag != 2) return law;
  const pdem_law normal_only = pdem_law_without_springs(&law);
  return pdem_law_undamped(&normal_only);
}

void ContactLayer::preview(Observer &observer) {
  const pdem_step ahead = preview_step(update->dt);
  flow.refresh();
  const pdem_particles arrays = particles();
  for (const ContactList::Run &run : list.runs()) {
    const pdem_law &law = laws[run.law];
    const pdem_law normal_only = pdem_law_without_springs(&law);
    for (int cursor = 0;
         stages_->gather(&normal_only, &ahead, &arrays, &run.pairs, &cursor, tile.get());)
      observer.observe({law, *tile, run.pairs.one_sided ? 0.5 : 1});
  }
}

} // namespace powerdem
