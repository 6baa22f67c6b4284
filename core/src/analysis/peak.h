/* The highest point of a sampled signal, interpolated between samples. */
#ifndef POWERDEM_PEAK_H
#define POWERDEM_PEAK_H

#ifdef __cplusplus
extern "C" {
#endif

/* Start from all zeros. Restart files hold these doubles in this order. */
typedef struct pdem_peak {
  double value, time;
  double highest_sample;
  double samples;
  double last_value[2], last_time[2]; /* the latest first */
} pdem_peak;

/* A sample that is no later than the last is ignored, unless the clock has been set back. */
void pdem_peak_add(pdem_peak *peak, double time, double value);

#ifdef __cplusplus
}
#endif

#endif
