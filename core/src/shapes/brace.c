#include "shapes/brace.h"

/* With 1, a turned body would neither come back nor go on. */
static const double reserve = 2;

/* A contact that has turned by more than this many radians is not the one that was built. */
static const double widest_angle = 0.1;

double pdem_brace_stiffness(double force, double length, double contacts) {
  return reserve * contacts * force / length;
}

int pdem_brace_direction(const pdem_vector *directions, int count, pdem_vector apart) {
  int nearest = -1;
  double least = widest_angle * widest_angle * dot(apart, apart);
  for (int n = 0; n < count; n++) {
    const pdem_vector offset = across(apart, directions[n]);
    if (!(dot(offset, offset) < least)) continue;
    least = dot(offset, offset);
    nearest = n;
  }
  return nearest;
}

static pdem_vector span_of(const pdem_brace *brace, const double *x) {
  const double *a = x + 3 * (ptrdiff_t)brace->i, *b = x + 3 * (ptrdiff_t)brace->j;
  return (pdem_vector){b[0] - a[0], b[1] - a[1], b[2] - a[2]};
}

static double share_of(const pdem_brace *brace, int owned) {
  return 0.5 * ((brace->i < owned) + (brace->j < owned));
}

static void add_force(double *f, ptrdiff_t particle, pdem_vector force) {
  f[3 * particle] += force.x;
  f[3 * particle + 1] += force.y;
  f[3 * particle + 2] += force.z;
}

void pdem_braces_sum(const pdem_brace *braces, size_t count, int owned, const double *x,
                     pdem_braced_body *bodies) {
  for (const pdem_brace *brace = braces; count > 0; brace++, count--) {
    if (brace->body < 0) continue;
    pdem_braced_body *body = &bodies[brace->body];
    const double share = share_of(brace, owned);
    body->turn = plus(body->turn, share, cross(brace->direction, span_of(brace, x)));
    body->braces += share;
  }
}

double pdem_braces_act(const pdem_brace *braces, size_t count, int owned, const double *x,
                       const pdem_braced_body *bodies, double *f) {
  double energy = 0;
  for (const pdem_brace *brace = braces; count > 0; brace++, count--) {
    const pdem_vector offset = across(span_of(brace, x), brace->direction);
    pdem_vector force = scaled(brace->stiffness, offset);
    if (brace->body >= 0) {
      const pdem_braced_body *body = &bodies[brace->body];
      force = plus(force, 1.5 * brace->turning / body->braces, cross(body->turn, brace->direction));
    }
    if (brace->i < owned) add_force(f, brace->i, force);
    if (brace->j < owned) add_force(f, brace->j, scaled(-1, force));
    energy += share_of(brace, owned) * dot(force, offset) / 2;
  }
  return energy;
}
