// pair_style gran/power: its commands, and its preparation for a run.
#include "pair/pair_gran_power.h"

#include "bridge/fix_contacts.h"
#include "bridge/fix_minimization.h"
#include "bridge/fix_restart_rows.h"
#include "host/hybrid.h"
#include "memory.h"

namespace powerdem {
namespace {

// Holds the place of FixContacts among the fixes, which cannot be made before the box.
constexpr const char *placeholder = "GRAN_POWER_PLACEHOLDER";

// The internal fix that warns of an unstable step.
constexpr const char *step_check = "GRAN_POWER_STEP_CHECK";

} // namespace

PairGranPower::PairGranPower(LAMMPS *lmp) : Pair(lmp), engine_(lmp, *this) {
  if (modify->get_fix_by_id(placeholder) || modify->get_fix_by_id(FixContacts::style_name))
    fail(lmp, "pair_style gran/power may be listed only once: one of it serves every type");
  no_virial_fdotr_compute = 1;
  centroidstressflag = CENTROID_NOTAVAIL;
  finitecutflag = 1;
  comm_forward = PDEM_MOST_TO_GHOSTS;
  comm_reverse = comm_reverse_off = PDEM_MOST_TO_OWNERS;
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
  Engine::Options options;
  while (!words.done()) {
    const std::string key = words.keyword(
        {"scheme", "precision", "driven", "library", "simd", "search", "balance", "cutoff"});
    if (key == "scheme") options.scheme = words.choice(key, {"corrected", "precise", "plain"});
    if (key == "precision") options.precision = words.choice(key, {"double", "mixed"});
    if (key == "driven") options.driven = words.word(key);
    if (key == "library") options.library = words.word(key);
    if (key == "simd") options.simd = words.choice(key, {"auto", "avx512", "avx2", "baseline"});
    if (key == "search") options.search = words.choice(key, {"auto", "lammps"});
    if (key == "balance") options.balances = words.choice(key, {"yes", "no"}) == "yes";
    if (key == "cutoff") options.cutoff = words.number(key, pdem_positive);
  }
  engine_.set_options(options);
  engine_.library(); // a bad file is this command's error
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
  line.spec = engine_.library().contact(words);
  engine_.coefficients().add(line);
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

void PairGranPower::init_style() {
  check_settings(lmp);
  add_fixes();
  shares_extra_ = mend_hybrid_single(lmp, *this);
  if (is_scaled(lmp, *this))
    engine_.checks().warn_once(
        lmp, "scaled",
        "the factor of hybrid/scaled changes the restitution, and the timestep's "
        "limits do not know it. Scale the modulus or stiffness instead");
  engine_.init();
  // A hybrid would trim the list to the diameters of now.
  if (engine_.core()->bodies.resizing) trim_flag = 0;
}

double PairGranPower::init_one(int i, int j) {
  return engine_.cutoff(i, j, engine_.coefficients().law(i, j));
}

double PairGranPower::memory_usage() {
  const pdem_engine &core = *engine_.core();
  return Pair::memory_usage() + static_cast<double>(pdem_list_bytes(&core.pairs.list) +
                                                    core.bodies.body.count * sizeof(pdem_body));
}

} // namespace powerdem
