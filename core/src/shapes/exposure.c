/* A point just off a candidate is described by the side of each face that it is on. For the faces
 * through the candidate that follows from their normals, so no step of finite length is taken, and
 * faces that coincide or share an edge need no special care. */
#include "shapes/exposure.h"

#include <stddef.h>

/* A direction lies in a face, or is level with respect to x, if its cosine is below these. */
static const double in_face = 1e-9, level_cosine = 1e-6;

typedef enum membership { OUT, IN, IGNORED } membership;

/* What sheets, which have no inside, count as. One of them can be given a value of its own. */
typedef struct sheet_rule {
  membership all;
  int solid;
  membership own;
} sheet_rule;

typedef struct incident_face {
  const near_face *near;
  pdem_vector normal;
} incident_face;

/* The faces through a candidate. */
typedef struct junction {
  const pdem_region *region;
  int count;
  incident_face faces[PDEM_MAX_NEAR_FACES];
} junction;

static membership evaluate(const pdem_region *region, int index, sheet_rule rule) {
  const pdem_node *node = &region->nodes[index];
  membership value = IGNORED;
  if (node->kind == PDEM_SOLID) {
    const pdem_solid *solid = &region->solids[node->solid];
    if (solid->sheet) return node->solid == rule.solid ? rule.own : rule.all;
    value = solid->beyond ? OUT : IN;
  } else {
    const membership decisive = node->kind == PDEM_UNION ? IN : OUT;
    for (int n = index + 1; n < node->end && value != decisive; n = region->nodes[n].end) {
      const membership member = evaluate(region, n, rule);
      if (member != IGNORED) value = member;
    }
  }
  if (!node->complement || value == IGNORED) return value;
  return value == IN ? OUT : IN;
}

/* Whether the region without its sheets holds the point. */
static bool solids_hold(const pdem_region *region) {
  return evaluate(region, 0, (sheet_rule){IGNORED, -1, IN}) != OUT;
}

/* As in LAMMPS, a sheet holds every point, and so then does a union with one. */
bool pdem_region_admits(const pdem_region *region) {
  return solids_hold(region) ||
         (region->has_sheets && evaluate(region, 0, (sheet_rule){IN, -1, IN}) == IN);
}

/* Whether the region would change at the point if this sheet were a solid and came or went. */
static bool sheet_matters(const pdem_region *region, int solid) {
  for (membership others = IN; others <= IGNORED; others++)
    if (evaluate(region, 0, (sheet_rule){others, solid, IN}) !=
        evaluate(region, 0, (sheet_rule){others, solid, OUT}))
      return true;
  return false;
}

static void set_side(const pdem_region *region, const near_face *face, bool outside) {
  unsigned *beyond = &region->solids[face->solid].beyond;
  *beyond = (*beyond & ~(1U << face->place)) | (unsigned)outside << face->place;
}

/* Whether a face is a wall a little way along `first`, and a far shorter way along `second`. Both
 * lie in the face. If `first` runs along its edge with another face, that one is `partner`. */
static bool is_wall(const junction *j, const incident_face *face, const incident_face *partner,
                    pdem_vector first, pdem_vector second) {
  const pdem_solid *solid = &j->region->solids[face->near->solid];
  if (face->near->face->open) return false;
  /* Faces that are parallel to this one are crossed together with it. */
  const incident_face *crossed[PDEM_MAX_NEAR_FACES];
  int count = 0;
  for (const incident_face *other = j->faces; other < j->faces + j->count; other++) {
    if (other == face || (other != partner && are_parallel(other->normal, face->normal))) {
      crossed[count++] = other;
      continue;
    }
    double rise = other == partner ? 0 : dot(other->normal, first);
    if (fabs(rise) < in_face) rise = dot(other->normal, second);
    set_side(j->region, other->near, rise > 0);
  }
  bool held[2], admitted[2];
  for (int side = 0; side < 2; side++) {
    for (int n = 0; n < count; n++)
      set_side(j->region, crossed[n]->near, (dot(crossed[n]->normal, face->normal) > 0) == side);
    const bool on_solid = !(solid->beyond & ~(1U << face->near->place));
    if (solid->sheet && on_solid && sheet_matters(j->region, face->near->solid)) return true;
    if (!solid->sheet && !on_solid) return false;
    held[side] = solids_hold(j->region);
    admitted[side] = j->region->has_sheets && pdem_region_admits(j->region);
  }
  return !solid->sheet && (held[0] != held[1] || admitted[0] != admitted[1]);
}

/* The same, on either side of a direction in the face. */
static bool is_wall_along(const junction *j, const incident_face *face,
                          const incident_face *partner, pdem_vector direction) {
  const pdem_vector sideways = cross(direction, face->normal);
  return is_wall(j, face, partner, direction, sideways) ||
         is_wall(j, face, partner, direction, scaled(-1, sideways));
}

/* Whether another face passes through the candidate. One that crosses at a small angle must be
 * closer in proportion, so that the line where it crosses is within the tolerance. */
static bool passes_through(const neighborhood *near, const candidate *c, pdem_level level) {
  const double tolerance = coincident * near->reach, height = fabs(level.height);
  if (height > tolerance) return false;
  double sine = 1;
  for (int n = 0; n < c->count; n++) sine = fmin(sine, norm(cross(level.normal, c->normals[n])));
  return sine <= parallel_sine || height <= tolerance * sine + 1e-15 * norm(c->point);
}

/* Collects the faces through the candidate, and notes its side of the others. Returns false if it
 * lies off the solid of one of its own faces. */
static bool find_junction(const neighborhood *near, const candidate *c, junction *j) {
  j->region = near->region;
  j->count = 0;
  for (const near_face *face = near->faces; face < near->faces + near->count; face++) {
    int own = 0;
    while (own < c->count && c->faces[own] != face) own++;
    const pdem_level level =
        own < c->count ? (pdem_level){0, c->normals[own]} : pdem_face_level(face->face, c->point);
    const bool incident = own < c->count || passes_through(near, c, level);
    if (incident) j->faces[j->count++] = (incident_face){face, level.normal};
    set_side(near->region, face, !incident && level.height > 0);
  }
  for (int n = 0; n < c->count; n++)
    if (near->region->solids[c->faces[n]->solid].beyond) return false;
  return true;
}

typedef enum face_state { HIDDEN, EXPOSED, LEADS_NEARER } face_state;

/* If any way along a face leads nearer to x, then its steepest way does or one of its edges. */
static face_state examine(const junction *j, const incident_face *face, pdem_vector towards) {
  const pdem_vector steepest = across(towards, face->normal);
  if (norm(steepest) > level_cosine && is_wall_along(j, face, NULL, unit(steepest)))
    return LEADS_NEARER;
  bool has_edge = false, exposed = false;
  for (const incident_face *other = j->faces; other < j->faces + j->count; other++) {
    if (are_parallel(other->normal, face->normal)) continue;
    has_edge = true;
    const pdem_vector edge = unit(cross(face->normal, other->normal));
    for (int way = -1; way <= 1; way += 2) {
      const bool descends = way * dot(edge, towards) > level_cosine;
      if ((exposed && !descends) || !is_wall_along(j, face, other, scaled(way, edge))) continue;
      if (descends) return LEADS_NEARER;
      exposed = true;
    }
  }
  const pdem_vector none = {0, 0, 0};
  return (has_edge ? exposed : is_wall(j, face, NULL, none, none)) ? EXPOSED : HIDDEN;
}

bool pdem_is_nearest_wall(const neighborhood *near, const candidate *c, walls_at_point *walls) {
  junction j;
  if (!find_junction(near, c, &j)) return false;
  const pdem_vector towards = unit(minus(near->x, c->point));
  walls->count = 0;
  for (const incident_face *face = j.faces; face < j.faces + j.count; face++) {
    const face_state state = examine(&j, face, towards);
    if (state == LEADS_NEARER) return false;
    if (state == HIDDEN && c->count == 1 && face->near == c->faces[0]) return false;
    if (state == EXPOSED) walls->faces[walls->count++] = face->near;
  }
  return walls->count > 0;
}
