#include "timestep/fix_nve_gran_power.h"

#include "contact/contact_layer.h"

namespace powerdem {

FixNve::FixNve(LAMMPS *lmp, int narg, char **arg) : Fix(lmp, narg, arg) {
  if (narg > 3)
    fail(lmp, format("fix nve/gran/power takes no keyword, not '%s'. Use fix nve/sphere for it",
                     arg[3]));
  time_integrate = dynamic_group_allow = 1;
}

void FixNve::init() { kernel_ = ContactLayer::need(lmp, "fix nve/gran/power").stages().installed; }

void FixNve::kick(bool drift) {
  if (atom->nlocal == 0) return;
  const pdem_spheres spheres = {atom->nlocal, groupbit,      atom->mask,      atom->radius,
                                atom->rmass,  atom->f[0],    atom->torque[0], atom->x[0],
                                atom->v[0],   atom->omega[0]};
  kernel_->kick(&spheres, update->dt, drift);
}

} // namespace powerdem
