#include "builders/create_chain.h"

#include "builders/chain_request.h"
#include "builders/fix_chains.h"
#include "group.h"
#include "host/internals.h"
#include "input.h"

namespace powerdem {
namespace {

class ChainBuilder {
public:
  ChainBuilder(LAMMPS *lmp, Words &words)
      : lmp_(lmp), words_(words), request_(words),
        maker_(lmp, words, request_.densities, request_.count) {}

  void build() {
    Chain chain = begin();
    // Everything that can fail comes before the first bead is made.
    Chain trial = chain;
    lay(trial, [&](tagint id, const Bead &bead, const Vector &centre, const Vector & /*velocity*/) {
      maker_.check(id, bead, centre);
      if (id == chain.loaded_first) loaded_centre_ = centre;
    });
    const long held = request_.start == "wall" && request_.striker;
    const Vector start = sum((held ? loaded_centre_ : request_.origin).data(),
                             -reach(request_.start, request_.bead(held), load_after(chain, 0)),
                             chain.direction.data());
    const Vector end =
        sum(trial.end_centre.data(),
            reach(request_.end, request_.bead(request_.count - 1), load_after(chain, weight_)),
            trial.direction.data());

    FixChains &guides = FixChains::obtain(lmp_);
    maker_.make([&](const BeadMaker::Place &place) { lay(chain, place); });
    add_guides(guides, chain);
    const std::string group = request_.name + "_beads";
    if (held || (request_.append && lmp_->group->find(group) >= 0))
      lmp_->input->one("group " + group + " id " +
                       std::to_string(held ? chain.loaded_first : maker_.highest() + 1) + ":" +
                       std::to_string(chain.last));

    Variables variables = {{"first", static_cast<double>(chain.whole_first)},
                           {"last", static_cast<double>(chain.last)}};
    if (!request_.append) add_point(variables, "start", request_.direction, start);
    add_point(variables, "end", chain.direction, end);
    set_variables(lmp_, request_.name + "_", variables);
    inform(lmp_, "Created chain " + request_.name + ": IDs " + std::to_string(chain.whole_first) +
                     " to " + std::to_string(chain.last));
  }

private:
  using Variables = std::vector<std::pair<std::string, double>>;

  // A new chain with no bead yet, or the one to append to.
  Chain begin() {
    const tagint first = maker_.highest() + 1;
    Chain chain = {first,
                   first - 1,
                   request_.direction,
                   first + request_.striker,
                   request_.start == "wall" ? 0 : request_.preload,
                   0};
    chain.preload = request_.preload;
    chain.name = request_.name;
    chain.whole_first = first;
    if (request_.append) {
      const std::vector<Chain> &chains = FixChains::obtain(lmp_).chains;
      if (chains.empty() || chains.back().name != request_.name || chains.back().last != first - 1)
        words_.fail(
            "append needs " + request_.name +
            " to be the last thing created, with no gravity, and not read from a restart file");
      chain = chains.back();
      chain.end_centre = centre_of(chain.last); // it may have moved since
    }
    if (lmp_->domain->dimension == 2 && !request_.is_planar())
      words_.fail("in 2d, the Z of from, along and bend must be 0");
    if (chain.preload > 0 && request_.gap > 0) words_.fail("gap conflicts with preload");
    if (chain.preload > 0 && (request_.start == "free" || request_.end == "free"))
      words_.fail("a free end conflicts with preload: hold it with wall or load");
    for (long n = request_.striker; request_.gravity != 0 && n < request_.count; n++)
      weight_ += request_.gravity * maker_.mass(request_.bead(n));
    if (chain.preload > 0 || weight_ != 0) maker_.layer().check_sole_force("create_chain preload");
    chain.end_load = request_.end == "wall" ? 0 : chain.preload;
    chain.wall_load = chain.preload + std::fabs(weight_);
    if (weight_ != 0) chain.name.clear();
    return chain;
  }

  Vector centre_of(tagint id) const {
    const Atom &atom = *lmp_->atom;
    Vector centre{};
    for (int i = 0; i < atom.nlocal; i++)
      if (atom.tag[i] == id) std::copy_n(atom.x[i], 3, centre.begin());
    reduce(lmp_, centre.data(), centre.size(), MPI_SUM);
    return centre;
  }

  // The force that follows beads of this weight, counted along the chain.
  double load_after(const Chain &chain, double weight) const {
    return chain.preload + std::fmax(weight - std::fmin(weight_, 0), 0);
  }

  // Places each new bead, and leaves the chain ending at the last, in its last direction.
  void lay(Chain &chain, const BeadMaker::Place &place) const {
    Vector base = request_.append ? chain.end_centre : request_.origin;
    long double along = 0; // a long chain's sum would lose the overlaps' digits in a double
    double weight = 0;
    for (long n = 0; n < request_.count; n++) {
      const Bead bead = request_.bead(n);
      if (chain.last >= chain.first) {
        double overlap = -request_.gap;
        const double load = load_after(chain, weight);
        if (request_.gap == 0 && chain.last >= chain.loaded_first)
          overlap = maker_.overlap_between({chain.end_type, chain.end_radius}, bead, load);
        along += static_cast<long double>(chain.end_radius) + bead.radius - overlap;
      }
      chain.end_centre = sum(base.data(), static_cast<double>(along), chain.direction.data());
      chain.end_radius = bead.radius;
      chain.end_type = bead.type;
      const bool strikes = ++chain.last < chain.loaded_first;
      place(chain.last, bead, chain.end_centre,
            scaled(strikes ? request_.striker_speed : 0, chain.direction.data()));
      if (weight_ != 0 && !strikes) weight += request_.gravity * maker_.mass(bead);
      if (const auto bend = request_.bends.find(n); bend != request_.bends.end()) {
        chain.direction = unit_along(bend->second.data());
        base = chain.end_centre;
        along = 0;
      }
    }
  }

  // Each straight part has its own guide. A corner's runs midway between its neighbours', so that
  // equal forces from both sides leave it at rest.
  void add_guides(FixChains &guides, Chain rest) const {
    Vector direction = request_.direction;
    for (const auto &[n, turn] : request_.bends) {
      const tagint corner = rest.whole_first + static_cast<tagint>(n);
      Chain before = rest;
      before.last = corner - 1;
      before.direction = direction;
      before.end_load = 0;
      if (before.last >= before.first) guides.add(before);
      const Vector after = unit_along(turn.data());
      guides.add({corner, corner, unit_along(sum(direction.data(), 1, after.data()).data()), corner,
                  0, 0});
      direction = after;
      rest.first = rest.loaded_first = corner + 1;
      rest.start_load = 0;
    }
    guides.add(rest);
  }

  // From the centre of an end bead to its wall, or else to its surface.
  double reach(const std::string &end, const Bead &bead, double load) const {
    if (end != "wall") return bead.radius;
    Words words(lmp_, "create_chain wall", utils::split_words(request_.wall));
    const pdem_spec wall = maker_.layer().library().contact(words),
                    body = maker_.layer().coefficients.body(bead.type);
    pdem_law law;
    words.check(pdem_law_wall(&body, &wall, &law, words.error()));
    return bead.radius - maker_.overlap_under(load, law, bead.radius, INFINITY);
  }

  // A point's coordinates, and under the bare name the one on the axis nearest to the direction.
  static void add_point(Variables &to, const std::string &name, const Vector &direction,
                        const Vector &point) {
    int nearest = 0;
    for (int axis = 0; axis < 3; axis++) {
      to.emplace_back(format("%s_%c", name.c_str(), 'x' + axis), point[axis]);
      if (std::fabs(direction[axis]) > std::fabs(direction[nearest])) nearest = axis;
    }
    to.emplace_back(name, point[nearest]);
  }

  LAMMPS *lmp_;
  const Words &words_;
  ChainRequest request_;
  BeadMaker maker_;
  double weight_ = 0; // of all but a striker, along the chain
  Vector loaded_centre_{};
};

} // namespace

void CreateChain::command(int narg, char **arg) {
  Words words(lmp, "create_chain", narg, arg);
  if (!domain->box_exist) words.fail("create the box first");
  ChainBuilder(lmp, words).build();
}

} // namespace powerdem
