#include "engine/bodies.h"

#include <stdlib.h>

void pdem_bodies_start(pdem_bodies *bodies, const pdem_host *host) {
  int first_free = 0;
  while (first_free < bodies->columns.owned && pdem_is_prescribed(bodies, first_free)) first_free++;
  bodies->some_are_free = !pdem_any_prescribed(bodies) ||
                          pdem_over_ranks(host, first_free < bodies->columns.owned, PDEM_MAX) != 0;
}

static void use_clump_masses(pdem_bodies *bodies, const pdem_host *host) {
  const pdem_columns *of = &bodies->columns;
  for (int i = 0; i < of->owned; i++) {
    if (of->clump_mass[i] == 0 || pdem_has_infinite_mass(bodies, i)) continue;
    bodies->body.at[i].inverse_mass = 1 / of->clump_mass[i];
    bodies->has_clumps = bodies->has_clumps || of->clump_mass[i] > 1.001 * of->mass[i];
  }
  pdem_copy_to_ghosts(host, &bodies->body.at->radius, 2);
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
  bodies->has_clumps = false;
  if (of->clump_mass) use_clump_masses(bodies, host);
  find_uniform_types(bodies);
}

void pdem_bodies_free(pdem_bodies *bodies) {
  free(bodies->body.at);
  free(bodies->uniform.at);
}

/* It is a sum of hashed bit patterns, which is exact in any order. */
uint32_t pdem_velocity_checksum(const pdem_columns *columns, const pdem_host *host) {
  const uint64_t golden_ratio = 0x9E3779B97F4A7C15;
  uint32_t total = 0;
  for (ptrdiff_t n = 0; n < 3 * (ptrdiff_t)columns->owned; n++) {
    const double value = columns->v[n] + 0.0; /* Minus zero becomes zero. */
    uint64_t pattern = 0;
    memcpy(&pattern, &value, sizeof pattern);
    total += (uint32_t)(pattern * golden_ratio >> 32U);
  }
  return (uint32_t)(uint64_t)pdem_over_ranks(host, total, PDEM_SUM);
}
