#include "engine/wall_seams.h"

/* It leaves out adhesion and yielding, so that it grows with the overlap. */
static double elastic_energy(pdem_law law, double radius, double distance) {
  if (!law.curve) law.normal = 0;
  return distance < radius ? pdem_law_energy(&law, radius, radius - distance) : 0;
}

/* Walls that move come first, so that a belt counts where it lies flush in a floor. Returns false
 * if all normals are at least a right angle apart. */
static bool gather_members(pdem_engine *engine, pdem_wall *const *walls, size_t count, int i) {
  const pdem_columns *of = &engine->bodies.columns;
  pdem_walls *work = &engine->walls;
  work->members.count = 0;
  bool alike = false;
  for (int driven = 1; driven >= 0; driven--)
    for (size_t n = 0; n < count; n++) {
      pdem_wall *wall = walls[n];
      if (!pdem_wall_law(wall, of->type[i]) || wall->surface->is_driven != driven) continue;
      for (size_t m = 0; m < wall->found.count; m++) {
        pdem_touch *touch = &wall->found.at[m];
        if (touch->distance < -of->radius[i]) continue; /* A plane has let go. */
        for (size_t other = 0; other < work->members.count && !alike; other++)
          alike = dot(work->members.at[other].touch->normal, touch->normal) > 0;
        *APPEND(engine->host, work->members) = (pdem_seam_member){wall, touch};
      }
    }
  return alike;
}

static void describe_members(pdem_engine *engine, pdem_wall *const *walls, int i) {
  const int type = engine->bodies.columns.type[i];
  pdem_walls *work = &engine->walls;
  work->seam.count = 0;
  bool mixed = false;
  for (size_t n = 0; n < work->members.count; n++) {
    const pdem_seam_member member = work->members.at[n];
    int stiffness = 0;
    while (!pdem_have_one_stiffness(pdem_wall_law(walls[stiffness], type),
                                    pdem_wall_law(member.wall, type)))
      stiffness++;
    *APPEND(engine->host, work->seam) =
        (pdem_seam_contact){.normal = member.touch->normal,
                            .distance = member.touch->distance,
                            .crease_cosine = member.wall->surface->crease_cosine,
                            .piece = member.wall->index * PDEM_IMAGES + member.touch->image,
                            .stiffness = stiffness};
    mixed = mixed || stiffness != work->seam.at[0].stiffness;
  }
  for (size_t n = 0; mixed && n < work->members.count; n++)
    work->seam.at[n].energy =
        elastic_energy(work->members.at[n].wall->laws.at[type].law,
                       engine->bodies.columns.radius[i], work->seam.at[n].distance);
}

static double share_in(const pdem_walls *work, size_t member, size_t leader) {
  return work->seam.at[member].leader == (int)leader ? work->seam.at[member].share : 0;
}

/* Along its surface the joint wall moves at its members' mean velocity. Along the normal it must
 * advance as the overlap grows, or the ledger would miss some of its work. */
static void blend(pdem_engine *engine, size_t leader, pdem_vector x, double radius) {
  pdem_walls *work = &engine->walls;
  const pdem_wall *owner = work->members.at[leader].wall;
  pdem_touch joint = *work->members.at[leader].touch;
  joint.normal = (pdem_vector){0};
  joint.distance = radius;
  joint.curvature = 0;
  double total = 0;
  for (size_t n = 0; n < work->members.count; n++) {
    const double share = share_in(work, n, leader);
    if (!(share > 0)) continue;
    joint.normal = plus(joint.normal, share, work->members.at[n].touch->normal);
    joint.distance -= share * (radius - work->members.at[n].touch->distance);
    total += share;
  }
  joint.normal = unit(joint.normal);
  joint.point = plus(x, -pdem_wall_arm(radius, joint.distance), joint.normal);
  joint.first_share = (int)work->shares.count;

  pdem_vector mean = {0};
  double advance = 0;
  for (size_t n = 0; n < work->members.count; n++) {
    const double share = share_in(work, n, leader);
    if (!(share > 0)) continue;
    const pdem_wall *wall = work->members.at[n].wall;
    pdem_touch touch = *work->members.at[n].touch;
    joint.curvature += share / total * touch.curvature;
    touch.point = joint.point;
    mean = plus(mean, share / total, pdem_surface_velocity(wall->surface, &touch));
    touch.point = x;
    advance += share * dot(pdem_surface_velocity(wall->surface, &touch), touch.normal);
    if (wall != owner)
      *APPEND(engine->host, work->shares) =
          (pdem_share){wall->index, pdem_surface_side(wall->surface, &touch),
                       scaled(share, touch.normal), touch.shift, share / total};
  }
  joint.end_share = (int)work->shares.count;
  mean = plus(mean, advance - dot(mean, joint.normal), joint.normal);
  joint.drift = plus(joint.drift, 1, minus(mean, pdem_surface_velocity(owner->surface, &joint)));
  *work->members.at[leader].touch = joint;
}

void pdem_join_touches(pdem_engine *engine, pdem_wall *const *walls, size_t count, int i) {
  if (!gather_members(engine, walls, count, i)) return;
  describe_members(engine, walls, i);
  const pdem_walls *work = &engine->walls;
  const double radius = engine->bodies.columns.radius[i];
  pdem_join_contacts(work->seam.at, (int)work->seam.count, radius);
  for (size_t n = 0; n < work->members.count; n++)
    if (work->seam.at[n].leader == (int)n && work->seam.at[n].share != 1)
      blend(engine, n, pdem_row(engine->bodies.columns.x, i), radius);
  enum { DROPPED = -1 };
  for (size_t n = 0; n < work->members.count; n++)
    if (work->seam.at[n].leader != (int)n) work->members.at[n].touch->part = DROPPED;
  for (size_t n = 0; n < count; n++) {
    pdem_touches *found = &walls[n]->found;
    size_t kept = 0;
    for (size_t m = 0; m < found->count; m++)
      if (found->at[m].part != DROPPED) found->at[kept++] = found->at[m];
    found->count = kept;
  }
}
