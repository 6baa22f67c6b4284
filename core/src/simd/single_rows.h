/* All that a contact reads of a particle, and all that it gives it, in mixed precision. Each is
 * fetched with few loads from one line of the cache. */
#ifndef POWERDEM_SIMD_SINGLE_ROWS_H
#define POWERDEM_SIMD_SINGLE_ROWS_H

typedef struct __attribute__((aligned(64))) pdem_motion_row {
  double place[4]; /* the position, and the radius */
  float motion[4]; /* the velocity, and the inverse mass */
  float spin[4];   /* the angular velocity, and the radius */
} pdem_motion_row;

/* The fourth number of each is of no use. */
typedef struct __attribute__((aligned(32))) pdem_load_row {
  float force[4], torque[4];
} pdem_load_row;

#endif
