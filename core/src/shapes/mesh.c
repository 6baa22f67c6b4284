#include "shapes/mesh.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "numerics/random.h"
#include "shapes/seam.h"
#include "shapes/triangle_tree.h"

/* A binary file's coordinates have seven digits. That leaves gaps at seams, of this much of the
 * largest coordinate. */
static const double relative_gap = 1e-6;

/* Normals with a higher cosine differ only by rounding. */
static const double same_direction = 1 - 1e-12;

struct pdem_mesh {
  triangle_tree tree;
  triangle_foot *feet; /* work space, of which a search touches only what it needs */
  double crease_cosine, gap;
  int count;
};

pdem_mesh *pdem_mesh_new(const double *corners, int count, double scale, double crease) {
  pdem_mesh *mesh = calloc(1, sizeof *mesh);
  if (!mesh) return NULL;
  mesh->feet = malloc((size_t)count * sizeof(triangle_foot));
  if (!mesh->feet || !pdem_tree_build(&mesh->tree, corners, count, scale)) {
    pdem_mesh_free(mesh);
    return NULL;
  }
  mesh->crease_cosine = pdem_crease_cosine(crease);
  mesh->count = count;
  mesh->gap = relative_gap * fmax(norm(mesh->tree.boxes->low), norm(mesh->tree.boxes->high));
  return mesh;
}

void pdem_mesh_free(pdem_mesh *mesh) {
  if (!mesh) return;
  free(mesh->tree.triangles);
  free(mesh->tree.boxes);
  free(mesh->feet);
  free(mesh);
}

void pdem_mesh_bounds(const pdem_mesh *mesh, pdem_vector *low, pdem_vector *high) {
  *low = mesh->tree.boxes->low;
  *high = mesh->tree.boxes->high;
}

pdem_hull pdem_mesh_hull(const pdem_mesh *mesh, const pdem_cell *cell) {
  const pdem_hull upright = pdem_box_hull(mesh->tree.boxes->low, mesh->tree.boxes->high);
  if (cell->edge[1].x == 0 && cell->edge[2].x == 0 && cell->edge[2].y == 0) return upright;
  pdem_hull tilted = pdem_cell_hull(cell);
  double tilted_width = 0, upright_width = 0; /* in box lengths, summed over the periodic axes */
  for (int axis = 0; axis < 3; axis++) {
    const pdem_vector gradient = pdem_cell_gradient(cell, axis);
    pdem_interval range = {INFINITY, -INFINITY};
    for (int n = 0; n < 3 * mesh->count; n++) {
      const double at =
          dot(minus(mesh->tree.triangles[n / 3].corner[n % 3], cell->origin), gradient);
      range = (pdem_interval){fmin(range.low, at), fmax(range.high, at)};
    }
    tilted.range[axis] = range;
    if (!cell->periodic[axis]) continue;
    tilted_width += range.high - range.low;
    upright_width += (upright.range[axis].high - upright.range[axis].low) /
                     dot(upright.axis[axis], cell->edge[axis]);
  }
  return tilted_width < upright_width ? tilted : upright;
}

double pdem_mesh_swing(const pdem_mesh *mesh, pdem_vector point, pdem_vector axis) {
  double swing = 0;
  for (int n = 0; n < 3 * mesh->count; n++)
    swing =
        fmax(swing, norm(across(minus(mesh->tree.triangles[n / 3].corner[n % 3], point), axis)));
  return swing;
}

static uint64_t corner_checksum(pdem_vector corner) {
  const double values[] = {corner.x + 0.0, corner.y + 0.0, corner.z + 0.0}; /* -0 becomes 0 */
  uint64_t bits[3];
  memcpy(bits, values, sizeof bits);
  return pdem_scramble(pdem_scramble(pdem_scramble(bits[0] + 1) + bits[1]) + bits[2]);
}

double pdem_mesh_checksum(const pdem_mesh *mesh) {
  uint64_t sum = 0;
  for (const triangle *face = mesh->tree.triangles; face < mesh->tree.triangles + mesh->count;
       face++)
    sum += pdem_scramble(corner_checksum(face->corner[0]) + corner_checksum(face->corner[1]) +
                         corner_checksum(face->corner[2]));
  return (double)(sum >> 11);
}

double pdem_mesh_clearance(const pdem_mesh *mesh, pdem_vector x, double limit) {
  return pdem_tree_distance(&mesh->tree, x, limit);
}

static void exchange(triangle_foot *a, triangle_foot *b) {
  const triangle_foot swapped = *a;
  *a = *b;
  *b = swapped;
}

/* Of feet that are equally near, as a face's and its neighbour's edge can be, the face's. */
static triangle_foot *nearest_of(triangle_foot *feet, int count) {
  triangle_foot *best = feet;
  for (triangle_foot *foot = feet + 1; foot < feet + count; foot++)
    if (foot->square < best->square || (foot->square == best->square && foot->on_face)) best = foot;
  return best;
}

/* An edge point is no minimum if a triangle that holds it comes nearer to x elsewhere. */
static bool leads_nearer(const triangle_foot *foot, pdem_vector x, double gap,
                         const triangle_foot *others, int count) {
  const pdem_vector point = minus(x, foot->offset);
  for (const triangle_foot *other = others; other < others + count; other++)
    if (other->square < foot->square && fabs(height_over(other->of, point)) <= gap &&
        foot_on(other->of, point).square <= gap * gap)
      return true;
  return false;
}

static pdem_mesh_contact contact_at(const triangle_foot *foot) {
  const double distance = sqrt(foot->square);
  const pdem_vector own = foot->of->normal;
  const int number = foot->of->number;
  if (foot->on_face)
    return (pdem_mesh_contact){scaled(dot(foot->offset, own) < 0 ? -1 : 1, own), distance, number};
  if (distance > 0)
    return (pdem_mesh_contact){scaled(1 / distance, foot->offset), distance, number};
  return (pdem_mesh_contact){dot(own, own) > 0 ? own : (pdem_vector){0, 0, 1}, 0, number};
}

/* A patch reaches this much farther than the search that made it. A mesh that is too fine for that
 * gets a patch of no radius, and each search goes through the tree. */
static const double patch_slack = 1.04;

static int renew(pdem_mesh *mesh, pdem_mesh_patch *patch, pdem_vector x, double reach) {
  const int count = pdem_tree_feet(&mesh->tree, x, patch_slack * reach, mesh->feet);
  patch->centre = x;
  patch->radius = count <= PDEM_PATCH_SIZE ? patch_slack * reach : 0;
  patch->count = count <= PDEM_PATCH_SIZE ? count : 0;
  for (int n = 0; n < patch->count; n++)
    patch->triangles[n] = (int)(mesh->feet[n].of - mesh->tree.triangles);
  return count;
}

static int find_feet(pdem_mesh *mesh, pdem_mesh_patch *patch, pdem_vector x, double reach) {
  triangle_foot *feet = mesh->feet;
  double least = INFINITY, known = patch->radius - norm(minus(x, patch->centre));
  int count = 0, near = 0;
  if (known >= reach) {
    for (int n = 0; n < patch->count; n++) {
      feet[count].of = mesh->tree.triangles + patch->triangles[n];
      const double square = least_square(feet[count].of, x);
      const double beyond = square > reach * reach ? square : INFINITY;
      least = beyond < least ? beyond : least;
      count += square <= reach * reach;
    }
    for (int n = 0; n < count; n++) feet[n] = foot_on(feet[n].of, x);
  } else {
    count = renew(mesh, patch, x, reach);
    known = patch_slack * reach;
  }
  for (int n = 0; n < count; n++) {
    if (feet[n].square < least) least = feet[n].square;
    if (feet[n].square <= reach * reach) feet[near++] = feet[n];
  }
  patch->clearance = near ? 0 : fmin(sqrt(least), known);
  return near;
}

/* A contact accounts for the feet that lie on or behind its tangent plane, and for those whose
 * normal is within the crease angle of its own. Left out of that are the feet that may share its
 * load: any on a face that the sphere overlaps, and one on an edge if the sphere would still
 * overlap it after backing out of the contact. */
static bool accounts_for(const pdem_mesh *mesh, const pdem_mesh_contact *contact,
                         const triangle_foot *foot, double gap, double radius) {
  const double depth = dot(foot->offset, contact->normal);
  const bool behind = depth >= contact->distance - gap;
  if (behind && !foot->on_face) return true;
  const double distance = sqrt(foot->square);
  if (depth < mesh->crease_cosine * distance) return behind;
  if (distance >= radius || depth >= same_direction * distance) return true;
  return !foot->on_face && (radius - distance) * distance <= (radius - contact->distance) * depth;
}

/* The feet from open on are still to be judged. */
int pdem_mesh_contacts(pdem_mesh *mesh, pdem_mesh_patch *patch, pdem_vector x, double reach,
                       double radius, pdem_mesh_contact *contacts, int room) {
  triangle_foot *feet = mesh->feet;
  const int count = find_feet(mesh, patch, x, reach);
  int kept = 0;
  for (int open = 0; open < count && kept < room;) {
    exchange(feet + open, nearest_of(feet + open, count - open));
    const triangle_foot *foot = feet + open++;
    const pdem_mesh_contact contact = contact_at(foot);
    const double gap = mesh->gap < 1e-3 * contact.distance ? mesh->gap : 1e-3 * contact.distance;
    if (kept > 0 && !foot->on_face && leads_nearer(foot, x, gap, feet, open)) continue;
    contacts[kept++] = contact;
    for (int n = open; n < count; n++)
      if (accounts_for(mesh, &contact, feet + n, gap, radius)) exchange(feet + open++, feet + n);
  }
  return kept;
}
