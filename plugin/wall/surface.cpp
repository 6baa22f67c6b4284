#include "wall/surface.h"

namespace powerdem {

std::unique_ptr<Surface> Surface::parse(LAMMPS *lmp, const pdem_host *host, Words &words) {
  if (words.next_is({"granular", "hooke", "hooke/history", "hertz/history"}))
    words.fail("leave out the style's name, and put the wall before its contact keywords, as in "
               "'zplane 0 NULL modulus E poisson NU restitution COR friction MU'");
  if (words.next_is({"zcylinder"}))
    words.fail("there is no zcylinder. Define 'region ID cylinder z 0 0 RADIUS INF INF', and "
               "write 'region ID' here");
  const std::string kind =
      words.choice("the wall", {"xplane", "yplane", "zplane", "region", "mesh"});
  if (kind == "mesh") return parse_mesh(lmp, host, words);
  return kind == "region" ? parse_region(lmp, host, words)
                          : parse_planes(lmp, host, kind[0] - 'x', words);
}

double Surface::parse_crease(Words &words) {
  return words.number("crease", {0, 45, false, false}) * M_PI / 180;
}

void Surface::prepare(bool others_move) {
  const pdem_cell cell = cell_of(*domain);
  const auto rates = edges_of(domain->h_rate);
  const bool box_changes = domain->box_change_size || domain->box_change_shape;
  pdem_surface_prepare(&core(), &cell, box_changes ? rates.data() : nullptr, others_move);
  init();
}

std::vector<double> Surface::save() {
  std::vector<double> values;
  for (size_t n = 0; n < core().parts.count; n++)
    for (const pdem_vector &vector : {core().parts.at[n].velocity, core().parts.at[n].omega})
      values.insert(values.end(), {vector.x, vector.y, vector.z});
  return values;
}

void Surface::restore(const std::vector<double> &values) {
  if (!core().is_driven || values.size() != 6 * core().parts.count) return;
  for (size_t n = 0; n < core().parts.count; n++) {
    core().parts.at[n].velocity = core_vector(&values[6 * n]);
    core().parts.at[n].omega = core_vector(&values[6 * n + 3]);
  }
}

} // namespace powerdem
