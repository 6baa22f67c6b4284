#include "bridge/clump_shapes.h"

#include <cstring>

#include "math_extra.h"
#include "molecule.h"

namespace powerdem {
namespace {

constexpr size_t shape_size = sizeof(pdem_marked_shape) / sizeof(double);

// What a body's particles say of it: where its two marked spheres are, and the first one's mass.
struct Sighting {
  pdem_vector places[2];
  double mark;
};

pdem_tensor tensor_of(const pdem_principal &principal) {
  pdem_tensor tensor{};
  for (int n = 0; n < 3; n++) pdem_add_outer(&tensor, principal.values[n], principal.axes[n]);
  return tensor;
}

Vector in_space(const RigidFix::Body &body, const double *along_axes) {
  Vector vector;
  MathExtra::matvec(body.axes[0], body.axes[1], body.axes[2], along_axes, vector.data());
  return vector;
}

void set_along_axes(const RigidFix::Body &body, const Vector &vector, double *along_axes) {
  MathExtra::transpose_matvec(body.axes[0], body.axes[1], body.axes[2], vector.data(), along_axes);
}

// The inertia is given along the body's present axes. The new ones are the nearest that serve, so
// that in two dimensions the third stays upright.
void set_inertia(const RigidFix::Body &body, const pdem_principal &given) {
  const pdem_principal inertia = pdem_principal_of(tensor_of(given));
  Vector spin, axes[3];
  MathExtra::angmom_to_omega(body.angular_momentum, body.axes[0], body.axes[1], body.axes[2],
                             body.inertia, spin.data());
  const Vector middle = body.middle ? in_space(body, body.middle) : Vector{};
  for (int n = 0; n < 3; n++) axes[n] = in_space(body, plugin_vector(inertia.axes[n]).data());
  for (int n = 0; n < 3; n++) std::copy(axes[n].begin(), axes[n].end(), body.axes[n]);
  std::copy_n(inertia.values, 3, body.inertia);
  MathExtra::exyz_to_q(body.axes[0], body.axes[1], body.axes[2], body.quaternion);
  MathExtra::omega_to_angmom(spin.data(), body.axes[0], body.axes[1], body.axes[2], body.inertia,
                             body.angular_momentum);
  if (body.middle) set_along_axes(body, middle, body.middle);
}

} // namespace

std::vector<pdem_ball> balls_of(const Molecule &molecule) {
  std::vector<pdem_ball> balls(molecule.natoms);
  for (int n = 0; n < molecule.natoms; n++)
    balls[n] = {core_vector(molecule.x[n]), molecule.radius[n], molecule.type[n]};
  return balls;
}

bool ClumpShapes::is_clump(const Molecule &molecule) { return molecule.title == title; }

void ClumpShapes::add(const pdem_marked_shape &shape) {
  if (is_marked(shape.marks[0])) return;
  for (const double mark : shape.marks) marks_.emplace_back(mark, shapes_.size());
  std::sort(marks_.begin(), marks_.end());
  shapes_.push_back(shape);
}

void ClumpShapes::gather(const Atom &atom) {
  for (int n = 0; n < atom.nmolecule; n++) {
    const Molecule &molecule = *atom.molecules[n];
    if (!is_clump(molecule) || molecule.natoms < 2) continue;
    const double *six = molecule.itensor;
    const pdem_tensor inertia = {
        {{six[0], six[5], six[4]}, {six[5], six[1], six[3]}, {six[4], six[3], six[2]}}};
    add(pdem_marked_shape_of(balls_of(molecule).data(), molecule.natoms, molecule.rmass, inertia));
  }
}

double ClumpShapes::least_equal_share() const {
  double least = INFINITY;
  for (const pdem_marked_shape &shape : shapes_)
    least = std::fmin(least, shape.mass / shape.spheres);
  return least;
}

std::pair<int, int> ClumpShapes::find(double mass) const {
  const auto above = std::lower_bound(marks_.begin(), marks_.end(), std::pair(mass, 0));
  for (auto at = above - (above != marks_.begin()); at <= above && at != marks_.end(); ++at)
    if (const int mark = pdem_mark_of(&shapes_[at->second], mass); mark >= 0)
      return {at->second, mark};
  return {-1, -1};
}

void ClumpShapes::give_inertia(LAMMPS *lmp, const pdem_host *host, const RigidFix &rigid) const {
  const int owned = lmp->atom->nlocal;
  const int *body_of = rigid.bodies_of_particles();
  constexpr int width = sizeof(Sighting) / sizeof(double);
  std::vector<double> rows(width * static_cast<size_t>(rigid.known_bodies()));
  auto *sightings = reinterpret_cast<Sighting *>(rows.data());
  std::vector<Vector> arms(owned);
  for (int i = 0; i < owned; i++) {
    if (body_of[i] < 0) continue;
    arms[i] = in_space(rigid.body(body_of[i]), rigid.offsets()[i]);
    const int mark = find(lmp->atom->rmass[i]).second;
    if (mark >= 0) sightings[body_of[i]].places[mark] = core_vector(rigid.offsets()[i]);
    if (mark == 0) sightings[body_of[i]].mark = lmp->atom->rmass[i];
  }
  rigid.sum(host, rows, width);
  for (int n = 0; n < rigid.own_bodies(); n++) {
    const int shape = find(sightings[n].mark).first;
    pdem_principal inertia;
    if (shape >= 0 &&
        pdem_marked_inertia(&shapes_[shape], rigid.body(n).mass, sightings[n].places, &inertia))
      set_inertia(rigid.body(n), inertia);
  }
  rigid.share_bodies();
  for (int i = 0; i < owned; i++)
    if (body_of[i] >= 0) set_along_axes(rigid.body(body_of[i]), arms[i], rigid.offsets()[i]);
}

std::vector<double> ClumpShapes::save() const {
  const auto *first = reinterpret_cast<const double *>(shapes_.data());
  return {first, first + shape_size * shapes_.size()};
}

void ClumpShapes::restore(const std::vector<double> &values) {
  for (size_t at = 0; at + shape_size <= values.size(); at += shape_size) {
    pdem_marked_shape shape;
    std::memcpy(&shape, &values[at], sizeof shape);
    add(shape);
  }
}

} // namespace powerdem
