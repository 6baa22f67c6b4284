/* Half a step of velocity Verlet for spheres. The rows of WIDTH spheres are three vectors, and a
 * sphere outside the group gets a step of zero instead of a branch. */
#include "kernel/stage.h"

enum { BATCH = 16 * WIDTH };

/* Gives each number of one of those three vectors the value of its sphere. */
INLINE lanes by_row(lanes of_spheres, int part) {
  lanes spread = of_spheres;
#pragma GCC unroll 8
  for (int n = 0; n < WIDTH; n++) spread[n] = of_spheres[(part * WIDTH + n) / 3];
  return spread;
}

INLINE lanes in_group(const int *mask, int group_bit, lanes value) {
  typedef int masks __attribute__((vector_size(WIDTH * sizeof(int)), aligned(4), may_alias));
  return value * __builtin_convertvector(-((*(const masks *)mask & group_bit) != 0), lanes);
}

/* Twice is two roundings, so that it makes no difference which half kicks share a pass. */
INLINE void add_rows(double *rows, lanes factor, const double *rates, bool twice) {
#pragma GCC unroll 3
  for (int part = 0; part < 3; part++, rows += WIDTH, rates += WIDTH) {
    const lanes once = load(rows) + by_row(factor, part) * load(rates);
    store(rows, twice ? once + by_row(factor, part) * load(rates) : once);
  }
}

/* The acceleration of gravity, as the rows of a vector of spheres. */
typedef struct field {
  lanes part[3];
  int group_bit;
} field;

INLINE field field_of(const pdem_gravity *gravity) {
  field made = {.group_bit = gravity ? gravity->group_bit : 0};
  for (int n = 0; gravity && n < 3 * WIDTH; n++)
    made.part[n / WIDTH][n % WIDTH] = gravity->acceleration[n % 3];
  return made;
}

/* Adding zero turns minus zero into zero. */
INLINE void weigh(const pdem_spheres *of, const field *gravity, ptrdiff_t i, bool clears_torque) {
  const lanes mass = in_group(of->mask + i, gravity->group_bit, load(of->mass + i));
#pragma GCC unroll 3
  for (ptrdiff_t part = 0; part < 3; part++) {
    store(of->force + 3 * i + part * WIDTH, by_row(mass, (int)part) * gravity->part[part] + 0.0);
    if (clears_torque) store(of->torque + 3 * i + part * WIDTH, all(0));
  }
}

typedef enum motion { WEIGH_ONLY, KICK, KICK_AND_DRIFT } motion;

/* The count is a multiple of WIDTH. */
INLINE double move_vectors(pdem_spheres of, double h, bool twice, motion kind) {
  const field gravity = field_of(of.gravity);
  double fastest = 0;
  for (ptrdiff_t first = 0; first < of.count; first += BATCH) {
    const ptrdiff_t end = of.count - first < BATCH ? of.count : first + BATCH;
    for (ptrdiff_t i = first; i < end; i += WIDTH) {
      if (kind == WEIGH_ONLY) {
        weigh(&of, &gravity, i, true);
        continue;
      }
      const lanes step = in_group(of.mask + i, of.group_bit, all(h));
      const lanes factor = step / (2.0 * load(of.mass + i) + TINY);
      add_rows(of.v + 3 * i, factor, of.force + 3 * i, twice);
      if (kind == KICK_AND_DRIFT) add_rows(of.x + 3 * i, step, of.v + 3 * i, false);
      const double *torque = of.torque + 3 * i;
      const bool turns =
          bits(less(all(0), magnitude(load(torque)) + magnitude(load(torque + WIDTH)) +
                                magnitude(load(torque + WIDTH + WIDTH))));
      if (turns) {
        const lanes radius = load(of.radius + i);
        add_rows(of.omega + 3 * i, factor / (PDEM_SPHERE_INERTIA * radius * radius + TINY), torque,
                 twice);
      }
      if (kind == KICK_AND_DRIFT && of.gravity) weigh(&of, &gravity, i, turns);
    }
    if (kind == KICK_AND_DRIFT)
      fastest = fmax(fastest, STAGE(max_square)(of.v + 3 * first, (int)(end - first)));
  }
  return fastest;
}

/* Each case gets a loop of its own. That also makes the compiler round each half kick alike. */
static double move_whole_vectors(const pdem_spheres *of, double h, bool twice, motion kind) {
  if (kind == WEIGH_ONLY) return move_vectors(*of, h, false, WEIGH_ONLY);
  if (kind == KICK) return move_vectors(*of, h, false, KICK);
  return twice ? move_vectors(*of, h, true, KICK_AND_DRIFT)
               : move_vectors(*of, h, false, KICK_AND_DRIFT);
}

/* The spheres that do not fill a vector are moved in a padded copy. */
static double move(const pdem_spheres *of, double h, bool twice, motion kind) {
  pdem_spheres part = *of;
  const size_t left = of->count % WIDTH, whole = part.count -= (int)left;
  const double fastest = move_whole_vectors(&part, h, twice, kind);
  if (left == 0) return fastest;
  enum { ARRAYS = 5 };
  double *const arrays[ARRAYS] = {of->force, of->torque, of->x, of->v, of->omega};
  double rows[ARRAYS][3 * WIDTH] = {0}, radius[WIDTH] = {0}, mass[WIDTH] = {0};
  int mask[WIDTH] = {0};
  for (size_t n = 0; n < left; n++) {
    mask[n] = of->mask[whole + n];
    radius[n] = of->radius[whole + n];
    mass[n] = of->mass[whole + n];
  }
  for (int n = 0; n < ARRAYS; n++)
    memcpy(rows[n], arrays[n] + 3 * whole, 3 * left * sizeof(double));
  part = (pdem_spheres){WIDTH,   of->group_bit, mask,    radius,  mass,       rows[0],
                        rows[1], rows[2],       rows[3], rows[4], of->gravity};
  const double of_rest = move_whole_vectors(&part, h, twice, kind);
  for (int n = 0; n < ARRAYS; n++)
    memcpy(arrays[n] + 3 * whole, rows[n], 3 * left * sizeof(double));
  return fmax(fastest, of_rest);
}

double STAGE(kick)(const pdem_spheres *spheres, double h, int halves, bool drift) {
  return move(spheres, h, halves == 2, drift ? KICK_AND_DRIFT : KICK);
}

void STAGE(weigh)(const pdem_spheres *spheres) { move(spheres, 0, false, WEIGH_ONLY); }
