/* A vectorised file is compiled once for each instruction set, and one is chosen at run time. */
#ifndef POWERDEM_SIMD_INSTRUCTION_SET_H
#define POWERDEM_SIMD_INSTRUCTION_SET_H

#include "powerdem/status.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum pdem_instruction_set {
  PDEM_SET_BASELINE,
  PDEM_SET_AVX2,
  PDEM_SET_AVX512
} pdem_instruction_set;

/* "auto" is the widest of avx512, avx2 and baseline that this processor runs. */
pdem_status pdem_instruction_set_find(const char *name, pdem_instruction_set *set,
                                      pdem_error *error);

/* This names a function or a table after the set that the file is being compiled for. */
#if defined(PDEM_SINGLE) && defined(PDEM_AVX2)
#define STAGE(name) pdem_##name##_single_avx2
#elif defined(PDEM_SINGLE)
#define STAGE(name) pdem_##name##_single_baseline
#elif defined(PDEM_AVX512)
#define STAGE(name) pdem_##name##_avx512
#define SET_NAME "avx512"
#elif defined(PDEM_AVX2)
#define STAGE(name) pdem_##name##_avx2
#define SET_NAME "avx2"
#else
#define STAGE(name) pdem_##name##_baseline
#define SET_NAME "baseline"
#endif

/* This lists all of those names that are built, in the order of the sets, each after a prefix. */
#ifdef PDEM_X86_KERNELS
#define EVERY_SET(prefix, name)                                                                    \
  prefix pdem_##name##_baseline, prefix pdem_##name##_avx2, prefix pdem_##name##_avx512
#else
#define EVERY_SET(prefix, name) prefix pdem_##name##_baseline
#endif

#ifdef __cplusplus
}
#endif

#endif
