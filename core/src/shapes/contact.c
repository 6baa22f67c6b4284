#include "shapes/contact.h"

/* An edge has no radius, and counts as flat. So that the force does not jump as a sphere rolls from
 * a curved face onto its edge, the face's curvature fades away while the sine of the angle between
 * the two normals grows to this. */
static const double fading_sine = 0.3;

/* Keys of their own lie above the usual ones. */
enum { FIRST_OWN_KEY = 1 << 24, OWN_KEYS = 1000003 };

double pdem_edge_curvature(const pdem_region_contact *contact, pdem_vector point,
                           const pdem_face *const *faces, int count) {
  bool curved = false;
  for (int n = 0; n < count; n++) curved |= faces[n]->kind != PDEM_FACE_PLANE;
  if (!curved) return 0;
  double sum = 0, weights = 0, strongest = 0;
  for (int n = 0; n < count; n++) {
    const pdem_vector normal = pdem_face_level(faces[n], point).normal;
    const double sine = norm(cross(normal, contact->normal)), strength = 1 - sine / fading_sine;
    if (strength <= 0) continue;
    /* A face whose normal is the contact's outweighs all others. */
    const double weight = strength / (sine + 1e-12);
    sum += weight * copysign(pdem_face_mean_curvature(faces[n], point, contact->distance),
                             dot(normal, contact->normal));
    weights += weight;
    strongest = fmax(strongest, strength);
  }
  return weights > 0 ? strongest * sum / weights : 0;
}

/* The same for the same faces in any order. */
static int hash_of_faces(const pdem_region_contact *contact) {
  unsigned long long sum = 0;
  for (int n = 0; n < contact->count; n++) {
    const unsigned long long face =
        1ULL + (unsigned)(contact->faces[n].solid * KEYS_PER_SOLID + contact->faces[n].number);
    sum += face * face * face * 7919 + face;
  }
  return (int)(sum % OWN_KEYS);
}

/* Contacts with the same faces are ranked along a direction that no symmetry favors. */
static int own_key(const pdem_region_contact *contacts, int count, int n) {
  const pdem_vector skew = {0.83, 0.47, 0.29};
  const int hash = hash_of_faces(&contacts[n]);
  int rank = 0;
  for (int m = 0; m < count; m++)
    rank += hash_of_faces(&contacts[m]) == hash &&
            dot(contacts[m].normal, skew) < dot(contacts[n].normal, skew);
  return FIRST_OWN_KEY + hash * PDEM_MAX_CONTACTS + rank;
}

void pdem_separate_keys(pdem_region_contact *contacts, int count) {
  bool contested[PDEM_MAX_CONTACTS];
  for (int n = 0; n < count; n++) {
    contested[n] = false;
    for (int m = 0; m < count; m++)
      contested[n] |= m != n && contacts[m].key == contacts[n].key &&
                      contacts[m].distance <= PDEM_CLEAR_LEAD * contacts[n].distance;
  }
  for (int n = 0; n < count; n++)
    if (contested[n]) contacts[n].key = own_key(contacts, count, n);
}
