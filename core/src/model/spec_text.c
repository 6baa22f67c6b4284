/* The one keyword parser, and its inverse. */
#include <math.h>
#include <strings.h>

#include "base/number.h"
#include "base/text.h"
#include "laws/normal_law.h"
#include "model/keys.h"

#define MAX_RATIO 1e12 /* far above any use, and far below an overflow of squared forces */
#define LENGTH(array) (sizeof(array) / sizeof *(array))

static const struct {
  const char *name;
  pdem_range range;
} keywords[PDEM_KEY_COUNT] = {
    [PDEM_KEY_MATERIAL] = {.name = "material"},
    [PDEM_KEY_MODULUS] = {"modulus", PDEM_POSITIVE},
    [PDEM_KEY_POISSON] = {"poisson", {-1, 0.5, true, false}},
    [PDEM_KEY_EFFECTIVE_MODULUS] = {"effective_modulus", PDEM_POSITIVE},
    [PDEM_KEY_SHAPE] = {.name = "shape"},
    [PDEM_KEY_STIFFNESS] = {"stiffness", PDEM_POSITIVE},
    [PDEM_KEY_EXPONENT] = {"exponent", {0.5, INFINITY, false, true}},
    [PDEM_KEY_RESTITUTION] = {"restitution", {0, 1, true, false}},
    [PDEM_KEY_ALPHA] = {"alpha", PDEM_NON_NEGATIVE},
    [PDEM_KEY_RELAXATION_TIME] = {"relaxation_time", PDEM_NON_NEGATIVE},
    [PDEM_KEY_DASHPOT] = {"dashpot", PDEM_NON_NEGATIVE},
    [PDEM_KEY_LIMIT_DAMPING] = {.name = "limit_damping"},
    [PDEM_KEY_FRICTION] = {"friction", PDEM_NON_NEGATIVE},
    [PDEM_KEY_SHEAR_RATIO] = {"shear_ratio", {0, MAX_RATIO, true, false}},
    [PDEM_KEY_SHEAR_DAMPING] = {"shear_damping", {0, MAX_RATIO, false, false}},
    [PDEM_KEY_ROLLING_FRICTION] = {"rolling_friction", PDEM_NON_NEGATIVE},
    [PDEM_KEY_YIELD_STRESS] = {"yield_stress", PDEM_POSITIVE},
    [PDEM_KEY_DENSITY] = {"density", PDEM_POSITIVE},
    [PDEM_KEY_TWISTING_FRICTION] = {"twisting_friction", PDEM_NON_NEGATIVE},
    [PDEM_KEY_SHEAR_SPRING] = {.name = "shear_spring"},
    [PDEM_KEY_PLATE] = {"plate", PDEM_POSITIVE},
};

/* The words for 0, 1 and 2, of the keywords that take one of a few. */
static const char *const choices[PDEM_KEY_COUNT][3] = {
    [PDEM_KEY_LIMIT_DAMPING] = {"no", "yes"},
    [PDEM_KEY_SHEAR_SPRING] = {"energy", "force", "partial"}};

static const struct {
  const char *name;
  int count;
  const char *values[5];
  pdem_range range[2];
} shapes[] = {
    [PDEM_SPHERE] = {.name = "sphere"},
    [PDEM_PUNCH] = {"punch", 1, {"shape punch A"}, {PDEM_POSITIVE}},
    [PDEM_CONE] = {"cone", 1, {"shape cone DEGREES"}, {{0, 90, true, true}}},
    [PDEM_PROFILE] = {"profile",
                      2,
                      {"shape profile N", "shape profile C"},
                      {{0, 300, true, false}, PDEM_POSITIVE}},
    [PDEM_ELLIPSE] = {.name = "ellipse",
                      .count = 5,
                      .values = {"shape ellipse R1A", "shape ellipse R1B", "shape ellipse R2A",
                                 "shape ellipse R2B", "shape ellipse DEGREES"}},
};

/* Words of other granular styles, and what to write for them. */
static const struct {
  const char *words[8], *advice;
} foreign[] = {
    {{"hertz/material"}, "Write 'modulus E poisson NU', and the damping as 'restitution COR'"},
    {{"hertz"}, "Write 'effective_modulus ESTAR', where ESTAR is 3/4 of that style's k_n"},
    {{"hooke"}, "Write 'stiffness K exponent 1'"},
    {{"tangential", "mindlin", "linear_history", "linear_nohistory", "mindlin/force",
      "mindlin_rescale", "mindlin_rescale/force"},
     "Write 'friction MU', and if need be shear_ratio, shear_damping and shear_spring"},
    {{"damping", "tsuji", "coeff_restitution", "viscoelastic", "velocity", "mass_velocity"},
     "Write 'restitution COR', 'relaxation_time TAU' or 'dashpot GAMMA Q'"},
    {{"rolling", "sds"}, "Write 'rolling_friction MU'"},
    {{"twisting", "marshall"}, "Write 'twisting_friction MU'"},
    {{"jkr", "dmt", "cohesion"},
     "Write 'adhesion jkr W' or 'adhesion dmt W', where W is twice that style's gamma"},
    {{"mdr", "plasticity"}, "The only plastic law here is Thornton's: write 'plastic PRESSURE'"},
    {{"heat", "temperature"}, "Leave it out: powerdem has no heat flow"},
    {{"synchronized_verlet"}, "Leave it out: friction is always synchronized in that way"},
    {{"wiggle"},
     "Give the plane's position as v_name, a variable of time. To move a wall along itself, "
     "use a region with 'move'"},
    {{"shear"}, "To move a wall along itself, use a region with 'move', or a mesh with 'belt'"},
    {{"contacts"}, "Read the wall's force from its vector, or use compute contact/gran/power"},
};

typedef struct reader {
  const char *const *next, *const *end;
} reader;

static const char *take(reader *words) { return words->next < words->end ? *words->next++ : NULL; }

const char *pdem_key_name(pdem_key key) { return keywords[key].name; }

static pdem_status parse_shape(reader *words, pdem_shape *shape, pdem_error *error) {
  const char *name = take(words);
  size_t kind = 0;
  while (kind < LENGTH(shapes) && !(name && !strcasecmp(name, shapes[kind].name))) kind++;
  if (kind == LENGTH(shapes))
    return pdem_fail(error, PDEM_BAD_INPUT,
                     "shape must be sphere, punch A, cone DEGREES, profile N C or ellipse R1A R1B "
                     "R2A R2B DEGREES, not '%.64s'",
                     name ? name : "");
  shape->kind = (pdem_shape_kind)kind;
  for (int n = 0; n < shapes[kind].count; n++) {
    const char *label = shapes[kind].values[n];
    double *value = &shape->value[n];
    pdem_status status = PDEM_OK;
    if (kind != PDEM_ELLIPSE)
      status = pdem_parse_number(label, take(words), shapes[kind].range[n], value, error);
    else if (n < 4)
      status = pdem_parse_curvature_radius(label, take(words), value, error);
    else
      status = pdem_parse_number(label, take(words), pdem_any, value, error);
    if (status) return status;
  }
  double k = 0, p = 0;
  return pdem_shape_stiffness(shape, 1, &k, &p, error);
}

static pdem_status parse_material(const char *name, pdem_spec *spec, pdem_error *error) {
  if (!name) return pdem_fail(error, PDEM_BAD_INPUT, "material is missing its name");
  if (!*name || strlen(name) >= sizeof spec->material || strpbrk(name, " \t\r\n"))
    return pdem_fail(error, PDEM_BAD_INPUT,
                     "a material's name is one word of at most %d characters, not '%.80s'",
                     PDEM_NAME_SIZE - 1, name);
  snprintf(spec->material, sizeof spec->material, "%s", name);
  return PDEM_OK;
}

static pdem_status parse_switch(pdem_key key, const char *word, double *value, pdem_error *error) {
  const char *const *names = choices[key];
  for (int n = 0; word && n < 3 && names[n]; n++) {
    *value = n;
    if (!strcasecmp(word, names[n])) return PDEM_OK;
  }
  return pdem_fail(error, PDEM_BAD_INPUT, "%s must be followed by %s%s%s or %s, not '%.64s'",
                   keywords[key].name, names[2] ? names[2] : "", names[2] ? ", " : "", names[1],
                   names[0], word ? word : "");
}

static pdem_status parse_value(pdem_key key, reader *words, pdem_spec *spec, pdem_error *error) {
  if (key == PDEM_KEY_MATERIAL) return parse_material(take(words), spec, error);
  if (key == PDEM_KEY_SHAPE) return parse_shape(words, &spec->shape, error);
  if (choices[key][0]) return parse_switch(key, take(words), &spec->value[key], error);
  const pdem_status status = pdem_parse_number(keywords[key].name, take(words), keywords[key].range,
                                               &spec->value[key], error);
  if (!status && key == PDEM_KEY_PLATE)
    return pdem_parse_number("plate DENSITY", take(words), pdem_positive, &spec->plate_density,
                             error);
  if (status || key != PDEM_KEY_DASHPOT) return status;
  return pdem_parse_number("dashpot Q", take(words), pdem_non_negative, &spec->dashpot_exponent,
                           error);
}

/* Reads the words after a law's keyword. row is the first law that has that keyword. */
static pdem_status read_normal_law(int row, reader *words, pdem_spec *law, pdem_error *error) {
  const pdem_normal_declaration *declared = pdem_normal_law_at(row)->declared;
  const char *word = declared->variant || declared->tabulated ? take(words) : NULL;
  law->normal = row;
  if (declared->tabulated) {
    if (!word || !*word || strlen(word) >= sizeof law->curve_file)
      return pdem_fail(error, PDEM_BAD_INPUT,
                       "%s must be followed by a file's name, of under %d characters",
                       declared->keyword, PDEM_PATH_SIZE);
    snprintf(law->curve_file, sizeof law->curve_file, "%s", word);
  }
  if (declared->variant) {
    if (word && !strcasecmp(word, "none")) return PDEM_OK;
    law->normal = word ? pdem_normal_law_named(declared->keyword, word) : 0;
    char variants[128] = "";
    for (int n = row; pdem_normal_law_at(n) &&
                      !strcmp(pdem_normal_law_at(n)->declared->keyword, declared->keyword);
         n++)
      append(variants, sizeof variants, "%s%s", n > row ? ", " : "",
             pdem_normal_law_at(n)->declared->variant);
    if (!law->normal)
      return pdem_fail(error, PDEM_BAD_INPUT, "%s must be followed by %s or none, not '%.64s'",
                       declared->keyword, variants, word ? word : "");
    declared = pdem_normal_law_at(law->normal)->declared;
  }
  for (int n = 0; n < PDEM_NORMAL_VALUES && declared->value[n].name; n++)
    if (pdem_parse_number(declared->value[n].name, take(words), declared->value[n].range,
                          &law->normal_values[n], error))
      return PDEM_BAD_INPUT;
  return PDEM_OK;
}

static pdem_status parse_normal_law(int row, reader *words, pdem_spec *spec, pdem_error *error) {
  const char *keyword = pdem_normal_law_at(row)->declared->keyword;
  const char *earlier = pdem_normal_law_at(spec->normal)->declared->keyword;
  if (earlier && !strcmp(earlier, keyword))
    return pdem_fail(error, PDEM_BAD_INPUT, "%s is given twice", keyword);
  pdem_spec law = {0};
  if (read_normal_law(row, words, &law, error)) return PDEM_BAD_INPUT;
  if (earlier && !pdem_normal_law_vanishes(spec) && !pdem_normal_law_vanishes(&law))
    return pdem_fail(error, PDEM_BAD_INPUT,
                     "%s conflicts with %s: no law here joins the two, so give only one of them",
                     keyword, earlier);
  pdem_spec_merge(spec, &law);
  return PDEM_OK;
}

static pdem_status unknown_keyword(const char *word, pdem_error *error) {
  for (size_t n = 0; n < LENGTH(foreign); n++)
    for (const char *const *other = foreign[n].words; *other; other++)
      if (!strcasecmp(word, *other))
        return pdem_fail(error, PDEM_BAD_INPUT, "'%s' is a word of another granular style. %s",
                         word, foreign[n].advice);
  char allowed[512] = "";
  for (pdem_key key = 0; key < PDEM_KEY_COUNT; key++)
    if (key != PDEM_KEY_DENSITY)
      append(allowed, sizeof allowed, "%s%s", key ? ", " : "", keywords[key].name);
  for (int row = 1; pdem_normal_law_at(row); row++) {
    const char *keyword = pdem_normal_law_at(row)->declared->keyword;
    if (pdem_normal_law_named(keyword, NULL) == row)
      append(allowed, sizeof allowed, ", %s", keyword);
  }
  return pdem_fail(error, PDEM_BAD_INPUT, "unknown keyword '%.64s'; a contact takes %s", word,
                   allowed);
}

pdem_status pdem_spec_parse(int count, const char *const *words, pdem_spec *spec,
                            pdem_error *error) {
  *spec = (pdem_spec){0};
  if (count <= 0) return PDEM_OK;
  reader rest = {words, words + count};
  for (const char *word = take(&rest); word; word = take(&rest)) {
    const int row = pdem_normal_law_named(word, NULL);
    if (row && parse_normal_law(row, &rest, spec, error)) return PDEM_BAD_INPUT;
    if (row) continue;
    pdem_key key = 0;
    while (key < PDEM_KEY_COUNT && strcasecmp(word, keywords[key].name) != 0) key++;
    if (key == PDEM_KEY_COUNT) return unknown_keyword(word, error);
    if (pdem_spec_has(spec, key))
      return pdem_fail(error, PDEM_BAD_INPUT, "%s is given twice", keywords[key].name);
    const unsigned rivals = spec->given & pdem_key_rivals(key);
    if (rivals)
      return pdem_fail(error, PDEM_BAD_INPUT, "%s conflicts with %s: give only one of them",
                       keywords[key].name, keywords[first_key(rivals)].name);
    const pdem_status status = parse_value(key, &rest, spec, error);
    if (status) return status;
    spec->given |= 1U << key;
  }
  const pdem_normal_declaration *declared = pdem_normal_law_at(spec->normal)->declared;
  const unsigned replaced = declared->tabulated ? spec->given & ELASTIC_KEYS & ~KEY(MODULUS) : 0;
  if (replaced)
    return pdem_fail(error, PDEM_BAD_INPUT, "%s conflicts with %s: give only one of them",
                     declared->keyword, keywords[first_key(replaced)].name);
  return PDEM_OK;
}

void pdem_spec_format(const pdem_spec *spec, int digits, char text[PDEM_SPEC_TEXT_SIZE]) {
  const size_t size = PDEM_SPEC_TEXT_SIZE;
  text[0] = '\0';
  for (pdem_key key = 0; key < PDEM_KEY_COUNT; key++) {
    if (!pdem_spec_has(spec, key)) continue;
    append(text, size, "%s%s", *text ? " " : "", keywords[key].name);
    if (key == PDEM_KEY_MATERIAL) {
      append(text, size, " %s", spec->material);
    } else if (choices[key][0]) {
      append(text, size, " %s",
             choices[key][spec->value[key] == 2 && choices[key][2] ? 2 : spec->value[key] != 0]);
    } else if (key == PDEM_KEY_SHAPE) {
      append(text, size, " %s", shapes[spec->shape.kind].name);
      for (int n = 0; n < shapes[spec->shape.kind].count; n++)
        append(text, size, " %.*g", digits, spec->shape.value[n]);
    } else {
      append(text, size, " %.*g", digits, spec->value[key]);
      if (key == PDEM_KEY_DASHPOT) append(text, size, " %.*g", digits, spec->dashpot_exponent);
      if (key == PDEM_KEY_PLATE) append(text, size, " %.*g", digits, spec->plate_density);
    }
  }
  if (!spec->normal) return;
  const pdem_normal_declaration *declared = pdem_normal_law_at(spec->normal)->declared;
  append(text, size, "%s%s", *text ? " " : "", declared->keyword);
  if (declared->variant) append(text, size, " %s", declared->variant);
  if (declared->tabulated) append(text, size, " %s", spec->curve_file);
  for (int n = 0; n < PDEM_NORMAL_VALUES && declared->value[n].name; n++)
    append(text, size, " %.*g", digits, spec->normal_values[n]);
}
