#include "engine/resonator.h"

#include <math.h>

#include "engine/bodies.h"

pdem_resonator pdem_resonator_of(double mass, double frequency) {
  return (pdem_resonator){.mass = mass, .stiffness = mass * pow(2 * M_PI * frequency, 2)};
}

double pdem_resonator_period(const pdem_resonator *of, double bead_mass) {
  return 2 * M_PI / sqrt(of->stiffness * (1 / of->mass + 1 / bead_mass));
}

void pdem_resonator_step(pdem_resonator *of, pdem_vector bead_velocity, double h) {
  const double half_kick = -h / 2 * of->stiffness / of->mass;
  of->velocity = plus(of->velocity, half_kick, of->offset);
  of->offset = plus(of->offset, h, minus(of->velocity, bead_velocity));
  of->velocity = plus(of->velocity, half_kick, of->offset);
}

void pdem_resonator_pull(const pdem_resonator *of, double *force) {
  pdem_set_row(force, 0, plus(pdem_row(force, 0), of->stiffness, of->offset));
}

double pdem_resonator_energy(const pdem_resonator *of) {
  return (of->mass * dot(of->velocity, of->velocity) +
          of->stiffness * dot(of->offset, of->offset)) /
         2;
}
