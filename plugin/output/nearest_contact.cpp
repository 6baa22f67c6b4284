#include "output/nearest_contact.h"

namespace powerdem {

std::array<tagint, 2> nearest_contact(LAMMPS *lmp, const Vector &point, const Words &words) {
  const Atom *atom = lmp->atom;
  const Domain *domain = lmp->domain;
  if (!atom->radius_flag) words.fail("needs atom_style sphere");
  const auto to = [&](int i, const double *from) {
    Vector apart = sum(atom->x[i], -1, from);
    for (int axis = 0; axis < 3; axis++)
      if (domain->periodicity[axis] && !domain->triclinic)
        apart[axis] = std::remainder(apart[axis], domain->prd[axis]);
    return apart;
  };
  const auto best = [&](const auto &distance) {
    std::pair<double, double> own = {INFINITY, INFINITY};
    for (int i = 0; i < atom->nlocal; i++) own = std::min(own, {distance(i), atom->tag[i]});
    const double least = reduced(lmp, own.first, MPI_MIN);
    if (!std::isfinite(least))
      words.fail(format("there is no contact near %g %g %g. Create the beads first", point[0],
                        point[1], point[2]));
    return static_cast<tagint>(reduced(lmp, own.first == least ? own.second : INFINITY, MPI_MIN));
  };
  const tagint first =
      best([&](int i) { return length(to(i, point.data()).data()) - atom->radius[i]; });
  double ball[4] = {}; // its centre from the point, and its radius
  for (int i = 0; i < atom->nlocal; i++) {
    if (atom->tag[i] != first) continue;
    std::copy_n(to(i, point.data()).data(), 3, ball);
    ball[3] = atom->radius[i];
  }
  reduce(lmp, ball, 4, MPI_SUM);
  const Vector centre = sum(point.data(), 1, ball);
  const tagint second = best([&](int i) -> double {
    const Vector line = to(i, centre.data());
    const double apart = length(line.data());
    if (atom->tag[i] == first || apart > 1.1 * (ball[3] + atom->radius[i])) return INFINITY;
    return length(sum(ball, ball[3] / apart, line.data()).data());
  });
  return {first, second};
}

} // namespace powerdem
