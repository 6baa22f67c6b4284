/* A point of the union belongs to the sphere for which r^2 - |x - c|^2 is largest. So each sphere's
 * part is what some planes leave of it, and any chord of that part is one interval. The moments are
 * exact along parallel chords, and summed over a Fibonacci lattice of them. */
#include "shapes/ball_union.h"

#include <stdlib.h>

/* The spheres share this many chords, within the bounds for each. */
enum { ALL_CHORDS = 4000000, FEWEST_CHORDS = 4000, MOST_CHORDS = 200000 };

/* The chords run along the last of these axes, to which no plane of a usual shape is parallel. */
static const pdem_vector slanted[3] = {
    {6.0 / 7, 2.0 / 7, -3.0 / 7}, {-3.0 / 7, 6.0 / 7, -2.0 / 7}, {2.0 / 7, 3.0 / 7, 6.0 / 7}};

/* It keeps the points x, from the sphere's centre and along those axes, with x . normal <= limit.
 */
typedef struct cut {
  pdem_vector normal;
  double limit;
} cut;

typedef struct moments {
  double volume;
  pdem_vector first;
  pdem_tensor second;
} moments;

/* Returns their count, or -1 for a sphere that lies within another. */
static int find_cuts(const pdem_ball *balls, int count, int own, cut *cuts) {
  const double radius = balls[own].radius;
  int found = 0;
  for (int n = 0; n < count; n++) {
    const pdem_vector apart = minus(balls[n].centre, balls[own].centre);
    const double distance = norm(apart), other = balls[n].radius;
    if (n == own || distance >= radius + other) continue;
    if (distance + radius <= other && (n < own || radius < other)) return -1;
    if (distance + other > radius)
      cuts[found++] = (cut){in_frame(slanted, apart),
                            (distance * distance + (radius - other) * (radius + other)) / 2};
  }
  return found;
}

/* A cut that ends a chord moves forward, since it is likely to end the next ones too. */
static void clip(cut *cuts, int count, pdem_vector foot, double *low, double *high) {
  for (int n = 0; n < count; n++) {
    const cut by = cuts[n];
    const double room = by.limit - dot(by.normal, foot);
    if (*low * by.normal.z <= room && *high * by.normal.z <= room) continue;
    if (by.normal.z >= 0)
      *high = room / by.normal.z;
    else
      *low = room / by.normal.z;
    cuts[n] = cuts[n / 2];
    cuts[n / 2] = by;
    if (!(*high > *low)) return;
  }
}

/* The chords are spaced evenly in their length, which makes a whole sphere's integrands smooth. */
static void add_part(moments *sums, pdem_vector centre, double radius, cut *cuts, int cut_count,
                     int chords, double phase) {
  const double golden_angle = M_PI * (3 - sqrt(5));
  for (int n = 0; n < chords; n++) {
    const double height = (n + 0.5) / chords, angle = golden_angle * n + phase;
    const double out = radius * sqrt(1 - height * height);
    const pdem_vector foot = {out * cos(angle), out * sin(angle), 0};
    double high = radius * height, low = -high;
    clip(cuts, cut_count, foot, &low, &high);
    if (!(high > low)) continue;
    const double length = high - low,
                 volume = 2 * M_PI * radius * radius * height / chords * length;
    const pdem_vector middle =
        plus(centre, 1, from_frame(slanted, (pdem_vector){foot.x, foot.y, (low + high) / 2}));
    sums->volume += volume;
    sums->first = plus(sums->first, volume, middle);
    pdem_add_outer(&sums->second, volume, middle);
    pdem_add_outer(&sums->second, volume * length * length / 12, slanted[2]);
  }
}

pdem_status pdem_ball_union_of(const pdem_ball *balls, int count, pdem_ball_union *solid,
                               pdem_error *error) {
  cut *cuts = malloc(count * sizeof *cuts);
  if (!cuts) return pdem_fail(error, PDEM_NO_MEMORY, "out of memory");
  const int chords = (int)fmax(FEWEST_CHORDS, fmin((double)ALL_CHORDS / count, MOST_CHORDS));
  const pdem_vector origin = balls->centre;
  moments sums = {0};
  for (int n = 0; n < count; n++) {
    const int cut_count = find_cuts(balls, count, n, cuts);
    if (cut_count >= 0)
      add_part(&sums, minus(balls[n].centre, origin), balls[n].radius, cuts, cut_count, chords, n);
  }
  free(cuts);
  const pdem_vector centre = scaled(1 / sums.volume, sums.first);
  pdem_add_outer(&sums.second, -sums.volume, centre);
  const double trace = sums.second.at[0][0] + sums.second.at[1][1] + sums.second.at[2][2];
  if (!isnormal(sums.volume) || !isnormal(trace))
    return pdem_fail(error, PDEM_BAD_INPUT,
                     "its volume or inertia is out of a double's range: check the units");
  *solid = (pdem_ball_union){.volume = sums.volume, .centre = plus(origin, 1, centre)};
  for (int row = 0; row < 3; row++)
    for (int column = 0; column < 3; column++)
      solid->inertia.at[row][column] = (row == column ? trace : 0) - sums.second.at[row][column];
  return PDEM_OK;
}

/* The shares of greatest entropy are exponential in the position, and Newton's method finds the
 * slope. The centre lies within the hull of the spheres' centres, but may lie on its edge, so no
 * share falls below a floor. */
void pdem_balance_balls(const pdem_ball *balls, int count, pdem_vector centre, double *shares) {
  enum { PASSES = 60 };
  const double least_share = 1e-6 / count;
  for (int n = 0; n < count; n++) shares[n] = 1.0 / count;
  for (int pass = 0; pass < PASSES; pass++) {
    pdem_vector mean = {0}, slope = {0};
    pdem_tensor spread = {0};
    for (int n = 0; n < count; n++) mean = plus(mean, shares[n], minus(balls[n].centre, centre));
    for (int n = 0; n < count; n++)
      pdem_add_outer(&spread, shares[n], minus(minus(balls[n].centre, centre), mean));
    const pdem_principal of = pdem_principal_of(spread);
    /* A direction in which the centres hardly differ would only chase the quadrature's error. */
    const double least_spread = 1e-8 * balls->radius * balls->radius;
    for (int axis = 0; axis < 3; axis++)
      if (of.values[axis] > least_spread)
        slope = plus(slope, -dot(mean, of.axes[axis]) / of.values[axis], of.axes[axis]);
    double largest = 1, total = 0;
    for (int n = 0; n < count; n++)
      largest = fmax(largest, fabs(dot(slope, minus(balls[n].centre, centre))));
    for (int n = 0; n < count; n++) {
      shares[n] *= exp(dot(slope, minus(balls[n].centre, centre)) / largest);
      total += shares[n] = fmax(shares[n], least_share);
    }
    for (int n = 0; n < count; n++) shares[n] /= total;
  }
}
