#include "builders/create_chain.h"

#include <algorithm>

#include "atom_vec.h"
#include "contact/contact_layer.h"
#include "host/internals.h"
#include "powerdem/sphere.h"

namespace powerdem {

// A new chain with no bead yet, or the one to append to.
Chain CreateChain::begin(const ChainRequest &request, const Words &words) {
  const tagint highest = highest_id(lmp);
  if (request.count > MAXTAGINT - highest) words.fail("there are not enough atom IDs left");
  if (domain->dimension == 2 && (request.direction[2] != 0 || request.origin[2] != 0))
    words.fail("in 2d, the Z of from and along must be 0");
  if (!request.append) {
    Chain chain = {highest + 1,
                   highest,
                   request.direction,
                   highest + 1 + request.striker,
                   request.start == "wall" ? 0 : request.preload,
                   0};
    chain.preload = request.preload;
    chain.name = request.name;
    return chain;
  }
  const std::vector<Chain> &chains = FixChains::obtain(lmp).chains;
  if (chains.empty() || chains.back().name != request.name || chains.back().last != highest)
    words.fail("append needs " + request.name +
               " to be the last thing created, and not read from a restart file");
  return chains.back();
}

double CreateChain::overlap_under(double preload, const pdem_law &law, double a, double b) const {
  const double overlap = pdem_law_overlap(&law, pdem_reduced(a, b), preload);
  if (!(overlap < std::fmin(a, b)))
    fail(lmp, format("create_chain: preload %g needs an overlap of %g, which is more than a bead's "
                     "radius. Check it and the stiffness",
                     preload, overlap));
  return overlap;
}

// Calls place for each new bead, and leaves the chain ending at the last.
template <class Action>
void CreateChain::lay(const ChainRequest &request, Chain &chain, Action place) {
  const Vector base = request.append ? chain.end_centre : request.origin;
  long double along = 0; // a long chain's sum would lose the overlaps' digits in a double
  for (long n = 0; n < request.count; n++) {
    const Bead bead = request.bead(n);
    if (chain.last >= chain.first) {
      double overlap = -request.gap;
      if (chain.preload > 0 && chain.last >= chain.loaded_first)
        overlap = overlap_under(chain.preload, layer_->coefficients.law(chain.end_type, bead.type),
                                chain.end_radius, bead.radius);
      along += static_cast<long double>(chain.end_radius) + bead.radius - overlap;
    }
    chain.end_centre = sum(base.data(), static_cast<double>(along), chain.direction.data());
    chain.end_radius = bead.radius;
    chain.end_type = bead.type;
    place(++chain.last, bead, chain.end_centre);
  }
}

double CreateChain::density(const ChainRequest &request, int type) const {
  if (request.densities.count(type)) return request.densities.at(type);
  const pdem_spec body = layer_->coefficients.body(type);
  if (!pdem_spec_has(&body, PDEM_KEY_DENSITY))
    fail(lmp, format("create_chain: type %d has no material with a density. Name one in an earlier "
                     "pair_coeff, or add 'density %d VALUE'",
                     type, type));
  return body.value[PDEM_KEY_DENSITY];
}

// From a bead's centre to the wall that carries the preload.
double CreateChain::wall_distance(const ChainRequest &request, const Bead &bead, double preload) {
  Words words(lmp, "create_chain wall", utils::split_words(request.wall));
  const pdem_spec wall = layer_->library().contact(words),
                  body = layer_->coefficients.body(bead.type);
  pdem_law law;
  words.check(pdem_law_wall(&body, &wall, &law, words.error()));
  return bead.radius - overlap_under(preload, law, bead.radius, INFINITY);
}

void CreateChain::check_bead(const ChainRequest &request, tagint id, const Bead &bead,
                             Vector centre) const {
  if (!std::isnormal(pdem_sphere_mass(bead.radius, density(request, bead.type))))
    fail(lmp, "create_chain: bead " + std::to_string(id) +
                  " has no usable mass. Check its diameter, its density and any taper");
  if (!domain->inside(centre.data()))
    fail(lmp, format("create_chain: bead %s, at %g %g %g, is outside the box. Enlarge the box",
                     std::to_string(id).c_str(), centre[0], centre[1], centre[2]));
}

bool CreateChain::owns(Vector centre) const {
  if (domain->triclinic) domain->x2lamda(Vector(centre).data(), centre.data());
  const double *low = domain->triclinic ? domain->sublo_lamda : domain->sublo;
  const double *high = domain->triclinic ? domain->subhi_lamda : domain->subhi;
  for (int axis = 0; axis < 3; axis++)
    if (centre[axis] < low[axis] || centre[axis] >= high[axis]) return false;
  return true;
}

// A point's coordinates, and under the bare name the one on the axis nearest to the chain's.
void CreateChain::add_point(Variables &to, const std::string &name, const Chain &chain,
                            const Vector &point) {
  int nearest = 0;
  for (int axis = 0; axis < 3; axis++) {
    to.emplace_back(format("%s_%c", name.c_str(), 'x' + axis), point[axis]);
    if (std::fabs(chain.direction[axis]) > std::fabs(chain.direction[nearest])) nearest = axis;
  }
  to.emplace_back(name, point[nearest]);
}

void CreateChain::make_beads(const ChainRequest &request, Chain &chain, const Words &words) {
  if (atom->map_style != Atom::MAP_NONE) atom->map_clear();
  atom->nghost = 0;
  atom->avec->clear_bonus();
  const int before = atom->nlocal;
  lay(request, chain, [&](tagint id, const Bead &bead, Vector centre) {
    if (!owns(centre)) return;
    atom->avec->create_atom(bead.type, centre.data());
    const int i = atom->nlocal - 1;
    atom->tag[i] = id;
    atom->radius[i] = bead.radius;
    atom->rmass[i] = pdem_sphere_mass(bead.radius, density(request, bead.type));
    for (int axis = 0; id < chain.loaded_first && axis < 3; axis++)
      atom->v[i][axis] = request.striker_speed * chain.direction[axis];
  });
  if (reduced(lmp, atom->nlocal - before, MPI_SUM) != static_cast<double>(request.count))
    words.fail("a bead lies on the edge of the box. Enlarge the box");
  announce_particles(lmp, before);
  atom->natoms += request.count;
  if (atom->map_style != Atom::MAP_NONE) {
    atom->map_init();
    atom->map_set();
  }
}

void CreateChain::command(int narg, char **arg) {
  Words words(lmp, "create_chain", narg, arg);
  if (!domain->box_exist) words.fail("create the box first");
  if (!atom->radius_flag || !atom->rmass_flag || !atom->tag_enable)
    words.fail("needs atom_style sphere, with atom IDs");
  layer_ = &ContactLayer::need(lmp, "create_chain");
  const ChainRequest request(words);
  if (FixChains *guides = FixChains::find(lmp)) guides->review_ids();
  Chain chain = begin(request, words);
  if (chain.preload > 0 && request.gap > 0) words.fail("gap conflicts with preload");
  if (chain.preload > 0 && (request.start == "free" || request.end == "free"))
    words.fail("a free end conflicts with preload: hold it with wall or load");
  if (chain.preload > 0) layer_->check_sole_force("create_chain preload");
  chain.end_load = request.end == "wall" ? 0 : chain.preload;

  // Everything that can fail comes before the first bead is made.
  Chain trial = chain;
  lay(request, trial, [&](tagint id, const Bead &bead, const Vector &centre) {
    check_bead(request, id, bead, centre);
  });
  const auto reach = [&](const std::string &kind, const Bead &bead) {
    return kind == "wall" ? wall_distance(request, bead, chain.preload) : bead.radius;
  };
  const double *along = chain.direction.data();
  const Vector start = sum(request.origin.data(), -reach(request.start, request.bead(0)), along);
  const Vector end =
      sum(trial.end_centre.data(), reach(request.end, request.bead(request.count - 1)), along);

  FixChains &guides = FixChains::obtain(lmp);
  make_beads(request, chain, words);
  guides.add(chain);

  Variables variables = {{"first", static_cast<double>(chain.first)},
                         {"last", static_cast<double>(chain.last)}};
  if (!request.append) add_point(variables, "start", chain, start);
  add_point(variables, "end", chain, end);
  set_variables(lmp, request.name + "_", variables);
  inform(lmp, "Created chain " + request.name + ": IDs " + std::to_string(chain.first) + " to " +
                  std::to_string(chain.last));
}

} // namespace powerdem
