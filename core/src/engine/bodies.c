#include "engine/bodies.h"

#include <stdlib.h>

#include "numerics/random.h"

void pdem_bodies_start(pdem_bodies *bodies, const pdem_host *host) {
  int first_free = 0;
  while (first_free < bodies->columns.owned && pdem_is_prescribed(bodies, first_free)) first_free++;
  bodies->some_are_free = !pdem_any_prescribed(bodies) ||
                          pdem_over_ranks(host, first_free < bodies->columns.owned, PDEM_MAX) != 0;
}

/* The contacts of a clump's particle each get a mass of their own, so its type is never uniform. */
static void use_clump_masses(pdem_bodies *bodies) {
  for (int i = 0; i < bodies->columns.known; i++) {
    const pdem_clump *clump = pdem_clump_of(&bodies->clumps, i);
    if (!clump) continue;
    bodies->uniform.at[bodies->columns.type[i]] = false;
    if (bodies->body.at[i].inverse_mass > 0)
      bodies->body.at[i].inverse_mass = clump->is.inverse_mass;
  }
}

static void find_uniform_types(pdem_bodies *bodies) {
  const pdem_columns *of = &bodies->columns;
  const pdem_body *body = bodies->body.at;
  int first[of->types + 1];
  for (int type = 0; type <= of->types; type++) {
    bodies->uniform.at[type] = !bodies->resizing;
    first[type] = -1;
  }
  for (int i = 0; !bodies->resizing && i < of->known; i++) {
    int *like = &first[of->type[i]];
    if (*like < 0) *like = i;
    if (body[*like].radius != body[i].radius || body[*like].inverse_mass != body[i].inverse_mass)
      bodies->uniform.at[of->type[i]] = false;
  }
}

void pdem_bodies_refresh(pdem_bodies *bodies, const pdem_host *host) {
  const pdem_columns *of = &bodies->columns;
  RESIZE(host, bodies->body, of->known);
  RESIZE(host, bodies->uniform, of->types + 1);
  if (!bodies->some_are_free) pdem_bodies_start(bodies, host);
  double largest = 0;
  for (int i = 0; i < of->known; i++) {
    bodies->body.at[i] =
        (pdem_body){of->radius[i], pdem_has_infinite_mass(bodies, i) ? 0 : 1 / of->mass[i]};
    largest = of->radius[i] > largest ? of->radius[i] : largest;
  }
  bodies->largest_radius = largest;
  find_uniform_types(bodies);
  if (bodies->clumps.exist) use_clump_masses(bodies);
}

void pdem_bodies_free(pdem_bodies *bodies) {
  free(bodies->body.at);
  free(bodies->uniform.at);
  pdem_clumps_free(&bodies->clumps);
}

/* It is a sum of hashed bit patterns, which is exact in any order. */
uint32_t pdem_velocity_checksum(const pdem_columns *columns, const pdem_host *host) {
  uint32_t total = 0;
  for (ptrdiff_t n = 0; n < 3 * (ptrdiff_t)columns->owned; n++) {
    const double value = columns->v[n] + 0.0; /* Minus zero becomes zero. */
    uint64_t pattern = 0;
    memcpy(&pattern, &value, sizeof pattern);
    total += (uint32_t)(pattern * PDEM_GOLDEN >> 32U);
  }
  return (uint32_t)(uint64_t)pdem_over_ranks(host, total, PDEM_SUM);
}
