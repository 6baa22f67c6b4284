#include "shapes/seam.h"

#include "shapes/edge.h"

enum { UNGROUPED = -2, END = -1, MAX_EXCHANGES = 32 };

/* As fractions of a distance: rounding, and the gaps that a file of seven digits leaves. */
static const double rounding = 1e-9, seam_gap = 1e-3;

/* Seven digits leave kinks of up to a milliradian in a plane. Facets that meet at just the crease
 * angle, as in a drum of 18 sides, are beyond it however they are rounded. */
double pdem_crease_cosine(double crease) { return cos(fmax(0.999 * crease, 1e-3)); }

static bool are_smooth(const pdem_seam_contact *a, const pdem_seam_contact *b) {
  const double cosine = dot(a->normal, b->normal);
  return cosine >= a->crease_cosine && cosine >= b->crease_cosine && a->stiffness == b->stiffness;
}

static bool is_nearer(const pdem_seam_contact *a, const pdem_seam_contact *b) {
  const double lead = b->distance - a->distance;
  const bool coincide =
      fabs(lead) <= rounding * fabs(a->distance) && norm(minus(a->normal, b->normal)) <= rounding;
  return coincide || lead == 0 ? a < b : lead > 0;
}

/* Whether b touches on or behind the tangent plane of a. */
static bool covers(const pdem_seam_contact *a, const pdem_seam_contact *b) {
  const double cosine = dot(a->normal, b->normal);
  if (cosine <= 0 || !is_nearer(a, b)) return false;
  const double gap = are_smooth(a, b) ? rounding : seam_gap;
  return a->distance > 0 ? cosine * b->distance >= (1 - gap) * a->distance
                         : cosine >= a->crease_cosine;
}

/* A flat or convex seam has one contact. Between two laws it is the one that stores more, so that
 * the energy does not jump as a sphere that has sunk into the softer wall meets the other. */
static void hide_covered(pdem_seam_contact *contacts, int count) {
  for (pdem_seam_contact *a = contacts; a < contacts + count; a++)
    for (pdem_seam_contact *b = contacts; b < contacts + count && a->leader != PDEM_HIDDEN; b++)
      if (a->piece != b->piece && b->leader != PDEM_HIDDEN && covers(a, b))
        (a->stiffness != b->stiffness && b->energy > a->energy ? a : b)->leader = PDEM_HIDDEN;
}

static bool is_free(const pdem_seam_contact *contact, double radius) {
  return contact->leader == UNGROUPED && contact->distance < radius;
}

/* A group starts from the contact that is foremost along a direction that no symmetry favors.
 * Depths would change their order, and with it the groups, while a sphere settles. */
static int next_seed(const pdem_seam_contact *contacts, int count, double radius) {
  const pdem_vector skew = {0.83, 0.47, 0.29};
  int seed = END;
  for (int n = 0; n < count; n++)
    if (is_free(&contacts[n], radius) &&
        (seed == END || dot(contacts[n].normal, skew) > dot(contacts[seed].normal, skew)))
      seed = n;
  return seed;
}

/* Lists, from the seed on, all that overlap and are linked to it by smooth seams. */
static void gather_linked(pdem_seam_contact *contacts, int count, double radius, int seed) {
  contacts[seed].leader = seed;
  for (int at = seed, last = seed; at != END; at = contacts[at].next)
    for (int n = 0; n < count; n++) {
      if (!is_free(&contacts[n], radius) || !are_smooth(&contacts[at], &contacts[n])) continue;
      contacts[n].leader = seed;
      last = contacts[last].next = n;
    }
}

/* The facets at the bottom of a dish are one contact. Those of a funnel that grips the sphere are
 * linked too, but spread too widely, and the group then keeps only the seed's neighbors. */
static void limit_spread(pdem_seam_contact *contacts, int seed) {
  pdem_vector mean = {0, 0, 0};
  for (int n = seed; n != END; n = contacts[n].next) mean = plus(mean, 1, contacts[n].normal);
  bool narrow = true;
  for (int n = seed; n != END; n = contacts[n].next)
    narrow &= dot(mean, contacts[n].normal) > contacts[n].crease_cosine * norm(mean);
  for (int at = seed, n; !narrow && (n = contacts[at].next) != END;) {
    if (are_smooth(&contacts[seed], &contacts[n])) {
      at = n;
      continue;
    }
    contacts[at].next = contacts[n].next;
    contacts[n].leader = UNGROUPED;
    contacts[n].next = END;
  }
}

/* A move that just frees the sphere from one, two or three contacts. */
typedef struct escape {
  int count;
  pdem_seam_contact *from[3];
  double along[3]; /* the move is the sum of these times their normals */
  pdem_vector move;
} escape;

/* False if the move would need one of the contacts to pull. */
static bool solve_escape(escape *way, double radius) {
  pdem_vector normals[3] = {{0, 0, 0}}, dual[3] = {way->from[0]->normal};
  for (int n = 0; n < way->count; n++) normals[n] = way->from[n]->normal;
  if (way->count > 1 && !pdem_dual_basis(normals, way->count, dual)) return false;
  way->move = (pdem_vector){0, 0, 0};
  for (int n = 0; n < way->count; n++)
    way->move = plus(way->move, radius - way->from[n]->distance, dual[n]);
  for (int n = 0; n < way->count; n++) {
    way->along[n] = dot(way->move, dual[n]);
    if (!(way->along[n] >= 0)) return false;
  }
  return true;
}

/* The escape from the same contacts and one more is the longest of those from that one and up to
 * two of the others. Returns false if none is longer. */
static bool widen_escape(escape *way, pdem_seam_contact *added, double radius) {
  const escape before = *way;
  bool longer = false;
  for (unsigned kept = 0; kept < 1U << before.count && kept < 7; kept++) {
    escape trial = {.count = 1, .from = {added}};
    for (int n = 0; n < before.count; n++)
      if (kept >> n & 1) trial.from[trial.count++] = before.from[n];
    if (!solve_escape(&trial, radius) || dot(trial.move, trial.move) <= dot(way->move, way->move))
      continue;
    *way = trial;
    longer = true;
  }
  return longer;
}

static void share_out(pdem_seam_contact *contacts, int seed, double radius) {
  int deepest = seed;
  for (int n = seed; n != END; n = contacts[n].next)
    if (is_nearer(&contacts[n], &contacts[deepest])) deepest = n;
  for (int n = seed; n != END; n = contacts[n].next) contacts[n].leader = deepest;
  contacts[deepest].share = 1;
  escape way = {.count = 1, .from = {&contacts[deepest]}};
  solve_escape(&way, radius);
  for (int pass = 0; pass < MAX_EXCHANGES; pass++) {
    int worst = END;
    double most = rounding * (radius - contacts[deepest].distance);
    for (int n = seed; n != END; n = contacts[n].next) {
      const double left = radius - contacts[n].distance - dot(contacts[n].normal, way.move);
      if (left <= most) continue;
      most = left;
      worst = n;
    }
    if (worst == END || !widen_escape(&way, &contacts[worst], radius)) break;
  }
  if (way.count == 1) return;
  contacts[deepest].share = 0;
  for (int n = 0; n < way.count; n++) way.from[n]->share = way.along[n] / norm(way.move);
}

/* Across a gap, only the nearest point of a smooth surface acts. */
static void keep_if_nearest(pdem_seam_contact *contacts, int count, double radius, int n) {
  for (const pdem_seam_contact *other = contacts; other < contacts + count; other++)
    if (other->leader != PDEM_HIDDEN &&
        (other->distance < radius || is_nearer(other, &contacts[n])) &&
        are_smooth(other, &contacts[n])) {
      contacts[n].leader = PDEM_HIDDEN;
      return;
    }
  contacts[n].leader = n;
  contacts[n].share = 1;
}

void pdem_join_contacts(pdem_seam_contact *contacts, int count, double radius) {
  for (int n = 0; n < count; n++) {
    contacts[n].leader = UNGROUPED;
    contacts[n].share = 0;
    contacts[n].next = END;
  }
  hide_covered(contacts, count);
  for (int seed; (seed = next_seed(contacts, count, radius)) != END;) {
    gather_linked(contacts, count, radius, seed);
    limit_spread(contacts, seed);
    share_out(contacts, seed, radius);
  }
  for (int n = 0; n < count; n++)
    if (contacts[n].leader == UNGROUPED) keep_if_nearest(contacts, count, radius, n);
}
