#include "shapes/tiling.h"

/* In box lengths. A mesh of seven digits spans the box to within this. */
static const double span_slack = 1e-5;

/* A body that turns can grow to this many box lengths and still repeat whole. */
static const double longest_whole = 2;

static const int image_stride[3] = {1, 3, 9};

pdem_vector pdem_cell_gradient(const pdem_cell *cell, int axis) {
  const pdem_vector face = cross(cell->edge[(axis + 1) % 3], cell->edge[(axis + 2) % 3]);
  return scaled(1 / dot(face, cell->edge[axis]), face);
}

pdem_hull pdem_cell_hull(const pdem_cell *cell) {
  return (pdem_hull){.origin = cell->origin,
                     .axis = {cell->edge[0], cell->edge[1], cell->edge[2]},
                     .range = {{0, 1}, {0, 1}, {0, 1}}};
}

/* The box without its tilts fills space under the same shifts, so a body may be drawn for that. */
static pdem_vector upright_gradient(const pdem_cell *cell, int axis) {
  const pdem_vector along = {axis == 0, axis == 1, axis == 2};
  return scaled(1 / dot(along, cell->edge[axis]), along);
}

static double width_of(pdem_interval extent) { return extent.high - extent.low; }

static bool encloses(pdem_interval outer, pdem_interval inner) {
  return outer.low <= inner.low + span_slack && outer.high >= inner.high - span_slack;
}

static struct pdem_span span_along(pdem_repeat repeat, pdem_vector gradient, pdem_interval extent) {
  return (struct pdem_span){repeat, gradient, 1 / norm(gradient), extent};
}

static struct pdem_span span_of(const pdem_cell *cell, int axis, const pdem_hull *drawn,
                                const pdem_hull *placed) {
  const pdem_vector gradient[] = {pdem_cell_gradient(cell, axis), upright_gradient(cell, axis)};
  const pdem_interval first[] = {pdem_hull_extent(drawn, cell->origin, gradient[0]),
                                 pdem_hull_extent(drawn, cell->origin, gradient[1])};
  int upright = width_of(first[1]) < width_of(first[0]);
  pdem_interval now = pdem_hull_extent(placed, cell->origin, gradient[upright]);
  if (width_of(first[upright]) <= 1 + span_slack && width_of(now) <= longest_whole)
    return span_along(PDEM_WHOLE, gradient[upright], now);

  const pdem_hull box = pdem_cell_hull(cell);
  const pdem_interval length = {0, 1};
  upright = encloses(first[1], length) &&
            !encloses(first[1], pdem_hull_extent(&box, cell->origin, gradient[1]));
  now = pdem_hull_extent(placed, cell->origin, gradient[upright]);
  const bool follows = encloses(first[upright], length) && width_of(now) >= 1;
  const double low = follows ? fmin(fmax(0, now.low), now.high - 1) : 0;
  return span_along(PDEM_WINDOW, gradient[upright], (pdem_interval){low, low + 1});
}

pdem_tiling pdem_tiling_of(const pdem_cell *cell, const pdem_hull *drawn, const pdem_hull *placed) {
  pdem_tiling tiling = {0};
  for (int axis = 0; axis < 3; axis++)
    if (cell->periodic[axis]) tiling.span[axis] = span_of(cell, axis, drawn, placed);
  return tiling;
}

bool pdem_tiling_repeats(const pdem_tiling *tiling) {
  for (const struct pdem_span *span = tiling->span; span < tiling->span + 3; span++)
    if (span->repeat == PDEM_WHOLE || span->repeat == PDEM_WINDOW) return true;
  return false;
}

double pdem_tiling_overhang(const pdem_tiling *tiling, int axis) {
  const pdem_interval extent = tiling->span[axis].extent;
  return fmax(0, fmax(-extent.low, extent.high - 1));
}

static double coordinate_in(const pdem_cell *cell, const struct pdem_span *span,
                            const pdem_image *image, pdem_vector x) {
  return dot(minus(minus(x, image->shift), cell->origin), span->gradient);
}

static void step_image(pdem_image *image, const pdem_cell *cell, int axis, double edges) {
  image->edges[axis] += edges;
  image->shift = plus(image->shift, edges, cell->edge[axis]);
}

/* From z to x, since an edge changes no coordinate of a later axis. */
void pdem_find_images(const pdem_cell *cell, const pdem_tiling *tiling, pdem_vector x, double reach,
                      pdem_near_images *near) {
  near->count = 1;
  near->room = INFINITY;
  near->image[0] = (pdem_image){.number = PDEM_OWN_IMAGE};
  for (int axis = 2; axis >= 0; axis--) {
    const struct pdem_span *span = &tiling->span[axis];
    if (span->repeat == PDEM_SINGLE) continue;
    const double half = width_of(span->extent) / 2;
    for (int n = 0, count = near->count; n < count; n++) {
      pdem_image *own = &near->image[n];
      double off_centre = coordinate_in(cell, span, own, x) - span->extent.low - half;
      if (off_centre < -0.5 || off_centre >= 0.5) {
        const double edges = floor(off_centre + 0.5);
        step_image(own, cell, axis, edges);
        off_centre -= edges;
      }
      for (int way = -1; way <= 1 && span->repeat != PDEM_UNIFORM; way += 2) {
        double gap = (1 - way * off_centre - half) * span->period;
        if (gap <= reach) {
          pdem_image *neighbor = &near->image[near->count++];
          *neighbor = *own;
          neighbor->number += way * image_stride[axis];
          step_image(neighbor, cell, axis, way);
          gap += span->period;
        }
        if (gap < near->room) near->room = gap;
      }
    }
  }
}

bool pdem_image_has(const pdem_cell *cell, const pdem_tiling *tiling, const pdem_image *image,
                    pdem_vector point) {
  for (int axis = 0; axis < 3; axis++) {
    const struct pdem_span *span = &tiling->span[axis];
    if (span->repeat != PDEM_WINDOW || image->number / image_stride[axis] % 3 == 1) continue;
    const double at = coordinate_in(cell, span, image, point);
    if (!encloses(span->extent, (pdem_interval){at, at})) return false;
  }
  return true;
}

void pdem_cell_change(const pdem_cell *before, const pdem_cell *after, pdem_vector change[3]) {
  for (int axis = 0; axis < 3; axis++) {
    change[axis] = scaled(after->periodic[axis], minus(after->edge[axis], before->edge[axis]));
    for (int lower = axis - 1; lower >= 0; lower--)
      change[axis] = plus(change[axis], -round(dot(change[axis], upright_gradient(after, lower))),
                          after->edge[lower]);
  }
}

pdem_vector pdem_in_cell(const pdem_cell *cell, pdem_vector x) {
  const pdem_vector *edge = cell->edge;
  pdem_vector from = minus(x, cell->origin);
  const double layer = from.z / edge[2].z, row = (from.y - layer * edge[2].y) / edge[1].y;
  const double place[] = {(from.x - row * edge[1].x - layer * edge[2].x) / edge[0].x, row, layer};
  for (int axis = 0; axis < 3; axis++)
    if (cell->periodic[axis] && !(place[axis] >= 0 && place[axis] < 1))
      x = plus(x, -floor(place[axis]), edge[axis]);
  return x;
}
