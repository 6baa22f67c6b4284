// The surface of a LAMMPS region. Only simple regions are asked for their contacts. Velocities are
// worked out here, since Region's are zero at the setup of a later run, and too large about an axis
// that is not a unit vector. So are unions and intersections, since Region's lose their outer
// surface and the motion of their members.
#include "region.h"
#include "wall/surface.h"

namespace powerdem {
namespace {

// Region keeps its axis of rotation protected.
struct Rotation : Region {
  static const double *origin(const Region &region) { return region.*&Rotation::point; }
  static const double *axis(const Region &region) { return region.*&Rotation::runit; }
};

bool is_union(const Region &region) { return region.style[0] == 'u'; }

bool is_compound(const Region &region) { return region.reglist != nullptr; }

bool contains(Region &region, const Vector &x) {
  if (!is_compound(region)) return region.match(x[0], x[1], x[2]);
  int holders = 0;
  for (int n = 0; n < region.nregion; n++) holders += contains(*region.reglist[n], x);
  return (is_union(region) ? holders > 0 : holders == region.nregion) == (region.interior != 0);
}

class RegionSurface : public Surface {
public:
  RegionSurface(LAMMPS *lmp, std::string id) : Surface(lmp), id_(std::move(id)) { look_up(); }

  void init() override { look_up(); }

  void move(double h) override {
    for (size_t n = 0; n < members_.size(); n++) {
      Region &member = *members_[n];
      member.prematch();
      const Vector shift = member.moveflag ? Vector{member.dx, member.dy, member.dz} : Vector{};
      if (!std::isfinite(length(shift.data()) + (member.rotateflag ? member.theta : 0)))
        fail(lmp,
             format("fix wall/gran/power: a variable that moves region %s is not a finite number",
                    member.id));
      if (member.rotateflag) {
        parts_[n].move(shift, member.theta, Rotation::axis(member), h);
        parts_[n].pivot = sum(Rotation::origin(member), 1, shift.data());
      } else {
        parts_[n].move(shift, 0, nullptr, h);
      }
    }
  }

  bool find(const double *x, double reach, std::vector<Touch> &touches) override {
    // Between rebuilds a particle can be just past a periodic face, where the region may end.
    Vector at = {x[0], x[1], x[2]};
    domain->remap(at.data());
    if (!contains(*region_, at)) return false;
    const auto first = static_cast<std::ptrdiff_t>(touches.size());
    for (size_t n = 0; n < members_.size(); n++)
      collect(*members_[n], at, reach, static_cast<int>(n), touches);
    if (is_compound(*region_)) keep_exposed(at, 1e-7 * reach, first, touches);
    return true;
  }

private:
  static constexpr int max_faces = 16;

  void look_up() {
    region_ = domain->get_region_by_id(id_);
    if (!region_) fail(lmp, "fix wall/gran/power: there is no region '" + id_ + "'");
    members_.clear();
    add_members(*region_);
    changes_shape_ = region_->varshape;
    moves_ = region_->dynamic_check();
    parts_.resize(members_.size());
    if (!moves_) std::fill(parts_.begin(), parts_.end(), Part{});
  }

  void add_members(Region &region) {
    if (is_compound(region)) {
      for (int n = 0; n < region.nregion; n++) add_members(*region.reglist[n]);
      return;
    }
    // An ellipsoid never sets the radius of its contacts.
    std::fill_n(region.contact, region.cmax, Region::Contact{});
    members_.push_back(&region);
  }

  // A member's surface is a wall where the region lies on one side of it only. An open member is a
  // sheet, and a wall unless the closed ones shut it out or, in a union, enclose it.
  bool is_exposed(const Vector &point, const Touch &touch, double tolerance) const {
    const auto holds = [&](double side) {
      return contains(*region_, sum(point.data(), side * tolerance, touch.normal.data()));
    };
    const Region *member = members_[touch.part];
    if (!has_open_union()) return holds(1) && (member->openflag || !holds(-1));
    return std::none_of(members_.begin(), members_.end(), [&](Region *other) {
      return other != member && !other->openflag && contains(*other, point);
    });
  }

  // LAMMPS takes an open region to hold every point, and so then does a union with one.
  bool has_open_union() const {
    return is_union(*region_) && std::any_of(members_.begin(), members_.end(),
                                             [](const Region *member) { return member->openflag; });
  }

  // Where faces of two members share a plane, only the nearest touch counts.
  void keep_exposed(const Vector &x, double tolerance, std::ptrdiff_t first,
                    std::vector<Touch> &touches) const {
    std::stable_sort(touches.begin() + first, touches.end(),
                     [](const Touch &a, const Touch &b) { return a.distance < b.distance; });
    auto kept = touches.begin() + first;
    for (auto touch = kept; touch != touches.end(); ++touch) {
      const auto in_plane = [&](const Touch &nearer) {
        return std::fabs(touch->distance * dot(touch->normal.data(), nearer.normal.data()) -
                         nearer.distance) < tolerance;
      };
      if (is_exposed(sum(x.data(), -touch->distance, touch->normal.data()), *touch, tolerance) &&
          std::none_of(touches.begin() + first, kept, in_plane))
        *kept++ = *touch;
    }
    touches.erase(kept, touches.end());
  }

  // From whichever side x is on.
  void collect(Region &member, const Vector &x, double reach, int part,
               std::vector<Touch> &touches) const {
    const int flip = &member != region_ && !contains(member, x);
    member.interior ^= flip;
    const int count = member.surface(x[0], x[1], x[2], reach);
    member.interior ^= flip;
    for (int n = 0; n < count; n++) {
      const Region::Contact &at = member.contact[n];
      if (at.r > 0)
        touches.push_back({part * max_faces + at.iwall,
                           part,
                           {at.delx / at.r, at.dely / at.r, at.delz / at.r},
                           at.r,
                           at.radius != 0 ? 1 / at.radius : 0});
    }
  }

  std::string id_;
  Region *region_ = nullptr;
  std::vector<Region *> members_;
};

} // namespace

std::unique_ptr<Surface> parse_region(LAMMPS *lmp, Words &words) {
  return std::make_unique<RegionSurface>(lmp, words.word("region"));
}

} // namespace powerdem
