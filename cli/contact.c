#include "contact.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/measured_curve.h"
#include "law_range.h"
#include "laws/normal_law.h"
#include "model/sphere.h"
#include "options.h"
#include "report.h"

const option_info body_options[] = {
    {"material", "NAME", "constants from the library; other options override them"},
    {"library", "FILE", "a file of more materials"},
    {"modulus", "E", "Young's modulus"},
    {"poisson", "NU", "Poisson's ratio"},
    {"effective-modulus", "ESTAR", "the pair's E* directly"},
    {"yield-stress", "Y", "to check for first yield"},
    {0}};

const option_info second_body_options[] = {
    {"material2", "NAME", "of the second body, if it differs"},
    {"modulus2", "E", "likewise"},
    {"poisson2", "NU", "likewise"},
    {"wall", NULL, "the second body is flat and immovable, and rigid unless it has constants"},
    {0}};

const option_info law_options[] = {
    {"shape", "NAME ...",
     "sphere, punch A, cone DEGREES, profile N C, ellipse R1A R1B R2A R2B DEGREES"},
    {"stiffness", "K", "k of F = k overlap^p, in place of modulus and shape"},
    {"exponent", "P", "p, with --stiffness (1.5)"},
    {0}};

const option_info normal_law_options[] = {
    {"curve", "FILE", "a CSV of overlap and force, in place of the stiffness and the shape"},
    {"plastic", "PRESSURE", "Thornton's limiting pressure"},
    {"adhesion", "jkr|dmt W", "with the work of adhesion"},
    {"liquid", "TENSION DEGREES VOLUME", "a bridge, with its surface tension and contact angle"},
    {0}};

const option_info damping_options[] = {
    {"restitution", "COR", "the coefficient of restitution (1)"},
    {"alpha", "A", "or Tsuji's damping constant"},
    {"relaxation-time", "TAU", "or a viscoelastic solid's relaxation time"},
    {"dashpot", "GAMMA Q", "or the dashpot GAMMA overlap^Q"},
    {"limit-damping", "yes|no", "the contact cannot pull (no)"},
    {"friction", "MU", "Coulomb's coefficient; only an oblique impact feels it"},
    {"shear-ratio", "R", "tangential over normal stiffness; likewise"},
    {"shear-damping", "X", "tangential over normal dashpot; likewise"},
    {"shear-spring", "energy|force|partial", "the tangential spring (energy); likewise"},
    {"rolling-friction", "MU", "the coefficient of rolling friction; likewise"},
    {"twisting-friction", "MU", "the coefficient of twisting friction; likewise"},
    {0}};

const option_info size_options[] = {
    {"radius", "R", "of the first body"},
    {"radius2", "R", "of the second, if it differs"},
    {"density", "RHO", "of the first body, unless its material has one"},
    {"density2", "RHO", "of the second, if it differs"},
    {"mass", "M", "or the pair's effective mass, m1 m2 / (m1 + m2)"},
    {0}};

const option_info chain_options[] = {{"radius", "R", "of a bead"},
                                     {"density", "RHO", "of a bead, unless its material has one"},
                                     {"bead-mass", "M", "or the mass of one bead"},
                                     {"spacing", "D", "from centre to centre (2 R)"},
                                     {0}};

const option_info curvature_options[] = {
    {"r1a", "R", "a principal radius of body 1: negative if concave, inf if flat"},
    {"r1b", "R", "its other principal radius"},
    {"r2a", "R", "a principal radius of body 2"},
    {"r2b", "R", "its other principal radius"},
    {"angle", "DEGREES", "from the direction of r1a to that of r2a (0)"},
    {0}};

pdem_materials read_library(job *j) {
  pdem_materials library = {0};
  const char *path = text_option(j, "library");
  if (!ATTEMPT(j, pdem_materials_add_builtin(&library, &j->error)) || !path) return library;
  char *text = allocate(j, PDEM_MATERIALS_MAX_BYTES, 1);
  size_t size = 0;
  if (ATTEMPT(j, pdem_materials_read_file(path, text, &size, &j->error)))
    succeeded(j, pdem_materials_add_text(&library, text, size, path, &j->error));
  free(text);
  return library;
}

/* Hands the options that are keywords followed by suffix to the core's parser. */
static pdem_spec read_spec(job *j, const char *suffix) {
  enum { KEYWORDS = PDEM_KEY_COUNT + LENGTH(normal_law_options) - 1 };
  const char *words[KEYWORDS * (MAX_WORDS + 1)];
  int count = 0;
  pdem_spec spec = {0};
  pdem_error cause;
  for (int key = 0; key < KEYWORDS; key++) {
    const char *keyword = key < PDEM_KEY_COUNT ? pdem_key_name((pdem_key)key)
                                               : normal_law_options[key - PDEM_KEY_COUNT].name;
    char name[PDEM_NAME_SIZE];
    snprintf(name, sizeof name, "%s%s", keyword, suffix);
    for (char *c = strchr(name, '_'); c; c = strchr(c, '_')) *c = '-';
    const argument *given = take(j, name);
    if (!given) continue;
    words[count++] = keyword;
    for (int n = 0; n < given->count; n++) words[count++] = given->words[n];
    if (!pdem_spec_parse(count, words, &spec, &cause)) continue;
    const bool surplus = !pdem_spec_parse(count - 1, words, &spec, NULL);
    fail(j, "--%s: %s", name, surplus ? "too many values" : cause.message);
  }
  return spec;
}

/* A job has one curve, which lasts as long as the program. */
static const pdem_curve *read_curve(job *j, const char *path) {
  static pdem_curve curve;
  pdem_points points = {0};
  pdem_error cause;
  if (ATTEMPT(j, pdem_points_load(path, j->units, &points, &j->error)) &&
      pdem_curve_build(points.point, points.count, &curve, &cause))
    fail(j, "%s: %s", path, cause.message);
  for (int n = 0; n < points.remarks; n++) report_note(j, "%s: %s", path, points.remark[n]);
  free(points.point);
  return &curve;
}

static void forget(pdem_spec *spec, pdem_key key) { spec->given &= ~(1U << key); }

void read_bodies(job *j, contact *c) {
  static const char *const own[] = {"material2", "modulus2", "poisson2"};
  for (int n = 0; n < LENGTH(own); n++) {
    refuse_together(j, own[n], "stiffness");
    refuse_together(j, own[n], "effective-modulus");
  }
  refuse_together(j, "wall", "radius2");
  refuse_together(j, "wall", "density2");
  *c = (contact){.typed = {read_spec(j, ""), read_spec(j, "2")},
                 .wall = take(j, "wall") || has(j, "plate")};
  /* A plate is the second body. */
  pdem_spec_merge(&c->typed[1],
                  &(pdem_spec){.given = c->typed[0].given & 1U << PDEM_KEY_PLATE,
                               .value[PDEM_KEY_PLATE] = c->typed[0].value[PDEM_KEY_PLATE],
                               .plate_density = c->typed[0].plate_density});
  forget(&c->typed[0], PDEM_KEY_PLATE);
  if (*c->typed[0].curve_file) c->typed[0].curve = read_curve(j, c->typed[0].curve_file);
  pdem_spec second = c->typed[1];
  c->body[0] = c->typed[0];
  pdem_materials library = read_library(j);
  if (ATTEMPT(j, pdem_materials_apply(&library, j->units, &c->body[0], &j->error)))
    succeeded(j, pdem_materials_apply(&library, j->units, &second, &j->error));
  pdem_materials_free(&library);

  if (c->wall) {
    c->body[1] = second;
    if (!pdem_spec_has(&c->body[0], PDEM_KEY_SHAPE)) return;
    const pdem_spec shape = {.given = 1U << PDEM_KEY_SHAPE, .shape = c->body[0].shape};
    pdem_spec_merge(&c->typed[1], &shape);
    pdem_spec_merge(&c->body[1], &shape);
    return;
  }
  c->body[1] = c->body[0];
  if (pdem_spec_has(&second, PDEM_KEY_MATERIAL)) {
    forget(&c->body[1], PDEM_KEY_DENSITY);
    forget(&c->body[1], PDEM_KEY_YIELD_STRESS);
  }
  pdem_spec_merge(&c->body[1], &second);
  if (c->body[0].curve) c->body[1].normal = c->body[0].normal; /* the curve is that of the pair */
}

bool is_elastic(const contact *c) {
  const unsigned keys =
      1U << PDEM_KEY_MODULUS | 1U << PDEM_KEY_EFFECTIVE_MODULUS | 1U << PDEM_KEY_STIFFNESS;
  return c->body[0].curve || (c->body[0].given | c->body[1].given) & keys;
}

void assume_stiffness(contact *c) {
  const pdem_key key = pdem_spec_has(&c->body[0], PDEM_KEY_EXPONENT) ? PDEM_KEY_STIFFNESS
                                                                     : PDEM_KEY_EFFECTIVE_MODULUS;
  for (int side = 0; side < (c->wall ? 1 : 2); side++) {
    pdem_spec_set(&c->body[side], key, 1);
    pdem_spec_set(&c->body[side], PDEM_KEY_SHEAR_RATIO, 1);
  }
}

void resolve_law(job *j, contact *c) {
  if (j->failed) return;
  succeeded(j, c->wall ? pdem_law_wall(&c->body[0], &c->body[1], &c->law, &j->error)
                       : pdem_law_mix(&c->body[0], &c->body[1], NULL, &c->law, NULL, &j->error));
}

double mass_of(const contact *c, int side) {
  return pdem_sphere_mass(c->radius[side], pdem_spec_get(&c->body[side], PDEM_KEY_DENSITY, NAN));
}

void read_sizes(job *j, contact *c) {
  refuse_together(j, "mass", "density");
  refuse_together(j, "mass", "density2");
  c->radius[0] = number_option(j, "radius", pdem_positive, NAN);
  c->radius[1] = c->wall ? INFINITY : number_option(j, "radius2", pdem_positive, c->radius[0]);
  const double mass = pdem_reduced(mass_of(c, 0), c->wall ? INFINITY : mass_of(c, 1));
  c->pair = (pdem_pair){pdem_reduced(c->radius[0], c->radius[1]),
                        number_option(j, "mass", pdem_positive, mass)};
}

void require_sizes(job *j, const contact *c) {
  if ((c->law.spheres || (c->law.normal && !c->law.curve)) && isnan(c->pair.radius))
    fail(j, "--radius is needed for spheres");
  if (isnan(c->pair.mass)) fail(j, "the mass is needed: give --mass, or --radius and --density");
}

pdem_chain read_chain(job *j, contact *c) {
  refuse_together(j, "bead-mass", "density");
  read_sizes(j, c);
  const pdem_chain chain = {c->pair.radius,
                            number_option(j, "bead-mass", pdem_positive, mass_of(c, 0)),
                            number_option(j, "spacing", pdem_positive, 2 * c->radius[0])};
  if (c->law.spheres && isnan(chain.radius)) fail(j, "--radius is needed for spheres");
  if (isnan(chain.mass)) fail(j, "the mass is needed: give --bead-mass, or --radius and --density");
  if (isnan(chain.spacing)) fail(j, "the spacing is needed: give --spacing or --radius");
  return chain;
}

static double curvature_radius(job *j, const char *label, bool flat) {
  const char *name = label + strlen("--"), *text = text_option(j, name);
  double radius = INFINITY;
  if (flat)
    refuse_together(j, "wall", name);
  else if (!text)
    fail(j, "%s is needed: positive if convex, negative if concave, inf if flat", label);
  else if (!j->failed)
    succeeded(j, pdem_parse_curvature_radius(label, text, &radius, &j->error));
  return radius;
}

pdem_ellipse read_ellipse(job *j, const contact *c, double load) {
  pdem_curved_bodies bodies;
  bodies.r1a = curvature_radius(j, "--r1a", false);
  bodies.r1b = curvature_radius(j, "--r1b", false);
  bodies.r2a = curvature_radius(j, "--r2a", c->wall);
  bodies.r2b = curvature_radius(j, "--r2b", c->wall);
  bodies.degrees = number_option(j, "angle", pdem_any, 0);
  pdem_ellipse ellipse = {0};
  if (ATTEMPT(j, pdem_ellipse_solve(&bodies, c->law.effective_modulus, load, &ellipse, &j->error)))
    note_long_patch(j, &bodies, ellipse.a);
  return ellipse;
}

double yield_overlap(const contact *c) {
  return c->law.yield_overlap * (c->law.spheres ? c->pair.radius : 1);
}

void report_yield(job *j, const contact *c, double overlap) {
  const double limit = yield_overlap(c);
  if (overlap > limit)
    report_note(j,
                "warning: the contact passes first yield, and is taken as elastic here. A real one "
                "dents and loses more energy, as it does with 'plastic PRESSURE'");
  if (isfinite(limit))
    report_flag(j, "yields", overlap > limit);
  else if (has(j, "yield-stress") && !pdem_normal_law_at(c->law.normal)->declared->yields)
    report_note(j, "yield is checked only for spheres and ellipses that have a modulus");
}

static bool is_plain_word(const char *word) {
  while (isalnum((unsigned char)*word) || (*word && strchr("_-+./", *word))) word++;
  return !*word;
}

/* LAMMPS takes a word in double quotes as it stands. */
void set_curve_file(job *j, pdem_spec *spec, const char *path) {
  if (strpbrk(path, "\"\r\n"))
    fail(j, "a deck cannot name the file %s: rename it, with no quote or line break", path);
  const char *quote = is_plain_word(path) ? "" : "\"";
  if (snprintf(spec->curve_file, sizeof spec->curve_file, "%s%s%s", quote, path, quote) >=
      PDEM_PATH_SIZE)
    fail(j, "a curve's file needs a name of under %d characters", PDEM_PATH_SIZE - 2);
  spec->normal = pdem_normal_law_named("curve", NULL);
}

void deck_words(const pdem_spec *typed, const pdem_spec *body, char text[PDEM_SPEC_TEXT_SIZE]) {
  const bool plain = is_plain_word(typed->material);
  pdem_spec spec = plain ? *typed : *body;
  if (!plain) forget(&spec, PDEM_KEY_MATERIAL);
  forget(&spec, PDEM_KEY_DENSITY);
  pdem_spec_format(&spec, 10, text);
}
