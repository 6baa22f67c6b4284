#include "analysis/modes.h"

#include <complex.h>
#include <math.h>

#include "analysis/chain.h"

static double cycles(double square) { return sqrt(square) / (2 * M_PI); }

void pdem_dimer_bands(double stiffness, double mass, double other_mass, double bands[2][2]) {
  bands[0][0] = 0;
  bands[0][1] = cycles(2 * stiffness / fmax(mass, other_mass));
  bands[1][0] = cycles(2 * stiffness / fmin(mass, other_mass));
  bands[1][1] = cycles(2 * stiffness / pdem_reduced(mass, other_mass));
}

/* A bead acts as the mass M + m w0^2 / (w0^2 - w^2), and waves pass while w^2 times that is from 0
 * to 4 K. */
void pdem_resonator_bands(double stiffness, double mass, pdem_inner_mass inner,
                          double bands[2][2]) {
  const double own = pow(2 * M_PI * inner.frequency, 2), in_unison = own * (1 + inner.mass / mass);
  const double edge = 4 * stiffness / mass, half = (in_unison + edge) / 2;
  const double highest = half + sqrt(half * half - edge * own);
  bands[0][0] = 0;
  bands[0][1] = cycles(edge * own / highest);
  bands[1][0] = cycles(in_unison);
  bands[1][1] = cycles(highest);
}

/* From the free end back. force is what all beads from one on take, while that one moves so far.
 * Both are rescaled at each bead, so that a long chain cannot overflow. */
double pdem_log_transmission(const pdem_link_of_chain *beads, int count, pdem_inner_mass inner,
                             double frequency) {
  const double w = 2 * M_PI * frequency;
  const double added = inner.mass > 0 ? inner.mass / (1 - pow(frequency / inner.frequency, 2)) : 0;
  if (isinf(added)) return -INFINITY;
  double complex force = 0, motion = 1;
  double log_scale = 0;
  for (int n = count - 1; n > 0; n--) {
    force -= w * w * (beads[n].mass + added) * motion;
    const double complex stretch = force / (beads[n].stiffness + I * w * beads[n].dashpot);
    const double scale = cabs(motion) + cabs(stretch);
    motion = (motion + stretch) / scale;
    force /= scale;
    log_scale += log(scale);
  }
  return -log_scale - log(cabs(motion));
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
