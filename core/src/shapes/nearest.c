/* A local minimum of the distance lies on one face, on the edge of two, or at the corner of three.
 * Each such point within reach is a candidate, and exposure.c decides which are contacts. */
#include "shapes/nearest.h"

#include "shapes/contact.h"
#include "shapes/exposure.h"

/* Contacts whose normals differ by less than 0.002 radians are one. */
static const double same_normal = 1 - 2e-6;

typedef struct search {
  neighborhood near;
  bool inside[PDEM_MAX_NEAR_FACES]; /* whether x is in the solid of each near face */
  pdem_region_contact *contacts;
  const near_face *touched[PDEM_MAX_CONTACTS]; /* the first face of each contact */
  int count;
  bool overflow;
} search;

/* Notes the side of each face of a solid that x is on, and lists those within reach. */
static void survey_solid(search *s, int index) {
  neighborhood *near = &s->near;
  pdem_solid *solid = &near->region->solids[index];
  double clearance[PDEM_MAX_FACES];
  solid->beyond = 0;
  for (int n = 0; n < solid->count; n++) {
    clearance[n] = face_clearance(&solid->faces[n], near->x);
    solid->beyond |= (unsigned)(clearance[n] > 0) << n;
    if (clearance[n] >= near->reach) return;
  }
  for (int n = 0; n < solid->count; n++) {
    if (clearance[n] <= -near->reach) continue;
    if (near->count == PDEM_MAX_NEAR_FACES) {
      s->overflow = true;
      return;
    }
    near_face *face = &near->faces[near->count];
    face->face = &solid->faces[n];
    face->solid = index;
    face->place = n;
    face->count = face_feet(face->face, near->x, near->reach, face->feet);
    s->inside[near->count] = !solid->beyond;
    near->count += face->count > 0;
  }
}

static bool is_inside_solid_of(const search *s, const near_face *face) {
  return s->inside[face - s->near.faces];
}

/* Keeps the contacts in order of distance. Of two with one normal the nearer counts, or the earlier
 * if they coincide. */
static void add_contact(search *s, const pdem_region_contact *contact, const near_face *face) {
  const double tolerance = coincident * s->near.reach;
  int place = 0;
  while (place < s->count && dot(s->contacts[place].normal, contact->normal) < same_normal) place++;
  if (place < s->count && s->contacts[place].distance < contact->distance + tolerance) return;
  if (place == PDEM_MAX_CONTACTS) {
    s->overflow = true;
    return;
  }
  s->count += place == s->count;
  for (; place > 0 && s->contacts[place - 1].distance > contact->distance; place--) {
    s->contacts[place] = s->contacts[place - 1];
    s->touched[place] = s->touched[place - 1];
  }
  s->contacts[place] = *contact;
  s->touched[place] = face;
}

static void try_feet(search *s, const near_face *face, bool may_be_hidden) {
  for (const pdem_foot *foot = face->feet; foot < face->feet + face->count; foot++) {
    const candidate c = {plus(s->near.x, -foot->height, foot->normal), 1, {face}, {foot->normal}};
    walls_at_point walls;
    if (foot->height == 0 || (may_be_hidden && !pdem_is_nearest_wall(&s->near, &c, &walls)))
      continue;
    pdem_region_contact contact;
    set_face_contact(&contact, face->solid, face->face, foot, is_inside_solid_of(s, face));
    add_contact(s, &contact, face);
  }
}

/* For a candidate whose point and faces are set. */
static void try_edge_or_corner(search *s, candidate *c) {
  const pdem_vector offset = minus(s->near.x, c->point);
  const double distance = norm(offset);
  if (!(distance > 0 && distance < s->near.reach)) return;
  for (int n = 0; n < c->count; n++)
    c->normals[n] = pdem_face_level(c->faces[n]->face, c->point).normal;
  pdem_vector dual[3];
  walls_at_point walls;
  if (!pdem_dual_basis(c->normals, c->count, dual) || !pdem_is_nearest_wall(&s->near, c, &walls))
    return;

  const near_face *first = walls.faces[0];
  pdem_region_contact contact = {
      .key = usual_key(first->solid, first->face, is_inside_solid_of(s, first)),
      .solid = first->solid,
      .normal = scaled(1 / distance, offset),
      .distance = distance,
      .count = c->count};
  for (int n = 0; n < c->count; n++)
    contact.faces[n] =
        (struct pdem_contact_face){c->faces[n]->solid, c->faces[n]->face->number,
                                   scaled(dot(contact.normal, dual[n]), c->normals[n])};
  const pdem_face *faces[PDEM_MAX_NEAR_FACES];
  for (int n = 0; n < walls.count; n++) faces[n] = walls.faces[n]->face;
  contact.curvature = pdem_edge_curvature(&contact, c->point, faces, walls.count);
  add_contact(s, &contact, first);
}

/* Tries the edge of two faces, and the corners along it. */
static void try_edge(search *s, const near_face *a, const near_face *b) {
  const neighborhood *near = &s->near;
  pdem_vector points[PDEM_MAX_EDGE_POINTS], corners[2];
  const int count = pdem_edge_points(a, b, near->x, near->reach, points);
  for (int n = 0; n < count; n++) {
    try_edge_or_corner(s, &(candidate){.point = points[n], .count = 2, .faces = {a, b}});
    for (const near_face *third = near->faces; third < near->faces + near->count; third++) {
      const pdem_face *const faces[] = {a->face, b->face, third->face};
      /* A corner of planes is found from any of its edges, so one is enough. */
      const bool repeated = third < b && a->face->kind == PDEM_FACE_PLANE &&
                            b->face->kind == PDEM_FACE_PLANE &&
                            third->face->kind == PDEM_FACE_PLANE;
      if (third == a || third == b || repeated) continue;
      for (int m = pdem_corner_points(faces, points[n], near->reach, corners); m-- > 0;)
        try_edge_or_corner(s,
                           &(candidate){.point = corners[m], .count = 3, .faces = {a, b, third}});
    }
  }
}

/* Drops each contact that lies behind the face of a nearer one, as the back of a thin wall does. */
static void drop_screened(search *s) {
  int kept = 0;
  for (int n = 0; n < s->count; n++) {
    const pdem_vector point = plus(s->near.x, -s->contacts[n].distance, s->contacts[n].normal);
    bool screened = false;
    for (int m = 0; m < kept && !screened; m++) {
      const double side = copysign(1, s->touched[m]->feet[0].height);
      screened = s->contacts[m].count == 1 &&
                 side * face_clearance(s->touched[m]->face, point) < -coincident * s->near.reach;
    }
    if (screened) continue;
    s->contacts[kept] = s->contacts[n];
    s->touched[kept++] = s->touched[n];
  }
  s->count = kept;
}

int pdem_nearest_walls(pdem_region *region, pdem_vector x, double reach,
                       pdem_region_contact contacts[PDEM_MAX_CONTACTS]) {
  search s; /* too large to fill with zeros for every particle */
  s.near.region = region;
  s.near.x = x;
  s.near.reach = reach;
  s.contacts = contacts;
  s.near.count = s.count = 0;
  s.overflow = false;
  for (int n = 0; n < region->count; n++) survey_solid(&s, n);
  if (s.overflow) return PDEM_TOO_MANY_FACES;
  if (!pdem_region_admits(region)) return PDEM_OUTSIDE_REGION;

  /* In a convex polyhedron each plane acts in full, even where a sphere's foot on it is beyond its
   * edge. The energy is then continuous, however shallow the angle between two faces. */
  const bool polyhedron = region->convex && region->flat;
  const near_face *end = s.near.faces + s.near.count;
  for (const near_face *a = s.near.faces; a < end; a++) try_feet(&s, a, !polyhedron);
  for (const near_face *a = s.near.faces; a < end && !region->convex; a++)
    for (const near_face *b = a + 1; b < end; b++) try_edge(&s, a, b);
  if (!polyhedron) drop_screened(&s);
  return s.overflow ? PDEM_TOO_MANY_FACES : s.count;
}
