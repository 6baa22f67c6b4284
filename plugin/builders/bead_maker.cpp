#include "builders/bead_maker.h"

#include "atom_vec.h"
#include "bridge/fix_with_store.h"
#include "builders/fix_chains.h"
#include "host/internals.h"
#include "model/sphere.h"
#include "numerics/random.h"

namespace powerdem {

double Scatter::operator()(long n) const {
  if (deviation == 0) return 0;
  uint64_t stream = pdem_scramble(pdem_scramble(seed + 1) + n);
  return deviation / 2 * std::clamp(pdem_normal(&stream), -4.0, 4.0);
}

void Scatter::read(Words &words) {
  deviation = words.number("scatter SIGMA", pdem_non_negative);
  seed = words.integer("scatter SEED", 0, MAXSMALLINT);
}

void Scatter::check(const Words &words, double radius) const {
  if (deviation > radius / 4)
    words.fail(
        format("scatter %g is more than an eighth of the diameter %g. It is a length, not a share",
               deviation, 2 * radius));
}

std::string read_name(Words &words) {
  std::string name = words.word("NAME");
  if (!utils::is_id(name) || std::isdigit(static_cast<unsigned char>(name[0])))
    words.fail("NAME comes first, and is a letter, then letters, digits or _, not '" + name + "'");
  return name;
}

Bead read_bead(const std::string &key, Words &words) {
  return {words.type(key + " TYPE"), words.number(key + " DIAMETER", pdem_positive) / 2};
}

void read_density(Words &words, Densities &densities) {
  const int type = words.type("density TYPE");
  if (!densities.emplace(type, words.number("density", pdem_positive)).second)
    words.fail(format("density %d is given twice", type));
}

BeadMaker::BeadMaker(LAMMPS *lmp, const Words &words, Densities densities, long count)
    : Pointers(lmp), words_(words), densities_(std::move(densities)), count_(count) {
  if (!atom->radius_flag || !atom->rmass_flag || !atom->tag_enable)
    words.fail("needs atom_style sphere, with atom IDs");
  engine_ = &Engine::need(lmp, words.command());
  fix_ = &FixChains::obtain(lmp);
  if (!fix_->census.is_current()) fix_->review();
  fix_->kinds.find_groups();
  highest_ = fix_->census.highest();
  if (count > MAXTAGINT - highest_) words.fail("there are not enough atom IDs left");
}

double BeadMaker::mass(const Bead &bead) const {
  if (densities_.count(bead.type)) return pdem_sphere_mass(bead.radius, densities_.at(bead.type));
  const pdem_spec body = engine_->coefficients().body(bead.type);
  if (!pdem_spec_has(&body, PDEM_KEY_DENSITY))
    words_.fail(format("type %d has no material with a density. Name one in an earlier "
                       "pair_coeff, or add 'density %d VALUE'",
                       bead.type, bead.type));
  return pdem_sphere_mass(bead.radius, body.value[PDEM_KEY_DENSITY]);
}

double BeadMaker::overlap_under(double preload, const pdem_law &law, double a, double b) const {
  const double overlap = pdem_law_overlap(&law, pdem_reduced(a, b), preload);
  if (!(overlap < std::fmin(a, b)))
    words_.fail(format("preload %g needs an overlap of %g, which is more than a bead's "
                       "radius. Check it and the stiffness",
                       preload, overlap));
  return overlap;
}

double BeadMaker::overlap_between(const Bead &a, const Bead &b, double load) const {
  Coefficients &coefficients = engine_->coefficients();
  if (load > 0) return overlap_under(load, coefficients.law(a.type, b.type), a.radius, b.radius);
  const auto law = coefficients.quiet_law(a.type, b.type); // the deck need not have given it yet
  return law ? overlap_under(0, *law, a.radius, b.radius) : 0;
}

void BeadMaker::check(LaidBead laid) const {
  auto &[id, bead, centre, velocity, label] = laid;
  if (!std::isnormal(mass(bead)))
    words_.fail("bead " + std::to_string(id) +
                " has no usable mass. Check its diameter, its density and any taper");
  if (!domain->inside(centre.data()))
    words_.fail(format("bead %s, at %g %g %g, is outside the box. Enlarge the box",
                       std::to_string(id).c_str(), centre[0], centre[1], centre[2]));
}

void BeadMaker::publish(const std::string &name,
                        const std::vector<std::pair<std::string, double>> &by_suffix) const {
  set_variables(lmp, name + "_", by_suffix, !fix_->variable_names.may_have(lmp, name + "_"));
}

void BeadMaker::make(const std::function<void(const Place &)> &lay) {
  fix_->census.drop_ghosts();
  const int before = atom->nlocal;
  const std::vector<FixWithStore *> carriers = fixes_of<FixWithStore>(lmp);
  lay([&](LaidBead laid) {
    fix_->poses.posed.add(laid.label, laid.centre);
    if (!is_on_this_rank(*domain, laid.centre)) return;
    atom->avec->create_atom(laid.bead.type, laid.centre.data());
    const int i = atom->nlocal - 1;
    atom->tag[i] = laid.id;
    atom->radius[i] = laid.bead.radius;
    atom->rmass[i] = mass(laid.bead);
    std::copy_n(laid.velocity.data(), 3, atom->v[i]);
    fix_->kinds.set_label(i, laid.label);
    for (Fix *fix : carriers) fix->set_arrays(i);
  });
  if (reduced(lmp, atom->nlocal - before, MPI_SUM) != static_cast<double>(count_))
    words_.fail("a bead lies on the edge of the box. Enlarge the box");
  fix_->census.add(before, static_cast<tagint>(count_));
}

} // namespace powerdem
