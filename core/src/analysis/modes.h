/* Waves in a preloaded, undamped chain. Frequencies are in cycles, and stiffnesses are tangents. */
#ifndef POWERDEM_MODES_H
#define POWERDEM_MODES_H

#include "powerdem/wave.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The lowest and highest frequency of the acoustic band, and then of the optical one, when beads of
 * two masses alternate. */
void pdem_dimer_bands(double stiffness, double mass, double other_mass, double bands[2][2]);

/* A mass inside a bead, on a spring that gives it this frequency while the bead is held. */
typedef struct pdem_inner_mass {
  double mass, frequency;
} pdem_inner_mass;

/* The same for like beads that each hold such a mass. */
void pdem_resonator_bands(double stiffness, double mass, pdem_inner_mass inner, double bands[2][2]);

/* Bead n has the contact n before it, with a spring and a dashpot. */
typedef struct pdem_link_of_chain {
  double mass, stiffness, dashpot;
} pdem_link_of_chain;

/* The logarithm of the last bead's amplitude over the first's, while the first is shaken and a dead
 * load holds the last. inner may have no mass. */
double pdem_log_transmission(const pdem_link_of_chain *beads, int count, pdem_inner_mass inner,
                             double frequency);

/* The mode that is trapped at one other bead, above the chain's band; 0 if there is none. */
double pdem_defect_frequency(double stiffness, double mass, double defect_stiffness,
                             double defect_mass);

/* The speed of the solitary wave whose peak force is this much above the preload. */
double pdem_preloaded_speed(const pdem_law *law, pdem_chain chain, double preload, double excess);

/* How far above the preload the first pulse from a striker peaks, 40 beads on. timescale_force is
 * about that of the blow. */
double pdem_preloaded_peak(const pdem_law *law, pdem_chain chain, double preload,
                           double striker_speed, double timescale_force);

#ifdef __cplusplus
}
#endif

#endif
