/* The surface of a wall: where a sphere touches it, and how it and its periodic images move. */
#ifndef POWERDEM_SURFACES_SURFACE_H
#define POWERDEM_SURFACES_SURFACE_H

#include "base/host.h"
#include "shapes/seam.h"
#include "shapes/tiling.h"
#include "surfaces/servo.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { PDEM_NO_KEY = -1 };

/* Where a particle is near a surface. */
typedef struct pdem_touch {
  int key;  /* It tells one particle's touches apart, from step to step. */
  int part; /* of the surface */
  pdem_vector normal;
  double distance, curvature;
  pdem_vector point;   /* of contact */
  double normal_speed; /* of the surface, from its change of shape */
  pdem_vector drift;   /* its further velocity: of a belt, an image, or a wall that it joins */
  pdem_vector shift;   /* from the surface to the periodic image that is touched */
  int image;
  int triangle;               /* of a mesh; otherwise -1 */
  int first_share, end_share; /* those that other walls bear of a joint contact */
  /* These are of the last step, and hold for as long as this one lasts. */
  int recorder; /* the wall that had the contact */
  const double *record;
  double nearest_before; /* the least distance of a contact with any wall */
} pdem_touch;

typedef PDEM_ARRAY(pdem_touch) pdem_touches;

/* A piece that moves rigidly. */
typedef struct pdem_part {
  pdem_vector shift, velocity, omega, pivot;
  double angle;
  double swing; /* None of it is farther from its axis. */
  bool images_have_other_axes;
} pdem_part;

typedef enum pdem_surface_kind { PDEM_PLANES, PDEM_REGION, PDEM_MESH } pdem_surface_kind;

/* A sphere that looks for the surface. */
typedef struct pdem_seeker {
  pdem_vector x;
  double reach;
  /* A mesh keeps notes for an owned particle, and needs its radius. Otherwise these are -1 and 0.
   */
  int particle;
  double radius;
  double clearance; /* A mesh sets this: no part of it is nearer. */
} pdem_seeker;

/* Each kind starts with this, and fills in the functions. */
typedef struct pdem_surface pdem_surface;
struct pdem_surface {
  pdem_surface_kind kind;
  const pdem_host *host;
  /* Appends the touches within reach. Returns false if the seeker is on the wrong side. */
  bool (*find)(pdem_surface *surface, pdem_seeker *seeker, pdem_touches *touches);
  /* No part of it is nearer to x than this. It need not look farther than enough, and may give 0.
   */
  double (*clearance)(pdem_surface *surface, pdem_vector x, double enough);
  /* Brings the tilings up to date with the cell and the parts. */
  void (*tile)(pdem_surface *surface);

  /* The host sets these. */
  bool is_driven; /* It has a motion of its own. */
  bool changes_shape, has_servo;
  bool is_vessel;              /* It is a closed region, whose grains are inside. */
  pdem_vector servo_direction; /* in which a mesh presses */
  double crease_cosine;
  double extra_speed; /* a belt's, or the highest of a servo */

  PDEM_ARRAY(pdem_part) parts;
  PDEM_ARRAY(pdem_tiling) tilings; /* by part; planes have none */
  pdem_cell cell;
  pdem_vector edge_rates[3];
  bool repeats;    /* A particle can be near an image. */
  bool deforms;    /* The periodic box changes. */
  bool is_carried; /* Its contacts can move though it does not: with the box, or another wall. */
  bool rate_known, at_setup;

  /* A servo goes by each side's last load, and by the grains' total mass and mean diameter. */
  pdem_servo_load loads[2];
  pdem_servo_sample sample;
};

/* The default for the angle within which two normals belong to one contact, in radians. */
#define PDEM_DEFAULT_CREASE (20 * M_PI / 180)

void pdem_surface_start(pdem_surface *surface, pdem_surface_kind kind, const pdem_host *host,
                        const pdem_cell *cell);
void pdem_surface_resize(pdem_surface *surface, size_t parts);
void pdem_surface_free(pdem_surface *surface);

pdem_part pdem_part_at_rest(void);

/* Puts a part where it is a time h after its last place. With h = 0 it keeps its velocity. */
void pdem_part_move(pdem_part *part, pdem_vector shift, double angle, pdem_vector axis, double h);

/* Before a run. rates is NULL for a box that does not change. Otherwise it holds how fast its edges
 * are said to, which counts until a step has shown that. The contacts of a wall at rest can move,
 * if they join those of another. */
void pdem_surface_prepare(pdem_surface *surface, const pdem_cell *cell, const pdem_vector *rates,
                          bool others_move);

/* Takes its images along with the box, a time h after the last call. None has gone farther than the
 * result. */
double pdem_surface_follow(pdem_surface *surface, const pdem_cell *cell, double h);

/* No point of it within reach of x moves faster, changes of shape aside. */
double pdem_surface_speed_near(const pdem_surface *surface, pdem_vector x, double reach);

/* The same for a whole box. */
double pdem_surface_speed(const pdem_surface *surface, const pdem_cell *box);

bool pdem_surface_turns(const pdem_surface *surface);
pdem_vector pdem_moving_surface_velocity(const pdem_surface *surface, const pdem_touch *touch);

/* These serve the kinds. */
void pdem_surface_note_tilings(pdem_surface *surface);
void pdem_surface_put_on_image(const pdem_surface *surface, pdem_touch *touch,
                               const pdem_image *image);

/* Whether any of its contacts can have a velocity. */
static inline bool pdem_surface_moves(const pdem_surface *surface) {
  return surface->is_driven || surface->is_carried;
}

static inline pdem_vector pdem_surface_omega(const pdem_surface *surface, const pdem_touch *touch) {
  return surface->parts.at[touch->part].omega;
}

/* It is 1 for a high plane, and otherwise 0. */
static inline int pdem_surface_side(const pdem_surface *surface, const pdem_touch *touch) {
  return surface->kind == PDEM_PLANES ? touch->part : 0;
}

#ifndef __cplusplus

static inline pdem_vector pdem_surface_velocity(const pdem_surface *surface,
                                                const pdem_touch *touch) {
  return pdem_surface_moves(surface) ? pdem_moving_surface_velocity(surface, touch)
                                     : (pdem_vector){0};
}

/* The members are set one by one, since clearing the whole would cost more than finding a plane. */
static inline pdem_touch *pdem_touch_start(pdem_touch *touch, int key, int part, pdem_vector normal,
                                           double distance, double curvature) {
  touch->key = key;
  touch->part = part;
  touch->normal = normal;
  touch->distance = distance;
  touch->curvature = curvature;
  touch->point = touch->drift = touch->shift = (pdem_vector){0};
  touch->normal_speed = 0;
  touch->image = PDEM_OWN_IMAGE;
  touch->triangle = -1;
  touch->first_share = touch->end_share = touch->recorder = 0;
  touch->record = NULL;
  touch->nearest_before = INFINITY;
  return touch;
}

#endif

#ifdef __cplusplus
}
#endif

#endif
