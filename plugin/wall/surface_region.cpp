// The surface of a LAMMPS region. LAMMPS gives only the shapes and where they are. The core finds
// the contacts, since Region misses some, and all edges between the members of a union or an
// intersection. Velocities are worked out here, since Region's are zero at the setup of a later
// run, and too large about an axis that is not a unit vector.
#include "shapes/tiled_region.h"
#include "wall/region_solid.h"
#include "wall/surface.h"

namespace powerdem {
namespace {

class RegionSurface final : public Surface {
public:
  RegionSurface(LAMMPS *lmp, Words &words) : Surface(lmp), id_(words.word("region")) {
    while (words.next_is({"crease"})) {
      words.keyword({"crease"});
      parse_crease(words);
    }
    look_up();
  }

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
    survey();
  }

  bool find(const double *x, double reach, std::vector<Touch> &touches) override {
    if (!repeats_) {
      const Vector at = in_box(x);
      const int count =
          pdem_region_contacts(&geometry_, core_vector(at.data()), reach, contacts_.data());
      take(count, at, touches);
      return count >= 0;
    }
    const auto search = [&](int image) {
      const int count =
          pdem_image_contacts(&tiled_, image, core_vector(x), reach, contacts_.data());
      take(count, {x[0], x[1], x[2]}, touches);
      return count >= 0;
    };
    const unsigned neighbors =
        pdem_survey_images(&tiled_, core_vector(x), reach) & ~(1U << PDEM_OWN_IMAGE);
    const bool inside = search(PDEM_OWN_IMAGE);
    for (int image = 0; neighbors >> image; image++)
      if (neighbors >> image & 1) search(image);
    return inside;
  }

  double clearance(const double *x, double enough) const override {
    if (repeats_) return pdem_tiled_clearance(&tiled_, core_vector(x), enough);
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
    drawn_.resize(members_.size());
    tilings_.resize(members_.size());
    near_.resize(members_.size());
    searched_.resize(members_.size());
    shifted_.resize(members_.size());
    for (size_t n = 0; n < members_.size(); n++) {
      if (!members_[n]->dynamic_check()) parts_[n] = Part{};
      place(n);
    }
    geometry_.nodes = nodes_.data();
    geometry_.solids = solids_.data();
    geometry_.count = static_cast<int>(solids_.size());
    tiled_ = {&geometry_, &cell_, tilings_.data(), near_.data(), searched_.data(), shifted_.data()};
    survey();
  }

  // After the solids have changed.
  void survey() {
    pdem_region_classify(&geometry_);
    for (size_t n = 0; n < members_.size(); n++)
      if (members_[n]->rotateflag)
        parts_[n].swing =
            pdem_region_swing(&geometry_, static_cast<int>(n), core_vector(parts_[n].pivot.data()),
                              core_vector(rotation_axis(*members_[n])));
    tile();
  }

  void tile() override {
    for (size_t n = 0; n < solids_.size(); n++)
      tilings_[n] = pdem_solid_tiling(&cell_, &drawn_[n], &solids_[n]);
    note_tilings();
  }

  // Appends the touches that a search from x has found.
  void take(int count, const Vector &x, std::vector<Touch> &touches) const {
    if (count == PDEM_TOO_MANY_FACES) fail_crowded();
    for (int n = 0; n < count; n++) {
      const pdem_region_contact &contact = contacts_[n];
      Touch &touch = touches.emplace_back(contact.key, contact.solid, plugin_vector(contact.normal),
                                          contact.distance, contact.curvature);
      if (repeats_) put_on_image(touch, searched_[contact.solid]);
      if (contact.count > 1) touch.normal_speed = edge_advance(contact, x);
    }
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
    drawn_[n] = solid->hull;
    if (!member.dynamic) return;
    const pdem_vector none{};
    pdem_solid_move(&solids_[n], member.rotateflag ? core_vector(rotation_origin(member)) : none,
                    member.rotateflag ? core_vector(rotation_axis(member)) : none, parts_[n].angle,
                    core_vector(parts_[n].shift.data()));
  }

  // How much faster an edge between members that move apart advances along the normal than the
  // contact's own member does. Where shapes change, the fix measures that speed itself.
  double edge_advance(const pdem_region_contact &contact, const Vector &x) const {
    if (!moves() || changes_shape_) return 0;
    const Vector normal = plugin_vector(contact.normal);
    const auto velocity_of = [&](int part) {
      Touch touch(0, part, normal, 0, 0);
      touch.point = sum(x.data(), -contact.distance, normal.data());
      if (repeats_) put_on_image(touch, searched_[part]);
      return velocity(touch);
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
  std::vector<pdem_solid> solids_, shifted_;
  std::vector<pdem_hull> drawn_; // before their motion
  std::vector<pdem_near_images> near_;
  std::vector<pdem_image> searched_;
  pdem_tiled_region tiled_{};
  std::vector<pdem_node> nodes_;
  pdem_region geometry_{};
  std::array<pdem_region_contact, PDEM_MAX_CONTACTS> contacts_{};
};

} // namespace

std::unique_ptr<Surface> parse_region(LAMMPS *lmp, Words &words) {
  return std::make_unique<RegionSurface>(lmp, words);
}

} // namespace powerdem
