/* One collision. */
#include <math.h>
#include <stdlib.h>

#include "analysis/integrator.h"
#include "contact.h"
#include "law_range.h"
#include "model/body.h"
#include "oblique.h"
#include "options.h"
#include "powerdem/impact.h"
#include "powerdem/timestep.h"
#include "report.h"
#include "timestep/stability.h"

enum { MAX_POINTS = 100000 };

/* Hertz's theory is taken to hold while sound crosses a body this often during the contact. */
static const double least_transits = 10;

static const option_info options[] = {
    {"velocity", "V", "the relative speed at impact"},
    {"angle", "DEGREES", "of that speed from the normal (0)"},
    {"plate", "THICKNESS DENSITY",
     "the second body is a thin plate, with its own material or modulus"},
    {"steps", "N", "steps in an undamped contact, for the recommended timestep (30)"},
    {"trajectory", "FILE", "write the whole collision as CSV"},
    {"points", "N", "rows of the trajectory (201; at most 100000)"},
    {0}};

static void report_footprint(job *j, const contact *c, double overlap) {
  if (c->law.effective_modulus == 0 || c->law.normal) return;
  const pdem_shape *shape = &c->body[0].shape;
  const pdem_footprint patch = pdem_footprint_at(&c->law, shape, c->pair.radius, overlap);
  report_number(j, "effective_modulus", c->law.effective_modulus, STRESS);
  if (shape->kind == PDEM_CONE) report_number(j, "cone_half_angle", 90 - shape->value[0], DEGREES);
  if (shape->kind == PDEM_ELLIPSE) {
    report_number(j, "a", patch.a, DISTANCE);
    report_number(j, "b", patch.b, DISTANCE);
  } else {
    report_number(j, "contact_radius", patch.a, DISTANCE);
  }
  report_number(j, "mean_pressure", patch.mean_pressure, STRESS);
  if (!isnan(patch.max_pressure)) report_number(j, "max_pressure", patch.max_pressure, STRESS);
}

static void report_limits(job *j, const contact *c, double speed, double overlap) {
  report_yield(j, c, overlap);
  const double limit = yield_overlap(c);
  if (isfinite(limit))
    report_number(j, "yield_velocity", pdem_undamped_speed(&c->law, c->pair, limit), SPEED);
  double transit = NAN;
  for (int side = 0; side < (c->wall ? 1 : 2); side++) {
    const pdem_spec *body = &c->body[side];
    transit =
        fmax(transit, pdem_transit_time(c->radius[side], pdem_spec_get(body, PDEM_KEY_DENSITY, NAN),
                                        pdem_spec_get(body, PDEM_KEY_MODULUS, NAN)));
  }
  if (!isnan(transit)) {
    const double transits = pdem_undamped_duration(&c->law, c->pair, speed) / transit;
    report_number(j, "sound_transits", transits, PURE);
    report_flag(j, "quasi_static", transits >= least_transits);
  }
  note_law_range(j, c, overlap);
}

static void report_history(job *j, const contact *c, double speed) {
  const pdem_normal_declaration *declared = pdem_normal_law_at(c->law.normal)->declared;
  if (has(j, "plate")) return; /* These are for a half-space. */
  if (declared->yields) {
    pdem_integrated_impact impact = {0};
    pdem_integrate_impact(&c->law, c->pair, speed, &impact, NULL);
    report_number(j, "permanent_overlap", impact.permanent_overlap, DISTANCE);
    report_flag(j, "yields", impact.permanent_overlap > 0);
    report_number(j, "yield_velocity", pdem_yield_speed(&c->law, c->pair), SPEED);
  }
  if (!declared->jumps) return;
  const double sticking = pdem_sticking_speed(&c->law, c->pair, speed);
  if (isinf(sticking))
    report_absent(j, "sticking_velocity", "the bodies stick at any speed");
  else
    report_number(j, "sticking_velocity", sticking, SPEED);
}

/* A law that softens, or is not a power law, is stiffest elsewhere than at its deepest. */
static void report_timesteps(job *j, const contact *c, double speed, double deepest, double steps) {
  double critical = pdem_critical_timestep(&c->law, c->pair, deepest);
  double safe = pdem_packing_limit(&c->law, c->pair, deepest, 1);
  if (c->law.normal || c->law.p < 1) {
    pdem_stiffest worst = pdem_law_stiffest(&c->law, c->pair, speed);
    worst.lag_rate = 0;
    critical = pdem_pair_limit(&c->law, worst, 1 / c->pair.mass);
    const pdem_pair pair = {isnan(c->pair.radius) ? 1 : c->pair.radius, c->pair.mass};
    safe = pdem_packing_limit_at(&c->law, pair, worst, 1);
  }
  report_number(j, "critical_timestep", critical, TIME);
  report_number(j, "timestep", fmin(pdem_resolved_time(&c->law, c->pair, speed) / steps, safe),
                TIME);
}

static void write_trajectory(job *j, const contact *c, double speed, const char *path) {
  static const column columns[] = {
      {"time", TIME},      {"overlap", DISTANCE}, {"speed", SPEED},      {"force", FORCE},
      {"kinetic", ENERGY}, {"elastic", ENERGY},   {"dissipated", ENERGY}};
  const int count = integer_option(j, "points", 2, MAX_POINTS, 201);
  pdem_collision_state *states = allocate(j, count, sizeof *states);
  if (states &&
      ATTEMPT(j, pdem_impact_trajectory(&c->law, c->pair, speed, count, states, &j->error))) {
    FILE *csv = open_csv(j, path, columns, LENGTH(columns));
    for (const pdem_collision_state *s = states; s < states + count; s++) {
      const double row[] = {s->time,    s->overlap, s->closing,   s->force,
                            s->kinetic, s->elastic, s->dissipated};
      write_row(csv, row, LENGTH(row));
    }
  }
  free(states);
}

/* Friction does not change the motion along the normal, so only a plate replaces that. */
static void report_oblique(job *j, const contact *c, double speed, double degrees,
                           pdem_collision *whole) {
  pdem_oblique_setup setup = oblique_setup(c, 4000);
  setup.speed = speed;
  setup.degrees = degrees;
  if (isnan(c->radius[0])) fail(j, "--angle and --plate need --radius");
  pdem_oblique_rebound rebound;
  if (!ATTEMPT(j, pdem_oblique_impact(&setup, &rebound, &j->error))) return;
  if (has(j, "angle")) {
    report_number(j, "tangential_restitution", rebound.tangential_restitution, PURE);
    report_number(j, "spin", rebound.spin, TURN_RATE);
  }
  if (!has(j, "plate")) return;
  if (rebound.deflection > c->law.plate_thickness)
    fail(j, "the plate gives way by more than its thickness, where Zener's theory does not hold");
  *whole = rebound.normal;
  report_number(j, "plate_deflection", rebound.deflection, DISTANCE);
}

static void run(job *j) {
  contact c;
  read_bodies(j, &c);
  resolve_law(j, &c);
  read_sizes(j, &c);
  require_sizes(j, &c);
  refuse_together(j, "plate", "trajectory");
  const double whole_speed = required_number(j, "velocity", pdem_positive);
  const double degrees = number_option(j, "angle", (pdem_range){0, 90, false, true}, 0);
  const double speed = whole_speed * cos(degrees * M_PI / 180);
  const double steps =
      number_option(j, "steps", (pdem_range){1, 1e9, false, false}, PDEM_DEFAULT_STEPS);
  pdem_collision whole;
  if (!ATTEMPT(j, pdem_impact(&c.law, c.pair, speed, &whole, &j->error))) return;

  if (has(j, "angle") || has(j, "plate")) report_oblique(j, &c, whole_speed, degrees, &whole);
  const double e = whole.restitution, deepest = whole.max_overlap;
  report_number(j, "restitution", e, PURE);
  report_number(j, "max_overlap", deepest, DISTANCE);
  if (isinf(whole.contact_time))
    report_absent(j, "contact_time", "the bodies never part");
  else
    report_number(j, "contact_time", whole.contact_time, TIME);
  if (c.law.damping > 0 && c.law.q < 0)
    report_absent(j, "max_force", "no bound: this dashpot grows without end towards first touch");
  else
    report_number(j, "max_force", whole.max_force, FORCE);
  report_number(j, has(j, "angle") ? "normal_energy_lost" : "energy_lost",
                c.pair.mass * speed * speed / 2 * (1 - e * e), ENERGY);
  report_timesteps(j, &c, speed, deepest, steps);
  char unit[UNIT_SIZE];
  report_number(j, "effective_mass", c.pair.mass, MASS);
  if (!c.law.curve) {
    report_number(j, "exponent", c.law.p, PURE);
    report_in_unit(j, "stiffness", pdem_law_stiffness(&c.law, c.pair.radius),
                   coefficient_unit(j, c.law.p, false, unit));
  }
  report_history(j, &c, speed);
  report_footprint(j, &c, deepest);
  report_limits(j, &c, speed, deepest);
  const char *path = text_option(j, "trajectory");
  if (path) write_trajectory(j, &c, speed, path);
}

const command collide_command = {
    .name = "collide",
    .summary = "Overlap, duration, force and timestep of one collision",
    .example = "--material steel --radius 0.005 --velocity 1 --restitution 0.9",
    .groups = {options, size_options, body_options, second_body_options, law_options,
               normal_law_options, damping_options},
    .run = run};
