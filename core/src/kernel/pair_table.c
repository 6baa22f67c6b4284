/* The loops over pairs of one instruction set and precision. The normal law is chosen once a tile.
 */
#include "kernel/stage.h"
#include "laws/table.h"

#define DECLARE(name) extern const normal_stages STAGE(name);
#define ADDRESS(name) &STAGE(name),

NORMAL_LAWS(DECLARE)
const normal_stages *const STAGE(normal_laws)[] = {NORMAL_LAWS(ADDRESS)};

/* The square of a small float is subnormal, and some processors take very long over those. */
#if defined(PDEM_SINGLE) && defined(__SSE2__)
#include <xmmintrin.h>
enum { FLUSH_TO_ZERO = 0x8040 };
#define WITHOUT_SUBNORMALS(work)                                                                   \
  const unsigned usual = _mm_getcsr();                                                             \
  _mm_setcsr(usual | FLUSH_TO_ZERO);                                                               \
  work;                                                                                            \
  _mm_setcsr(usual)
#else
#define WITHOUT_SUBNORMALS(work) work
#endif

static void apply_law(const pdem_law *law, const pdem_step *step, pdem_contact_tile *tile) {
  STAGE(normal_laws)[law->normal]->forces(law, step, tile);
  if (pdem_law_has_springs(law)) STAGE(spring_forces)(law, step, tile);
}

static void forces(const pdem_law *law, const pdem_step *step, pdem_contact_tile *tile) {
  WITHOUT_SUBNORMALS(apply_law(law, step, tile));
}

const pdem_pair_stages STAGE(pair_stages) = {.gather = STAGE(gather),
                                             .forces = forces,
#ifdef PDEM_SINGLE
                                             .widen = STAGE(widen),
                                             .fill_rows = STAGE(fill_rows),
                                             .unload = STAGE(unload),
#endif
                                             .scatter = STAGE(scatter)};
