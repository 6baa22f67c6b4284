#include "output/fix_sensor.h"

#include <cstring>

#include "bridge/engine.h"
#include "host/record.h"
#include "output/nearest_contact.h"

namespace powerdem {
namespace {

// Restart records hold structures of doubles as they are.
template <class Doubles>
void append_doubles(std::vector<double> &to, const Doubles *from, size_t count) {
  to.insert(to.end(), reinterpret_cast<const double *>(from),
            reinterpret_cast<const double *>(from + count));
}

constexpr size_t peak_doubles = sizeof(pdem_peak) / sizeof(double),
                 train_doubles = sizeof(pdem_pulse_train) / sizeof(double);

} // namespace

FixSensor::FixSensor(LAMMPS *lmp, int narg, char **arg) : Fix(lmp, narg, arg) {
  Words words(lmp, "fix sensor/gran/power", narg - 3, arg + 3);
  if (igroup != 0)
    words.fail(format("takes the group all, not %s: IDs choose the contacts", arg[1]));
  while (!words.done() || sensors_.empty()) {
    const std::string key =
        words.keyword({"contact", "chain", "wall", "bead", "near", "pulses", "file"},
                      {"contact", "chain", "wall", "bead", "near"});
    if (key == "pulses")
      pulse_count_ = static_cast<int>(words.integer("pulses N", 1, max_pulses));
    else if (key == "file")
      recorder_.emplace(lmp, words);
    else
      parse_sensors(key, words);
  }
  if (static_cast<long>(sensors_.size()) * pulse_count_ > max_sensors)
    words.fail(format("one fix holds at most %ld pulses in all", max_sensors));
  const Engine *engine = Engine::find(lmp);
  if (recorder_) recorder_->open(id, heading(), engine ? engine->restart_time() : -HUGE_VAL);

  trains_.resize(pulse_count_ ? sensors_.size() : 0);
  pulses_.resize(sensors_.size() * pulse_count_);
  forces_.resize(sensors_.size());
  readings_.resize(sensors_.size());
  vector_flag = array_flag = 1;
  size_vector = size_array_rows = static_cast<int>(sensors_.size());
  size_array_cols = 3 + 4 * pulse_count_;
  global_freq = 1;
  extvector = extarray = 0;
  restart_global = 1;
}

void FixSensor::parse_sensors(const std::string &key, Words &words) {
  const auto particle = [&](const std::string &what) {
    return static_cast<tagint>(words.integer(what, 1, std::min<long>(MAXTAGINT, 1L << 53)));
  };
  std::array<tagint, 2> ids{};
  if (key == "near") {
    ids = nearest_contact(lmp, words.vector(key), words);
    inform(lmp, format("fix %s sensor/gran/power: sensor %zu is between particles %s and %s", id,
                       sensors_.size() + 1, std::to_string(ids[0]).c_str(),
                       std::to_string(ids[1]).c_str()));
  } else {
    ids[0] = particle(key + "'s first ID");
    ids[1] = key == "wall" ? walls : key == "bead" ? anything : particle(key + "'s second ID");
  }
  const auto [first, last] = ids;
  if (first == last || (key == "chain" && last < first))
    words.fail(key + " needs two different IDs" + (key == "chain" ? ", the lower first" : ""));
  if (static_cast<long>(sensors_.size()) + (key == "chain" ? last - first : 1) > max_sensors)
    words.fail(format("one fix holds at most %ld sensors", max_sensors));
  if (key != "chain") add(first, last);
  for (tagint bead = first; key == "chain" && bead < last; bead++) add(bead, bead + 1);
  has_beads_ = has_beads_ || key == "bead";
}

std::string FixSensor::heading() const {
  std::string names;
  for (const Sensor &sensor : sensors_) {
    names += sensor.low == walls ? " wall_" : sensor.low == anything ? " bead_" : " contact_";
    if (sensor.low > 0) names += std::to_string(sensor.low) + "_";
    names += std::to_string(sensor.high);
  }
  return names;
}

void FixSensor::add(tagint a, tagint b) {
  by_high_.emplace(std::max(a, b), sensors_.size());
  sensors_.push_back({std::min(a, b), std::max(a, b), {}});
}

void FixSensor::init() {
  Engine::need(lmp, "fix sensor/gran/power").check_sole_force("fix sensor/gran/power");
  std::vector<tagint> wanted;
  for (const Sensor &sensor : sensors_)
    wanted.insert(wanted.end(), {sensor.high, sensor.low > 0 ? sensor.low : sensor.high});
  std::sort(wanted.begin(), wanted.end());
  wanted.erase(std::unique(wanted.begin(), wanted.end()), wanted.end());
  std::vector<double> present(wanted.size());
  for (int i = 0; i < atom->nlocal; i++) {
    const auto at = std::lower_bound(wanted.begin(), wanted.end(), atom->tag[i]);
    if (at != wanted.end() && *at == atom->tag[i]) present[at - wanted.begin()] = 1;
  }
  reduce(lmp, present.data(), present.size(), MPI_MAX);
  const auto absent = std::find(present.begin(), present.end(), 0.0);
  if (absent == present.end() || warned_) return;
  warned_ = true;
  warn(lmp, "fix sensor/gran/power: there is no particle " +
                std::to_string(wanted[absent - present.begin()]) + " at present");
}

pdem_observer FixSensor::observer() {
  return observer_of<&FixSensor::observe, &FixSensor::begin_forces, &FixSensor::sample>(this);
}

void FixSensor::observe(pdem_engine & /*core*/, const pdem_contacts &contacts) {
  const pdem_contact_tile &tile = *contacts.tile;
  for (int n = 0; n < tile.count; n++) {
    const tagint a = atom->tag[tile.i[n]], b = contacts.wall ? 0 : atom->tag[tile.j[n]];
    for (auto [at, end] = by_high_.equal_range(std::max(a, b)); at != end; ++at)
      if (sensors_[at->second].low == std::min(a, b))
        forces_[at->second] += contacts.weight * tile.normal_force[n];
    if (!has_beads_) continue;
    for (const tagint bead : {a, b})
      for (auto [at, end] = by_high_.equal_range(bead); at != end; ++at)
        if (sensors_[at->second].low == anything)
          forces_[at->second] += contacts.weight * tile.normal_force[n] / 2;
  }
}

void FixSensor::sample() {
  const double time = now(lmp);
  readings_.swap(forces_);
  reduce(lmp, readings_.data(), readings_.size(), MPI_SUM);
  if (update->whichflag == 2) return;
  for (size_t n = 0; n < sensors_.size(); n++) pdem_peak_add(&sensors_[n].peak, time, readings_[n]);
  for (size_t n = 0; n < trains_.size(); n++)
    pdem_pulses_add(&trains_[n], time, readings_[n], &pulses_[n * pulse_count_], pulse_count_);
  if (recorder_) recorder_->add(time, readings_);
}

void FixSensor::post_run() {
  if (recorder_) recorder_->flush();
}

double FixSensor::compute_vector(int n) { return compute_array(n, 0); }

double FixSensor::compute_array(int n, int column) {
  if (column >= 3) {
    const pdem_pulse &pulse = pulses_[static_cast<size_t>(n) * pulse_count_ + (column - 3) / 4];
    return std::array{pulse.peak, pulse.time, pulse.width, pulse.impulse}[(column - 3) % 4];
  }
  const double row[] = {readings_[n], sensors_[n].peak.value, sensors_[n].peak.time};
  return row[column];
}

void FixSensor::write_restart(FILE *file) {
  if (recorder_) recorder_->flush(); // A job that is killed later resumes with every row.
  std::vector<double> values = {static_cast<double>(pulse_count_)};
  for (size_t n = 0; n < sensors_.size(); n++) {
    values.insert(values.end(),
                  {static_cast<double>(sensors_[n].low), static_cast<double>(sensors_[n].high)});
    append_doubles(values, &sensors_[n].peak, 1);
    if (pulse_count_ == 0) continue;
    append_doubles(values, &trains_[n], 1);
    append_doubles(values, &pulses_[n * pulse_count_], pulse_count_);
  }
  write_record(lmp, file, {record_version, values});
}

// A sensor that the file does not have starts anew, and so do the pulses if their number differs.
void FixSensor::restart(char *buffer) {
  const auto [version, values] =
      read_record(lmp, *this, "fix sensor/gran/power", buffer, record_version);
  const size_t pulses =
      version == 1 ? 0
                   : restart_source(lmp).checked_count(lmp, "fix sensor/gran/power",
                                                       values.empty() ? -1 : values[0], max_pulses);
  const size_t size = 2 + peak_doubles + (pulses ? train_doubles + 4 * pulses : 0);
  for (size_t at = version > 1; at + size <= values.size(); at += size)
    for (auto [one, end] = by_high_.equal_range(static_cast<tagint>(values[at + 1])); one != end;
         ++one) {
      const size_t n = one->second;
      if (sensors_[n].low != static_cast<tagint>(values[at])) continue;
      const double *saved = &values[at + 2];
      std::memcpy(&sensors_[n].peak, saved, sizeof(pdem_peak));
      if (pulses == 0 || pulses != static_cast<size_t>(pulse_count_)) continue;
      std::memcpy(&trains_[n], saved + peak_doubles, sizeof(pdem_pulse_train));
      std::memcpy(&pulses_[n * pulses], saved + peak_doubles + train_doubles,
                  pulses * sizeof(pdem_pulse));
    }
}

} // namespace powerdem
