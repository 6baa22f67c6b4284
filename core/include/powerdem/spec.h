/* The vocabulary: a contact or a body as the keyword and value pairs that a user wrote. */
#ifndef POWERDEM_SPEC_H
#define POWERDEM_SPEC_H

#include <stdbool.h>
#include <stddef.h>

#include "powerdem/stiffness.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum pdem_key {
  PDEM_KEY_MATERIAL,
  PDEM_KEY_MODULUS,
  PDEM_KEY_POISSON,
  PDEM_KEY_EFFECTIVE_MODULUS,
  PDEM_KEY_SHAPE,
  PDEM_KEY_STIFFNESS,
  PDEM_KEY_EXPONENT,
  PDEM_KEY_RESTITUTION,
  PDEM_KEY_ALPHA,
  PDEM_KEY_RELAXATION_TIME,
  PDEM_KEY_DASHPOT,
  PDEM_KEY_LIMIT_DAMPING,
  PDEM_KEY_FRICTION,
  PDEM_KEY_SHEAR_RATIO,
  PDEM_KEY_SHEAR_DAMPING,
  PDEM_KEY_ROLLING_FRICTION,
  PDEM_KEY_YIELD_STRESS,
  PDEM_KEY_DENSITY, /* of a material; no contact law uses it */
  PDEM_KEY_TWISTING_FRICTION,
  PDEM_KEY_SHEAR_SPRING, /* 0 for energy, 1 for force, 2 for partial */
  PDEM_KEY_PLATE,        /* its thickness */
  PDEM_KEY_COUNT
} pdem_key;

enum {
  PDEM_NAME_SIZE = 64,
  PDEM_PATH_SIZE = 400,
  PDEM_SPEC_TEXT_SIZE = 1024,
  PDEM_NORMAL_VALUES = 4
};

/* All zeros is the empty description. */
typedef struct pdem_spec {
  unsigned given;               /* bit n is set if key n was named */
  double value[PDEM_KEY_COUNT]; /* limit_damping is 0 or 1; dashpot holds GAMMA */
  double dashpot_exponent;
  pdem_shape shape;
  char material[PDEM_NAME_SIZE];
  /* The normal law that a keyword named, and the values after it. 0 is the plain power law. */
  int normal;
  double normal_values[PDEM_NORMAL_VALUES];
  /* Of 'curve FILE'. The parser only notes the name. Whoever reads the file owns the table. */
  char curve_file[PDEM_PATH_SIZE];
  const struct pdem_curve *curve;
  double plate_density;
} pdem_spec;

const char *pdem_key_name(pdem_key key);
bool pdem_spec_has(const pdem_spec *spec, pdem_key key);
double pdem_spec_get(const pdem_spec *spec, pdem_key key, double fallback);
void pdem_spec_set(pdem_spec *spec, pdem_key key, double value);

/* Reads one line's words. A material is only noted: pdem_materials_apply adds its constants. */
pdem_status pdem_spec_parse(int count, const char *const *words, pdem_spec *spec,
                            pdem_error *error);

/* Writes words that parse back to spec; exactly so with 17 digits. */
void pdem_spec_format(const pdem_spec *spec, int digits, char text[PDEM_SPEC_TEXT_SIZE]);

/* Removes from spec what later names, and the alternatives to what it names. */
void pdem_spec_yield_to(pdem_spec *spec, const pdem_spec *later);

/* Changes in spec what later names. */
void pdem_spec_merge(pdem_spec *spec, const pdem_spec *later);

#ifdef __cplusplus
}
#endif

#endif
