#include "timestep/clump_modes.h"

pdem_levers pdem_levers_of(const pdem_bodies *bodies, int i, pdem_vector normal) {
  const pdem_clump *clump = pdem_clump_of(&bodies->clumps, i);
  const double mass = 1 / clump->is.inverse_mass;
  const pdem_vector along = in_frame(clump->axes, normal), tangent = perpendicular(along);
  const pdem_vector arm =
      plus(bodies->clumps.members.at[i].offset, -bodies->columns.radius[i], along);
  const pdem_vector inverse = clump->is.inverse_inertia;
  return (pdem_levers){mass * pdem_turning_of(clump, cross(arm, along)),
                       mass * (pdem_turning_of(clump, cross(arm, tangent)) +
                               pdem_turning_of(clump, cross(arm, cross(along, tangent)))),
                       mass * (inverse.x + inverse.y + inverse.z)};
}

/* The row of a particle's clump, or NULL if it has none that moves it. */
static double *row_of(const pdem_clump_modes *modes, int i, int width) {
  if (!pdem_moving_clump_of(modes->bodies, i)) return NULL;
  return modes->rows.at + (ptrdiff_t)width * modes->bodies->clumps.members.at[i].clump;
}

static bool leads(const pdem_bodies *bodies, int i) {
  return pdem_id(&bodies->columns, i) == (int64_t)pdem_clump_of(&bodies->clumps, i)->is.id;
}

void pdem_join_clump_sums(pdem_clump_modes *modes, pdem_stability *sums) {
  pdem_bodies *bodies = modes->bodies;
  enum { WIDE = sizeof *sums / sizeof(double) };
  ZEROS(modes->host, modes->rows, WIDE * bodies->clumps.all.count);
  for (int i = 0; i < bodies->columns.owned; i++) {
    double *row = row_of(modes, i, WIDE);
    for (int n = 0; row && n < WIDE; n++) row[n] += ((const double *)&sums[i])[n];
  }
  pdem_clumps_sum(&bodies->clumps, modes->host, modes->rows.at, WIDE);
  for (int i = 0; i < bodies->columns.owned; i++) {
    const double *row = row_of(modes, i, WIDE);
    if (row) memcpy(&sums[i], row, sizeof *sums);
  }
}

static pdem_vector weighed_translation(const pdem_clump *clump, pdem_vector value) {
  return scaled(sqrt(clump->is.inverse_mass), each_times(clump->is.moves, value));
}

static pdem_vector weighed_rotation(const pdem_clump *clump, pdem_vector value) {
  const pdem_vector inverse = clump->is.inverse_inertia;
  return each_times((pdem_vector){sqrt(inverse.x), sqrt(inverse.y), sqrt(inverse.z)}, value);
}

void pdem_spread_clump_motion(void *context, const double *vector, double *motion) {
  pdem_clump_modes *modes = context;
  pdem_bodies *bodies = modes->bodies;
  ZEROS(modes->host, modes->rows, PDEM_FREEDOMS * bodies->clumps.all.count);
  for (int i = 0; i < bodies->columns.owned; i++) {
    double *row = row_of(modes, i, PDEM_FREEDOMS);
    if (row && leads(bodies, i))
      memcpy(row, vector + (ptrdiff_t)PDEM_FREEDOMS * i, PDEM_FREEDOMS * sizeof *row);
  }
  pdem_clumps_sum(&bodies->clumps, modes->host, modes->rows.at, PDEM_FREEDOMS);
  for (int i = 0; i < bodies->columns.owned; i++) {
    const double *row = row_of(modes, i, PDEM_FREEDOMS);
    if (!row) continue;
    const pdem_clump *clump = pdem_clump_of(&bodies->clumps, i);
    const pdem_vector turn = pdem_acting_torque(clump, weighed_rotation(clump, pdem_row(row, 1)));
    const pdem_vector swing = cross(turn, bodies->clumps.members.at[i].offset);
    pdem_set_row(
        motion, 2 * i,
        plus(weighed_translation(clump, pdem_row(row, 0)), 1, from_frame(clump->axes, swing)));
    pdem_set_row(motion, 2 * i + 1, from_frame(clump->axes, turn));
  }
}

void pdem_collect_clump_loads(void *context, double *load) {
  pdem_clump_modes *modes = context;
  pdem_bodies *bodies = modes->bodies;
  ZEROS(modes->host, modes->rows, PDEM_FREEDOMS * bodies->clumps.all.count);
  for (int i = 0; i < bodies->columns.owned; i++) {
    double *row = row_of(modes, i, PDEM_FREEDOMS);
    const pdem_clump *clump = pdem_clump_of(&bodies->clumps, i);
    if (!row || !clump) continue;
    const pdem_vector force = pdem_row(load, 2 * i);
    const pdem_vector torque =
        plus(in_frame(clump->axes, pdem_row(load, 2 * i + 1)), 1,
             cross(bodies->clumps.members.at[i].offset, in_frame(clump->axes, force)));
    pdem_set_row(row, 0, plus(pdem_row(row, 0), 1, weighed_translation(clump, force)));
    pdem_set_row(
        row, 1,
        plus(pdem_row(row, 1), 1, weighed_rotation(clump, pdem_acting_torque(clump, torque))));
  }
  pdem_clumps_sum(&bodies->clumps, modes->host, modes->rows.at, PDEM_FREEDOMS);
  for (int i = 0; i < bodies->columns.owned; i++) {
    const double *row = row_of(modes, i, PDEM_FREEDOMS);
    for (int n = 0; row && n < PDEM_FREEDOMS; n++)
      load[(ptrdiff_t)PDEM_FREEDOMS * i + n] = leads(bodies, i) ? row[n] : 0;
  }
}
