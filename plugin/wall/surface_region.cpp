// The surface of a LAMMPS region. LAMMPS gives only the shapes and where they are. The core finds
// the contacts, since Region misses some, and all edges between the members of a union or an
// intersection. Velocities are worked out here, since Region's are zero at the setup of a later
// run, and too large about an axis that is not a unit vector.
#include "geometry/region.h"
#include "wall/region_solid.h"
#include "wall/surface.h"

namespace powerdem {
namespace {

class RegionSurface : public Surface {
public:
  RegionSurface(LAMMPS *lmp, std::string id) : Surface(lmp), id_(std::move(id)) { look_up(); }

  void init() override { look_up(); }

  void move(double h) override {
    for (size_t n = 0; n < members_.size(); n++) {
      Region &member = *members_[n];
      if (!member.dynamic_check()) continue;
      member.prematch();
      const Vector shift = member.moveflag ? Vector{member.dx, member.dy, member.dz} : Vector{};
      if (member.rotateflag) {
        parts_[n].move(shift, member.theta, rotation_axis(member), h);
        parts_[n].pivot = sum(rotation_origin(member), 1, shift.data());
      } else {
        parts_[n].move(shift, 0, nullptr, h);
      }
      place(n);
      if (!pdem_solid_is_finite(&solids_[n]))
        fail(lmp, format("fix wall/gran/power: a variable that %s region %s is not a finite number",
                         member.dynamic ? "moves" : "shapes", member.id));
    }
    pdem_region_classify(&geometry_);
  }

  bool find(const double *x, double reach, std::vector<Touch> &touches) override {
    const pdem_vector at = core_vector(in_box(x).data());
    const int count = pdem_region_contacts(&geometry_, at, reach, contacts_.data());
    if (count == PDEM_TOO_MANY_FACES) fail_crowded();
    for (int n = 0; n < count; n++) {
      const pdem_region_contact &contact = contacts_[n];
      touches.push_back({contact.key, contact.solid, plugin_vector(contact.normal),
                         contact.distance, contact.curvature, Vector{},
                         contact.count > 1 ? edge_advance(contact, plugin_vector(at)) : 0});
    }
    return count >= 0;
  }

  double clearance(const double *x, double /*enough*/) const override {
    return is_in_box(x) ? pdem_region_clearance(&geometry_, core_vector(x)) : 0;
  }

private:
  [[noreturn]] void fail_crowded() const {
    fail_here(lmp,
              format("fix wall/gran/power: a particle is near more than %d faces of region %s. "
                     "Lower the neighbor skin, or divide the region among several walls",
                     PDEM_MAX_CONTACTS, id_.c_str()));
  }

  void look_up() {
    Region *region = domain->get_region_by_id(id_);
    if (!region) fail(lmp, "fix wall/gran/power: there is no region '" + id_ + "'");
    members_.clear();
    nodes_.clear();
    add_nodes(*region);
    changes_shape_ = region->varshape;
    moves_ = region->dynamic_check();
    parts_.resize(members_.size());
    solids_.resize(members_.size());
    for (size_t n = 0; n < members_.size(); n++) {
      if (!members_[n]->dynamic_check()) parts_[n] = Part{};
      place(n);
    }
    geometry_.nodes = nodes_.data();
    geometry_.solids = solids_.data();
    geometry_.count = static_cast<int>(solids_.size());
    pdem_region_classify(&geometry_);
  }

  void add_nodes(Region &region) {
    const size_t index = nodes_.size();
    nodes_.push_back({PDEM_SOLID, !region.interior, 0, static_cast<int>(members_.size())});
    if (region.reglist) {
      nodes_[index].kind = region.style[0] == 'u' ? PDEM_UNION : PDEM_INTERSECTION;
      for (int n = 0; n < region.nregion; n++) add_nodes(*region.reglist[n]);
    } else {
      members_.push_back(&region);
    }
    nodes_[index].end = static_cast<int>(nodes_.size());
  }

  // Gives a member's solid its present shape, and puts it where its part is.
  void place(size_t n) {
    const Region &member = *members_[n];
    const auto solid = solid_of(member, domain->dimension);
    if (!solid)
      fail(lmp,
           format("fix wall/gran/power: region %s has style %s. A wall is made of block, cone, "
                  "cylinder, ellipsoid, plane, prism and sphere",
                  member.id, member.style));
    solids_[n] = *solid;
    if (!member.dynamic) return;
    const pdem_vector none{};
    pdem_solid_move(&solids_[n], member.rotateflag ? core_vector(rotation_origin(member)) : none,
                    member.rotateflag ? core_vector(rotation_axis(member)) : none, parts_[n].angle,
                    core_vector(parts_[n].shift.data()));
  }

  // How much faster an edge between members that move apart advances along the normal than the
  // contact's own member does. Where shapes change, the fix measures that speed itself.
  double edge_advance(const pdem_region_contact &contact, const Vector &x) const {
    if (!moves_ || changes_shape_) return 0;
    const Vector normal = plugin_vector(contact.normal);
    const auto velocity_of = [&](int part) {
      return velocity({0, part, normal, 0, 0, sum(x.data(), -contact.distance, normal.data())});
    };
    const Vector own = velocity_of(contact.solid);
    double speed = 0;
    for (int n = 0; n < contact.count; n++)
      speed += dot(plugin_vector(contact.faces[n].share).data(),
                   sum(velocity_of(contact.faces[n].solid).data(), -1, own.data()).data());
    return speed;
  }

  std::string id_;
  std::vector<Region *> members_; // the regions that are no union or intersection
  std::vector<pdem_solid> solids_;
  std::vector<pdem_node> nodes_;
  pdem_region geometry_{};
  std::array<pdem_region_contact, PDEM_MAX_CONTACTS> contacts_{};
};

} // namespace

std::unique_ptr<Surface> parse_region(LAMMPS *lmp, Words &words) {
  return std::make_unique<RegionSurface>(lmp, words.word("region"));
}

} // namespace powerdem
