#include "host/internals.h"

#include "GRANULAR/fix_pour.h"
#include "GRANULAR/fix_wall_gran.h"
#include "fix_deposit.h"
#include "fix_gravity.h"
#include "fix_langevin.h"
#include "fix_move.h"
#include "fix_nve_sphere.h"
#include "fix_setforce.h"
#include "fix_wall.h"
#include "fix_wall_region.h"
#include "host/expose.h"
#include "host/known_styles.h"
#include "input.h"
#include "kernel/stages.h"
#include "min.h"
#include "model/sphere.h"
#include "molecule.h"
#include "pair_hybrid_scaled.h"
#include "region_block.h"
#include "region_cone.h"
#include "region_cylinder.h"
#include "region_ellipsoid.h"
#include "region_plane.h"
#include "region_prism.h"
#include "region_sphere.h"
#include "variable.h"

namespace powerdem {

// As EXPOSE, for a list of a region's members, which dimensions_of then gives as numbers.
template <class Style, auto... members> struct Dimensions {
  friend std::vector<double> dimensions_of(const Style &region) {
    return {static_cast<double>(region.*members)...};
  }
};

#define EXPOSE_DIMENSIONS(Style, ...)                                                              \
  std::vector<double> dimensions_of(const Style &region);                                          \
  template struct Dimensions<Style, __VA_ARGS__>

// clang-format off
EXPOSE(Fix, instance_me);
EXPOSE(Modify, style_restart_peratom);
EXPOSE(PairHybrid, nstyles); EXPOSE(PairHybrid, styles); EXPOSE(PairHybrid, keywords);
EXPOSE(PairHybrid, special_lj); EXPOSE(PairHybrid, map); EXPOSE(PairHybrid, nmap);
EXPOSE(PairHybridScaled, scaleidx); EXPOSE(PairHybridScaled, scaleval);
EXPOSE(FixMove, mstyle); EXPOSE(FixMove, time_origin);
EXPOSE(FixMove, vxflag); EXPOSE(FixMove, vyflag); EXPOSE(FixMove, vzflag);
EXPOSE(FixMove, axflag); EXPOSE(FixMove, ayflag); EXPOSE(FixMove, azflag);
EXPOSE(FixMove, xvarstr); EXPOSE(FixMove, yvarstr); EXPOSE(FixMove, zvarstr);
EXPOSE(FixMove, vxvarstr); EXPOSE(FixMove, vyvarstr); EXPOSE(FixMove, vzvarstr);
EXPOSE(FixSetForce, xstr); EXPOSE(FixSetForce, ystr); EXPOSE(FixSetForce, zstr);
EXPOSE(FixSetForce, xstyle); EXPOSE(FixSetForce, ystyle); EXPOSE(FixSetForce, zstyle);
EXPOSE(FixSetForce, idregion);
EXPOSE(Comm, multi_reduce);
EXPOSE(Min, dmax); EXPOSE(Compute, extra_dof);
EXPOSE(FixDeposit, rateflag); EXPOSE(FixDeposit, mode); EXPOSE(FixDeposit, ntype);
EXPOSE(FixDeposit, onemols); EXPOSE(FixDeposit, nmol);
EXPOSE(FixPour, mode); EXPOSE(FixPour, ntype); EXPOSE(FixPour, onemols); EXPOSE(FixPour, nmol);
EXPOSE(FixPour, dstyle); EXPOSE(FixPour, radius_one); EXPOSE(FixPour, radius_lo);
EXPOSE(FixPour, radius_poly); EXPOSE(FixPour, npoly); EXPOSE(FixPour, density_lo);
EXPOSE(FixWallGran, wiggle); EXPOSE(FixWallGran, time_origin);
using StockWall = LAMMPS_NS::FixWall;
EXPOSE(StockWall, epsilon); EXPOSE(FixWallRegion, style); EXPOSE(FixWallRegion, epsilon);
EXPOSE(FixGravity, varflag); EXPOSE(FixGravity, disable);
EXPOSE(FixGravity, xacc); EXPOSE(FixGravity, yacc); EXPOSE(FixGravity, zacc);
EXPOSE(FixNVESphere, extra); EXPOSE(FixNVESphere, inertia);
EXPOSE(FixLangevin, t_period);
EXPOSE(Region, point); EXPOSE(Region, runit); EXPOSE(RegPlane, normal);
EXPOSE_DIMENSIONS(RegPlane, &RegPlane::xp, &RegPlane::yp, &RegPlane::zp);
EXPOSE_DIMENSIONS(RegBlock, &RegBlock::xlo, &RegBlock::ylo, &RegBlock::zlo,
                  &RegBlock::xhi, &RegBlock::yhi, &RegBlock::zhi);
EXPOSE_DIMENSIONS(RegPrism, &RegPrism::xlo, &RegPrism::ylo, &RegPrism::zlo,
                  &RegPrism::xhi, &RegPrism::yhi, &RegPrism::zhi,
                  &RegPrism::xy, &RegPrism::xz, &RegPrism::yz);
EXPOSE_DIMENSIONS(RegCone, &RegCone::axis, &RegCone::c1, &RegCone::c2,
                  &RegCone::lo, &RegCone::hi, &RegCone::radiuslo, &RegCone::radiushi);
EXPOSE_DIMENSIONS(RegCylinder, &RegCylinder::axis, &RegCylinder::c1, &RegCylinder::c2,
                  &RegCylinder::lo, &RegCylinder::hi, &RegCylinder::radius, &RegCylinder::radius);
EXPOSE_DIMENSIONS(RegSphere, &RegSphere::xc, &RegSphere::yc, &RegSphere::zc,
                  &RegSphere::radius, &RegSphere::radius, &RegSphere::radius);
EXPOSE_DIMENSIONS(RegEllipsoid, &RegEllipsoid::xc, &RegEllipsoid::yc, &RegEllipsoid::zc,
                  &RegEllipsoid::a, &RegEllipsoid::b, &RegEllipsoid::c);
#ifdef KNOWN_VARIABLE_TABLE
EXPOSE(Variable, maxvar); EXPOSE(Variable, grow); EXPOSE(Variable, style); EXPOSE(Variable, num);
EXPOSE(Variable, which); EXPOSE(Variable, pad); EXPOSE(Variable, data);
#endif
// clang-format on

namespace {

// These are numbered as in fix move, fix pour and fix wall/region.
enum MoveStyle { LINEAR, WIGGLE, ROTATE, VARIABLE };
enum DiameterStyle { ONE, RANGE, POLY };
enum WallStyle { HARMONIC = 4 };

// LAMMPS gives a new sphere this radius, and a density of 1.
constexpr double default_radius = 0.5;

[[maybe_unused]] constexpr int value_length = 64; // of a variable's value as text

bool every_axis(const Axes &axes, int dimension) {
  return axes[0] && axes[1] && (axes[2] || dimension == 2);
}

Axes displaced_axes(const Fix &move) {
  return {get<FixMove_xvarstr>(move) != nullptr, get<FixMove_yvarstr>(move) != nullptr,
          get<FixMove_zvarstr>(move) != nullptr};
}

Axes driven_axes(const Fix &move) {
  return {get<FixMove_vxvarstr>(move) != nullptr, get<FixMove_vyvarstr>(move) != nullptr,
          get<FixMove_vzvarstr>(move) != nullptr};
}

std::vector<InsertedGrain> grains_of(Molecule *const *molecules, int count, int type_offset) {
  std::vector<InsertedGrain> grains;
  for (int n = 0; n < count; n++) {
    const Molecule &molecule = *molecules[n];
    for (int i = 0; i < molecule.natoms; i++) {
      const double radius = molecule.radiusflag ? molecule.radius[i] : default_radius;
      // A template that has an inertia is that of a rigid body, whose spheres bear equal shares.
      if (molecule.massflag && molecule.inertiaflag) {
        grains.push_back(
            {type_offset + molecule.type[i], radius, molecule.masstotal / molecule.natoms});
        continue;
      }
      grains.push_back({type_offset + molecule.type[i], radius,
                        molecule.rmassflag ? molecule.rmass[i] : pdem_sphere_mass(radius, 1)});
    }
  }
  return grains;
}

double least_radius(const Fix &pour) {
  const int style = get<FixPour_dstyle>(pour);
  if (style != POLY)
    return style == ONE ? get<FixPour_radius_one>(pour) : get<FixPour_radius_lo>(pour);
  const double *radii = get<FixPour_radius_poly>(pour);
  return *std::min_element(radii, radii + get<FixPour_npoly>(pour));
}

} // namespace

Axes moved_axes(const Fix &fix) {
  if (!has_trait(fix, IS_MOVE)) return {};
  const int style = get<FixMove_mstyle>(fix);
  if (style == LINEAR)
    return {get<FixMove_vxflag>(fix) != 0, get<FixMove_vyflag>(fix) != 0,
            get<FixMove_vzflag>(fix) != 0};
  if (style == WIGGLE)
    return {get<FixMove_axflag>(fix) != 0, get<FixMove_ayflag>(fix) != 0,
            get<FixMove_azflag>(fix) != 0};
  if (style != VARIABLE) return {true, true, true};
  const Axes x = displaced_axes(fix), v = driven_axes(fix);
  return {x[0] || v[0], x[1] || v[1], x[2] || v[2]};
}

bool moves_every_axis(const Fix &fix, int dimension) {
  return every_axis(moved_axes(fix), dimension);
}

Axes axes_without_velocity(const Fix &fix) {
  if (!has_trait(fix, IS_MOVE) || get<FixMove_mstyle>(fix) != VARIABLE) return {};
  const Axes x = displaced_axes(fix), v = driven_axes(fix);
  return {x[0] && !v[0], x[1] && !v[1], x[2] && !v[2]};
}

// A style of 0 stands for NULL.
bool sets_every_force(const Fix &fix, int dimension) {
  if (!has_trait(fix, IS_SETFORCE) || get<FixSetForce_idregion>(fix)) return false;
  return every_axis({!get<FixSetForce_xstr>(fix) && get<FixSetForce_xstyle>(fix) != 0,
                     !get<FixSetForce_ystr>(fix) && get<FixSetForce_ystyle>(fix) != 0,
                     !get<FixSetForce_zstr>(fix) && get<FixSetForce_zstyle>(fix) != 0},
                    dimension);
}

bool follows_variable(const Fix &fix) {
  if (has_trait(fix, IS_GRAVITY)) return get<FixGravity_varflag>(fix) != 0;
  return has_trait(fix, IS_SETFORCE) &&
         (get<FixSetForce_xstr>(fix) || get<FixSetForce_ystr>(fix) || get<FixSetForce_zstr>(fix));
}

std::optional<Vector> constant_gravity(const Fix &fix) {
  if (!has_trait(fix, IS_GRAVITY) || follows_variable(fix) || get<FixGravity_disable>(fix))
    return std::nullopt;
  return present_gravity(fix);
}

Vector present_gravity(const Fix &fix) {
  if (!has_trait(fix, IS_GRAVITY)) return {};
  return {get<FixGravity_xacc>(fix), get<FixGravity_yacc>(fix), get<FixGravity_zacc>(fix)};
}

bool has_sphere_keywords(const Fix &fix) {
  return has_trait(fix, IS_NVE_SPHERE) && (get<FixNVESphere_extra>(fix) != 0 ||
                                           get<FixNVESphere_inertia>(fix) != PDEM_SPHERE_INERTIA);
}

std::optional<bigint> time_origin(const Fix &fix) {
  if (has_trait(fix, IS_MOVE) && get<FixMove_mstyle>(fix) != VARIABLE)
    return get<FixMove_time_origin>(fix);
  if (has_trait(fix, IS_WALL_GRAN) && get<FixWallGran_wiggle>(fix))
    return get<FixWallGran_time_origin>(fix);
  return std::nullopt;
}

bool moves_its_region(const Fix &fix) {
  return has_trait(fix, IS_DEPOSIT) && get<FixDeposit_rateflag>(fix);
}

double damping_time(const Fix &fix) {
  return has_trait(fix, IS_LANGEVIN) ? get<FixLangevin_t_period>(fix) : INFINITY;
}

// Their energy is epsilon times the square of the depth.
std::optional<double> harmonic_stiffness(const Fix &fix) {
  if (has_trait(fix, IS_WALL_REGION) && get<FixWallRegion_style>(fix) == HARMONIC)
    return 2 * get<FixWallRegion_epsilon>(fix);
  if (!has_trait(fix, IS_WALL_HARMONIC)) return std::nullopt;
  const double *epsilon = get<StockWall_epsilon>(fix);
  return 2 * *std::max_element(epsilon, epsilon + static_cast<const StockWall &>(fix).nwall);
}

// A mode of 0 stands for single particles.
std::vector<InsertedGrain> inserted_grains(const Fix &fix) {
  if (const auto *own = dynamic_cast<const Inserter *>(&fix)) return own->extremes();
  if (has_trait(fix, IS_DEPOSIT)) {
    const int type = get<FixDeposit_ntype>(fix);
    if (get<FixDeposit_mode>(fix) != 0)
      return grains_of(get<FixDeposit_onemols>(fix), get<FixDeposit_nmol>(fix), type);
    return {{type, default_radius, pdem_sphere_mass(default_radius, 1)}};
  }
  if (!has_trait(fix, IS_POUR)) return {};
  const int type = get<FixPour_ntype>(fix);
  if (get<FixPour_mode>(fix) != 0)
    return grains_of(get<FixPour_onemols>(fix), get<FixPour_nmol>(fix), type);
  const double radius = least_radius(fix);
  return {{type, radius, pdem_sphere_mass(radius, get<FixPour_density_lo>(fix))}};
}

double &removed_freedoms(Compute &temperature) { return change<Compute_extra_dof>(temperature); }

double longest_move(const Min &minimizer) { return get<Min_dmax>(minimizer); }

bool has_reduced_ghosts(const Comm &comm) { return get<Comm_multi_reduce>(comm) != 0; }

void set_variables(LAMMPS *lmp, const std::string &prefix,
                   const std::vector<std::pair<std::string, double>> &by_suffix,
                   [[maybe_unused]] bool are_new) {
#ifdef KNOWN_VARIABLE_TABLE
  Variable &all = *lmp->input->variable;
  if (are_new && utils::is_id(prefix)) {
    for (const auto &[suffix, value] : by_suffix) {
      if (all.nvar == get<Variable_maxvar>(all)) (all.*exposed(Variable_grow{}))();
      const int n = all.nvar++;
      all.names[n] = utils::strdup(prefix + suffix);
      get<Variable_style>(all)[n] = Variable::EQUAL;
      get<Variable_which>(all)[n] = get<Variable_pad>(all)[n] = 0;
      get<Variable_num>(all)[n] = 2; // the formula, and room for the text of its value
      char **texts = get<Variable_data>(all)[n] = new char *[2];
      texts[0] = utils::strdup(format("%.17g", value));
      texts[1] = new char[value_length]();
    }
    return;
  }
#endif
  for (const auto &[suffix, value] : by_suffix) set_variable(lmp, prefix + suffix, value);
}

const double *rotation_origin(const Region &region) { return get<Region_point>(region); }

const double *rotation_axis(const Region &region) { return get<Region_runit>(region); }

std::optional<RegionShape> shape_of(const Region &region) {
  using Shape = RegionShape;
  if (const auto *of = dynamic_cast<const RegBlock *>(&region))
    return Shape{Shape::BLOCK, dimensions_of(*of)};
  if (const auto *of = dynamic_cast<const RegPrism *>(&region))
    return Shape{Shape::PRISM, dimensions_of(*of)};
  if (const auto *of = dynamic_cast<const RegCone *>(&region))
    return Shape{Shape::CONE, dimensions_of(*of)};
  if (const auto *of = dynamic_cast<const RegCylinder *>(&region))
    return Shape{Shape::CONE, dimensions_of(*of)};
  if (const auto *of = dynamic_cast<const RegSphere *>(&region))
    return Shape{Shape::SPHERE, dimensions_of(*of)};
  if (const auto *of = dynamic_cast<const RegEllipsoid *>(&region))
    return Shape{Shape::ELLIPSOID, dimensions_of(*of)};
  const auto *plane = dynamic_cast<const RegPlane *>(&region);
  if (!plane) return std::nullopt;
  Shape shape = {Shape::PLANE, dimensions_of(*plane)};
  for (const double component : get<RegPlane_normal>(region)) shape.values.push_back(component);
  return shape;
}

int serial_number(const Fix &fix) { return get<Fix_instance_me>(fix); }

std::vector<std::string> styles_with_restart_rows(const Modify &modify) {
  char *const *styles = get<Modify_style_restart_peratom>(modify);
  return {styles, styles + modify.nfix_restart_peratom};
}

std::vector<SubStyle> sub_styles(const Pair &pair) {
  const auto *scaled = dynamic_cast<const PairHybridScaled *>(&pair);
  std::vector<SubStyle> all(dynamic_cast<const PairHybrid *>(&pair) ? get<PairHybrid_nstyles>(pair)
                                                                    : 0);
  for (size_t n = 0; n < all.size(); n++)
    all[n] = {get<PairHybrid_styles>(pair)[n], get<PairHybrid_keywords>(pair)[n],
              get<PairHybrid_special_lj>(pair)[n],
              scaled && (get<PairHybridScaled_scaleidx>(pair)[n] >= 0 ||
                         get<PairHybridScaled_scaleval>(pair)[n] != 1)};
  return all;
}

std::vector<int> sub_styles_between(const Pair &hybrid, int a, int b) {
  if (!hybrid.allocated || !hybrid.setflag[a][b]) return {};
  const int *first = get<PairHybrid_map>(hybrid)[a][b];
  return {first, first + get<PairHybrid_nmap>(hybrid)[a][b]};
}

void put_sub_style_last(Pair &hybrid, int a, int b, int sub_style) {
  int *first = get<PairHybrid_map>(hybrid)[a][b], *end = first + get<PairHybrid_nmap>(hybrid)[a][b];
  std::swap(*std::find(first, end, sub_style), end[-1]);
}

} // namespace powerdem
