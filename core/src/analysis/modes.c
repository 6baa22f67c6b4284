#include "analysis/modes.h"

#include <math.h>

#include "analysis/chain.h"

static double cycles(double square) { return sqrt(square) / (2 * M_PI); }

void pdem_dimer_bands(double stiffness, double mass, double other_mass, double bands[2][2]) {
  bands[0][0] = 0;
  bands[0][1] = cycles(2 * stiffness / fmax(mass, other_mass));
  bands[1][0] = cycles(2 * stiffness / fmin(mass, other_mass));
  bands[1][1] = cycles(2 * stiffness / pdem_reduced(mass, other_mass));
}

/* In a chain of masses M on springs K, let each bead move opposite to its neighbour, with 1/(w - 1)
 * of its amplitude. Then omega^2 = (K/M) w^2 / (w - 1), and the mode dies away if w > 2. With r and
 * s the defect's mass and stiffness over the chain's, its own motion gives
 *   r w^2 - (r + 2) s w + 2 s = 0. */
double pdem_defect_frequency(double stiffness, double mass, double defect_stiffness,
                             double defect_mass) {
  const double r = defect_mass / mass, s = defect_stiffness / stiffness, half = (r + 2) * s / 2;
  const double w = (half + sqrt(half * half - 2 * r * s)) / r;
  return w > 2 + 1e-12 ? cycles(stiffness / mass * w * w / (w - 1)) : 0;
}

enum { PER_BEAD = 10, POINTS = 40 * PER_BEAD, ROUNDS = 1500 };

/* The shape r(x) of a wave's overlap, beyond that at rest, is the force F(r) beyond the preload,
 * averaged over a triangle of one bead's width each way, times 1 / (m c^2), where c is its speed in
 * beads. Iterating that at a fixed height converges to it. Returns m c^2. */
static double wave_stiffness(const pdem_law *law, double radius, double rest, double preload,
                             double height) {
  double shape[POINTS], force[POINTS + PER_BEAD] = {0}, stiffness = 0;
  for (int n = 0; n < POINTS; n++) shape[n] = height / cosh((double)n / (2 * PER_BEAD));
  for (int round = 0; round < ROUNDS; round++) {
    for (int n = 0; n < POINTS; n++)
      force[n] = pdem_law_force(law, (pdem_pair){radius, 1}, rest + shape[n], 0) - preload;
    for (int n = 0; n < POINTS; n++) {
      double mean = force[n];
      for (int m = 1; m < PER_BEAD; m++)
        mean += (1 - (double)m / PER_BEAD) * (force[n + m] + force[n > m ? n - m : m - n]);
      if (n == 0) stiffness = mean / PER_BEAD / height;
      shape[n] = mean / PER_BEAD / stiffness;
    }
  }
  return stiffness;
}

/* A weak wave is too wide for that grid. Korteweg and de Vries's limit then holds: it travels as
 * sound does at a third of its height. */
double pdem_preloaded_speed(const pdem_law *law, pdem_chain chain, double preload, double excess) {
  if (excess < 0.05 * preload) return pdem_sound_speed(law, chain, preload + excess / 3);
  const double rest = pdem_law_overlap(law, chain.radius, preload);
  const double height = pdem_law_overlap(law, chain.radius, preload + excess) - rest;
  return chain.spacing *
         sqrt(wave_stiffness(law, chain.radius, rest, preload, height) / chain.mass);
}

double pdem_preloaded_peak(const pdem_law *law, pdem_chain chain, double preload,
                           double striker_speed, double timescale_force) {
  enum { GAUGE = 40, BEADS = 60, MAX_STEPS = 200000 };
  const double rest = pdem_law_overlap(law, chain.radius, preload);
  const double h = 0.002 / pdem_band_edge(law, chain, preload + timescale_force);
  pdem_chain_motion motion = {.law = law,
                              .chain = chain,
                              .beads = BEADS,
                              .rest_overlap = rest,
                              .velocity = {striker_speed}};
  double height = 0, early = 0;
  for (int step = 0;
       step < MAX_STEPS && !(height > 0.05 * early && motion.overlap[GAUGE] < height / 2); step++) {
    pdem_chain_advance(&motion, h);
    early = fmax(early, motion.overlap[1]);
    height = fmax(height, motion.overlap[GAUGE]);
  }
  return pdem_law_force(law, (pdem_pair){chain.radius, 1}, rest + height, 0) - preload;
}
