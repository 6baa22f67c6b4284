/* Newton's method puts a point on an edge or a corner. Along an edge with tangent t and curvature
 * vector k, half the squared distance from x has the derivatives -(x - p) . t and 1 - (x - p) . k,
 * and Newton's method finds its minimum too. */
#include "shapes/edge.h"

enum { MAX_PASSES = 40 };

/* In units of the reach. */
static const double converged = 1e-9, same_point = 1e-5;

typedef struct edge_search {
  const pdem_face *faces[2];
  pdem_vector x;
  double reach;
  pdem_vector *points;
  int count;
} edge_search;

typedef struct edge_frame {
  pdem_vector tangent, curvature;
} edge_frame;

bool pdem_dual_basis(const pdem_vector *normals, int count, pdem_vector *dual) {
  const pdem_vector along = cross(normals[0], normals[1]);
  const double sine = norm(along);
  if (!(sine > parallel_sine)) return false;
  const pdem_vector third = count == 3 ? normals[2] : scaled(1 / sine, along);
  const double volume = dot(along, third);
  if (!(fabs(volume) > parallel_sine)) return false;
  dual[0] = scaled(1 / volume, cross(normals[1], third));
  dual[1] = scaled(1 / volume, cross(third, normals[0]));
  if (count == 3) dual[2] = scaled(1 / volume, along);
  return true;
}

static bool are_flat(const pdem_face *const *faces, int count) {
  for (int n = 0; n < count; n++)
    if (faces[n]->kind != PDEM_FACE_PLANE) return false;
  return true;
}

/* Moves p onto two or three faces at once. False if they do not meet nearby. */
static bool project(const pdem_face *const *faces, int count, double reach, pdem_vector *p) {
  const pdem_vector start = *p;
  for (int pass = 0; pass < MAX_PASSES; pass++) {
    pdem_vector normals[3], dual[3], step = {0, 0, 0};
    double heights[3], highest = 0;
    for (int n = 0; n < count; n++) {
      const pdem_level level = pdem_face_level(faces[n], *p);
      normals[n] = level.normal;
      heights[n] = level.height;
      highest = fmax(highest, fabs(level.height));
    }
    if (!pdem_dual_basis(normals, count, dual)) return false;
    for (int n = 0; n < count; n++) step = plus(step, -heights[n], dual[n]);
    const double length = norm(step);
    const bool done = length < converged * reach || are_flat(faces, count);
    /* Between faces that are nearly parallel, round-off can keep the steps from shrinking. */
    if (!done && highest < 1e-15 * norm(*p)) return true;
    *p = plus(*p, done ? 1 : fmin(1, reach / length), step);
    if (done) return true;
    if (norm(minus(*p, start)) > 3 * reach) return false;
  }
  return false;
}

static bool frame_at(const pdem_face *const *faces, pdem_vector p, edge_frame *frame) {
  const pdem_vector normals[] = {pdem_face_level(faces[0], p).normal,
                                 pdem_face_level(faces[1], p).normal};
  pdem_vector dual[2];
  if (!pdem_dual_basis(normals, 2, dual)) return false;
  *frame = (edge_frame){unit(cross(normals[0], normals[1])), {0, 0, 0}};
  for (int n = 0; n < 2; n++)
    frame->curvature =
        plus(frame->curvature, -pdem_face_curvature(faces[n], p, frame->tangent), dual[n]);
  return true;
}

static void add_point(edge_search *search, pdem_vector p) {
  if (!(norm(minus(search->x, p)) < search->reach) || search->count == PDEM_MAX_EDGE_POINTS) return;
  for (int n = 0; n < search->count; n++)
    if (norm(minus(search->points[n], p)) < same_point * search->reach) return;
  search->points[search->count++] = p;
}

/* Slides p down the edge to a minimum of the distance. From a maximum it sets out along the tangent
 * times way. Returns false if it loses the edge. */
static bool slide(const edge_search *search, double way, pdem_vector *p, edge_frame *frame,
                  bool *met_maximum) {
  double limit = search->reach, last = 0;
  for (int pass = 0; pass < MAX_PASSES && frame_at(search->faces, *p, frame); pass++) {
    const pdem_vector offset = minus(search->x, *p);
    const double downhill = dot(offset, frame->tangent);
    const double bend = 1 - dot(offset, frame->curvature);
    const bool level = fabs(downhill) < converged * search->reach;
    if (level && bend > -1e-6) return true;
    *met_maximum = *met_maximum || level;
    if (downhill * last < 0) limit = fmin(limit, fabs(last) / 2);
    const double longest = fmin(limit, 0.5 / norm(frame->curvature));
    last =
        copysign(bend > 0 ? fmin(fabs(downhill) / bend, longest) : longest, level ? way : downhill);
    *p = plus(plus(*p, last, frame->tangent), last * last / 2, frame->curvature);
    if (!project(search->faces, 2, search->reach, p)) return false;
  }
  return false;
}

/* Adds the minima that lie downhill of a start near the edge. frame is that of the last one. */
static bool descend_from(edge_search *search, pdem_vector start, pdem_vector *end,
                         edge_frame *frame) {
  if (!project(search->faces, 2, search->reach, &start)) return false;
  bool found = false, met_maximum = false;
  for (int way = 1; way >= (met_maximum ? -1 : 1); way -= 2) {
    *end = start;
    found = slide(search, way, end, frame, &met_maximum);
    if (found) add_point(search, *end);
  }
  return found;
}

static bool is_on_edge(const edge_search *search, pdem_vector p) {
  return fabs(face_clearance(search->faces[0], p)) + fabs(face_clearance(search->faces[1], p)) <
         converged * search->reach;
}

/* Searches from one foot. Returns true if the edge is a circle, which has no more points. */
static bool search_from(edge_search *search, pdem_foot foot) {
  pdem_vector start = plus(search->x, -foot.height, foot.normal), nearest;
  edge_frame frame;
  /* On the axis of a circular edge the faces are parallel, and no way leads to the edge. */
  if (!frame_at(search->faces, start, &frame))
    start = plus(start, search->reach / 4, perpendicular(foot.normal));
  if (!descend_from(search, start, &nearest, &frame)) return false;
  const double squared = dot(frame.curvature, frame.curvature);
  if (squared * search->reach * search->reach < 1) return false;
  const pdem_vector opposite = plus(nearest, 2 / squared, frame.curvature);
  if (is_on_edge(search, opposite)) {
    add_point(search, opposite);
    return true;
  }
  descend_from(search, opposite, &nearest, &frame);
  return false;
}

/* The commonest curved edge is a circle, where a plane cuts a cone at right angles. It has a closed
 * form. Returns false for any other pair. */
static bool add_circle(edge_search *search, const pdem_face *plane, const pdem_face *cone) {
  if (plane->kind != PDEM_FACE_PLANE || cone->kind != PDEM_FACE_CONE ||
      !are_parallel(plane->axis[0], cone->axis[0]))
    return false;
  const double axial = -plane_height(plane, cone->center) * dot(plane->axis[0], cone->axis[0]);
  const double radius = cone->radius[0] + axial * cone->sine / cone->cosine;
  const pdem_vector center = plus(cone->center, axial, cone->axis[0]);
  const pdem_vector outward = pdem_away_from_axis(cone, search->x);
  for (int way = 1; way >= -1 && radius > 0; way -= 2)
    add_point(search, plus(center, way * radius, outward));
  return true;
}

int pdem_edge_points(const near_face *a, const near_face *b, pdem_vector x, double reach,
                     pdem_vector points[PDEM_MAX_EDGE_POINTS]) {
  edge_search search = {{a->face, b->face}, x, reach, points, 0};
  if (are_flat(search.faces, 2)) {
    pdem_vector p = x;
    if (project(search.faces, 2, reach, &p)) add_point(&search, p);
    return search.count;
  }
  if (add_circle(&search, a->face, b->face) || add_circle(&search, b->face, a->face))
    return search.count;
  for (int n = 0; n < a->count + b->count; n++)
    if (search_from(&search, n < a->count ? a->feet[n] : b->feet[n - a->count])) break;
  return search.count;
}

int pdem_corner_points(const pdem_face *const faces[3], pdem_vector on_edge, double reach,
                       pdem_vector corners[2]) {
  corners[0] = on_edge;
  if (are_flat(faces, 3)) return project(faces, 3, reach, corners);
  for (int n = 0; n < 2; n++)
    if (faces[n]->kind == PDEM_FACE_PLANE && faces[2]->kind == PDEM_FACE_PLANE &&
        are_parallel(faces[n]->axis[0], faces[2]->axis[0]))
      return 0;
  edge_frame frame;
  if (!frame_at(faces, on_edge, &frame)) return 0;
  const double stride = fmin(reach / 2, 1 / norm(frame.curvature));
  int count = 0;
  for (int way = -1; way <= 1; way += 2) {
    corners[count] = plus(on_edge, way * stride, frame.tangent);
    count += project(faces, 3, reach, &corners[count]);
  }
  return count == 2 && norm(minus(corners[0], corners[1])) < same_point * reach ? 1 : count;
}
