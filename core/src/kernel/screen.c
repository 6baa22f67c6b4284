/* Which candidate pairs are near now, and which may soon be. */
#include "kernel/stage.h"
#include "laws/contact_geometry.h"

INLINE unsigned within(lanes square, lanes parting, lanes reach, time_window window) {
  return bits(less(square, reach * reach + approach_within(window, parting)));
}

/* No address here depends on a result, so the iterations overlap. */
INLINE void screen(time_window now, const pdem_particles *particles, const pdem_pair_list *pairs,
                   uint8_t *restrict near, bool looks_ahead, pdem_horizon *horizon) {
  const double *x = particles->x, *v = particles->v,
               *reaches = pairs->uniform ? NULL : pairs->reach;
  const double range = pairs->range, margin = looks_ahead ? horizon->margin : 0;
  const time_window soon =
      looks_ahead ? (time_window){2 * horizon->behind, -2 * horizon->ahead} : now;
  const int *i = pairs->i, *j = pairs->j, count = pairs->count;
  lanes reach = all(particles->body[*i].radius + particles->body[*j].radius + range);
  for (int first = 0; first < count; first += PDEM_BLOCK) {
    unsigned is_near = 0, is_awake = 0;
    for (int lane = 0, n = first; lane < PDEM_BLOCK; lane += WIDTH, n += WIDTH) {
      const triple dx = gather_differences(x, i + n, j + n);
      const lanes square = dot(dx, dx), parting = dot(dx, gather_differences(v, i + n, j + n));
      if (reaches) reach = load(reaches + n) + range;
      is_near |= within(square, parting, reach, now) << lane;
      if (looks_ahead) is_awake |= within(square, parting, reach + margin, soon) << lane;
    }
    const unsigned real = pdem_block_bits(count - first);
    near[first / PDEM_BLOCK] = (uint8_t)(is_near & real);
    if (!looks_ahead) continue;
    horizon->awake[first / PDEM_BLOCK] = (uint8_t)(is_awake & real);
    horizon->near += __builtin_popcount(is_near & is_awake & real);
    horizon->woken += __builtin_popcount(is_awake & real);
  }
}

void STAGE(screen)(const pdem_law *law, const pdem_step *step, const pdem_particles *particles,
                   const pdem_pair_list *pairs, uint8_t *near, pdem_horizon *horizon) {
  if (horizon)
    screen(window_of(law, step), particles, pairs, near, true, horizon);
  else
    screen(window_of(law, step), particles, pairs, near, false, NULL);
}
