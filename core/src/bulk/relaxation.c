#include "bulk/relaxation.h"

/* Each sphere counts as larger by this part of the mean radius. */
static const double clearance = 2e-3;

/* Springs have a stiffness of 1, and a grain's mass grows with its neighbors, so these steps suit
 * all. */
static const double first_step = 0.2, longest_step = 0.6, first_steering = 0.15;

/* The grains are jammed if the energy keeps more than this part over so many steps. */
static const double stalled = 0.85;
enum { SPELL = 150 };

typedef struct relaxation {
  pdem_packing *packing;
  pdem_site *site;
  const pdem_stages *stages;
  double scale, pad, skin;
  int each, spheres;                 /* of a grain, and of all */
  double energy, overlaps, contacts; /* sums */
  bool is_clear;
} relaxation;

static void place_spheres(const relaxation *of) {
  pdem_packing *packing = of->packing;
  for (int i = 0; i < of->spheres; i++) {
    const pdem_placed_grain *grain = &packing->grains.at[i / of->each];
    const pdem_ball ball = pdem_ball_of_grain(of->site->grains, grain, i % of->each);
    packing->x.at[i] = plus(grain->centre, of->scale, minus(ball.centre, grain->centre));
    packing->radius.at[i] = of->scale * ball.radius + of->pad;
  }
  for (size_t n = 0; n < packing->images.count; n++) {
    const pdem_packing_image *image = &packing->images.at[n];
    if (image->of >= 0)
      packing->x.at[of->spheres + n] = plus(packing->x.at[image->of], 1, image->shift);
  }
}

static void add_image(pdem_packing *packing, const pdem_host *host, pdem_packing_image image,
                      pdem_vector x, double radius) {
  *APPEND(host, packing->images) = image;
  *APPEND(host, packing->x) = x;
  *APPEND(host, packing->radius) = radius;
}

static void list_images(const relaxation *of) {
  pdem_packing *packing = of->packing;
  const pdem_site *site = of->site;
  for (size_t n = 0; n < packing->grains.count; n++)
    packing->grains.at[n].centre = pdem_in_cell(&site->cell, packing->grains.at[n].centre);
  packing->images.count = 0;
  RESIZE(site->host, packing->x, of->spheres);
  RESIZE(site->host, packing->radius, of->spheres);
  place_spheres(of);
  for (int i = 0; i < of->spheres; i++) {
    pdem_vector shifts[PDEM_MOST_IMAGES];
    const double radius = packing->radius.at[i];
    for (int n = pdem_image_shifts(&site->cell, packing->x.at[i],
                                   radius + site->grains->reach + of->pad + of->skin, shifts);
         n-- > 1;)
      add_image(packing, site->host, (pdem_packing_image){i, shifts[n]},
                plus(packing->x.at[i], 1, shifts[n]), radius);
  }
  for (size_t n = 0; n < packing->fixed.count; n++)
    add_image(packing, site->host, (pdem_packing_image){.of = -1}, packing->fixed.at[n].centre,
              packing->fixed.at[n].radius + of->pad);
  RESIZE(site->host, packing->push, packing->x.count);
}

static void list_pairs(const relaxation *of) {
  pdem_packing *packing = of->packing;
  const pdem_host *host = of->site->host;
  list_images(of);
  pdem_packing_motion *motions = packing->motions.at;
  for (size_t n = 0; n < packing->grains.count; n++) {
    motions[n].moved = (pdem_vector){0};
    motions[n].turned = 0;
    motions[n].mass = 1;
  }
  packing->pairs.count = packing->at_walls.count = 0;
  const pdem_search_input input = {&packing->x.at->x, packing->radius.at, of->spheres,
                                   (int)packing->x.count, of->skin};
  if (!packing->search) packing->search = pdem_pair_search_create();
  pdem_status status =
      packing->search ? pdem_pair_search_start(packing->search, &input, NULL) : PDEM_NO_MEMORY;
  pdem_pair_batch batch;
  while (!status && !(status = of->stages->find_pairs(packing->search, &batch)) && batch.count)
    for (int n = 0; n < batch.count; n++) {
      const int i = batch.i[n], j = batch.j[n];
      if (j < of->spheres && i / of->each == j / of->each) continue;
      *APPEND(host, packing->pairs) = (pdem_packing_pair){i, j};
      motions[i / of->each].mass += 0.25;
      if (j < of->spheres) motions[j / of->each].mass += 0.25;
    }
  if (status) pdem_host_fail(host, "create_packing: there is no memory for the pair search");
  for (int i = 0; i < of->spheres; i++) {
    pdem_site_find_walls(of->site, packing->x.at[i], packing->radius.at[i] + of->skin);
    if (of->site->touches.count > 0) *APPEND(host, packing->at_walls) = i;
    motions[i / of->each].mass += 0.25 * (double)of->site->touches.count;
  }
}

static inline void note_overlap(relaxation *of, double overlap, double allowed) {
  of->energy += overlap * overlap;
  of->overlaps += overlap;
  of->contacts++;
  if (overlap > allowed) of->is_clear = false;
}

/* A pair across a periodic face is listed from both sides, so what an image is given goes unused.
 */
static void push_apart(relaxation *of) {
  pdem_packing *packing = of->packing;
  place_spheres(of);
  const pdem_vector *x = packing->x.at;
  const double *radius = packing->radius.at;
  pdem_vector *push = memset(packing->push.at, 0, packing->push.count * sizeof *push);
  of->energy = of->overlaps = of->contacts = 0;
  of->is_clear = true;
  for (size_t n = 0; n < packing->pairs.count; n++) {
    const int i = packing->pairs.at[n].i, j = packing->pairs.at[n].j;
    const pdem_vector apart = minus(x[i], x[j]);
    const double square = dot(apart, apart), reach = radius[i] + radius[j];
    if (square >= reach * reach) continue;
    const double distance = sqrt(square) + 1e-12 * reach, overlap = reach - distance;
    push[i] = plus(push[i], overlap / distance, apart);
    push[j] = plus(push[j], -overlap / distance, apart);
    note_overlap(of, overlap, 1.99 * of->pad);
  }
  for (size_t n = 0; n < packing->at_walls.count; n++) {
    const int i = packing->at_walls.at[n];
    pdem_site_find_walls(of->site, x[i], radius[i]);
    const pdem_touches *touches = &of->site->touches;
    for (size_t m = 0; m < touches->count; m++) {
      const double overlap = radius[i] - touches->at[m].distance;
      if (!(overlap > 0)) continue;
      push[i] = plus(push[i], overlap, touches->at[m].normal);
      note_overlap(of, overlap, 0.99 * of->pad);
    }
  }
}

static double gyration(const relaxation *of) {
  return of->each > 1 ? 0.7 * of->site->grains->reach : 0;
}

/* Spins and torques are scaled by the radius of gyration, to be of a kind with speeds and forces.
 * Returns the power. */
static double sum_loads(const relaxation *of) {
  const pdem_packing *packing = of->packing;
  double power = 0;
  for (size_t n = 0, i = 0; n < packing->grains.count; n++) {
    pdem_packing_motion *own = &packing->motions.at[n];
    own->force = own->torque = (pdem_vector){0};
    for (int m = 0; m < of->each; m++, i++) {
      own->force = plus(own->force, 1, packing->push.at[i]);
      if (of->each > 1)
        own->torque =
            plus(own->torque, 1 / gyration(of),
                 cross(minus(packing->x.at[i], packing->grains.at[n].centre), packing->push.at[i]));
    }
    power += dot(own->force, own->velocity) + dot(own->torque, own->spin);
  }
  return power;
}

/* Keeps this part of each velocity, turns the rest of it towards the force, and then accelerates.
 */
static void steer(const relaxation *of, double kept, double steering, double step) {
  const pdem_packing *packing = of->packing;
  pdem_packing_motion *const first = packing->motions.at, *const end =
                                                              first + packing->grains.count;
  double kinetic = 0, driving = 1e-300;
  for (const pdem_packing_motion *own = first; own < end; own++) {
    kinetic += own->mass * (dot(own->velocity, own->velocity) + dot(own->spin, own->spin));
    driving += (dot(own->force, own->force) + dot(own->torque, own->torque)) / own->mass;
  }
  const double gain = step + kept * steering * sqrt(kinetic / driving);
  for (pdem_packing_motion *own = first; own < end; own++) {
    own->velocity =
        plus(scaled(kept * (1 - steering), own->velocity), gain / own->mass, own->force);
    own->spin = plus(scaled(kept * (1 - steering), own->spin), gain / own->mass, own->torque);
  }
}

/* No wall pushes back a sphere whose centre has passed it, so a grain that would do that stops. */
static void keep_inside(const relaxation *of, size_t n, const pdem_placed_grain *before) {
  pdem_placed_grain *grain = &of->packing->grains.at[n];
  for (int m = 0; m < of->each; m++) {
    const pdem_vector arm =
        minus(pdem_ball_of_grain(of->site->grains, grain, m).centre, grain->centre);
    if (pdem_site_admits(of->site, plus(grain->centre, of->scale, arm))) continue;
    *grain = *before;
    of->packing->motions.at[n].velocity = of->packing->motions.at[n].spin = (pdem_vector){0};
    return;
  }
}

/* Returns whether the pairs must be listed anew. */
static bool move(const relaxation *of, double step) {
  const pdem_packing *packing = of->packing;
  const double stride = of->skin / 4;
  const int *at_wall = packing->at_walls.at, *const last = at_wall + packing->at_walls.count;
  bool has_travelled = false;
  for (size_t n = 0; n < packing->grains.count; n++) {
    pdem_packing_motion *own = &packing->motions.at[n];
    pdem_placed_grain *grain = &packing->grains.at[n];
    const pdem_placed_grain before = *grain;
    const double swing = of->each > 1 ? 1.5 * norm(own->spin) : 0,
                 way = step * (norm(own->velocity) + swing);
    const double slowed = way > stride ? stride / way : 1;
    own->velocity = scaled(slowed, own->velocity);
    own->spin = scaled(slowed, own->spin);
    grain->centre = plus(grain->centre, step, own->velocity);
    if (of->each > 1) pdem_turn_grain(grain, scaled(step / gyration(of), own->spin));
    own->moved = plus(own->moved, step, own->velocity);
    own->turned += step * slowed * swing;
    has_travelled = has_travelled || norm(own->moved) + own->turned > of->skin / 2;
    while (at_wall < last && (size_t)(*at_wall / of->each) < n) at_wall++;
    if (at_wall < last && (size_t)(*at_wall / of->each) == n) keep_inside(of, n, &before);
  }
  return has_travelled;
}

double pdem_relax(pdem_packing *packing, pdem_site *site, const pdem_stages *stages, double scale) {
  relaxation of = {packing, site, stages, scale, .each = pdem_balls_in_grain(site->grains)};
  of.spheres = of.each * (int)packing->grains.count;
  double radius = 0;
  for (int i = 0; i < of.spheres; i++)
    radius +=
        pdem_ball_of_grain(site->grains, &packing->grains.at[i / of.each], i % of.each).radius /
        of.spheres;
  of.pad = clearance * radius;
  of.skin = 0.6 * radius;
  ZEROS(site->host, packing->motions, packing->grains.count);
  list_pairs(&of);
  double step = first_step, steering = first_steering, last_energy = INFINITY;
  for (int count = 0, downhill = 0;; count++) {
    push_apart(&of);
    if (of.is_clear) return 0;
    if (count % SPELL == 0) {
      if (!(of.energy < stalled * last_energy)) return of.overlaps / of.contacts / (2 * radius);
      last_energy = of.energy;
    }
    downhill = sum_loads(&of) >= 0 ? downhill + 1 : 0;
    if (downhill == 0) {
      step = fmax(step / 2, first_step / 4);
      steering = first_steering;
    } else if (downhill > 5) {
      step = fmin(1.1 * step, longest_step);
      steering *= 0.99;
    }
    steer(&of, downhill > 0, steering, step);
    if (move(&of, step)) list_pairs(&of);
  }
}
