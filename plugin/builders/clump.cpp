#include "builders/clump.h"

#include <unistd.h>

#include <cstring>
#include <filesystem>
#include <fstream>
#include <memory>
#include <utility>

#include "bridge/engine.h"
#include "host/material_library.h"
#include "host/words.h"
#include "io/clump_file.h"
#include "molecule.h"

namespace powerdem {
namespace {

std::string template_of(const pdem_clump_file &clump, const pdem_ball_union &solid,
                        double density) {
  const double mass = density * solid.volume;
  std::vector<double> masses(clump.count);
  pdem_balance_balls(clump.balls, clump.count, solid.centre, masses.data());
  for (double &share : masses) share *= mass;
  if (clump.count > 1) pdem_mark_balls(clump.balls, clump.count, masses.data());

  std::string text = format("%s\n\n%d atoms\n", ClumpShapes::title, clump.count);
  // LAMMPS takes the last three as yz, xz and xy, whatever its manual says.
  const auto &inertia = solid.inertia.at;
  for (const double entry :
       {inertia[0][0], inertia[1][1], inertia[2][2], inertia[1][2], inertia[0][2], inertia[0][1]})
    text += format("%.17g ", density * entry);
  text += "inertia\n";
  const auto section = [&](const char *name, const auto &values) {
    text += format("\n%s\n\n", name);
    for (int n = 0; n < clump.count; n++)
      text += format("%d %s\n", n + 1, values(clump.balls[n], n).c_str());
  };
  section("Coords", [](const pdem_ball &ball, int) {
    return format("%.17g %.17g %.17g", ball.centre.x, ball.centre.y, ball.centre.z);
  });
  section("Types", [](const pdem_ball &ball, int) { return std::to_string(ball.type); });
  section("Diameters", [](const pdem_ball &ball, int) { return format("%.17g", 2 * ball.radius); });
  section("Masses", [&](const pdem_ball &, int n) { return format("%.17g", masses[n]); });
  return text;
}

// LAMMPS reads a template only from a file.
class TemporaryFile {
public:
  // Returns the cause of a failure, or nothing.
  std::string write(const std::string &text) {
    std::error_code failure;
    std::string name = std::filesystem::temp_directory_path(failure) / "powerdem-XXXXXX";
    const int descriptor = mkstemp(name.data());
    if (descriptor >= 0) {
      close(descriptor);
      path = name;
      if (std::ofstream(path) << text << std::flush) return "";
    }
    return "cannot write the temporary file " + name + ": " + std::strerror(errno);
  }

  ~TemporaryFile() {
    if (!path.empty()) unlink(path.c_str());
  }

  std::string path;
};

// fix rigid/small finds a particle's body through the map of IDs.
void keep_map(LAMMPS *lmp) {
  Atom &atom = *lmp->atom;
  if (atom.map_style != Atom::MAP_NONE || !atom.tag_enable) return;
  atom.map_user = atom.map_style = Atom::MAP_YES;
  if (lmp->domain->box_exist) renew_map(lmp);
}

} // namespace

void Clump::command(int narg, char **arg) {
  Words words(lmp, "clump", narg, arg);
  std::string name = words.word("NAME");
  const std::string file = words.word("FILE");
  double density = 0, scale = 1;
  while (!words.done()) {
    const std::string key = words.keyword({"density", "scale"});
    (key == "scale" ? scale : density) = words.number(key, pdem_positive);
  }
  if (density == 0) words.fail("needs 'density RHO'");
  if (!atom->radius_flag || !atom->rmass_flag) words.fail("needs 'atom_style sphere' before it");

  const pdem_units *units = deck_units(lmp);
  TemporaryFile molecule;
  std::string summary;
  on_first_rank(lmp, "clump " + name + ": ", [&]() -> std::string {
    const auto clump = std::make_unique<pdem_clump_file>();
    pdem_ball_union solid;
    pdem_error why;
    if (pdem_clump_load(file.c_str(), units, scale, clump.get(), &solid, &why)) return why.message;
    if (!std::isnormal(1e-12 * density * solid.inertia.at[0][0]))
      return "its mass or inertia is out of a double's range: check the units";
    summary = format("Clump %s: %d spheres, volume %g, mass %g", name.c_str(), clump->count,
                     solid.volume, density * solid.volume);
    return molecule.write(template_of(*clump, solid, density));
  });
  std::string path = molecule.path;
  broadcast(lmp, path);
  char *arguments[] = {name.data(), path.data()};
  atom->add_molecule(2, arguments);
  atom->molecules[atom->nmolecule - 1]->title = ClumpShapes::title; // Only one rank has read it.
  atom->molecules[atom->nmolecule - 1]->compute_mass();
  inform(lmp, summary);
  keep_map(lmp);
  if (domain->box_exist) add_internal_fix(lmp, FixClumpCheck::style_name);
}

FixClumpCheck::FixClumpCheck(LAMMPS *lmp, int narg, char **arg) : Fix(lmp, narg, arg) {
  create_attribute = 1;
  shapes_.gather(*atom);
}

void FixClumpCheck::init() {
  if (update->whichflag == 1 && !Engine::find(lmp) && !std::exchange(has_warned_, true))
    warn(lmp, "clump: without pair_style gran/power, the inertia of a clump is the plain sum over "
              "its spheres");
}

void FixClumpCheck::set_arrays(int i) {
  if (!atom->molecule_flag && shapes_.is_marked(atom->rmass[i])) fail_here(lmp, no_molecule_ids);
}

} // namespace powerdem
