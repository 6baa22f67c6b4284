/* Nesterov's accelerated descent, which starts anew whenever it goes uphill. */
#include "analysis/statics.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_ROUNDS = 100000 };

static pdem_vector span_of(const pdem_statics *of, const pdem_static_contact *c) {
  return plus(minus(of->x[c->j], of->x[c->i]), 1, each_times(c->periods, of->x[of->beads]));
}

static double overlap_of(const pdem_statics *of, const pdem_static_contact *c, pdem_vector span) {
  return c->reach - (of->keeps_directions ? dot(span, c->direction) : norm(span));
}

/* The force of a contact's brace on j. Unless it acts, it adds the brace to the body instead. */
static pdem_vector brace(const pdem_static_contact *c, pdem_vector span, pdem_braced_body *body,
                         bool acts) {
  const pdem_brace one = {0, 1, c->turning > 0 ? 0 : -1, c->bracing, c->turning, c->direction};
  const pdem_vector ends[2] = {{0, 0, 0}, span};
  pdem_vector forces[2] = {{0, 0, 0}, {0, 0, 0}};
  if (acts)
    pdem_braces_act(&one, 1, 2, &ends->x, body, &forces->x);
  else
    pdem_braces_sum(&one, 1, 2, &ends->x, body);
  return forces[1];
}

static void find_forces(const pdem_statics *of, pdem_vector *force) {
  memcpy(force, of->loads, of->beads * sizeof *force);
  force[of->beads] = (pdem_vector){0};
  const pdem_static_contact *const end = of->contacts + of->count;
  pdem_braced_body body = {0};
  for (const pdem_static_contact *c = of->contacts; c < end; c++)
    if (c->turning > 0) brace(c, span_of(of, c), &body, false);
  for (const pdem_static_contact *c = of->contacts; c < end; c++) {
    const pdem_vector span = span_of(of, c);
    const double overlap = overlap_of(of, c, span);
    const double size =
        overlap > 0 ? pdem_law_force(c->law, (pdem_pair){c->radius, 1}, overlap, 0) : 0;
    pdem_vector push = scaled(size, of->keeps_directions ? c->direction : unit(span));
    if (c->bracing > 0) push = plus(push, 1, brace(c, span, &body, true));
    force[c->j] = plus(force[c->j], 1, push);
    force[c->i] = minus(force[c->i], push);
    force[of->beads] = plus(force[of->beads], 1,
                            each_times(c->periods, plus(push, -c->ordered_force, c->direction)));
  }
}

/* Each contact counts as it would be if it were deeper by the mean overlap. */
static void sum_stiffnesses(const pdem_statics *of, double *stiffness) {
  const pdem_static_contact *const end = of->contacts + of->count;
  double sum = 0, closed = 1e-300;
  for (const pdem_static_contact *c = of->contacts; c < end; c++) {
    const double overlap = overlap_of(of, c, span_of(of, c));
    sum += fmax(overlap, 0);
    closed += overlap > 0;
  }
  memset(stiffness, 0, ((size_t)of->beads + 1) * sizeof *stiffness);
  for (const pdem_static_contact *c = of->contacts; c < end; c++) {
    const double overlap = fmax(overlap_of(of, c, span_of(of, c)), 0) + sum / closed;
    const double own = fabs(pdem_law_tangent(c->law, c->radius, overlap)) + c->bracing + c->turning;
    stiffness[c->i] += own;
    stiffness[c->j] += own;
    stiffness[of->beads] += 3 * own * dot(c->periods, c->periods);
  }
}

static bool descend(const pdem_statics *of, pdem_vector *force, pdem_vector *move,
                    double *stiffness) {
  for (int round = 0, downhill = 0; round < MOST_ROUNDS; round++) {
    if (round % 50 == 0) sum_stiffnesses(of, stiffness);
    find_forces(of, force);
    double worst = 0, power = 0;
    for (int n = 0; n <= of->beads; n++) {
      worst = fmax(worst, dot(force[n], force[n]));
      power += dot(force[n], move[n]);
    }
    if (!isfinite(power)) return false;
    /* Beads that barely touch go on rearranging, under forces too small to matter. */
    if (sqrt(worst) <= of->tolerance * (1 + pow(round / 2000.0, 2))) return true;
    downhill = power < 0 ? 0 : downhill + 1;
    const double momentum = downhill / (downhill + 3.0);
    for (int n = 0; n <= of->beads; n++) {
      const pdem_vector step = scaled(stiffness[n] > 0 ? 1 / stiffness[n] : 0, force[n]);
      move[n] = scaled(momentum, plus(move[n], 1, step));
      of->x[n] = plus(of->x[n], 1, plus(step, 1, move[n]));
    }
  }
  return false;
}

static double largest_force(pdem_statics of, pdem_vector *force) {
  of.keeps_directions = false;
  find_forces(&of, force);
  double largest = 0;
  for (int n = 0; n < of.beads; n++) largest = fmax(largest, norm(force[n]));
  return largest;
}

pdem_status pdem_find_rest(const pdem_statics *of, double *unbalanced, pdem_error *error) {
  const size_t rows = (size_t)of->beads + 1;
  pdem_vector *vectors = calloc(2 * rows, sizeof *vectors);
  double *stiffness = calloc(rows, sizeof *stiffness);
  pdem_status status = PDEM_OK;
  if (!vectors || !stiffness)
    status = pdem_fail(error, PDEM_NO_MEMORY, "out of memory");
  else if (descend(of, vectors, vectors + rows, stiffness))
    *unbalanced = largest_force(*of, vectors);
  else
    status = pdem_fail(error, PDEM_NO_CONVERGENCE,
                       "the beads find no rest near their sites. Lower the scatter or the "
                       "intruders' size, or raise the preload");
  free(vectors);
  free(stiffness);
  return status;
}
