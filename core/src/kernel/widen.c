/* From a tile of floats to one of doubles, for whatever watches the contacts. */
#include "kernel/stage.h"

/* Copies the columns from first up to, and without, end. */
static void widen_columns(const pdem_contact_tile *tile, const void *first, const void *end,
                          pdem_contact_tile *wide) {
  const char *start = (const char *)tile + offsetof(pdem_contact_tile, normal);
  const ptrdiff_t begin = ((const char *)first - start) / (ptrdiff_t)sizeof(float);
  double *restrict to = (double *)((char *)wide + offsetof(pdem_contact_tile, normal)) + begin;
  for (const float *from = first; from != end; from += PDEM_COLUMN, to += PDEM_COLUMN)
    for (int n = 0, count = tile->count; n < count; n += WIDTH)
      for (int lane = 0; lane < WIDTH; lane++) to[n + lane] = from[n + lane];
}

void STAGE(widen)(const pdem_law *law, const pdem_contact_tile *tile, pdem_contact_tile *wide) {
  memcpy(wide, tile, offsetof(pdem_contact_tile, sources));
  wide->uniform = tile->uniform;
  wide->flagged = tile->flagged;
  widen_columns(tile, tile->normal, pdem_law_has_springs(law) ? tile->history : &tile->sqrt_shear,
                wide);
  const pdem_column *history = tile->history;
  if (pdem_law_has_rings(law))
    widen_columns(tile, history + PDEM_RINGS_ALONG, history + PDEM_PLATE, wide);
  else if (pdem_law_slides(law))
    widen_columns(tile, history + PDEM_SLIDING, history + PDEM_ROLLING, wide);
  if (pdem_law_has_couple(law)) {
    widen_columns(tile, history + PDEM_ROLLING, history + PDEM_CLOSING_MEMORY, wide);
    widen_columns(tile, tile->relative_omega, tile->lost, wide);
  }
  if (law->normal) {
    widen_columns(tile, history + PDEM_NORMAL_HISTORY, history + PDEM_HISTORY_COLUMNS, wide);
    widen_columns(tile, tile->lost, tile->alone, wide);
  }
}
