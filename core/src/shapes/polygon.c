/* Ear clipping, in the polygon's mean plane. Whichever corners are clipped, the triangles' signed
 * areas add up at every point to the polygon's winding number. So if all turn the same way, as they
 * do here or it fails, they cover the polygon and nothing else. */
#include "shapes/polygon.h"

#include <float.h>
#include <stdbool.h>
#include <stdlib.h>

#include "shapes/median_split.h"

enum { LEAF = 8, NONE = -1, WORK_PER_CORNER = 4000 };

typedef struct flat_point {
  double x, y;
} flat_point;

typedef struct flat_box {
  flat_point low, high;
} flat_box;

typedef struct ring_corner {
  flat_point at;
  int before, after; /* before is NONE once it is clipped */
  int behind;        /* in the queue */
  bool waits, again; /* it is in the queue; a neighbour was clipped since it joined */
} ring_corner;

typedef struct polygon {
  const pdem_vector *vertices;
  const int *indices;
  int size, left;
  ring_corner *ring;
  split_point *sorted; /* the corners, in the order of a tree */
  flat_box *boxes;     /* of that tree: box n holds boxes 2 n + 1 and 2 n + 2 */
  int head, tail;      /* of the queue of corners that may be ears */
  double rounding;     /* of the coordinates as doubles */
  double blur;         /* a point that is this near a line is on it */
  long long work;      /* boxes that may still be opened */
  double *coordinates;
  int count;
} polygon;

/* An ear's sides, of which the last is the cut. */
typedef struct ear {
  flat_point corner[3];
  double margin[3];
  flat_box box;
} ear;

static pdem_vector vertex_of(const polygon *p, int n) { return p->vertices[p->indices[n]]; }

/* It starts at the corner that comes first in the polygon. */
static void put_triangle(polygon *p, int a, int b, int c) {
  const int corners[3] = {a, b, c}, first = b < a ? 1 : c < b ? 2 : 0;
  double *to = p->coordinates + 9 * (size_t)p->count++;
  for (int n = 0; n < 3; n++) {
    const pdem_vector vertex = vertex_of(p, corners[(first + n) % 3]);
    *to++ = vertex.x;
    *to++ = vertex.y;
    *to++ = vertex.z;
  }
}

/* Twice the area, which is positive if c is left of the line from a to b. */
static double turn(flat_point a, flat_point b, flat_point c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static double apart(flat_point a, flat_point b) { return fabs(a.x - b.x) + fabs(a.y - b.y); }

static flat_box box_with(flat_box box, flat_point p) {
  return (flat_box){{p.x < box.low.x ? p.x : box.low.x, p.y < box.low.y ? p.y : box.low.y},
                    {p.x > box.high.x ? p.x : box.high.x, p.y > box.high.y ? p.y : box.high.y}};
}

/* Newell's normal. Where the areas cancel, that of the largest triangle from the first corner. */
static pdem_vector mean_normal(const polygon *p) {
  const pdem_vector origin = vertex_of(p, 0);
  pdem_vector sum = {0, 0, 0}, largest = sum;
  for (int n = 2; n < p->size; n++) {
    const pdem_vector area =
        cross(minus(vertex_of(p, n - 1), origin), minus(vertex_of(p, n), origin));
    sum = plus(sum, 1, area);
    if (dot(area, area) > dot(largest, largest)) largest = area;
  }
  return norm(sum) > 1e-9 * norm(largest) ? sum : largest;
}

static void project(polygon *p, pdem_vector normal) {
  const pdem_vector u = perpendicular(normal), v = cross(normal, u);
  for (int n = 0; n < p->size; n++) {
    const pdem_vector from = minus(vertex_of(p, n), vertex_of(p, 0));
    const flat_point at = {dot(from, u), dot(from, v)};
    p->ring[n] =
        (ring_corner){.at = at, .before = (n ? n : p->size) - 1, .after = (n + 1) % p->size};
    p->sorted[n] = (split_point){{(float)at.x, (float)at.y, 0}, n};
    p->blur = p->rounding = fmax(p->rounding, 16 * DBL_EPSILON * norm(vertex_of(p, n)));
  }
}

static flat_box build_box(polygon *p, int box, int first, int count) {
  flat_box bounds = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
  if (count <= LEAF) {
    for (int n = first; n < first + count; n++)
      bounds = box_with(bounds, p->ring[p->sorted[n].index].at);
  } else {
    pdem_median_split(p->sorted + first, count);
    const flat_box upper = build_box(p, 2 * box + 2, first + count / 2, count - count / 2);
    bounds = box_with(box_with(build_box(p, 2 * box + 1, first, count / 2), upper.low), upper.high);
  }
  return p->boxes[box] = bounds;
}

static bool meets(const ear *e, flat_box box) {
  if (box.low.x > e->box.high.x || box.high.x < e->box.low.x || box.low.y > e->box.high.y ||
      box.high.y < e->box.low.y)
    return false;
  for (int n = 0; n < 3; n++) {
    const flat_point a = e->corner[n], b = e->corner[(n + 1) % 3];
    const flat_point leftmost = {b.y > a.y ? box.low.x : box.high.x,
                                 b.x > a.x ? box.high.y : box.low.y};
    if (turn(a, b, leftmost) < e->margin[n]) return false;
  }
  return true;
}

/* Whether a line from the ear's corner n to a point starts inside the ear, by this margin. */
static bool leads_inside(const ear *e, int n, flat_point to, double margin) {
  const flat_point from = e->corner[n], next = e->corner[(n + 1) % 3],
                   last = e->corner[(n + 2) % 3];
  return turn(from, next, to) > margin * (apart(from, next) + apart(from, to)) &&
         turn(last, from, to) > margin * (apart(from, last) + apart(from, to));
}

/* If the outline enters an ear, it has a concave corner there, or else starts from a twin of one of
 * the ear's own corners, as at the ends of a slit. If it runs back along both sides of the tip, the
 * polygon may have no width there. */
static bool blocks(const polygon *p, const ear *e, const ring_corner *corner) {
  if (corner->before == NONE || !meets(e, (flat_box){corner->at, corner->at})) return false;
  const flat_point before = p->ring[corner->before].at, after = p->ring[corner->after].at;
  const bool concave = turn(before, corner->at, after) <= 0;
  for (int n = 0; n < 3; n++)
    if (apart(corner->at, e->corner[n]) <= p->blur)
      return leads_inside(e, n, before, p->blur) || leads_inside(e, n, after, p->blur) ||
             (n == 1 && concave && leads_inside(e, n, before, -p->blur) &&
              leads_inside(e, n, after, -p->blur));
  return concave;
}

static bool is_blocked(polygon *p, const ear *e, int box, int first, int count) {
  p->work--;
  if (!meets(e, p->boxes[box])) return false;
  if (count > LEAF)
    return is_blocked(p, e, 2 * box + 1, first, count / 2) ||
           is_blocked(p, e, 2 * box + 2, first + count / 2, count - count / 2);
  for (int n = first; n < first + count; n++)
    if (blocks(p, e, p->ring + p->sorted[n].index)) return true;
  return false;
}

/* Under a wider blur, a corner that only touches the ear's outer sides does not block it. */
static bool is_ear(polygon *p, flat_point a, flat_point b, flat_point c) {
  const double outer = p->blur > p->rounding ? p->blur : -p->blur;
  ear e = {{a, b, c},
           {outer * apart(a, b), outer * apart(b, c), -p->blur * apart(c, a)},
           box_with(box_with((flat_box){a, a}, b), c)};
  e.box = (flat_box){{e.box.low.x - p->blur, e.box.low.y - p->blur},
                     {e.box.high.x + p->blur, e.box.high.y + p->blur}};
  return !is_blocked(p, &e, 0, 0, p->size);
}

static void enqueue(polygon *p, int n) {
  ring_corner *corner = p->ring + n;
  corner->again = corner->waits;
  if (corner->waits) return;
  corner->waits = true;
  corner->behind = NONE;
  *(p->head == NONE ? &p->head : &p->ring[p->tail].behind) = n;
  p->tail = n;
}

/* Clips a corner if it is an ear, or else if it is straight, which leaves a triangle only if that
 * has an area. */
static void try_corner(polygon *p, int n, bool takes_ears) {
  const int before = p->ring[n].before, after = p->ring[n].after;
  const flat_point a = p->ring[before].at, b = p->ring[n].at, c = p->ring[after].at;
  const double area = turn(a, b, c), sides = apart(a, b) + apart(b, c), least = p->blur * sides;
  if (area < -least || (area > least && !(takes_ears && is_ear(p, a, b, c)))) return;
  const pdem_vector tip = vertex_of(p, n);
  if (norm(cross(minus(vertex_of(p, before), tip), minus(vertex_of(p, after), tip))) >
      2 * p->rounding * sides)
    put_triangle(p, before, n, after);
  p->ring[before].after = after;
  p->ring[after].before = before;
  p->ring[n].before = NONE;
  p->left--;
  enqueue(p, before);
  enqueue(p, after);
}

/* A clip changes only its two neighbours. They wait their turn, so that the triangles grow evenly
 * and not as a fan of slivers. The second corner goes first: a convex quadrilateral is cut from its
 * first corner to its third, as is usual. Returns whether it clipped any. */
static bool clip_corners(polygon *p, bool takes_ears) {
  const int at_start = p->left;
  p->work -= p->size;
  for (int n = 1; n <= p->size; n++)
    if (p->ring[n % p->size].before != NONE) enqueue(p, n % p->size);
  while (p->head != NONE && p->left > 2 && p->work > 0) {
    const int n = p->head;
    p->head = p->ring[n].behind;
    p->ring[n].waits = false;
    if (p->ring[n].again && takes_ears)
      enqueue(p, n);
    else
      try_corner(p, n, takes_ears);
  }
  return p->left < at_start;
}

/* Four corners that are far from any plane can seem to cross, though they bound two triangles. */
static bool is_twisted_quadrilateral(const polygon *p, pdem_vector normal, double extent) {
  return p->size == 4 && fabs(dot(minus(vertex_of(p, 1), vertex_of(p, 0)), normal)) > 1e-3 * extent;
}

/* Either diagonal folds it back on itself. Its areas cancel, so its mean normal means nothing. */
static bool is_bow_tie(const polygon *p) {
  if (p->size != 4) return false;
  pdem_vector side[4], area[4];
  double size = 0;
  for (int n = 0; n < 4; n++) {
    side[n] = minus(vertex_of(p, (n + 1) % 4), vertex_of(p, n));
    size += dot(side[n], side[n]);
  }
  for (int n = 0; n < 4; n++) area[n] = cross(side[n], side[(n + 1) % 4]);
  for (int n = 0; n < 4; n++)
    if (!(norm(area[n]) > 1e-3 * size) ||
        dot(area[n], area[(n + 2) % 4]) > -0.95 * norm(area[n]) * norm(area[(n + 2) % 4]))
      return false;
  return true;
}

static pdem_status cut_up(polygon *p, pdem_vector normal) {
  if (is_bow_tie(p)) return PDEM_BAD_INPUT;
  project(p, normal);
  const flat_box bounds = build_box(p, 0, 0, p->size);
  const double extent = apart(bounds.low, bounds.high);
  clip_corners(p, false);
  /* Where a polygon is very thin or touches itself, the few digits of a file can make it cross. */
  const double blurs[] = {0, 1e-9, 1e-6, 1e-3};
  for (int n = 0; n < 4; n++) {
    p->blur = fmax(p->rounding, blurs[n] * extent);
    while (p->left > 2 && clip_corners(p, true)) continue;
  }
  if (p->left == 2) return PDEM_OK;
  if (!is_twisted_quadrilateral(p, normal, extent))
    return p->work > 0 ? PDEM_BAD_INPUT : PDEM_NO_CONVERGENCE;
  p->count = 0;
  put_triangle(p, 0, 1, 2);
  put_triangle(p, 0, 2, 3);
  return PDEM_OK;
}

pdem_status pdem_polygon_triangles(const pdem_vector *vertices, const int *indices, int size,
                                   double *coordinates, int *count) {
  polygon p = {.vertices = vertices,
               .indices = indices,
               .size = size,
               .left = size,
               .head = NONE,
               .work = (long long)WORK_PER_CORNER * size,
               .coordinates = coordinates};
  pdem_status status = PDEM_OK;
  if (size == 3) put_triangle(&p, 0, 1, 2);
  const pdem_vector normal = size > 3 ? mean_normal(&p) : (pdem_vector){0, 0, 0};
  if (norm(normal) > 0) {
    p.ring = calloc((size_t)size, sizeof *p.ring);
    p.sorted = calloc((size_t)size, sizeof *p.sorted);
    p.boxes = calloc(4 * (size_t)size / LEAF + 1, sizeof *p.boxes);
    status = p.ring && p.sorted && p.boxes ? cut_up(&p, unit(normal)) : PDEM_NO_MEMORY;
    free(p.ring);
    free(p.sorted);
    free(p.boxes);
  }
  *count = p.count;
  return status;
}
