#include "host/curves.h"

#include <map>
#include <memory>
#include <mutex>
#include <sstream>

#include "analysis/measured_curve.h"
#include "host/material_library.h"
#include "host/record.h"

namespace powerdem {
namespace {

// The table comes first, so that a pointer to it is one to the whole.
struct KeptCurve {
  pdem_curve table;
  const std::string *text;
  int points;
};

const KeptCurve &kept(const pdem_curve &curve) {
  return reinterpret_cast<const KeptCurve &>(curve);
}

// Returns the cause of a failure, or nothing.
std::string load(const std::string &path, const pdem_units *units, std::string &text,
                 std::vector<std::string> &remarks) {
  pdem_points points;
  pdem_error error;
  std::string failure;
  if (pdem_points_load(path.c_str(), units, &points, &error))
    failure = error.message;
  else if (pdem_curve_build(points.point, points.count, std::make_unique<pdem_curve>().get(),
                            &error))
    failure = path + ": " + error.message;
  for (int n = 0; failure.empty() && n < points.count; n++)
    text += format(" %.17g %.17g", points.point[n].overlap, points.point[n].force);
  for (int n = 0; n < points.remarks; n++) remarks.emplace_back(points.remark[n]);
  std::free(points.point);
  return failure;
}

} // namespace

const pdem_curve *read_curve(LAMMPS *lmp, Words &words, const std::string &file) {
  const pdem_units *units = deck_units(lmp);
  std::string text;
  std::vector<std::string> remarks;
  on_first_rank(lmp, words.command() + ": curve ", [&] {
    const std::string found = utils::get_potential_file_path(file);
    return load(found.empty() ? file : found, units, text, remarks);
  });
  broadcast(lmp, text);
  for (const std::string &remark : remarks)
    warn(lmp, format("gran/power: curve %s: %s", file.c_str(), remark.c_str()));
  return curve_from_text(lmp, text);
}

std::string curve_as_text(const pdem_curve &curve) { return kept(curve).text->substr(1); }

const pdem_curve *curve_from_text(LAMMPS *lmp, const std::string &text) {
  static std::map<std::string, KeptCurve> curves;
  static std::mutex guard; // a program may run several LAMMPS in threads
  const std::lock_guard<std::mutex> lock(guard);
  if (const auto found = curves.find(text); found != curves.end()) return &found->second.table;
  std::vector<pdem_point> points;
  std::istringstream numbers(text);
  for (pdem_point point{}; numbers >> point.overlap >> point.force;) points.push_back(point);
  const auto entry = curves.try_emplace(text).first;
  entry->second.text = &entry->first;
  entry->second.points = static_cast<int>(points.size());
  if (!pdem_curve_build(points.data(), entry->second.points, &entry->second.table, nullptr))
    return &entry->second.table;
  curves.erase(entry);
  fail(lmp,
       "gran/power: a curve in the restart file " + restart_source(lmp).file_name + " is damaged");
}

std::string describe_curve(const pdem_curve &curve) {
  const auto &end = curve.segments[PDEM_CURVE_SEGMENTS];
  return format(
      "a curve of %d points up to an overlap of %g, with a force of %g and an energy of %g",
      kept(curve).points, curve.last_overlap, end.force[0], end.energy);
}

} // namespace powerdem
