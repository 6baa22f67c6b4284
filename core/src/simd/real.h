/* The kernel computes in the type pdem_real. Its loops over pairs are compiled once more with
 * PDEM_SINGLE, for mixed precision. All other code sees a double. */
#ifndef POWERDEM_SIMD_REAL_H
#define POWERDEM_SIMD_REAL_H

#ifdef PDEM_SINGLE
typedef float pdem_real;
#else
typedef double pdem_real;
#endif

#endif
