#include "output/fix_sensor.h"

#include <cstring>

#include "contact/contact_layer.h"
#include "host/record.h"

namespace powerdem {
namespace {

constexpr size_t peak_doubles = sizeof(pdem_peak) / sizeof(double);

} // namespace

FixSensor::FixSensor(LAMMPS *lmp, int narg, char **arg) : Fix(lmp, narg, arg) {
  Words words(lmp, "fix sensor/gran/power", narg - 3, arg + 3);
  if (igroup != 0)
    words.fail(format("takes the group all, not %s: IDs choose the contacts", arg[1]));
  const auto particle = [&](const std::string &what) {
    return static_cast<tagint>(words.integer(what, 1, std::min<long>(MAXTAGINT, 1L << 53)));
  };
  do {
    const std::string key =
        words.keyword({"contact", "chain", "wall"}, {"contact", "chain", "wall"});
    const tagint first = particle(key + "'s first ID");
    const tagint last = key == "wall" ? 0 : particle(key + "'s second ID");
    if (first == last || (key == "chain" && last < first))
      words.fail(key + " needs two different IDs" + (key == "chain" ? ", the lower first" : ""));
    if (static_cast<long>(sensors_.size()) + (key == "chain" ? last - first : 1) > max_sensors)
      words.fail(format("one fix holds at most %ld sensors", max_sensors));
    if (key != "chain") add(first, last);
    for (tagint bead = first; key == "chain" && bead < last; bead++) add(bead, bead + 1);
  } while (!words.done());

  forces_.resize(sensors_.size());
  readings_.resize(sensors_.size());
  vector_flag = array_flag = 1;
  size_vector = size_array_rows = static_cast<int>(sensors_.size());
  size_array_cols = 3;
  global_freq = 1;
  extvector = extarray = 0;
  restart_global = 1;
}

void FixSensor::add(tagint a, tagint b) {
  by_high_.emplace(std::max(a, b), sensors_.size());
  sensors_.push_back({std::min(a, b), std::max(a, b), {}});
}

int FixSensor::setmask() {
  return FixConst::POST_INTEGRATE | FixConst::PRE_FORCE | FixConst::MIN_PRE_FORCE;
}

void FixSensor::init() {
  layer_ = &ContactLayer::need(lmp, "fix sensor/gran/power");
  layer_->check_sole_force("fix sensor/gran/power");
  std::vector<tagint> wanted;
  for (const Sensor &sensor : sensors_)
    wanted.insert(wanted.end(), {sensor.high, sensor.low ? sensor.low : sensor.high});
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

void FixSensor::pre_force(int /*vflag*/) {
  if (layer_->in_trial()) return;
  layer_->await_forces();
  std::fill(forces_.begin(), forces_.end(), 0.0);
  time_ = now(lmp);
  pending_ = true;
}

void FixSensor::observe(const Contacts &contacts) {
  const pdem_contact_tile &tile = contacts.tile;
  for (int n = 0; n < tile.count; n++) {
    const tagint a = atom->tag[tile.i[n]], b = contacts.surface ? 0 : atom->tag[tile.j[n]];
    for (auto [at, end] = by_high_.equal_range(std::max(a, b)); at != end; ++at)
      if (sensors_[at->second].low == std::min(a, b))
        forces_[at->second] += contacts.weight * tile.normal_force[n];
  }
}

// On first use after the forces, when every wall has had its turn.
void FixSensor::sample() {
  if (!pending_ || (update->whichflag && !layer_->forces_complete())) return;
  pending_ = false;
  readings_.swap(forces_);
  reduce(lmp, readings_.data(), readings_.size(), MPI_SUM);
  if (update->whichflag == 2) return;
  for (size_t n = 0; n < sensors_.size(); n++)
    pdem_peak_add(&sensors_[n].peak, time_, readings_[n]);
}

double FixSensor::compute_vector(int n) { return compute_array(n, 0); }

double FixSensor::compute_array(int n, int column) {
  sample();
  const double row[] = {readings_[n], sensors_[n].peak.value, sensors_[n].peak.time};
  return row[column];
}

void FixSensor::write_restart(FILE *file) {
  sample();
  std::vector<double> values;
  for (const Sensor &sensor : sensors_) {
    values.insert(values.end(),
                  {static_cast<double>(sensor.low), static_cast<double>(sensor.high)});
    const auto *peak = reinterpret_cast<const double *>(&sensor.peak);
    values.insert(values.end(), peak, peak + peak_doubles);
  }
  write_record(lmp, file, {record_version, values});
}

// A sensor that the file does not have starts anew.
void FixSensor::restart(char *buffer) {
  const std::vector<double> values =
      read_record(lmp, "fix sensor/gran/power", buffer, record_version).values;
  for (size_t at = 0; at < values.size(); at += 2 + peak_doubles)
    for (auto [one, end] = by_high_.equal_range(static_cast<tagint>(values[at + 1])); one != end;
         ++one)
      if (sensors_[one->second].low == static_cast<tagint>(values[at]))
        std::memcpy(&sensors_[one->second].peak, &values[at + 2], sizeof(pdem_peak));
}

} // namespace powerdem
