#include "timestep/hooks.h"

#include <numeric>
#include <utility>

#include "host/internals.h"
#include "host/known_styles.h"
#include "output.h"
#include "pair.h"
#include "region.h"

namespace powerdem {
namespace {

// These are in the order of Hooks::Stage.
constexpr std::array<int, Hooks::STAGES> stage_masks = {
    FixConst::INITIAL_INTEGRATE, FixConst::POST_INTEGRATE, FixConst::PRE_FORCE,
    FixConst::PRE_REVERSE,       FixConst::POST_FORCE,     FixConst::FINAL_INTEGRATE,
    FixConst::END_OF_STEP};

// Landings that are this many steps apart change the step too little, and too seldom, to matter.
constexpr double rare_landings = 100;

// The next count after this one in a compute's list, which falls from its first entry to its last.
bigint next_call(const Compute &compute, bigint after) {
  for (int n = compute.timeflag ? compute.ntime : 0; n-- > 0;)
    if (compute.tlist[n] > after) return compute.tlist[n];
  return MAXBIGINT;
}

} // namespace

bool acts_within_step(const Fix &fix, int mask) {
  return std::any_of(stage_masks.begin(), stage_masks.end() - 1,
                     [&](int stage) { return mask & stage; }) &&
         !has_trait(fix, ACTS_ON_TICKS);
}

Hooks::Hooks(LAMMPS *lmp, Clock &clock, int fixes,
             const std::function<bool(const Fix &)> &is_replaced)
    : Pointers(lmp), clock_(clock), needs_every_tick_(clock.formulas().needs_every_tick()),
      needs_whole_ticks_(clock.formulas().needs_whole_ticks()), step_(clock.tick()) {
  for (int n = 0; n < std::min(fixes, modify->nfix); n++)
    entries_.push_back(entry_of(*modify->fix[n], modify->fmask[n]));
  for (const Entry &entry : entries_)
    if (has_trait(*entry.fix, DEFINES_GROUP)) stages_[POST_FORCE].push_back(&entry);
  for (const Entry &entry : entries_)
    for (int stage = 0; stage < STAGES; stage++)
      if (entry.mask & stage_masks[stage] && !is_replaced(*entry.fix))
        stages_[stage].push_back(&entry);
  for (Region *region : domain->get_region_list())
    if (region->dynamic_check()) moving_regions_.push_back(region);
  for (const Entry &entry : entries_) note_interval(entry.interval);
  if (!output->var_thermo) note_interval(output->thermo_every);
  for (int n = 0; n < output->ndump; n++)
    if (output->mode_dump[n] == 0) note_interval(output->every_dump[n]);
  if (output->restart_flag_single) note_interval(output->restart_every_single);
  if (output->restart_flag_double) note_interval(output->restart_every_double);
  uneven_intervals_ = format("several intervals, whose common divisor is %d", common_divisor_);
}

void Hooks::note_interval(int interval) {
  if (interval <= 0) return;
  shortest_interval_ = std::min(shortest_interval_, interval);
  common_divisor_ = std::gcd(common_divisor_, interval);
}

bool Hooks::has_uneven_landings(double longest) const {
  return common_divisor_ > 0 && common_divisor_ < shortest_interval_ &&
         shortest_interval_ * clock_.tick() < rare_landings * longest;
}

double Hooks::even_step(double longest) const {
  if (!has_uneven_landings(longest)) return longest;
  const double divisor = common_divisor_ * clock_.tick();
  return divisor / pdem_steps_within(divisor, longest);
}

// A fix that both acts within a step and ends it, as a thermostat with a tally does, expects the
// two in turn.
Hooks::Entry Hooks::entry_of(Fix &fix, int mask) {
  Entry entry{};
  entry.fix = &fix;
  entry.name = name_of(fix);
  entry.mask = mask;
  const bool ends_step = mask & FixConst::END_OF_STEP, is_ours = has_trait(fix, IS_OURS);
  const bool follows_steps = acts_within_step(fix, mask) || has_trait(fix, ENDS_EACH_STEP);
  entry.ends_each_step = is_ours || (follows_steps && fix.nevery == 1);
  entry.each_step = acts_within_step(fix, mask) || entry.ends_each_step;
  if (const auto *periodic = dynamic_cast<const Periodic *>(&fix))
    entry.interval = periodic->interval();
  else if (has_trait(fix, ACTS_ON_TICKS) || (ends_step && !entry.ends_each_step))
    entry.interval = fix.nevery;
  entry.origin = time_origin(fix);
  entry.keeps_step_from_init = has_trait(fix, IS_MOVE);
  entry.keeps_step_from_setup = has_trait(fix, READS_STEP_IN_SETUP);
  const bool takes_any_step = has_trait(fix, TAKES_ANY_STEP) && !entry.origin && fix.nevery <= 1;
  if (entry.each_step && !is_ours && !takes_any_step) needs_every_tick_ = entry.name;
  if (has_trait(fix, NEEDS_WHOLE_TICKS)) needs_whole_ticks_ = entry.name;
  return entry;
}

bool Hooks::is_seen() const {
  if (clock_.is_between_ticks()) return false;
  return clock_.has_ended() || update->ntimestep == output->next ||
         std::any_of(entries_.begin(), entries_.end(),
                     [&](const Entry &entry) { return is_due(entry); });
}

Hooks::Landing Hooks::next_landing(double longest) const {
  static const std::string outputs = "the output", computes = "a compute of energy or stress";
  const bigint count = update->ntimestep;
  if (!needs_every_tick_.empty()) return {count + 1, &needs_every_tick_};
  Landing next = {MAXBIGINT, &outputs};
  const auto consider = [&](bigint tick, const std::string &cause) {
    if (tick > count && tick < next.tick) next = {tick, &cause};
  };
  consider(output->next, outputs);
  for (const Entry &entry : entries_) {
    if (entry.interval > 0) consider((count / entry.interval + 1) * entry.interval, entry.name);
    if (entry.fix->force_reneighbor) consider(entry.fix->next_reneighbor, entry.name);
  }
  for (int n = 0; n < modify->ncompute; n++)
    consider(next_call(*modify->compute[n], count), computes);
  if (has_uneven_landings(longest)) next.cause = &uneven_intervals_;
  return next;
}

void Hooks::set_step(double step) {
  if (std::exchange(step_, step) == step) return;
  if (!needs_whole_ticks_.empty())
    fail(lmp,
         format("fix dt/gran/power: %s cannot follow steps that are shorter than the timestep. "
                "Use 'timestep %.2g', or 'mode once'",
                needs_whole_ticks_.c_str(), step / 2));
  update->update_time();
  update->dt = step;
  force->pair->reset_dt();
  for (const Entry &entry : entries_) {
    if (!entry.each_step) continue;
    if (entry.keeps_step_from_init)
      entry.fix->init();
    else
      entry.fix->reset_dt();
    if (entry.keeps_step_from_setup) entry.fix->setup(0);
  }
}

void Hooks::forget_region_velocities() {
  for (Region *region : moving_regions_) region->vel_timestep = -1;
}

void Hooks::add_force(Fix &fix, double ahead) {
  clock_.lead_by(ahead);
  for (const Entry &entry : entries_)
    if (entry.fix == &fix) call_in_steps(entry, [](Fix &one) { one.post_force(0); });
  clock_.lead_by(0);
}

bool Hooks::asks_for_rebuild() const {
  const bool on_tick = !clock_.is_between_ticks();
  return (on_tick && output->restart_flag && update->ntimestep == output->next_restart) ||
         std::any_of(entries_.begin(), entries_.end(), [&](const Entry &entry) {
           return entry.fix->force_reneighbor && (on_tick || entry.each_step) &&
                  entry.fix->next_reneighbor == update->ntimestep;
         });
}

// A fix that has asked for a tick, as one that inserts particles does, must not act before it.
void Hooks::pre_exchange() {
  for (const Entry &entry : entries_) {
    const bool waits = entry.fix->force_reneighbor && !entry.each_step && clock_.is_between_ticks();
    if (entry.mask & FixConst::PRE_EXCHANGE && !waits) entry.fix->pre_exchange();
  }
}

} // namespace powerdem
