/* Choosing an instruction set at run time. */
#include <string.h>

#include "powerdem/kernel.h"

extern const pdem_kernel pdem_kernel_baseline, pdem_kernel_avx2, pdem_kernel_avx512;

pdem_status pdem_kernel_find(const char *name, const pdem_kernel **kernel, pdem_error *error) {
  const pdem_kernel *usable[3];
  int count = 0;
#ifdef PDEM_X86_KERNELS
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
      __builtin_cpu_supports("avx512vl"))
    usable[count++] = &pdem_kernel_avx512;
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
    usable[count++] = &pdem_kernel_avx2;
#endif
  usable[count++] = &pdem_kernel_baseline;
  for (int n = 0; n < count; n++)
    if (!strcmp(name, "auto") || !strcmp(name, usable[n]->name)) {
      *kernel = usable[n];
      return PDEM_OK;
    }
  if (!strcmp(name, "avx512") || !strcmp(name, "avx2"))
    return pdem_fail(error, PDEM_BAD_INPUT, "this processor cannot run simd %s; its widest is %s",
                     name, usable[0]->name);
  return pdem_fail(error, PDEM_BAD_INPUT,
                   "simd must be auto, avx512, avx2 or baseline, not '%.64s'", name);
}
