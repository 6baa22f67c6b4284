// pair_style gran/power: its commands, and its preparation for a run.
#include "pair/pair_gran_power.h"

#include "builders/fix_chains.h"
#include "history/fix_restart_rows.h"
#include "host/record.h"
#include "memory.h"
#include "pair/fix_contacts.h"
#include "timestep/fix_dt.h"

namespace powerdem {
namespace {

// Holds the place of FixContacts among the fixes, which cannot be made before the box.
constexpr const char *placeholder = "GRAN_POWER_PLACEHOLDER";

// The nodes of a job can differ, so a rank that cannot run the set fails by itself.
const pdem_kernel *choose_kernel(LAMMPS *lmp, const std::string &simd) {
  const char *preferred = simd == "auto" ? std::getenv("POWERDEM_SIMD") : nullptr;
  const pdem_kernel *kernel = nullptr;
  pdem_error error;
  if (pdem_kernel_find(preferred ? preferred : simd.c_str(), &kernel, &error))
    fail_here(lmp, std::string("pair_style gran/power: ") + error.message);
  return kernel;
}

void write_text(FILE *file, const std::string &text) {
  const int size = static_cast<int>(text.size());
  fwrite(&size, sizeof size, 1, file);
  fwrite(text.data(), 1, size, file);
}

std::string read_text(LAMMPS *lmp, FILE *file) {
  std::string text;
  if (lmp->comm->me == 0) {
    int size = 0;
    utils::sfread(FLERR, &size, sizeof size, 1, file, nullptr, lmp->error);
    if (size < 0) fail_here(lmp, "pair_style gran/power: the restart record is damaged");
    text.resize(size);
    utils::sfread(FLERR, text.data(), 1, size, file, nullptr, lmp->error);
  }
  broadcast(lmp, text);
  return text;
}

} // namespace

PairGranPower::PairGranPower(LAMMPS *lmp)
    : Pair(lmp), coefficients_(lmp), bodies_(lmp), contacts_(lmp), alerts_(lmp),
      tile_(std::make_unique<pdem_tile>()) {
  if (modify->get_fix_by_id(placeholder) || modify->get_fix_by_id(FixContacts::style_name))
    fail(lmp, "pair_style gran/power may be listed only once: one of it serves every type");
  no_virial_fdotr_compute = 1;
  centroidstressflag = CENTROID_NOTAVAIL;
  finitecutflag = 1;
  single_extra = static_cast<int>(extra_.size());
  svector = extra_.data();
  modify->add_fix(std::string(placeholder) + " all DUMMY", 0);
}

PairGranPower::~PairGranPower() {
  remove_fix(lmp, placeholder);
  remove_fix(lmp, FixRestartRows::style_name);
  remove_fix(lmp, FixContacts::style_name);
  if (!allocated) return;
  memory->destroy(setflag);
  memory->destroy(cutsq);
}

PairGranPower *PairGranPower::find(LAMMPS *lmp) {
  return dynamic_cast<PairGranPower *>(lmp->force->pair_match("gran/power", 1));
}

PairGranPower &PairGranPower::need(LAMMPS *lmp, const std::string &caller) {
  PairGranPower *pair = find(lmp);
  if (!pair) fail(lmp, caller + " needs pair_style gran/power");
  return *pair;
}

pdem_spec PairGranPower::read_contact(LAMMPS *lmp, Words &words) {
  PairGranPower *pair = find(lmp);
  return pair ? pair->library().contact(words) : MaterialLibrary(lmp, "").contact(words);
}

void PairGranPower::settings(int narg, char **arg) {
  Words words(lmp, "pair_style gran/power", narg, arg);
  Options options;
  while (!words.done()) {
    const std::string key = words.keyword({"scheme", "driven", "library", "simd", "cutoff"});
    if (key == "scheme") options.scheme = words.choice(key, {"corrected", "plain"});
    if (key == "driven") options.driven = words.word(key);
    if (key == "library") options.library = words.word(key);
    if (key == "simd") options.simd = words.choice(key, {"auto", "avx512", "avx2", "baseline"});
    if (key == "cutoff") options.cutoff = words.number(key, pdem_positive);
  }
  kernel_ = choose_kernel(lmp, options.simd);
  library_ = std::make_unique<MaterialLibrary>(lmp, options.library);
  options_ = options;
}

// After a restart the file is read only if a material is named again.
const MaterialLibrary &PairGranPower::library() {
  if (!library_) library_ = std::make_unique<MaterialLibrary>(lmp, options_.library);
  return *library_;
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
  line.spec = library().contact(words);
  coefficients_.add(line);
  mark(line);
}

// Now or never: LAMMPS frees the restart records of fixes right after the pair style's init.
void PairGranPower::add_fixes() {
  const std::string name = FixContacts::style_name;
  if (modify->get_fix_by_id(placeholder))
    modify->replace_fix(placeholder, name + " all " + name, 0);
  fix_ = dynamic_cast<FixContacts *>(modify->get_fix_by_id(name));
  if (!fix_) fail(lmp, "pair_style gran/power: its fix " + name + " has been removed");
  FixChains::find(lmp);
  remove_fix(lmp, FixRestartRows::style_name);
}

void PairGranPower::init_style() {
  check_settings(lmp);
  add_fixes();
  checks_.run(lmp, coefficients_);
  bodies_.init(options_.driven);
  laws_.reset(atom->ntypes);
  largest_radius_ = largest_radii(lmp);
  observers_ = fixes_of<Observer>(lmp);
  neighbor->add_request(this, NeighConst::REQ_SIZE);
  if (std::string(force->pair_style) == "hybrid" && lmp->num_ver < hybrid_copies_single_extra_since)
    force->pair->single_extra = 0;
  if (kernel_ != logged_kernel_) inform(lmp, format("gran/power: %s kernel", kernel_->name));
  logged_kernel_ = kernel_;
  // Before any fix's init, where fix pour reads the step.
  for (FixDt *fix : fixes_of<FixDt>(lmp)) fix->before_init(*this);
}

double PairGranPower::init_one(int i, int j) {
  laws_.set(i, j, coefficients_.law(i, j), force->special_lj);
  return std::fmax(largest_radius_[i] + largest_radius_[j], options_.cutoff);
}

// All of it is settings, which is the only part that pair_style hybrid saves. The instruction set
// belongs to the machine, and is chosen anew.
void PairGranPower::write_restart_settings(FILE *file) {
  const bool chains = modify->get_fix_by_id(FixChains::style_name);
  for (const std::string &text :
       {format("gran/power %d", restart_version), options_.scheme, options_.driven,
        options_.library, format("%.17g", options_.cutoff), std::string(chains ? "chains" : ""),
        coefficients_.save()})
    write_text(file, text);
}

void PairGranPower::read_restart_settings(FILE *file) {
  Words header(lmp, "gran/power restart record", utils::split_words(read_text(lmp, file)));
  header.choice("its first word", {"gran/power"});
  check_restart_version(lmp, "pair_style gran/power", header.number("its version", pdem_any));
  options_.scheme = read_text(lmp, file);
  options_.driven = read_text(lmp, file);
  options_.library = read_text(lmp, file);
  options_.cutoff = std::atof(read_text(lmp, file).c_str());
  if (!read_text(lmp, file).empty()) FixChains::reserve(lmp);
  add_internal_fix(lmp, FixRestartRows::style_name);
  coefficients_.restore(read_text(lmp, file));
  for (const Coefficients::Line &line : coefficients_.lines()) mark(line);
  kernel_ = choose_kernel(lmp, "auto");
}

double PairGranPower::memory_usage() {
  return Pair::memory_usage() + contacts_.bytes() +
         static_cast<double>(bodies_.size() * sizeof(pdem_body));
}

} // namespace powerdem
