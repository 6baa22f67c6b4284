#include "simd/instruction_set.h"

#include <string.h>

static pdem_instruction_set widest_set(void) {
#ifdef PDEM_X86_KERNELS
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
      __builtin_cpu_supports("avx512vl"))
    return PDEM_SET_AVX512;
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) return PDEM_SET_AVX2;
#endif
  return PDEM_SET_BASELINE;
}

pdem_status pdem_instruction_set_find(const char *name, pdem_instruction_set *set,
                                      pdem_error *error) {
  static const char *const names[] = {"baseline", "avx2", "avx512"};
  const pdem_instruction_set widest = widest_set();
  const char *wanted = strcmp(name, "auto") == 0 ? names[widest] : name;
  for (*set = PDEM_SET_BASELINE; *set <= PDEM_SET_AVX512; ++*set) {
    if (strcmp(wanted, names[*set]) != 0) continue;
    if (*set <= widest) return PDEM_OK;
    return pdem_fail(error, PDEM_BAD_INPUT, "this processor cannot run simd %s; its widest is %s",
                     name, names[widest]);
  }
  return pdem_fail(error, PDEM_BAD_INPUT,
                   "simd must be auto, avx512, avx2 or baseline, not '%.64s'", name);
}
