#include "shapes/clump_marks.h"

#include <string.h>

#include "numerics/random.h"

/* A mark stands out from the first, and a mass that has been through a data file is within the
 * second. A body has a shape if its measures agree within the third. */
static const double nudge = 1e-9, same_mass = 1e-13, same_shape = 1e-5;

/* The sphere farthest from a point, and the other one that is farthest from their line. The point
 * does not depend on the masses, so the choice is the same before the marking and after. */
static void choose_marked(const pdem_ball *balls, int count, int marked[2]) {
  pdem_vector middle = {0};
  for (int n = 0; n < count; n++) middle = plus(middle, 1.0 / count, balls[n].centre);
  marked[0] = 0;
  for (int n = 0; n < count; n++)
    if (norm(minus(balls[n].centre, middle)) > norm(minus(balls[marked[0]].centre, middle)))
      marked[0] = n;
  const pdem_vector line = minus(balls[marked[0]].centre, middle);
  marked[1] = !marked[0];
  for (int n = 0; n < count; n++)
    if (n != marked[0] && norm(cross(line, minus(balls[n].centre, middle))) >
                              norm(cross(line, minus(balls[marked[1]].centre, middle))))
      marked[1] = n;
}

void pdem_mark_balls(const pdem_ball *balls, int count, double *masses) {
  int marked[2];
  choose_marked(balls, count, marked);
  /* Two shapes may have the same masses, so the amount depends on the spheres' places and sizes. */
  uint64_t stream = 0;
  for (int n = 0; n < count; n++) {
    const double values[] = {balls[n].centre.x, balls[n].centre.y, balls[n].centre.z,
                             balls[n].radius};
    for (int m = 0; m < 4; m++) {
      uint64_t bits = 0;
      memcpy(&bits, &values[m], sizeof bits);
      stream = pdem_scramble(stream + bits);
    }
  }
  const double moved =
      (1 + 99 * pdem_uniform(&stream)) * nudge * fmin(masses[marked[0]], masses[marked[1]]);
  masses[marked[0]] += moved;
  masses[marked[1]] -= moved;
}

/* Returns whether the places are in line with the centre. The shape is then round about that line,
 * which is the first axis, and the other two are arbitrary. */
static bool frame_of(const pdem_vector places[2], pdem_vector axes[3]) {
  const int far = norm(places[1]) > 2 * norm(places[0]);
  const double reach = norm(places[far]);
  axes[0] = reach > 0 ? scaled(1 / reach, places[far]) : (pdem_vector){1, 0, 0};
  const pdem_vector aside = across(places[!far], axes[0]);
  const bool is_round = norm(aside) <= 1e-7 * reach;
  axes[1] = is_round ? perpendicular(axes[0]) : unit(aside);
  axes[2] = cross(axes[0], axes[1]);
  return is_round;
}

/* The error of the integration would turn with the arbitrary axes, and so depend on rounding. */
static pdem_principal rounded(const pdem_principal *inertia) {
  double along = 0, trace = 0;
  for (int n = 0; n < 3; n++) {
    along += inertia->values[n] * inertia->axes[n].x * inertia->axes[n].x;
    trace += inertia->values[n];
  }
  const double sideways = (trace - along) / 2;
  return (pdem_principal){.values = {along, sideways, sideways},
                          .axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
}

static void measure(const pdem_vector places[2], double distances[3]) {
  distances[0] = norm(places[0]);
  distances[1] = norm(places[1]);
  distances[2] = norm(minus(places[0], places[1]));
}

pdem_marked_shape pdem_marked_shape_of(const pdem_ball *balls, int count, const double *masses,
                                       pdem_tensor inertia) {
  pdem_marked_shape shape = {.spheres = count, .inertia = pdem_principal_of(inertia)};
  pdem_vector moment = {0}, places[2], axes[3];
  for (int n = 0; n < count; n++) {
    shape.mass += masses[n];
    moment = plus(moment, masses[n], balls[n].centre);
  }
  int marked[2];
  choose_marked(balls, count, marked);
  for (int n = 0; n < 2; n++) {
    shape.marks[n] = masses[marked[n]];
    places[n] = plus(balls[marked[n]].centre, -1 / shape.mass, moment);
  }
  measure(places, shape.distances);
  const bool is_round = frame_of(places, axes);
  for (int n = 0; n < 3; n++) shape.inertia.axes[n] = in_frame(axes, shape.inertia.axes[n]);
  if (is_round) shape.inertia = rounded(&shape.inertia);
  return shape;
}

int pdem_mark_of(const pdem_marked_shape *shape, double mass) {
  for (int n = 0; n < 2; n++)
    if (fabs(mass - shape->marks[n]) <= same_mass * mass) return n;
  return -1;
}

bool pdem_marked_inertia(const pdem_marked_shape *shape, double mass, const pdem_vector places[2],
                         pdem_principal *inertia) {
  double distances[3];
  measure(places, distances);
  const double size = sqrt(shape->inertia.values[0] / mass) + distances[2];
  bool fits = fabs(mass - shape->mass) <= same_shape * mass;
  for (int n = 0; n < 3; n++)
    fits = fits && fabs(distances[n] - shape->distances[n]) <= same_shape * size;
  pdem_vector axes[3];
  frame_of(places, axes);
  *inertia = shape->inertia;
  for (int n = 0; n < 3; n++) inertia->axes[n] = from_frame(axes, inertia->axes[n]);
  return fits;
}
