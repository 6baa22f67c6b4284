/* Choosing an instruction set at run time. */
#include <string.h>

#include "contact/stages.h"

extern const pdem_stages pdem_stages_baseline, pdem_stages_avx2, pdem_stages_avx512;

pdem_status pdem_stages_find(const char *name, const pdem_stages **stages, pdem_error *error) {
  const pdem_stages *usable[3];
  int count = 0;
#ifdef PDEM_X86_KERNELS
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
      __builtin_cpu_supports("avx512vl"))
    usable[count++] = &pdem_stages_avx512;
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
    usable[count++] = &pdem_stages_avx2;
#endif
  usable[count++] = &pdem_stages_baseline;
  for (int n = 0; n < count; n++)
    if (!strcmp(name, "auto") || !strcmp(name, usable[n]->name)) {
      *stages = usable[n];
      return PDEM_OK;
    }
  if (!strcmp(name, "avx512") || !strcmp(name, "avx2"))
    return pdem_fail(error, PDEM_BAD_INPUT, "this processor cannot run simd %s; its widest is %s",
                     name, usable[0]->name);
  return pdem_fail(error, PDEM_BAD_INPUT,
                   "simd must be auto, avx512, avx2 or baseline, not '%.64s'", name);
}

pdem_status pdem_kernel_find(const char *name, const pdem_kernel **kernel, pdem_error *error) {
  const pdem_stages *stages = NULL;
  const pdem_status status = pdem_stages_find(name, &stages, error);
  if (stages) *kernel = stages->installed;
  return status;
}
