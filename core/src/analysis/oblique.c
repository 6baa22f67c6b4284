#include "analysis/oblique.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/integrator.h"
#include "kernel/stages.h"
#include "laws/plate.h"

/* Bodies that still touch after this many resolved times will not part. */
static const double longest = 200;

/* A head-on impact is taken to slip by this part of its speed, which gives the ratio its limit. */
static const double least_slip = 1e-9;

/* The normal is along z, the slip along x and the spins along y. */
typedef struct flight {
  double overlap, closing, sideways, spin[2];
} flight;

static void put_contact(const pdem_oblique_setup *of, pdem_pair pair, const flight *now,
                        pdem_contact_tile *tile) {
  tile->count = 0;
  pdem_tile_add_wall(tile, 0,
                     &(pdem_wall_contact){.body = {pair.radius, 1 / pair.mass},
                                          .normal = {0, 0, 1},
                                          .velocity = {now->sideways, 0, -now->closing}});
  tile->overlap[0] = now->overlap;
  tile->arm_omega[1][0] =
      of->radius[0] * now->spin[0] + (isinf(of->mass[1]) ? 0 : of->radius[1] * now->spin[1]);
  tile->relative_omega[1][0] = now->spin[0] - now->spin[1];
}

static void kick(const pdem_oblique_setup *of, pdem_pair pair, const pdem_contact_tile *tile,
                 double h, flight *now) {
  now->closing -= h * tile->force[2][0] / pair.mass;
  now->sideways += h * tile->force[0][0] / pair.mass;
  for (int side = 0; side < 2 && isfinite(of->mass[side]); side++) {
    const double radius = of->radius[side];
    const double torque =
        radius * tile->torque_per_arm[1][0] + (side ? -1 : 1) * tile->couple[1][0];
    now->spin[side] += h * torque / (PDEM_SPHERE_INERTIA * of->mass[side] * radius * radius);
  }
  now->overlap += h * now->closing;
}

static void follow(const pdem_oblique_setup *of, pdem_pair pair, const pdem_stages *stages,
                   pdem_contact_tile *tile, flight now, pdem_oblique_rebound *found) {
  const flight first = now;
  const double h = pdem_resolved_time(&of->law, pair, now.closing) / of->steps,
               range = pdem_law_range(&of->law, pair.radius);
  const pdem_step step = {.h = h,
                          .scheme = PDEM_CORRECTED,
                          .advance = true,
                          .watch_strain = INFINITY,
                          .watch_overlap = INFINITY};
  *found = (pdem_oblique_rebound){.normal.contact_time = INFINITY};
  double depth = 0;
  for (long taken = 0; (double)taken < longest * of->steps; taken++) {
    put_contact(of, pair, &now, tile);
    if (of->law.plate_impedance > 0) pdem_plate_give_way(&of->law, &step, false, tile);
    stages->doubles->forces(&of->law, &step, tile);
    kick(of, pair, tile, h, &now);
    const double last = depth;
    depth = tile->overlap[0] + range;
    found->normal.max_overlap = fmax(found->normal.max_overlap, tile->overlap[0]);
    found->normal.max_force = fmax(found->normal.max_force, tile->normal_force[0]);
    if (taken == 0 || depth > 0) continue;
    found->normal.contact_time = h * ((double)taken + depth / (last - depth));
    found->normal.restitution = fmax(-now.closing / first.closing, 0);
    break;
  }
  found->tangential_restitution = now.sideways / first.sideways;
  found->spin = of->degrees > 0 ? fabs(now.spin[0]) : 0;
  found->deflection = tile->history[PDEM_DEFLECTION][0];
}

pdem_status pdem_oblique_impact(const pdem_oblique_setup *setup, pdem_oblique_rebound *rebound,
                                pdem_error *error) {
  const pdem_pair pair = {pdem_reduced(setup->radius[0], setup->radius[1]),
                          pdem_reduced(setup->mass[0], setup->mass[1])};
  const double angle = setup->degrees * M_PI / 180;
  const flight start = {.closing = setup->speed * cos(angle),
                        .sideways = setup->speed * fmax(sin(angle), least_slip)};
  const pdem_stages *stages = NULL;
  if (pdem_check_number("the angle from the normal", setup->degrees,
                        (pdem_range){0, 90, false, true}, error) ||
      pdem_check_impact(&setup->law, pair, start.closing, error) ||
      pdem_stages_find("baseline", &stages, error))
    return PDEM_BAD_INPUT;
  pdem_contact_tile *tile = aligned_alloc(_Alignof(pdem_contact_tile), sizeof *tile);
  if (!tile) return pdem_fail(error, PDEM_NO_MEMORY, "out of memory");
  follow(setup, pair, stages, memset(tile, 0, sizeof *tile), start, rebound);
  free(tile);
  return PDEM_OK;
}
