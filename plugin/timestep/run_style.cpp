#include "timestep/run_style.h"

#include <memory>

#include "angle.h"
#include "bond.h"
#include "dihedral.h"
#include "host/known_styles.h"
#include "improper.h"
#include "kspace.h"
#include "output.h"
#include "timer.h"

namespace powerdem {
namespace {

void create_run_style(Update &update, std::string name) {
  char *words[] = {name.data()};
  update.create_integrate(1, words, 0);
}

} // namespace

bool RunStyle::is_selectable(LAMMPS *lmp) {
  return dynamic_cast<RunStyle *>(lmp->update->integrate) ||
         has_trait(Kind::RUN, lmp->update->integrate_style, IS_PLAIN_VERLET);
}

// LAMMPS's table keeps no entry, since that would outlast the plugin.
void RunStyle::select(LAMMPS *lmp, Pacer *pacer) {
  Update &update = *lmp->update;
  if (!dynamic_cast<RunStyle *>(update.integrate)) {
    if (!is_selectable(lmp))
      fail(lmp,
           format("fix dt/gran/power mode adapt does not work with run_style %s. Use run_style "
                  "verlet, or 'mode once'",
                  update.integrate_style));
    const std::string name = "verlet/gran/power";
    (*update.integrate_map)[name] = [](LAMMPS *of, int narg, char **arg) -> Integrate * {
      return new RunStyle(of, narg, arg);
    };
    create_run_style(update, name);
    update.integrate_map->erase(name);
    update.integrate->init();
  }
  auto &style = dynamic_cast<RunStyle &>(*update.integrate);
  if (pacer) style.pacer_ = pacer;
  style.engine_ = &Engine::need(lmp, "fix dt/gran/power");
  style.fixes_ = lmp->modify->nfix;
  const std::vector<Fix *> fixes = fixes_of<Fix>(lmp);
  style.box_is_driven_ = std::any_of(fixes.begin(), fixes.end(), [](const Fix *fix) {
    return fix->box_change & (Fix::BOX_CHANGE_SIZE | Fix::BOX_CHANGE_SHAPE);
  });
}

// The init is for a run that skips its own. With no integrator left, it would only warn of that.
void RunStyle::deselect(LAMMPS *lmp, const Pacer *pacer) {
  const auto *style = lmp->update ? dynamic_cast<RunStyle *>(lmp->update->integrate) : nullptr;
  if (!style || (pacer && style->pacer_ != pacer)) return;
  create_run_style(*lmp->update, "verlet");
  const std::vector<Fix *> fixes = fixes_of<Fix>(lmp);
  if (std::any_of(fixes.begin(), fixes.end(), [](const Fix *fix) { return fix->time_integrate; }))
    lmp->update->integrate->init();
}

// A run that skips its init may have fixes that the last one did not.
void RunStyle::run(int ticks) {
  const double last_length = pacer_ ? pacer_->begin_run() : 0;
  if (ticks == 0) return;
  std::optional<Resident> resident;
  if (modify->nfix == fixes_ && Resident::obstacle(lmp, *engine_).empty())
    resident.emplace(lmp, *engine_, pacer_ != nullptr);
  if (!resident && !pacer_) return Verlet::run(ticks);
  Clock clock = pacer_ ? Clock(lmp, ticks, last_length) : Clock(lmp, ticks);
  const auto leave = [](RunStyle *style) {
    style->clock_ = nullptr;
    style->resident_ = nullptr;
  };
  const std::unique_ptr<RunStyle, decltype(leave)> guard(this, leave);
  clock_ = &clock;
  resident_ = resident ? &*resident : nullptr;
  load_.begin_run(engine_->options().balances &&
                  (pacer_ || std::isfinite(engine_->core()->host_travel)));
  run_with(clock);
}

// A timeout, such as that of fix halt, ends the run on a tick.
void RunStyle::run_with(Clock &clock) {
  Hooks hooks(lmp, clock, fixes_,
              [&](const Fix &fix) { return resident_ && resident_->replaces(fix); });
  const bigint first = update->ntimestep;
  Hooks::Landing landing{};
  for (steps_ = 0; !clock.has_ended(); steps_++) {
    const bool is_late = timer->check_timeout(static_cast<int>(steps_ % MAXSMALLINT));
    if (is_late && !clock.is_between_ticks()) {
      update->nsteps = static_cast<int>(update->ntimestep - first);
      break;
    }
    if (pacer_)
      choose_step(hooks, landing, is_late);
    else
      clock.count_tick();
    take_step(hooks);
    if (clock.is_between_ticks()) continue;
    clock.show_ticks();
    if (update->ntimestep != output->next) continue;
    timer->stamp();
    output->write(update->ntimestep);
    timer->stamp(Timer::OUTPUT);
  }
  if (resident_) resident_->end_run();
  if (pacer_) hooks.set_step(clock.tick());
}

void RunStyle::choose_step(Hooks &hooks, Hooks::Landing &landing, bool is_late) {
  const double longest =
      pacer_->longest_step([&](Fix &fix, double ahead) { hooks.add_force(fix, ahead); });
  if (is_late) clock_->land_soon();
  if (!clock_->is_between_ticks()) {
    landing = hooks.next_landing(longest);
    clock_->aim_at(landing.tick);
  }
  const double step = clock_->advance(hooks.even_step(longest));
  hooks.set_step(step);
  pacer_->note_step(step, *landing.cause);
  clock_->show_steps();
}

void RunStyle::take_step(Hooks &hooks) {
  ev_set(update->ntimestep);
  hooks.forget_region_velocities();
  timer->stamp();
  hooks.call(Hooks::INITIAL_INTEGRATE, [&](Fix &fix) { fix.initial_integrate(vflag); });
  if (resident_) resident_->drift(hooks.is_seen());
  hooks.call(Hooks::POST_INTEGRATE, [](Fix &fix) { fix.post_integrate(); });
  timer->stamp(Timer::MODIFY);
  if (needs_rebuild(hooks)) {
    rebuild(hooks);
  } else {
    timer->stamp();
    resident_ ? resident_->send_ghosts() : comm->forward_comm();
    timer->stamp(Timer::COMM);
  }
  compute_forces(hooks);
  hooks.call(Hooks::POST_FORCE, [&](Fix &fix) { fix.post_force(vflag); });
  if (resident_) resident_->kick();
  hooks.call(Hooks::FINAL_INTEGRATE, [](Fix &fix) { fix.final_integrate(); });
  hooks.call(Hooks::END_OF_STEP, [](Fix &fix) { fix.end_of_step(); });
  timer->stamp(Timer::MODIFY);
}

// The 'every' and 'delay' of neigh_modify count ticks, and a step of our own may pass many. So its
// travel is checked in each step. Only LAMMPS knows how much of the skin a changing box has used.
bool RunStyle::needs_rebuild(const Hooks &hooks) {
  if (!pacer_ && !std::isfinite(engine_->core()->host_travel)) return neighbor->decide() != 0;
  if ((pacer_ && pacer_->asks_for_rebuild()) || hooks.asks_for_rebuild()) return true;
  neighbor->ago++;
  if (neighbor->build_once) return false;
  if (resident_) return resident_->has_travelled();
  if (!box_is_driven_) return pdem_engine_has_travelled(engine_->core(), neighbor->skin / 2);
  if (neighbor->dist_check) return neighbor->check_distance() != 0;
  return neighbor->ago >= neighbor->delay && neighbor->ago % neighbor->every == 0;
}

void RunStyle::rebuild(Hooks &hooks) {
  clock_->show_ticks();
  timer->stamp();
  hooks.pre_exchange();
  timer->stamp(Timer::MODIFY);
  if (domain->triclinic) domain->x2lamda(atom->nlocal);
  domain->pbc();
  if (domain->box_change) {
    domain->reset_box();
    comm->setup();
    if (neighbor->style != Neighbor::NSQ) neighbor->setup_bins();
  }
  if (resident_) {
    resident_->note_rebuild();
    load_.rebalance_if_due(steps_);
  }
  comm->exchange();
  if (atom->sortfreq > 0 && update->ntimestep >= atom->nextsort) atom->sort();
  comm->borders();
  if (domain->triclinic) domain->lamda2x(atom->nlocal + atom->nghost);
  timer->stamp(Timer::COMM);
  modify->pre_neighbor();
  timer->stamp(Timer::MODIFY);
  neighbor->build(1);
  timer->stamp(Timer::NEIGH);
  modify->post_neighbor();
  timer->stamp(Timer::MODIFY);
  clock_->show_steps();
}

void RunStyle::compute_forces(Hooks &hooks) {
  const auto add = [&](auto *style, bool acts, Timer::ttype account) {
    if (!style || !acts) return;
    style->compute(eflag, vflag);
    timer->stamp(account);
  };
  resident_ ? resident_->clear_forces() : force_clear();
  timer->stamp();
  hooks.call(Hooks::PRE_FORCE, [&](Fix &fix) { fix.pre_force(vflag); });
  timer->stamp(Timer::MODIFY);
  const bool is_molecular = atom->molecular != Atom::ATOMIC;
  add(force->pair, pair_compute_flag, Timer::PAIR);
  add(force->bond, is_molecular, Timer::BOND);
  add(force->angle, is_molecular, Timer::BOND);
  add(force->dihedral, is_molecular, Timer::BOND);
  add(force->improper, is_molecular, Timer::BOND);
  add(force->kspace, kspace_compute_flag, Timer::KSPACE);
  hooks.call(Hooks::PRE_REVERSE, [&](Fix &fix) { fix.pre_reverse(eflag, vflag); });
  timer->stamp(Timer::MODIFY);
  if (!force->newton) return;
  resident_ ? resident_->sum_ghosts() : comm->reverse_comm();
  timer->stamp(Timer::COMM);
}

} // namespace powerdem
