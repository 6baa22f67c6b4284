/* What every loop over a tile needs. A loop is short, so that the processor can overlap its
 * iterations. */
#ifndef POWERDEM_LAWS_TILE_LOOPS_H
#define POWERDEM_LAWS_TILE_LOOPS_H

#include "laws/tile.h"
#include "simd/instruction_set.h"
#include "simd/lanes.h"

/* The loops that laws/generate_tile.h makes of a normal law. */
typedef struct normal_stages {
  /* Gives the normal force; with springs also their inputs, and otherwise the whole force. */
  void (*forces)(const pdem_law *law, const pdem_step *step, pdem_contact_tile *tile);
  /* Leaves out the springs. */
  void (*audit)(const pdem_law *law, const pdem_contact_tile *tile, pdem_contact_audit *audit);
  void (*forecast)(const pdem_law *law, const pdem_contact_tile *tile,
                   pdem_contact_forecast *forecast);
  double (*fastest)(const pdem_law *law, const pdem_contact_tile *tile);
  void (*weights)(const pdem_law *law, const pdem_step *step, const pdem_contact_tile *tile,
                  pdem_contact_weights *weights);
} normal_stages;

INLINE triple load3(const pdem_column *columns, int n) {
  return (triple){load(columns[0] + n), load(columns[1] + n), load(columns[2] + n)};
}

INLINE void store3(pdem_column *columns, int n, triple value) {
  store(columns[0] + n, value.x);
  store(columns[1] + n, value.y);
  store(columns[2] + n, value.z);
}

/* Which lanes from n on hold one of count items. */
INLINE flags occupied(int n, int count) {
  static const pdem_real lane[PDEM_BLOCK] = {0, 1, 2, 3, 4, 5, 6, 7};
  return less(load(lane), all(count - n));
}

#endif
