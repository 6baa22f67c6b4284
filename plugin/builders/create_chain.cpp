#include "builders/create_chain.h"

#include <cstring>
#include <utility>

#include "builders/chain_request.h"
#include "builders/fix_chains.h"
#include "builders/fix_resonators.h"
#include "group.h"
#include "input.h"

namespace powerdem {
namespace {

// LAMMPS leaves the variables in a quoted word to the command.
std::vector<std::string> quoted_words(LAMMPS *lmp, const std::string &text) {
  struct Buffer {
    char *text;
    int size;
    ~Buffer() { std::free(text); } // LAMMPS may move it, with realloc
  };
  const int size = static_cast<int>(text.size()) + 1;
  Buffer line = {strdup(text.c_str()), size}, work = {strdup(text.c_str()), size};
  lmp->input->substitute(line.text, work.text, line.size, work.size, 0);
  return utils::split_words(line.text);
}

class ChainBuilder {
public:
  ChainBuilder(LAMMPS *lmp, Words &words)
      : lmp_(lmp), words_(words), request_(words),
        maker_(lmp, words, request_.densities, request_.count), fix_(maker_.fix()) {}

  void build() {
    Chain chain = begin();
    Pose pose = first_pose(chain);
    // Everything that can fail comes before the first bead is made.
    Chain trial = chain;
    lay(trial, [&](const LaidBead &laid) {
      maker_.check(laid);
      pose.mark(laid.id, laid.label, laid.centre);
      if (laid.id == chain.loaded_first) loaded_centre_ = laid.centre;
    });
    const long held = request_.start == "wall" && request_.striker;
    const Vector start = sum((held ? loaded_centre_ : request_.origin).data(),
                             -reach(request_.start, request_.bead(held), load_after(chain, 0)),
                             chain.direction.data());
    const Vector end =
        sum(trial.end_centre.data(),
            reach(request_.end, request_.bead(request_.count - 1), load_after(chain, weight_)),
            trial.direction.data());

    if (request_.append) unload_former_end(pose);
    const int first_owned = lmp_->atom->nlocal;
    maker_.make([&](const BeadMaker::Place &place) { lay(chain, place); });
    remember(chain, pose);
    if (request_.resonator_mass > 0) add_resonators(first_owned, chain.loaded_first);
    const std::string group = request_.name + "_beads";
    if (held || (request_.append && lmp_->group->find(group) >= 0))
      lmp_->input->one("group " + group + " id " +
                       std::to_string(held ? chain.loaded_first : maker_.highest() + 1) + ":" +
                       std::to_string(chain.last));

    Variables variables = {{"first", static_cast<double>(chain.first)},
                           {"last", static_cast<double>(chain.last)}};
    if (!request_.append) add_point(variables, "start", request_.direction, start);
    add_point(variables, "end", chain.direction, end);
    maker_.publish(request_.name, variables);
    inform(lmp_, "Created chain " + request_.name + ": IDs " + std::to_string(chain.first) +
                     " to " + std::to_string(chain.last));
  }

private:
  using Variables = std::vector<std::pair<std::string, double>>;

  // A striker has none.
  void add_resonators(int first_owned, tagint first_id) const {
    FixResonators &resonators = FixResonators::obtain(lmp_);
    for (int i = first_owned; i < lmp_->atom->nlocal; i++)
      if (lmp_->atom->tag[i] >= first_id)
        resonators.add(i, request_.resonator_mass, request_.resonator_frequency);
  }

  // A new chain with no bead yet, or the one to append to.
  Chain begin() {
    Chain chain = request_.append ? resumed() : started();
    if (lmp_->domain->dimension == 2 && !request_.is_planar())
      words_.fail("in 2d, the Z of from, along and bend must be 0");
    if (chain.preload > 0 && request_.gap > 0) words_.fail("gap conflicts with preload");
    if (chain.preload > 0 && (request_.start == "free" || request_.end == "free"))
      words_.fail("a free end conflicts with preload: hold it with wall or load");
    for (long n = request_.striker; request_.gravity != 0 && n < request_.count; n++)
      weight_ += request_.gravity * maker_.mass(request_.bead(n));
    if (chain.preload > 0 || weight_ != 0) maker_.engine().check_sole_force("create_chain preload");
    chain.end_load = request_.end == "wall" ? 0 : chain.preload;
    return chain;
  }

  Chain started() const {
    Chain chain;
    chain.name = request_.name;
    chain.first = maker_.highest() + 1;
    chain.last = chain.first - 1;
    chain.loaded_first = chain.first + request_.striker;
    chain.direction = request_.direction;
    chain.preload = request_.preload;
    chain.start_load = request_.start == "wall" ? 0 : request_.preload;
    return chain;
  }

  // The chain as it stands, for it may have been moved or turned since.
  Chain resumed() {
    Chain chain = fix_.last_chain;
    const bool is_last = chain.name == request_.name && chain.last == maker_.highest();
    if (is_last) {
      former_end_ = fix_.census.find(chain.last);
      Vector centre{};
      if (former_end_ >= 0) std::copy_n(lmp_->atom->x[former_end_], 3, centre.begin());
      reduce(lmp_, centre.data(), centre.size(), MPI_SUM);
      if (std::exchange(chain.end_centre, centre) != centre) fix_.review();
    }
    const std::vector<Pose> &poses = fix_.poses.all;
    if (!is_last || poses.empty() || poses.back().last() != chain.last)
      words_.fail(
          "append needs " + request_.name +
          " to be the last thing created, with no gravity, and not read from a restart file");
    chain.direction = fix_.kinds[poses.back().markers[1].label].guide;
    return chain;
  }

  Pose first_pose(const Chain &chain) const {
    const tagint last = chain.last + static_cast<tagint>(request_.count);
    if (!request_.append) {
      const long third =
          request_.bends.empty() ? request_.count / 2 : request_.bends.begin()->first;
      return {chain.first, last, chain.first + static_cast<tagint>(third)};
    }
    Pose pose = fix_.poses.all.back();
    pose.markers[1].id = last;
    return pose;
  }

  void unload_former_end(Pose &pose) const {
    const Pose::Marker end = fix_.poses.all.back().markers[1];
    BeadKind kind = fix_.kinds[end.label];
    kind.load = sum(kind.load.data(), fix_.last_chain.end_load, kind.guide.data());
    const int label = fix_.kinds.label(kind);
    if (former_end_ >= 0) fix_.kinds.set_label(former_end_, label);
    pose.mark(end.id, label, end.at);
    fix_.poses.posed.add(end.label, end.at, -1);
    fix_.poses.posed.add(label, end.at);
    fix_.poses.all.pop_back();
  }

  // An end that has a preload and no dead load leans on a wall.
  void remember(const Chain &chain, const Pose &pose) const {
    fix_.poses.all.push_back(pose);
    fix_.last_chain = weight_ == 0 ? chain : Chain{};
    if (const double load = load_after(chain, 0);
        load > 0 && chain.start_load == 0 && !request_.append)
      fix_.end_walls.expect(chain.loaded_first, load);
    if (const double load = load_after(chain, weight_); load > 0 && chain.end_load == 0)
      fix_.end_walls.expect(chain.last, load);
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
      place({chain.last, bead, chain.end_centre,
             scaled(strikes ? request_.striker_speed : 0, chain.direction.data()),
             fix_.kinds.label(kind_of_last(chain, n))});
      if (weight_ != 0 && !strikes) weight += request_.gravity * maker_.mass(bead);
      if (const auto bend = request_.bends.find(n); bend != request_.bends.end()) {
        chain.direction = unit_along(bend->second.data());
        base = chain.end_centre;
        along = 0;
      }
    }
  }

  // For the chain's last bead so far, which is the request's nth. A corner's guide runs midway
  // between its neighbours', so that equal forces from both sides leave it at rest. Unless a wall
  // holds the chain, that rest is unstable without braces.
  BeadKind kind_of_last(const Chain &chain, long n) const {
    const double push = (chain.last == chain.loaded_first ? chain.start_load : 0) -
                        (n == request_.count - 1 ? chain.end_load : 0);
    BeadKind kind = {chain.direction, scaled(push, chain.direction.data())};
    const auto bend = request_.bends.find(n);
    if (bend == request_.bends.end()) return kind;
    const Vector after = unit_along(bend->second.data());
    kind.guide = unit_along(sum(chain.direction.data(), 1, after.data()).data());
    if (chain.start_load > 0) {
      const double shortest =
          chain.end_radius + std::fmin(request_.bead(n - 1).radius, request_.bead(n + 1).radius);
      kind.bracing = pdem_brace_stiffness(chain.preload, shortest, 1);
      kind.bonds = {chain.direction, after};
    }
    return kind;
  }

  // From the centre of an end bead to its wall, or else to its surface.
  double reach(const std::string &end, const Bead &bead, double load) const {
    if (end != "wall") return bead.radius;
    Words words(lmp_, "create_chain wall", quoted_words(lmp_, request_.wall));
    const pdem_spec wall = maker_.engine().library().contact(words),
                    body = maker_.engine().coefficients().body(bead.type);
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
  FixChains &fix_;
  int former_end_ = -1; // the bead to append to, if this rank owns it
  double weight_ = 0;   // of all but a striker, along the chain
  Vector loaded_centre_{};
};

} // namespace

void CreateChain::command(int narg, char **arg) {
  Words words(lmp, "create_chain", narg, arg);
  if (!domain->box_exist) words.fail("create the box first");
  ChainBuilder(lmp, words).build();
}

} // namespace powerdem
