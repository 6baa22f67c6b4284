/* How descriptions combine: a later line changes only what it names. */
#include "powerdem/spec.h"

#include <string.h>

#include "laws/normal_law.h"
#include "model/keys.h"

bool pdem_spec_has(const pdem_spec *spec, pdem_key key) { return spec->given >> key & 1U; }

double pdem_spec_get(const pdem_spec *spec, pdem_key key, double fallback) {
  return pdem_spec_has(spec, key) ? spec->value[key] : fallback;
}

void pdem_spec_set(pdem_spec *spec, pdem_key key, double value) {
  spec->given |= 1U << key;
  spec->value[key] = value;
}

unsigned pdem_key_rivals(pdem_key key) {
  const unsigned direct = KEY(STIFFNESS) | KEY(EXPONENT);
  switch (key) {
  case PDEM_KEY_MODULUS:
    return direct | KEY(EFFECTIVE_MODULUS);
  case PDEM_KEY_EFFECTIVE_MODULUS:
    return direct | KEY(MODULUS);
  case PDEM_KEY_POISSON:
  case PDEM_KEY_SHAPE:
    return direct;
  case PDEM_KEY_STIFFNESS:
  case PDEM_KEY_EXPONENT:
    return KEY(MODULUS) | KEY(POISSON) | KEY(EFFECTIVE_MODULUS) | KEY(SHAPE);
  default:
    return 1U << key & DAMPING_KEYS ? DAMPING_KEYS & ~(1U << key) : 0;
  }
}

/* 'adhesion none' takes away adhesion and no other law. A stiffness or a modulus takes away a
 * curve. */
static bool replaces_law(const pdem_spec *later, const pdem_spec *spec) {
  const pdem_normal_declaration *old = pdem_normal_law_at(spec->normal)->declared;
  if (!later->normal) return old->tabulated && later->given & ELASTIC_KEYS;
  return !spec->normal || !pdem_normal_law_vanishes(later) ||
         !strcmp(old->keyword, pdem_normal_law_at(later->normal)->declared->keyword);
}

void pdem_spec_yield_to(pdem_spec *spec, const pdem_spec *later) {
  if (spec->given & later->given & KEY(MATERIAL))
    spec->given &= ~(KEY(DENSITY) | KEY(YIELD_STRESS));
  for (pdem_key key = 0; key < PDEM_KEY_COUNT; key++)
    if (pdem_spec_has(later, key)) spec->given &= ~(1U << key | pdem_key_rivals(key));
  if (replaces_law(later, spec)) spec->normal = 0;
  if (!pdem_spec_has(spec, PDEM_KEY_SHAPE)) spec->shape = (pdem_shape){PDEM_SPHERE, {0}};
}

void pdem_spec_merge(pdem_spec *spec, const pdem_spec *later) {
  pdem_spec_yield_to(spec, later);
  for (pdem_key key = 0; key < PDEM_KEY_COUNT; key++)
    if (pdem_spec_has(later, key)) pdem_spec_set(spec, key, later->value[key]);
  if (pdem_spec_has(later, PDEM_KEY_DASHPOT)) spec->dashpot_exponent = later->dashpot_exponent;
  if (pdem_spec_has(later, PDEM_KEY_PLATE)) spec->plate_density = later->plate_density;
  if (pdem_spec_has(later, PDEM_KEY_SHAPE)) spec->shape = later->shape;
  if (later->normal && !spec->normal) {
    spec->normal = later->normal;
    spec->curve = later->curve;
    memcpy(spec->curve_file, later->curve_file, sizeof spec->curve_file);
    memcpy(spec->normal_values, later->normal_values, sizeof spec->normal_values);
  }
  if (pdem_spec_has(later, PDEM_KEY_MATERIAL))
    memcpy(spec->material, later->material, sizeof spec->material);
}
