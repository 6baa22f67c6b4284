#include "bulk/region_site.h"

#include "region.h"
#include "wall/fix_wall.h"

namespace powerdem {

Region &region_named(LAMMPS *lmp, const std::string &command, const std::string &id) {
  Region *region = lmp->domain->get_region_by_id(id);
  if (!region) fail(lmp, command + ": there is no region '" + id + "'");
  return *region;
}

RegionSite::RegionSite(LAMMPS *lmp, const pdem_grains &grains, bool confines)
    : Pointers(lmp), host_(lmp) {
  site_.host = host_.get();
  site_.grains = &grains;
  site_.context = this;
  site_.holds = [](void *self, pdem_vector x) {
    return static_cast<RegionSite *>(self)->region_->match(x.x, x.y, x.z) != 0;
  };
  if (confines)
    site_.find_faces = [](void *self, pdem_vector x, double reach) {
      static_cast<RegionSite *>(self)->find_faces(x, reach);
    };
}

void RegionSite::bound(const std::string &command) {
  const double *box_low = domain->triclinic ? domain->boxlo_bound : domain->boxlo;
  const double *box_high = domain->triclinic ? domain->boxhi_bound : domain->boxhi;
  Vector low = {region_->extent_xlo, region_->extent_ylo, region_->extent_zlo};
  Vector high = {region_->extent_xhi, region_->extent_yhi, region_->extent_zhi};
  for (int axis = 0; axis < 3; axis++) {
    const bool is_cut[] = {!region_->bboxflag || low[axis] < box_low[axis],
                           !region_->bboxflag || high[axis] > box_high[axis]};
    for (int side = 0; side < 2; side++)
      if (is_cut[side] && domain->boundary[axis][side] == 2)
        fail(lmp,
             format(
                 "%s: region %s reaches beyond the box, which shrinks around its particles in %c. "
                 "Write 'm' for 's' in the boundary command",
                 command.c_str(), region_->id, 'x' + axis));
    low[axis] = region_->bboxflag ? std::fmax(low[axis], box_low[axis]) : box_low[axis];
    high[axis] = std::fmax(low[axis], region_->bboxflag ? std::fmin(high[axis], box_high[axis])
                                                        : box_high[axis]);
  }
  site_.low = core_vector(low.data());
  site_.high = core_vector(high.data());
}

// A face is none if the region goes on behind it, as it does through a periodic boundary.
void RegionSite::find_faces(pdem_vector x, double reach) {
  const Vector centre = plugin_vector(x);
  for (int n = 0, count = region_->surface(x.x, x.y, x.z, reach); n < count; n++) {
    const Region::Contact &face = region_->contact[n];
    if (!(face.r > 0)) continue;
    const Vector normal = {face.delx / face.r, face.dely / face.r, face.delz / face.r};
    const Vector behind = sum(centre.data(), -face.r - 1e-3 * reach, normal.data());
    const pdem_vector image = pdem_in_cell(&site_.cell, core_vector(behind.data()));
    if (plugin_vector(image) == behind || !region_->match(image.x, image.y, image.z))
      pdem_site_touch(&site_, core_vector(normal.data()), face.r);
  }
}

void RegionSite::occupy() {
  std::vector<double> near;
  for (int i = 0; i < atom->nlocal; i++)
    if (const double *x = atom->x[i];
        pdem_site_is_near(&site_, {core_vector(x), atom->radius[i], 0}))
      near.insert(near.end(), {x[0], x[1], x[2], atom->radius[i]});
  near = gathered(lmp, near);
  pdem_site_vacate(&site_);
  for (size_t at = 0; at < near.size(); at += 4)
    pdem_site_occupy(&site_, {core_vector(&near[at]), near[at + 3], 0});
}

// A wall is where it was a step ago, so the grains keep clear of its travel.
pdem_site *RegionSite::survey(const std::string &command, const std::string &region,
                              int group_bits) {
  region_ = &region_named(lmp, command, region);
  if (update->whichflag == 0) region_->init();
  if (region_->dynamic_check())
    fail(lmp, command + ": region " + region + " must not move or change its shape");
  site_.cell = cell_of(*domain);
  bound(command);
  walls_.clear();
  site_.wall_gap = 0;
  for (FixWall *wall : fixes_of<FixWall>(lmp)) {
    if (!(wall->groupbit & (1 | group_bits))) continue;
    walls_.push_back(wall->placed_surface());
    if (update->whichflag == 0 || !pdem_surface_moves(walls_.back())) continue;
    const Vector size = sum(plugin_vector(site_.high).data(), -1, plugin_vector(site_.low).data());
    const double speed = pdem_surface_speed_near(walls_.back(), site_.low,
                                                 length(size.data()) + site_.grains->reach);
    site_.wall_gap =
        std::fmax(site_.wall_gap, std::fmin(speed * step_length(lmp), site_.grains->smallest / 4));
  }
  site_.walls = walls_.data();
  site_.wall_count = walls_.size();
  occupy();
  return &site_;
}

} // namespace powerdem
