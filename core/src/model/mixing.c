/* From the descriptions of two bodies to the law between them. Compliances add, stiffnesses take
 * their harmonic mean, and restitution and friction their geometric mean. */
#include <math.h>
#include <string.h>

#include "laws/normal_law.h"
#include "laws/plate.h"
#include "model/keys.h"
#include "powerdem/law.h"

/* A contact on its way to a law. */
typedef struct contact {
  pdem_spec spec;
  double mindlin_ratio; /* 4 G* / E*; NaN if a Poisson ratio is unknown */
} contact;

typedef struct compliance {
  double normal, shear;
} compliance;

static const char direct_keywords[] = "stiffness K exponent P";

static pdem_status cannot_mix(const char *what, const char *keywords, pdem_error *error) {
  return pdem_fail(error, PDEM_BAD_INPUT, "cannot mix %s: give this contact its own '%s'", what,
                   keywords);
}

/* A body described by E* against its like has half of that pair's compliance. */
static compliance body_compliance(const pdem_spec *body) {
  const double poisson = pdem_spec_get(body, PDEM_KEY_POISSON, NAN);
  const double like = pdem_spec_get(body, PDEM_KEY_EFFECTIVE_MODULUS, NAN);
  const double modulus =
      pdem_spec_get(body, PDEM_KEY_MODULUS, 2 * like * pdem_normal_compliance(1, poisson));
  return (compliance){isnan(like) ? pdem_normal_compliance(modulus, poisson) : 0.5 / like,
                      pdem_shear_compliance(modulus, poisson)};
}

static bool has_curve(const pdem_spec *spec) {
  return pdem_normal_law_at(spec->normal)->declared->tabulated;
}

static pdem_status check_elastic(const pdem_spec *body, pdem_error *error) {
  if (has_curve(body) || body->given & (KEY(STIFFNESS) | KEY(EFFECTIVE_MODULUS))) return PDEM_OK;
  if (body->given & KEY(EXPONENT))
    return pdem_fail(error, PDEM_BAD_INPUT,
                     "exponent needs a stiffness; with a modulus, the shape sets the exponent");
  if (!(body->given & KEY(MODULUS)))
    return pdem_fail(error, PDEM_BAD_INPUT,
                     "no stiffness: give material, modulus and poisson, effective_modulus, or "
                     "stiffness");
  if (!(body->given & KEY(POISSON)))
    return pdem_fail(error, PDEM_BAD_INPUT, "modulus needs a poisson");
  return PDEM_OK;
}

static bool same_shape(const pdem_shape *a, const pdem_shape *b) {
  bool same = a->kind == b->kind;
  for (int n = 0; n < 5; n++) same = same && a->value[n] == b->value[n];
  return same;
}

static pdem_status mix_stiffness(const pdem_spec *a, const pdem_spec *b, const pdem_spec *own,
                                 pdem_spec *mixed, pdem_error *error) {
  const double p = pdem_spec_get(a, PDEM_KEY_EXPONENT, 1.5);
  const bool one_exponent = p == pdem_spec_get(b, PDEM_KEY_EXPONENT, 1.5);
  pdem_spec_set(mixed, PDEM_KEY_EXPONENT, p);
  if (own->given & KEY(STIFFNESS))
    return one_exponent || own->given & KEY(EXPONENT)
               ? PDEM_OK
               : cannot_mix("two exponents", direct_keywords, error);
  if (!(a->given & b->given & KEY(STIFFNESS)))
    return cannot_mix("a stiffness with a modulus", direct_keywords, error);
  if (!one_exponent || pdem_spec_get(own, PDEM_KEY_EXPONENT, p) != p)
    return cannot_mix("two exponents", direct_keywords, error);
  pdem_spec_set(mixed, PDEM_KEY_STIFFNESS,
                2 * pdem_reduced(a->value[PDEM_KEY_STIFFNESS], b->value[PDEM_KEY_STIFFNESS]));
  return PDEM_OK;
}

static pdem_status mix_elasticity(const pdem_spec *a, const pdem_spec *b, const pdem_spec *own,
                                  contact *mixed, pdem_error *error) {
  const compliance of_a = body_compliance(a), of_b = body_compliance(b);
  mixed->mindlin_ratio = 4 * (of_a.normal + of_b.normal) / (of_a.shear + of_b.shear);
  const bool own_elasticity = own->given & (KEY(STIFFNESS) | KEY(EFFECTIVE_MODULUS));
  if (has_curve(own) || (!own_elasticity && (has_curve(a) || has_curve(b)))) return PDEM_OK;
  if (!own_elasticity && (check_elastic(a, error) || check_elastic(b, error)))
    return PDEM_BAD_INPUT;
  if (!(own->given & KEY(EFFECTIVE_MODULUS))) {
    if ((a->given | b->given | own->given) & KEY(STIFFNESS))
      return mix_stiffness(a, b, own, &mixed->spec, error);
    pdem_spec_set(&mixed->spec, PDEM_KEY_EFFECTIVE_MODULUS, 1 / (of_a.normal + of_b.normal));
  }
  if (!(own->given & KEY(SHAPE)) && !same_shape(&a->shape, &b->shape))
    return cannot_mix("two shapes", "shape", error);
  mixed->spec.given |= KEY(SHAPE);
  mixed->spec.shape = a->shape;
  return PDEM_OK;
}

static void mix_geometric(const pdem_spec *a, const pdem_spec *b, pdem_key key, double fallback,
                          pdem_spec *mixed) {
  const double x = pdem_spec_get(a, key, fallback), y = pdem_spec_get(b, key, fallback);
  pdem_spec_set(mixed, key, x == y ? x : sqrt(x * y));
}

static pdem_status mix_damping(const pdem_spec *a, const pdem_spec *b, pdem_spec *mixed,
                               pdem_error *error) {
  const unsigned other = (a->given | b->given) & DAMPING_KEYS & ~KEY(RESTITUTION);
  if (!other) {
    mix_geometric(a, b, PDEM_KEY_RESTITUTION, 1, mixed);
    return PDEM_OK;
  }
  const pdem_key key = first_key(other);
  if (pdem_spec_get(a, key, -1) != pdem_spec_get(b, key, -1) ||
      (key == PDEM_KEY_DASHPOT && a->dashpot_exponent != b->dashpot_exponent))
    return cannot_mix("two dampings that are not both restitutions", pdem_key_name(key), error);
  pdem_spec_set(mixed, key, a->value[key]);
  mixed->dashpot_exponent = a->dashpot_exponent;
  return PDEM_OK;
}

static void mix_yield(const pdem_spec *a, const pdem_spec *b, pdem_spec *mixed) {
  const pdem_key key = PDEM_KEY_YIELD_STRESS;
  pdem_spec_set(mixed, key, fmin(pdem_spec_get(a, key, INFINITY), pdem_spec_get(b, key, INFINITY)));
}

static const pdem_normal_declaration *declaration_of(const pdem_spec *spec) {
  return pdem_normal_law_at(spec->normal)->declared;
}

/* The law that a type brings to a pair: none if it vanishes, or if the pair's own line replaces it.
 */
static int law_brought(const pdem_spec *type, const pdem_spec *own) {
  pdem_spec left = *type;
  pdem_spec_yield_to(&left, own);
  return pdem_normal_law_vanishes(&left) ? 0 : left.normal;
}

static pdem_status mix_normal_law(const pdem_spec *a, const pdem_spec *b, const pdem_spec *own,
                                  pdem_spec *mixed, pdem_error *error) {
  const int of_a = law_brought(a, own), of_b = law_brought(b, own);
  if (!of_a && !of_b) return PDEM_OK;
  if (!of_a) return mix_normal_law(b, a, own, mixed, error);
  const pdem_normal_declaration *declared = declaration_of(a);
  if (!of_b && declared->mixing == PDEM_MIX_GEOMETRIC) return PDEM_OK;
  if (!of_b && declared->mixing == PDEM_MIX_LOWER) b = a;
  if (b->normal != of_a || (declared->tabulated && a->curve != b->curve))
    return cannot_mix("two normal laws", declared->keyword, error);
  mixed->normal = of_a;
  mixed->curve = a->curve;
  for (int n = 0; n < PDEM_NORMAL_VALUES && declared->value[n].name; n++) {
    const double x = a->normal_values[n], y = b->normal_values[n];
    if (x != y && declared->mixing == PDEM_MIX_EQUAL)
      return cannot_mix(declared->value[n].name, declared->keyword, error);
    mixed->normal_values[n] =
        x == y || declared->mixing == PDEM_MIX_LOWER ? fmin(x, y) : sqrt(x * y);
  }
  return PDEM_OK;
}

static pdem_status resolve_normal_law(const pdem_spec *spec, pdem_law *law, pdem_error *error) {
  if (!spec->normal || pdem_normal_law_vanishes(spec)) return PDEM_OK;
  const pdem_normal_declaration *declared = declaration_of(spec);
  if (spec->given & declared->excludes)
    return pdem_fail(error, PDEM_BAD_INPUT, "%s does not go with %s", declared->keyword,
                     pdem_key_name(first_key(spec->given & declared->excludes)));
  if (declared->needs_spheres && !law->spheres)
    return pdem_fail(
        error, PDEM_BAD_INPUT,
        "%s is a law of spheres with a modulus, and does not go with a stiffness or another shape",
        declared->keyword);
  if (declared->tabulated && !spec->curve)
    return pdem_fail(error, PDEM_BAD_INPUT, "the file of %s has not been read", declared->keyword);
  law->normal = spec->normal;
  memcpy(law->normal_values, spec->normal_values, sizeof law->normal_values);
  if (declared->derive) declared->derive(law);
  if (declared->yields) law->yield_overlap = INFINITY;
  if (declared->tabulated) law->curve = spec->curve;
  return PDEM_OK;
}

static void resolve_damping(const pdem_spec *spec, pdem_law *law) {
  law->limit_damping = pdem_spec_get(spec, PDEM_KEY_LIMIT_DAMPING, 0) != 0;
  if (spec->given & KEY(DASHPOT)) {
    *law =
        pdem_law_damped(law, PDEM_DASHPOT, spec->value[PDEM_KEY_DASHPOT], spec->dashpot_exponent);
  } else if (spec->given & KEY(RELAXATION_TIME)) {
    *law = pdem_law_damped(law, PDEM_VISCOELASTIC, spec->value[PDEM_KEY_RELAXATION_TIME], 0);
  } else {
    *law = pdem_law_rebounding(law, pdem_spec_get(spec, PDEM_KEY_RESTITUTION, 1));
    law->damping = pdem_spec_get(spec, PDEM_KEY_ALPHA, law->damping);
  }
  if (law->damping == 0) law->damping_kind = PDEM_UNDAMPED;
}

static pdem_power classify(double p) {
  if (p == 1) return PDEM_LINEAR;
  if (p == 1.5) return PDEM_HERTZ;
  if (p == 2) return PDEM_SQUARE;
  return p == 3 ? PDEM_CUBE : PDEM_ANY_POWER;
}

static void derive_constants(pdem_law *law) {
  const double p = law->p, n = 1 / (p + 1);
  law->power = classify(p);
  law->root_k = sqrt(law->k);
  law->duration = 2 * n * tgamma(n) * sqrt(M_PI) / tgamma(n + 0.5); /* 2 n B(n, 1/2) */
}

static pdem_status resolve(const contact *mixed, pdem_law *law, pdem_error *error) {
  const pdem_spec *spec = &mixed->spec;
  *law = (pdem_law){.yield_overlap = INFINITY};
  double shear_ratio = mixed->mindlin_ratio;
  if (has_curve(spec)) {
    law->k = law->p = 1;
    shear_ratio = 2.0 / 7;
  } else if (spec->given & KEY(STIFFNESS)) {
    law->k = spec->value[PDEM_KEY_STIFFNESS];
    law->p = pdem_spec_get(spec, PDEM_KEY_EXPONENT, 1.5);
    shear_ratio = 2.0 / 7;
  } else if (spec->given & KEY(EFFECTIVE_MODULUS)) {
    law->effective_modulus = spec->value[PDEM_KEY_EFFECTIVE_MODULUS];
    law->spheres = spec->shape.kind == PDEM_SPHERE;
    if (pdem_shape_stiffness(&spec->shape, law->effective_modulus, &law->k, &law->p, error))
      return PDEM_BAD_INPUT;
    law->yield_overlap = pdem_yield_overlap(&spec->shape, law->effective_modulus,
                                            spec->value[PDEM_KEY_YIELD_STRESS]);
    law->long_patch_overlap = pdem_long_patch_overlap(&spec->shape, law->effective_modulus);
  } else {
    return pdem_fail(error, PDEM_BAD_INPUT,
                     "this contact has no stiffness: 'shape' needs a modulus, and 'exponent' needs "
                     "a 'stiffness'");
  }
  resolve_damping(spec, law);
  law->friction = pdem_spec_get(spec, PDEM_KEY_FRICTION, 0);
  law->rolling_friction = pdem_spec_get(spec, PDEM_KEY_ROLLING_FRICTION, 0);
  law->twisting_friction = pdem_spec_get(spec, PDEM_KEY_TWISTING_FRICTION, 0);
  const double spring = law->friction > 0 ? pdem_spec_get(spec, PDEM_KEY_SHEAR_SPRING, 0) : 0;
  law->keeps_shear_force = spring == 1;
  law->slips_partially = spring == 2;
  law->shear_damping = pdem_spec_get(spec, PDEM_KEY_SHEAR_DAMPING, 1);
  if (pdem_law_has_springs(law))
    law->shear_ratio = pdem_spec_get(spec, PDEM_KEY_SHEAR_RATIO, shear_ratio);
  if (isnan(law->shear_ratio))
    return pdem_fail(error, PDEM_BAD_INPUT,
                     "friction with effective_modulus needs a poisson or a shear_ratio");
  derive_constants(law);
  if (resolve_normal_law(spec, law, error)) return PDEM_BAD_INPUT;
  if (!law->slips_partially || (law->power == PDEM_HERTZ && !law->normal)) return PDEM_OK;
  return pdem_fail(error, PDEM_BAD_INPUT,
                   "shear_spring partial is Hertz's elastic contact, and does not go with %s. Use "
                   "shear_spring force",
                   law->normal ? declaration_of(spec)->keyword : "an exponent other than 1.5");
}

pdem_status pdem_law_mix(const pdem_spec *a, const pdem_spec *b, const pdem_spec *own,
                         pdem_law *law, unsigned *one_sided, pdem_error *error) {
  static const pdem_spec nothing;
  if (!own) own = &nothing;
  if ((a->given | b->given | own->given) & KEY(PLATE))
    return pdem_fail(error, PDEM_BAD_INPUT,
                     "plate describes a wall: give it to fix wall/gran/power");
  contact mixed = {0};
  pdem_spec *spec = &mixed.spec;
  const bool own_damping = own->given & DAMPING_KEYS;
  if (mix_elasticity(a, b, own, &mixed, error) || (!own_damping && mix_damping(a, b, spec, error)))
    return PDEM_BAD_INPUT;
  if (mix_normal_law(a, b, own, spec, error)) return PDEM_BAD_INPUT;
  const double spring = pdem_spec_get(a, PDEM_KEY_SHEAR_SPRING, 0);
  if (spring != pdem_spec_get(b, PDEM_KEY_SHEAR_SPRING, 0) && !(own->given & KEY(SHEAR_SPRING)))
    return cannot_mix("two kinds of shear spring", "shear_spring", error);
  pdem_spec_set(spec, PDEM_KEY_SHEAR_SPRING, spring);
  for (unsigned keys = FRICTION_KEYS; keys; keys &= keys - 1)
    mix_geometric(a, b, first_key(keys), 0, spec);
  mix_geometric(a, b, PDEM_KEY_SHEAR_DAMPING, 1, spec);
  if ((a->given | b->given) & KEY(SHEAR_RATIO)) {
    const pdem_spec *named = a->given & KEY(SHEAR_RATIO) ? a : b;
    mix_geometric(a, b, PDEM_KEY_SHEAR_RATIO, named->value[PDEM_KEY_SHEAR_RATIO], spec);
  }
  pdem_spec_set(spec, PDEM_KEY_LIMIT_DAMPING,
                fmax(pdem_spec_get(a, PDEM_KEY_LIMIT_DAMPING, 0),
                     pdem_spec_get(b, PDEM_KEY_LIMIT_DAMPING, 0)));
  mix_yield(a, b, spec);
  pdem_spec_merge(spec, own);
  if (one_sided)
    *one_sided = (a->given ^ b->given) & ~own->given &
                 (FRICTION_KEYS | (own_damping ? 0 : KEY(RESTITUTION)));
  return resolve(&mixed, law, error);
}

static pdem_status make_plate(const pdem_spec *wall, pdem_law *law, pdem_error *error) {
  if (!(wall->given & KEY(MODULUS)) || !(wall->given & KEY(POISSON)))
    return pdem_fail(error, PDEM_BAD_INPUT,
                     "plate needs the wall's own material, or its modulus and poisson");
  law->plate_thickness = wall->value[PDEM_KEY_PLATE];
  law->plate_impedance =
      pdem_plate_impedance(law->plate_thickness, wall->plate_density, body_compliance(wall).normal);
  return pdem_check_number("the plate's impedance", law->plate_impedance, pdem_positive, error);
}

pdem_status pdem_law_wall(const pdem_spec *body, const pdem_spec *wall, pdem_law *law,
                          pdem_error *error) {
  const bool direct = has_curve(wall) || wall->given & (KEY(STIFFNESS) | KEY(EFFECTIVE_MODULUS));
  const bool elastic = !direct && wall->given & (KEY(MODULUS) | KEY(POISSON));
  if ((!direct && check_elastic(body, error)) || (elastic && check_elastic(wall, error)))
    return PDEM_BAD_INPUT;
  if (elastic && has_curve(body) && !has_curve(wall))
    return cannot_mix("the wall's modulus with a curve", "curve FILE", error);
  if (elastic && !has_curve(wall) && body->given & KEY(STIFFNESS))
    return cannot_mix("the wall's modulus with a stiffness", direct_keywords, error);
  if (body->shape.kind != PDEM_SPHERE && !has_curve(wall) &&
      !(wall->given & (KEY(SHAPE) | KEY(STIFFNESS))))
    return pdem_fail(error, PDEM_BAD_INPUT,
                     "the particle's shape is not a sphere, so the wall must name its own shape");

  const compliance of_body = body_compliance(body);
  const compliance of_wall = elastic ? body_compliance(wall) : (compliance){0, 0};
  const double normal = of_body.normal + of_wall.normal;
  contact mixed = {*body, 4 * normal / (of_body.shear + of_wall.shear)};
  if (elastic || body->given & KEY(MODULUS))
    pdem_spec_set(&mixed.spec, PDEM_KEY_EFFECTIVE_MODULUS, 1 / normal);
  pdem_spec named = *wall;
  named.given &= ~(unsigned)BODY_KEYS;
  pdem_spec_merge(&mixed.spec, &named);
  mix_yield(body, wall, &mixed.spec);
  if (body->normal == wall->normal &&
      pdem_normal_law_at(body->normal)->declared->mixing == PDEM_MIX_LOWER)
    mix_normal_law(body, wall, &(pdem_spec){0}, &mixed.spec, NULL);
  if (resolve(&mixed, law, error)) return PDEM_BAD_INPUT;
  return wall->given & KEY(PLATE) ? make_plate(wall, law, error) : PDEM_OK;
}
