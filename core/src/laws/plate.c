#include "laws/plate.h"

#include <math.h>

#include "laws/normal_law.h"
#include "numerics/search.h"

double pdem_plate_impedance(double thickness, double density, double compliance) {
  return 8 * thickness * thickness * sqrt(density / (12 * compliance));
}

/* One step of the deflection. The force at its end has the weight theta. */
typedef struct yielding {
  const pdem_law *law;
  const pdem_contact_tile *tile;
  int n;
  double h, theta;
} yielding;

static double remembered(const yielding *of, int column) {
  return of->tile->history[column][of->n];
}

/* The contact, once the plate has moved on by this much. */
static pdem_normal_values after(const yielding *of, double move, bool is_damped) {
  const double closing = of->tile->closing[of->n] - move / of->h;
  return pdem_tile_state(of->law, of->tile, of->n,
                         of->tile->overlap[of->n] - remembered(of, PDEM_DEFLECTION) - move,
                         is_damped ? closing : 0);
}

static double move_under(const yielding *of, double force) {
  return of->h / of->law->plate_impedance *
         (of->theta * force + (1 - of->theta) * remembered(of, PDEM_PLATE_FORCE) -
          remembered(of, PDEM_REST_LOAD));
}

static double excess_move(const void *of, double move) {
  return move - move_under(of, after(of, move, true).force);
}

/* The trapezoidal rule would ring on a plate that relaxes within a step, so that leans to the end.
 */
static double find_move(yielding *of) {
  const pdem_normal_values stiffest = after(of, 0, true);
  of->theta = fmax(0.5, 1 - of->law->plate_impedance /
                                (of->h * fabs(stiffest.tangent) + stiffest.dashpot + 1e-300));
  const pdem_function excess = {excess_move, of};
  const pdem_sample unloaded = pdem_sample_at(excess, move_under(of, 0));
  if (unloaded.value == 0) return unloaded.x;
  const pdem_sample loaded = pdem_sample_at(excess, unloaded.x - unloaded.value);
  const double root = pdem_find_root(excess, unloaded, loaded, 1e-10 * fabs(unloaded.value)).x;
  return isnan(root) ? loaded.x : root;
}

/* A plate without edges would spring back for ever, and do work without end. */
static double limited(const yielding *of, double move) {
  const double deflection = remembered(of, PDEM_DEFLECTION);
  if (deflection + move >= 0) return move;
  return fmax(move, -deflection - pdem_law_overlap(of->law, of->tile->radius[of->n],
                                                   fmax(remembered(of, PDEM_REST_LOAD), 0)));
}

void pdem_plate_give_way(const pdem_law *law, const pdem_step *step, bool is_at_rest,
                         pdem_contact_tile *tile) {
  const int n = tile->count - 1;
  pdem_column *history = tile->history;
  yielding of = {law, tile, n, step->advance ? step->h : INFINITY, 0};
  tile->radiated[n] = 0;
  if (is_at_rest) {
    history[PDEM_REST_LOAD][n] = history[PDEM_PLATE_FORCE][n] =
        history[PDEM_PLATE_ELASTIC_FORCE][n] = after(&of, 0, false).force;
    history[PDEM_DEFLECTION_RATE][n] = 0;
  } else if (step->advance) {
    const double move = limited(&of, find_move(&of)), elastic = after(&of, move, false).force;
    tile->radiated[n] = move * (elastic + history[PDEM_PLATE_ELASTIC_FORCE][n]) / 2;
    history[PDEM_PLATE_FORCE][n] = after(&of, move, true).force;
    history[PDEM_PLATE_ELASTIC_FORCE][n] = elastic;
    history[PDEM_DEFLECTION_RATE][n] = move / step->h;
    history[PDEM_DEFLECTION][n] += move;
  }
  tile->overlap[n] -= history[PDEM_DEFLECTION][n];
  tile->distance[n] += history[PDEM_DEFLECTION][n];
  tile->closing[n] -= history[PDEM_DEFLECTION_RATE][n];
  for (int axis = 0; axis < 3; axis++)
    tile->velocity[axis][n] += history[PDEM_DEFLECTION_RATE][n] * tile->normal[axis][n];
}
