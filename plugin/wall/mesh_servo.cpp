#include "wall/mesh_servo.h"

namespace powerdem {
namespace {
constexpr const char *servo_command = "fix wall/gran/power";
} // namespace

MeshServo::MeshServo(Words &words)
    : axis_(words.choice("a mesh's servo", {"x", "y", "z"})[0] - 'x'),
      force_(words, "servo FORCE", words.word("servo FORCE"), pdem_any) {
  if (!force_.varies() && force_.value == 0)
    words.fail("servo FORCE must not be 0, since its sign says which way the mesh presses");
}

void MeshServo::init(LAMMPS *lmp) { force_.init(lmp, servo_command); }

double MeshServo::advance(LAMMPS *lmp, pdem_surface &surface, double h) {
  pdem_servo_load load = surface.loads[0];
  if (force_.evaluate(lmp, servo_command) * sign_ < 0) {
    sign_ = -sign_;
    servo_.drift *= -1;
    load.force *= -1;
  }
  Vector direction{};
  direction[axis_] = sign_;
  surface.servo_direction = core_vector(direction.data());
  servo_.target = std::fabs(force_.value);
  if (h > 0) {
    pdem_servo_step(&servo_, load, nullptr, surface.sample, h);
    shift_ += sign_ * servo_.travel;
    idle_travel_ = load.stiffness > 0 ? 0 : idle_travel_ + servo_.travel;
  }
  if (idle_travel_ > 2 * lmp->domain->prd[axis_] + surface.sample.diameter)
    fail(lmp,
         format("%s: the mesh's servo has crossed the box without meeting a grain. Check the sign "
                "of its force, which is negative to press down the %c axis",
                servo_command, 'x' + axis_));
  return pdem_servo_speed(std::fmax(servo_.target, h > 0 ? load.force : 0), surface.sample);
}

void MeshServo::restore(const double *values) {
  shift_ = values[0];
  sign_ = values[1];
  servo_.drift = values[2];
  idle_travel_ = values[3];
}

} // namespace powerdem
