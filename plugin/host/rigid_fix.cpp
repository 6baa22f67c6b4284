#include "host/rigid_fix.h"

#include <utility>

#include "RIGID/fix_rigid.h"
#include "RIGID/fix_rigid_small.h"
#include "host/expose.h"
#include "host/known_styles.h"
#include "molecule.h"

namespace powerdem {

// clang-format off
EXPOSE(FixRigid, inpfile); EXPOSE(FixRigid, nbody); EXPOSE(FixRigid, body); EXPOSE(FixRigid, displace);
EXPOSE(FixRigid, masstotal); EXPOSE(FixRigid, inertia); EXPOSE(FixRigid, quat); EXPOSE(FixRigid, angmom);
EXPOSE(FixRigid, ex_space); EXPOSE(FixRigid, ey_space); EXPOSE(FixRigid, ez_space);
EXPOSE(FixRigid, xcm); EXPOSE(FixRigid, vcm); EXPOSE(FixRigid, omega); EXPOSE(FixRigid, fflag); EXPOSE(FixRigid, tflag);
EXPOSE(FixRigidSmall, inpfile); EXPOSE(FixRigidSmall, maxextent); EXPOSE(FixRigidSmall, body);
EXPOSE(FixRigidSmall, nlocal_body); EXPOSE(FixRigidSmall, nghost_body);
EXPOSE(FixRigidSmall, atom2body); EXPOSE(FixRigidSmall, displace);
EXPOSE(FixRigidSmall, onemols); EXPOSE(FixRigidSmall, extended); EXPOSE(FixRigidSmall, nbody);
// clang-format on

RigidFix::RigidFix(LAMMPS *lmp, Fix &fix)
    : lmp_(lmp), fix_(&fix), is_small_(has_trait(fix, IS_RIGID_SMALL)) {}

std::vector<RigidFix> rigid_fixes(LAMMPS *lmp) {
  std::vector<RigidFix> all;
  for (int n = 0; n < lmp->modify->nfix; n++)
    if (Fix &fix = *lmp->modify->fix[n]; fix.rigid_flag && has_trait(fix, IS_RIGID))
      all.emplace_back(lmp, fix);
  return all;
}

bool RigidFix::takes_inertia_from_file() const {
  return is_small_ ? get<FixRigidSmall_inpfile>(*fix_) : get<FixRigid_inpfile>(*fix_);
}

double RigidFix::reach() const { return is_small_ ? get<FixRigidSmall_maxextent>(*fix_) : 0; }

int RigidFix::own_bodies() const {
  return is_small_ ? get<FixRigidSmall_nlocal_body>(*fix_) : get<FixRigid_nbody>(*fix_);
}

int RigidFix::known_bodies() const {
  return own_bodies() + (is_small_ ? get<FixRigidSmall_nghost_body>(*fix_) : 0);
}

RigidFix::Body RigidFix::body(int n) const {
  const Fix &of = *fix_;
  if (!is_small_)
    return {get<FixRigid_masstotal>(of)[n],
            get<FixRigid_xcm>(of)[n],
            get<FixRigid_vcm>(of)[n],
            get<FixRigid_omega>(of)[n],
            get<FixRigid_inertia>(of)[n],
            {get<FixRigid_ex_space>(of)[n], get<FixRigid_ey_space>(of)[n],
             get<FixRigid_ez_space>(of)[n]},
            get<FixRigid_quat>(of)[n],
            get<FixRigid_angmom>(of)[n],
            nullptr,
            get<FixRigid_fflag>(of)[n],
            get<FixRigid_tflag>(of)[n]};
  static constexpr double free[] = {1, 1, 1};
  auto &body = get<FixRigidSmall_body>(of)[n];
  return {body.mass,  body.xcm,     body.vcm,
          body.omega, body.inertia, {body.ex_space, body.ey_space, body.ez_space},
          body.quat,  body.angmom,  body.xgc_body,
          free,       free};
}

void RigidFix::copy_axes(const std::vector<int> &numbers, pdem_clump *clumps) const {
  const auto copy = [&](const auto &axes_of) {
    for (size_t n = 0; n < numbers.size(); n++)
      for (int axis = 0; numbers[n] >= 0 && axis < 3; axis++)
        clumps[numbers[n]].axes[axis] = core_vector(axes_of(n)[axis]);
  };
  if (!is_small_) return copy([&](size_t n) { return body(static_cast<int>(n)).axes; });
  const auto *bodies = get<FixRigidSmall_body>(*fix_);
  copy([&](size_t n) {
    return std::array{+bodies[n].ex_space, +bodies[n].ey_space, +bodies[n].ez_space};
  });
}

const int *RigidFix::bodies_of_particles() const {
  return is_small_ ? get<FixRigidSmall_atom2body>(*fix_) : get<FixRigid_body>(*fix_);
}

double *const *RigidFix::offsets() const {
  return is_small_ ? get<FixRigidSmall_displace>(*fix_) : get<FixRigid_displace>(*fix_);
}

std::vector<double> RigidFix::leaders() const {
  const Atom &atom = *lmp_->atom;
  std::vector<double> ids(known_bodies(), INFINITY);
  if (is_small_) {
    for (size_t n = 0; n < ids.size(); n++)
      ids[n] = static_cast<double>(atom.tag[get<FixRigidSmall_body>(*fix_)[n].ilocal]);
    return ids;
  }
  for (int i = 0; i < atom.nlocal; i++)
    if (const int n = bodies_of_particles()[i]; n >= 0)
      ids[n] = std::fmin(ids[n], static_cast<double>(atom.tag[i]));
  reduce(lmp_, ids.data(), ids.size(), MPI_MIN);
  return ids;
}

void RigidFix::sum(const pdem_host *host, std::vector<double> &rows, int width) const {
  if (!is_small_) return reduce(lmp_, rows.data(), rows.size(), MPI_SUM);
  const size_t size = width;
  const auto *bodies = get<FixRigidSmall_body>(*fix_);
  std::vector<double> of_leaders(size * (lmp_->atom->nlocal + lmp_->atom->nghost));
  for (int n = 0; n < known_bodies(); n++)
    std::copy_n(&rows[size * n], size, &of_leaders[size * bodies[n].ilocal]);
  pdem_add_to_owners(host, of_leaders.data(), width);
  for (int n = 0; n < own_bodies(); n++)
    std::copy_n(&of_leaders[size * bodies[n].ilocal], size, &rows[size * n]);
}

void RigidFix::expect(const Molecule &molecule) const {
  double &extent = change<FixRigidSmall_maxextent>(*fix_);
  extent = std::fmax(extent, molecule.maxextent);
}

// The fix is lent the template, so that the deck need not name it twice. If it has had no spheres
// yet, it has no room for their spins.
void RigidFix::adopt(Molecule *molecule, int first_new, tagint id_before, Vector middle,
                     Vector velocity, const double *quaternion) const {
  if (std::exchange(change<FixRigidSmall_extended>(*fix_), 1) == 0)
    fix_->grow_arrays(lmp_->atom->nmax);
  std::array<double, 4> turn{};
  std::copy_n(quaternion, turn.size(), turn.begin());
  Molecule **own = std::exchange(change<FixRigidSmall_onemols>(*fix_), &molecule);
  fix_->set_molecule(first_new, id_before, 0, middle.data(), velocity.data(), turn.data());
  change<FixRigidSmall_onemols>(*fix_) = own;
}

void RigidFix::recount() const {
  auto &count = change<FixRigidSmall_nbody>(*fix_);
  count =
      static_cast<std::remove_reference_t<decltype(count)>>(reduced(lmp_, own_bodies(), MPI_SUM));
}

} // namespace powerdem
