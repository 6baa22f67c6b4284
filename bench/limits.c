/* One core's limits: the bandwidth of a = a + s b at several sizes, and its rate of multiply-adds.
 * This program alone is compiled for the machine that it runs on. */
#include <stdio.h>
#include <stdlib.h>

#include "clock.h"

#if defined(__AVX512F__)
enum { WIDTH = 8 };
#elif defined(__AVX__)
enum { WIDTH = 4 };
#else
enum { WIDTH = 2 };
#endif

typedef double wide __attribute__((vector_size(WIDTH * sizeof(double))));

static volatile double sink;

static double gigabytes_a_second(size_t bytes) {
  const size_t count = bytes / (2 * sizeof(wide)), passes = 1 + (size_t)2e9 / bytes;
  wide *a = aligned_alloc(sizeof(wide), bytes);
  if (!a) return 0;
  const wide *b = a + count;
  for (size_t n = 0; n < 2 * count; n++) a[n] = (wide){1};
  const double start = now();
  for (size_t pass = 0; pass < passes; pass++) {
    const double s = sink;
    for (size_t n = 0; n < count; n++) a[n] += s * b[n];
  }
  const double seconds = now() - start;
  sink = a[0][1];
  free(a);
  return 1.5e-9 * (double)(bytes * passes) / seconds; /* two arrays read, one written */
}

static double gigaflops(void) {
  enum { CHAINS = 12, PASSES = 100000000 };
  wide sums[CHAINS];
  const double s = sink;
  for (int n = 0; n < CHAINS; n++) sums[n] = (wide){n};
  const double start = now();
  for (int pass = 0; pass < PASSES; pass++)
#pragma GCC unroll 12
    for (int n = 0; n < CHAINS; n++) sums[n] = sums[n] * s + 1.0;
  const double seconds = now() - start;
  for (int n = 0; n < CHAINS; n++) sink = sums[n][0] * 0;
  return 2e-9 * WIDTH * CHAINS * PASSES / seconds;
}

int main(void) {
  const size_t kilobytes[] = {512, 8192, 1048576};
  printf("\n| Limit of one core | |\n|---|---|\n| multiply-add | %.0f Gflop/s |\n", gigaflops());
  for (int n = 0; n < 3; n++)
    printf("| bandwidth over %zu kB | %.1f GB/s |\n", kilobytes[n],
           gigabytes_a_second(1024 * kilobytes[n]));
  return 0;
}
