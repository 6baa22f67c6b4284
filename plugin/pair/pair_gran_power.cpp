// pair_style gran/power: its commands, and its preparation for a run.
#include "pair/pair_gran_power.h"

#include "contact/fix_minimization.h"
#include "history/fix_contacts.h"
#include "history/fix_restart_rows.h"
#include "host/hybrid.h"
#include "laws/normal_law.h"
#include "memory.h"
#include "neigh_request.h"

namespace powerdem {
namespace {

// Holds the place of FixContacts among the fixes, which cannot be made before the box.
constexpr const char *placeholder = "GRAN_POWER_PLACEHOLDER";

// The internal fix that warns of an unstable step.
constexpr const char *step_check = "GRAN_POWER_STEP_CHECK";

// Tells the search's census from the list of the pairs.
constexpr int census_id = 1;

} // namespace

PairGranPower::PairGranPower(LAMMPS *lmp) : Pair(lmp), layer_(lmp, *this) {
  if (modify->get_fix_by_id(placeholder) || modify->get_fix_by_id(FixContacts::style_name))
    fail(lmp, "pair_style gran/power may be listed only once: one of it serves every type");
  no_virial_fdotr_compute = 1;
  centroidstressflag = CENTROID_NOTAVAIL;
  finitecutflag = 1;
  comm_forward = GhostExchange::most_to_ghosts;
  comm_reverse = comm_reverse_off = GhostExchange::most_to_owners;
  single_extra = static_cast<int>(extra_.size());
  svector = extra_.data();
  modify->add_fix(std::string(placeholder) + " all DUMMY", 0);
}

PairGranPower::~PairGranPower() {
  remove_fix(lmp, placeholder);
  remove_fix(lmp, step_check);
  remove_fix(lmp, FixMinimization::style_name);
  remove_fix(lmp, FixContacts::style_name);
  if (!allocated) return;
  memory->destroy(setflag);
  memory->destroy(cutsq);
}

void PairGranPower::settings(int narg, char **arg) {
  Words words(lmp, "pair_style gran/power", narg, arg);
  if (words.number_follows() || words.next_is({"model"}))
    words.fail("the contact's constants go on pair_coeff lines, as in 'pair_coeff * * modulus E "
               "poisson NU restitution COR friction MU'. A cutoff is written 'cutoff D'");
  ContactLayer::Options options;
  while (!words.done()) {
    const std::string key =
        words.keyword({"scheme", "driven", "library", "simd", "search", "cutoff"});
    if (key == "scheme") options.scheme = words.choice(key, {"corrected", "precise", "plain"});
    if (key == "driven") options.driven = words.word(key);
    if (key == "library") options.library = words.word(key);
    if (key == "simd") options.simd = words.choice(key, {"auto", "avx512", "avx2", "baseline"});
    if (key == "search") options.search = words.choice(key, {"auto", "lammps"});
    if (key == "cutoff") options.cutoff = words.number(key, pdem_positive);
  }
  layer_.set_options(options);
  layer_.library(); // a bad file is this command's error
}

void PairGranPower::mark(const Coefficients::Line &line) {
  if (!allocated) {
    const int size = atom->ntypes + 1;
    memory->create(setflag, size, size, "pair:setflag");
    memory->create(cutsq, size, size, "pair:cutsq");
    std::fill_n(setflag[0], size * size, 0);
    std::fill_n(cutsq[0], size * size, 0.0);
    allocated = 1;
  }
  for (int i = line.ilo; i <= line.ihi; i++)
    for (int j = std::max(i, line.jlo); j <= line.jhi; j++) setflag[i][j] = 1;
}

void PairGranPower::coeff(int narg, char **arg) {
  Words words(lmp, "pair_coeff gran/power", narg, arg);
  Coefficients::Line line{};
  utils::bounds(FLERR, words.word("the first type"), 1, atom->ntypes, line.ilo, line.ihi, error);
  utils::bounds(FLERR, words.word("the second type"), 1, atom->ntypes, line.jlo, line.jhi, error);
  line.spec = layer_.library().contact(words);
  layer_.coefficients.add(line);
  mark(line);
}

// Now or never: LAMMPS frees the restart records of fixes right after the pair style's init.
void PairGranPower::add_fixes() {
  const std::string name = FixContacts::style_name;
  if (modify->get_fix_by_id(placeholder))
    modify->replace_fix(placeholder, name + " all " + name, 0);
  fix_ = dynamic_cast<FixContacts *>(modify->get_fix_by_id(name));
  if (!fix_) fail(lmp, "pair_style gran/power: its fix " + name + " has been removed");
  if (!modify->get_fix_by_id(step_check)) add_internal_fix(lmp, step_check);
  remove_fix(lmp, FixRestartRows::style_name);
  remove_fix(lmp, FixMinimization::style_name);
  if (update->whichflag == 2) add_internal_fix(lmp, FixMinimization::style_name);
}

void PairGranPower::request_list(int kind) {
  PairSearch &search = layer_.search;
  if (!search.needs_lammps_list() && search.may_be_weighed()) {
    neighbor->add_request(this, kind | NeighConst::REQ_OCCASIONAL)->set_id(census_id);
    return;
  }
  search.census = nullptr;
  if (search.needs_lammps_list()) neighbor->add_request(this, kind);
}

void PairGranPower::init_list(int id, NeighList *made) {
  (id == census_id ? layer_.search.census : list) = made;
  layer_.search.report_count(layer_.list.pairs());
}

void PairGranPower::init_style() {
  check_settings(lmp);
  add_fixes();
  const std::vector<double> &radii = layer_.largest_radius = largest_radii(lmp);
  // LAMMPS's list for finite sizes ends where the spheres touch, plus the skin.
  const double largest = *std::max_element(radii.begin(), radii.end());
  const bool has_range = layer_.coefficients.any_law(
      [&](const pdem_law &law) { return pdem_law_range(&law, largest) > 0; });
  finitecutflag = !has_range;
  layer_.search.init(layer_.options().search == "auto" && force->pair == this);
  request_list(has_range ? NeighConst::REQ_DEFAULT : NeighConst::REQ_SIZE);
  shares_extra_ = mend_hybrid_single(lmp, *this);
  if (is_scaled(lmp, *this))
    layer_.checks.warn_once(
        lmp, "scaled",
        "the factor of hybrid/scaled changes the restitution, and the timestep's "
        "limits do not know it. Scale the modulus or stiffness instead");
  layer_.init();
  // A hybrid would trim the list to the diameters of now.
  if (layer_.bodies.resizing()) trim_flag = 0;
}

double PairGranPower::init_one(int i, int j) {
  const pdem_law law = layer_.with_scheme(layer_.coefficients.law(i, j));
  layer_.laws.set(i, j, law);
  const double radii =
      std::fmax(layer_.largest_radius[i] + layer_.largest_radius[j], layer_.options().cutoff);
  return radii + pdem_law_range(&law, radii / 4);
}

double PairGranPower::memory_usage() {
  return Pair::memory_usage() + layer_.list.bytes() +
         static_cast<double>(layer_.bodies.size() * sizeof(pdem_body));
}

} // namespace powerdem
