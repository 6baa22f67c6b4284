#include "bulk/fix_flow.h"

#include <map>
#include <utility>

#include "bulk/region_site.h"
#include "host/record.h"
#include "region.h"

namespace powerdem {
namespace {

// Each removal costs a rebuild, so the grains wait for up to this many steps.
constexpr int longest_wait = 20;

} // namespace

FixFlow::FixFlow(LAMMPS *lmp, int narg, char **arg) : Fix(lmp, narg, arg), removal_(lmp) {
  Words words(lmp, command, narg - 3, arg + 3);
  axis_ = words.choice("the plane", {"xplane", "yplane", "zplane"})[0] - 'x';
  if (axis_ >= domain->dimension) words.fail("a 2d system has no zplane");
  position_ = words.number("the plane's position", pdem_any);
  while (!words.done()) {
    const std::string key = words.keyword({"region", "delete"});
    if (key == "region") region_id_ = region_named(lmp, command, words.word(key)).id;
    if (key == "delete") deletes_ = words.choice(key, {"yes", "no"}) == "yes";
  }
  const bool is_below = position_<domain->boxlo[axis_], is_above = position_> domain->boxhi[axis_];
  if (!domain->triclinic && (is_below || is_above) && domain->boundary[axis_][is_above] == 1)
    words.fail(
        format("the plane at %g is outside the box, which loses the grains before they reach it",
               position_));
  vector_flag = global_freq = restart_global = dynamic_group_allow = 1;
  size_vector = 2;
  extvector = 0;
  force_reneighbor = deletes_;
  next_reneighbor = -1;
}

int FixFlow::setmask() {
  using namespace FixConst;
  return POST_INTEGRATE | PRE_EXCHANGE | POST_NEIGHBOR;
}

// write_restart renumbers the particles after an init, and a run may then skip its setup.
void FixFlow::init() {
  engine_ = &Engine::need(lmp, command);
  region_ = region_id_.empty() ? nullptr : &region_named(lmp, command, region_id_);
  are_layers_current_ = false;
  if (deletes_ && atom->molecular != Atom::ATOMIC && atom->nbonds > 0)
    fail(lmp, format("%s: 'delete yes' does not work with bonds", command));
}

template <class Visit> void FixFlow::each_grain(const Visit &visit) const {
  for (const Grain &clump : clumps_) visit(clump);
  for (int i = 0; i < atom->nlocal; i++)
    if (is_loose_[i]) visit(Grain{i, atom->rmass[i], atom->x[i], atom->v[i], true});
}

int FixFlow::layer_of(double coordinate) const {
  if (!domain->periodicity[axis_]) return coordinate >= position_;
  return static_cast<int>(std::floor((coordinate - position_) / domain->prd[axis_]));
}

void FixFlow::note_layers(double time_ago) {
  clumps_.clear();
  is_loose_.assign(atom->nlocal, 1);
  for (const RigidFix &rigid : rigid_fixes(lmp)) {
    const std::vector<double> leaders = rigid.leaders();
    for (int i = 0; i < atom->nlocal; i++) {
      const int n = rigid.bodies_of_particles()[i];
      if (n < 0) continue;
      is_loose_[i] = 0;
      if (deletes_ && atom->mask[i] & groupbit)
        reach_ = std::fmax(reach_, length(rigid.offsets()[i]));
      if (leaders[n] != static_cast<double>(atom->tag[i])) continue;
      const RigidFix::Body body = rigid.body(n);
      clumps_.push_back({i, body.mass, body.centre, body.velocity, rigid.is_small()});
    }
  }
  check_reach();
  layers_.resize(atom->nlocal);
  each_grain([&](const Grain &grain) {
    layers_[grain.particle] = layer_of(grain.centre[axis_] - time_ago * grain.velocity[axis_]);
  });
  are_layers_current_ = true;
}

void FixFlow::count_crossing(const Grain &grain, int direction) {
  if (!(atom->mask[grain.particle] & groupbit)) return;
  if (region_) {
    // The region is asked about the point at which the path met the plane.
    const double beyond = domain->periodicity[axis_]
                              ? std::remainder(grain.centre[axis_] - position_, domain->prd[axis_])
                              : grain.centre[axis_] - position_;
    const double time_ago =
        std::fmax(0, std::fmin(beyond / grain.velocity[axis_], step_length(lmp)));
    Vector point = sum(grain.centre, -time_ago, grain.velocity);
    domain->remap(point.data());
    point[axis_] = position_;
    if (!region_->match(point[0], point[1], point[2])) return;
  }
  if (deletes_ && !grain.can_be_removed)
    fail_here(
        lmp,
        format("%s: fix rigid cannot lose a body. Use fix rigid/small for clumps that are deleted",
               command));
  if (deletes_) {
    leaving_.insert(leaving_.end(), {static_cast<double>(atom->tag[grain.particle]),
                                     direction * grain.mass, static_cast<double>(direction)});
    const double stride =
        std::fmax(2 * length(grain.velocity) * step_length(lmp), neighbor->skin / 8);
    is_urgent_ = is_urgent_ || room_at(grain.centre) < reach_ + longest_wait * stride;
  } else {
    passed_[0] += direction * grain.mass;
    passed_[1] += direction;
  }
}

// It is the distance to the nearest face through which LAMMPS loses particles.
double FixFlow::room_at(const double *x) const {
  const pdem_cell cell = cell_of(*domain);
  double room = INFINITY;
  for (int axis = 0; axis < domain->dimension; axis++) {
    const Vector gradient = plugin_vector(pdem_cell_gradient(&cell, axis));
    const double place = dot(sum(x, -1, domain->boxlo).data(), gradient.data());
    for (int side = 0; side < 2; side++)
      if (domain->boundary[axis][side] == 1)
        room = std::fmin(room, (side ? 1 - place : place) / length(gradient.data()));
  }
  return room;
}

// A clump counts at its centre, so none of its spheres may leave the box before that has crossed.
void FixFlow::check_reach() const {
  for (int side = 0; side < 2 && !domain->triclinic; side++) {
    const double face = side ? domain->boxhi[axis_] : domain->boxlo[axis_];
    if (domain->boundary[axis_][side] == 1 && std::fabs(face - position_) < reach_)
      fail_here(lmp, format("%s: the plane at %g is too near the box's face, where clumps would "
                            "lose spheres before they "
                            "are removed. Keep it %g away",
                            command, position_, reach_));
  }
}

bool FixFlow::is_time_to_remove() {
  return reduced(lmp, std::exchange(is_urgent_, false), MPI_MAX) > 0 ||
         steps_ % longest_wait == 0 ||
         (update->ntimestep == update->laststep && !is_between_ticks(lmp));
}

bool FixFlow::is_claimed(const Grain &grain) const {
  const std::vector<FixFlow *> all = fixes_of<FixFlow>(lmp);
  return std::any_of(all.begin(), all.end(), [&](const FixFlow *fix) {
    return fix->removal_.has(atom->tag[grain.particle]);
  });
}

// A grain that has crossed again while it waited counts once.
void FixFlow::start_removal() {
  const std::vector<double> all = gathered(lmp, leaving_);
  leaving_.clear();
  if (all.empty()) return;
  std::map<double, size_t> first_crossings;
  for (size_t at = 0; at < all.size(); at += 3) first_crossings.try_emplace(all[at], at);
  std::vector<double> grains;
  each_grain([&](const Grain &grain) {
    const auto found = first_crossings.find(static_cast<double>(atom->tag[grain.particle]));
    if (found == first_crossings.end() || is_claimed(grain)) return;
    grains.push_back(found->first);
    passed_[0] += all[found->second + 1];
    passed_[1] += all[found->second + 2];
  });
  removal_.mark(*engine_, gathered(lmp, grains));
  next_reneighbor = update->ntimestep;
}

void FixFlow::post_integrate() {
  if (!are_layers_current_) note_layers(step_length(lmp));
  if (region_) region_->prematch();
  each_grain([&](const Grain &grain) {
    const int layer = layer_of(grain.centre[axis_]);
    if (int &before = layers_[grain.particle]; layer != before)
      count_crossing(grain, layer - std::exchange(before, layer));
  });
  steps_++;
  if (deletes_ && is_time_to_remove()) start_removal();
}

void FixFlow::pre_exchange() {
  next_reneighbor = -1;
  removal_.carry_out(*engine_);
}

double FixFlow::compute_vector(int n) { return reduced(lmp, passed_[n], MPI_SUM); }

// The mass, the count, the steps, and the grains that wait.
void FixFlow::write_restart(FILE *file) {
  std::vector<double> values = gathered(lmp, leaving_);
  values.insert(values.begin(),
                {compute_vector(0), compute_vector(1), static_cast<double>(steps_)});
  write_record(lmp, file, {record_version, values});
}

void FixFlow::restart(char *buffer) {
  const std::vector<double> saved = read_record(lmp, *this, command, buffer, record_version).values;
  steps_ = static_cast<bigint>(saved.at(2));
  if (comm->me != 0) return;
  passed_ = {saved[0], saved[1]};
  leaving_.assign(saved.begin() + 3, saved.end() - static_cast<ptrdiff_t>(saved.size() % 3));
}

} // namespace powerdem
