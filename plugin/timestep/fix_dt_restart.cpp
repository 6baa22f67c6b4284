// fix dt/gran/power in a restart file.
#include "host/record.h"
#include "timestep/fix_dt.h"

namespace powerdem {
namespace {

// The values that precede the keywords. Version 1 had only the first two, and its step was LAMMPS's
// timestep.
enum { STEP, GROWN, STEPS, LAST_STEP, OWN_TICK, VALUES };
constexpr int record_version = 2;

} // namespace

// The keywords as numbers, to compare with a restart file's. The second is the steps, or minus the
// tolerance.
std::vector<double> FixDt::keywords() const {
  std::vector<double> values = {static_cast<double>(mode_),
                                tolerance_.error > 0 ? -tolerance_.error : controller_.steps,
                                controller_.min, max_, survey_.announced_speed};
  for (const pdem_grain &grain : declared_)
    values.insert(values.end(), {static_cast<double>(grain.type), grain.radius, grain.mass});
  return values;
}

void FixDt::write_restart(FILE *file) {
  std::vector<double> values = keywords();
  values.insert(values.begin(),
                {settled_ ? step_.time : INFINITY, static_cast<double>(controller_.grown),
                 static_cast<double>(steps_), last_step_, own_tick_});
  write_record(lmp, file, {record_version, values});
}

// With other keywords, the step is chosen anew.
void FixDt::restart(char *buffer) {
  auto [version, saved] = read_record(lmp, *this, "fix dt/gran/power", buffer, record_version);
  if (version == 1) {
    const double step = saved.at(STEP), count = static_cast<double>(update->ntimestep);
    saved.at(GROWN) -= count;
    saved.insert(saved.begin() + STEPS, {0, step, step});
  }
  own_tick_ = saved.at(OWN_TICK);
  tick_is_settled_ = true;
  steps_ = static_cast<bigint>(saved[STEPS]);
  if (!std::isfinite(saved[STEP]) ||
      std::vector<double>(saved.begin() + VALUES, saved.end()) != keywords())
    return;
  step_ = {saved[STEP], "the restart file"};
  last_step_ = saved[LAST_STEP];
  controller_.grown = static_cast<bigint>(saved[GROWN]);
  settled_ = true;
}

} // namespace powerdem
