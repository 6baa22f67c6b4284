// The surface of a LAMMPS region. LAMMPS gives only the shapes and where they are. The core finds
// the contacts, since Region misses some, and all edges between the members of a union or an
// intersection. Velocities are worked out here, since Region's are zero at the setup of a later
// run, and too large about an axis that is not a unit vector.
#include "host/internals.h"
#include "surfaces/region_surface.h"
#include "wall/region_solid.h"
#include "wall/surface.h"

namespace powerdem {
namespace {

class RegionSurface final : public Surface {
public:
  RegionSurface(LAMMPS *lmp, const pdem_host *host, Words &words)
      : Surface(lmp), id_(words.word("region")) {
    const pdem_cell cell = cell_of(*domain);
    pdem_region_surface_start(&core_, host, &cell);
    core_.name = id_.c_str();
    while (words.next_is({"crease"})) {
      words.keyword({"crease"});
      core_.surface.crease_cosine = pdem_crease_cosine(parse_crease(words));
    }
    look_up();
  }

  pdem_surface &core() override { return core_.surface; }
  void init() override { look_up(); }

  void move(double h) override {
    for (size_t n = 0; n < members_.size(); n++) {
      Region &member = *members_[n];
      if (!member.dynamic_check()) continue;
      member.prematch();
      pdem_part_move(&core_.surface.parts.at[n],
                     member.moveflag ? pdem_vector{member.dx, member.dy, member.dz} : pdem_vector{},
                     member.rotateflag ? member.theta : 0, axis_of(member), h);
      if (!place(n))
        fail(lmp, format("fix wall/gran/power: a variable that %s region %s is not a finite number",
                         member.dynamic ? "moves" : "shapes", member.id));
    }
    pdem_region_surface_placed(&core_);
  }

private:
  static pdem_vector axis_of(const Region &member) {
    return member.rotateflag ? core_vector(rotation_axis(member)) : pdem_vector{};
  }

  void look_up() {
    Region *region = domain->get_region_by_id(id_);
    if (!region) fail(lmp, "fix wall/gran/power: there is no region '" + id_ + "'");
    members_.clear();
    nodes_.clear();
    add_nodes(*region);
    core_.surface.is_vessel = region->interior &&
                              std::none_of(members_.begin(), members_.end(),
                                           [](const Region *member) { return member->openflag; }) &&
                              region->bboxflag;
    core_.surface.changes_shape = region->varshape;
    core_.surface.is_driven = region->dynamic_check();
    pdem_region_surface_compose(&core_, nodes_.data(), members_.size());
    for (size_t n = 0; n < members_.size(); n++) {
      if (!members_[n]->dynamic_check()) core_.surface.parts.at[n] = pdem_part_at_rest();
      place(n);
    }
    pdem_region_surface_placed(&core_);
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

  // Gives a member's solid its present shape, and puts it where its part is. Returns false if it is
  // not finite.
  bool place(size_t n) {
    const Region &member = *members_[n];
    const auto solid = solid_of(member, domain->dimension);
    if (!solid)
      fail(lmp,
           format("fix wall/gran/power: region %s has style %s. A wall is made of block, cone, "
                  "cylinder, ellipsoid, plane, prism and sphere",
                  member.id, member.style));
    const pdem_vector origin =
        member.rotateflag ? core_vector(rotation_origin(member)) : pdem_vector{};
    return pdem_region_surface_place(&core_, n, &*solid, member.dynamic, origin, axis_of(member));
  }

  Owned<pdem_region_surface, pdem_region_surface_free> core_;
  std::string id_;
  std::vector<Region *> members_; // the regions that are no union or intersection
  std::vector<pdem_node> nodes_;
};

} // namespace

std::unique_ptr<Surface> parse_region(LAMMPS *lmp, const pdem_host *host, Words &words) {
  return std::make_unique<RegionSurface>(lmp, host, words);
}

} // namespace powerdem
