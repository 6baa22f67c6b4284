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
