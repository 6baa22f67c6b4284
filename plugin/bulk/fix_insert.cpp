#include "bulk/fix_insert.h"

#include <cstring>

#include "bulk/carried_energy.h"
#include "host/record.h"
#include "molecule.h"

namespace powerdem {

FixInsert::FixInsert(LAMMPS *lmp, int narg, char **arg)
    : Fix(lmp, narg, arg), source_(lmp), site_(lmp, source_.grains(), false) {
  Words words(lmp, command, narg - 3, arg + 3);
  double total = INFINITY;
  while (!words.done()) {
    const std::string key =
        words.keyword(GrainSource::keywords({"region", "rate", "mass", "velocity"}));
    if (key == "region") region_ = words.word(key);
    if (key == "rate") rate_ = words.number(key, pdem_positive);
    if (key == "mass") total = words.number(key, pdem_positive);
    if (key == "velocity") velocity_ = words.vector(key);
    source_.parse(key, words);
  }
  if (region_.empty() || rate_ == 0) words.fail("needs 'region R' and 'rate MASS_PER_TIME'");
  if (domain->dimension == 2 && velocity_[2] != 0)
    words.fail("in two dimensions, velocity VZ must be 0");
  region_named(lmp, command, region_);
  source_.finish(words);
  feed_.total = total / source_.density();
  vector_flag = global_freq = restart_global = force_reneighbor = 1;
  size_vector = 2;
  extvector = 0;
  next_reneighbor = -1;
}

// It is the fix rigid/small of the same group, or else the first.
std::optional<RigidFix> FixInsert::find_rigid_fix() const {
  if (!source_.clump()) return std::nullopt;
  std::optional<RigidFix> found;
  for (const RigidFix &rigid : rigid_fixes(lmp))
    if (rigid.is_small() && (!found || rigid.fix().igroup == igroup)) found = rigid;
  if (!found && update->whichflag == 1)
    fail(lmp,
         format("%s: clumps need a fix to move them. Add 'fix clumps all rigid/small molecule'",
                command));
  return found;
}

void FixInsert::before_init(Engine & /*engine*/) {
  if (const auto rigid = find_rigid_fix()) rigid->expect(*source_.clump());
}

void FixInsert::init() {
  Engine::need(lmp, command);
  region_named(lmp, command, region_);
}

void *FixInsert::extract(const char *name, int &type) {
  if (std::strcmp(name, "radius") != 0) return nullptr;
  largest_radius_ = 0;
  for (const InsertedGrain &grain : source_.extremes())
    if (grain.type == type) largest_radius_ = std::fmax(largest_radius_, grain.radius);
  type = 0;
  return &largest_radius_;
}

void FixInsert::post_integrate() {
  feed_.owed = std::fmin(feed_.owed + rate_ / source_.density() * step_length(lmp), feed_.total);
  if (pdem_feed_is_due(&feed_, &source_.grains())) next_reneighbor = update->ntimestep;
}

void FixInsert::pre_exchange() {
  if (next_reneighbor < 0) return;
  next_reneighbor = -1;
  pdem_pairs_save(Engine::need(lmp, command).core());
  const std::optional<RigidFix> rigid = find_rigid_fix();
  const int group_bits = 1 | groupbit | (rigid ? rigid->fix().groupbit : 0);
  pdem_site *site = site_.survey(command, region_, group_bits);
  if (!pdem_feed_place(&feed_, site)) refuse(site, group_bits);
  if (feed_.batch.count > 0) deliver(group_bits, rigid);
}

// Half a kick of this step is still to come, and then the grains have the velocity that was asked
// for.
void FixInsert::deliver(int group_bits, const std::optional<RigidFix> &rigid) {
  const Vector gravity = gravity_on(lmp, group_bits);
  const Vector velocity = sum(velocity_.data(), -step_length(lmp) / 2, gravity.data());
  source_.begin();
  const int first_new = atom->nlocal;
  for (const pdem_placed_grain *grain = feed_.batch.at; grain < feed_.batch.at + feed_.batch.count;
       grain++) {
    const int first = atom->nlocal;
    const tagint id_before = source_.add(*grain, velocity, group_bits);
    announce_particles(lmp, first);
    if (rigid)
      rigid->adopt(source_.clump(), first, id_before, plugin_vector(grain->centre), velocity,
                   grain->quaternion);
  }
  source_.end();
  double energy = 0;
  for (int i = first_new; i < atom->nlocal; i++)
    energy += atom->rmass[i] *
              (dot(velocity_.data(), velocity_.data()) / 2 - dot(gravity.data(), atom->x[i]));
  book_work(lmp, energy);
}

void FixInsert::refuse(pdem_site *site, int group_bits) {
  const std::string start = format("%s (ID %s): region %s has no room for a rate of %g. ", command,
                                   id, region_.c_str(), rate_);
  pdem_site_vacate(site);
  if (pdem_placed_grain grain; !pdem_site_place(site, feed_.count, 0, 5000, 1, &grain))
    fail(lmp, start + "No grain fits there at all: it must reach into the box, and leave room on "
                      "the grains' side of the walls");
  const double highest =
      source_.density() * pdem_highest_feed(&feed_, site, core_vector(velocity_.data()),
                                            core_vector(gravity_on(lmp, group_bits).data()));
  if (highest == 0)
    fail(lmp, start + "The highest rate that fits is 0, since nothing carries the grains away. "
                      "Give them a velocity, or add fix gravity");
  if (highest < rate_)
    fail(lmp, start + format("The highest rate that fits is about %.3g. For more, widen the region "
                             "or raise the velocity",
                             highest));
  fail(lmp, start + format("Grains have backed up into it. If they could leave freely, the highest "
                           "rate would be about %.3g",
                           highest));
}

double FixInsert::compute_vector(int n) {
  return n == 0 ? source_.density() * feed_.delivered : static_cast<double>(feed_.count);
}

// It keeps masses, so that a feed can go on with other grains.
void FixInsert::write_restart(FILE *file) {
  const double density = source_.density();
  write_record(lmp, file,
               {record_version,
                {density * feed_.owed, density * feed_.delivered, static_cast<double>(feed_.count),
                 static_cast<double>(feed_.failures), static_cast<double>(source_.last_id),
                 static_cast<double>(source_.last_molecule)}});
}

void FixInsert::restart(char *buffer) {
  const std::vector<double> saved = read_record(lmp, *this, command, buffer, record_version).values;
  feed_.owed = saved.at(0) / source_.density();
  feed_.delivered = saved.at(1) / source_.density();
  feed_.count = static_cast<int64_t>(saved.at(2));
  feed_.failures = static_cast<int64_t>(saved.at(3));
  source_.last_id = static_cast<tagint>(saved.at(4));
  source_.last_molecule = static_cast<tagint>(saved.at(5));
}

} // namespace powerdem
