/* The contacts between particles and walls. Each wall is a source.
 *
 * A wall's history lives in its store, which each evaluation writes anew. A seam between two walls
 * must count once, so the first wall's sweep moves them all, and settles who has which touch of the
 * particles that are near several. */
#ifndef POWERDEM_ENGINE_WALLS_H
#define POWERDEM_ENGINE_WALLS_H

#include "engine/couples.h"
#include "engine/wear.h"
#include "surfaces/surface.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A wall's record holds these of the last step, and then the history of the laws. */
enum { PDEM_LAST_DISTANCE, PDEM_LAST_NORMAL_SPEED, PDEM_LAST_NORMAL };
extern const pdem_field pdem_wall_fields[3];

/* The totals are the force and the torque on side 0, the same on side 1, the stored energy, and the
 * power that the wall gives to the grains. */
enum { PDEM_WALL_ENERGY = 12, PDEM_WALL_POWER, PDEM_WALL_TOTALS };

typedef struct pdem_wall_law_entry {
  bool exists;
  pdem_law law;
  pdem_layout fields; /* those of the law, in the store's records */
  pdem_error why_not;
} pdem_wall_law_entry;

/* A place where a particle has been, with no wall in the ball around it. While the particle stays
 * well inside, the wall need not look at it. A ball is a fact about the wall alone, so it does no
 * harm if another particle takes the index. */
typedef struct pdem_empty_ball {
  pdem_vector centre;
  double radius; /* plus the wall's travel up to then */
} pdem_empty_ball;

typedef struct pdem_touch_range {
  int first, end; /* They are negative for a particle that is near no other wall. */
} pdem_touch_range;

/* Start from all zeros. */
typedef struct pdem_wall {
  pdem_source source;
  /* The host sets these. */
  const char *name;
  pdem_surface *surface;
  int group;
  bool group_changes;
  /* Puts a driven surface where it is a time h after its last place. Every rank gets this call. */
  void (*move)(void *context, double h);
  void *context;
  pdem_wear wear;

  /* These are this rank's parts, and revision counts their changes on any rank. */
  double totals[PDEM_WALL_TOTALS];
  double received[PDEM_WALL_TOTALS]; /* as its shares of the contacts of other walls */
  int64_t revision;

  int index;                            /* among all walls */
  PDEM_ARRAY(pdem_wall_law_entry) laws; /* by type */
  pdem_store next_store;
  int64_t particles;   /* on all ranks, at the last evaluation */
  double speed;        /* of its fastest point in the box */
  double normal_speed; /* the highest at which its shape changed in this step */
  double travel;       /* No point of it has come farther. */
  double listed_at;    /* that travel when the candidates were listed */
  double deflection;   /* the most that its plate has given way on this rank */
  bool is_placed, is_listed;
  PDEM_ARRAY(int) candidates; /* by type */
  PDEM_ARRAY(pdem_empty_ball) balls;
  pdem_touches found;                      /* of the particle at hand */
  pdem_touches touches;                    /* of the tile */
  pdem_touches settled;                    /* of the particles that are near several walls */
  PDEM_ARRAY(pdem_touch_range) settled_at; /* by owned particle */
} pdem_wall;

/* What another wall bears of a joint contact: a normal force along this vector, and this fraction
 * of the friction. */
typedef struct pdem_share {
  int wall, side;
  pdem_vector normal, shift;
  double weight;
} pdem_share;

typedef struct pdem_seam_member {
  pdem_wall *wall;
  pdem_touch *touch;
} pdem_seam_member;

typedef struct pdem_walls {
  int excluded_groups; /* The host sets it: no wall acts on these. */
  PDEM_ARRAY(pdem_wall *) all;
  PDEM_ARRAY(int) shared; /* the particles that are candidates of several */
  bool is_shared_listed;
  double lost_deflection; /* of the plates that were removed since the last run */
  PDEM_ARRAY(pdem_share) shares;
  pdem_couples couples;
  /* These are work space. */
  PDEM_ARRAY(int) counts;
  PDEM_ARRAY(pdem_wall *) near;
  PDEM_ARRAY(pdem_seam_member) members;
  PDEM_ARRAY(pdem_seam_contact) seam;
} pdem_walls;

/* Gives a wall its law against a type, or else the cause of there being none. */
void pdem_wall_set_law(pdem_wall *wall, const pdem_host *host, int type, const pdem_law *law,
                       const char *why_not);

/* Before a run, a host empties the engine's list, and adds each wall with its laws. */
void pdem_walls_add(pdem_engine *engine, pdem_wall *wall);
void pdem_walls_remove(pdem_engine *engine, const pdem_wall *wall);

/* The highest speed of any wall, wherever this rank's particles could touch it. */
double pdem_walls_speed(pdem_engine *engine);

/* Whether there are particles on a wall's wrong side and none on its right one, over all ranks. */
bool pdem_wall_shuts_all_out(pdem_wall *wall, const pdem_engine *engine);

void pdem_wall_free(pdem_wall *wall);
void pdem_walls_free(pdem_walls *walls);

static inline const pdem_law *pdem_wall_law(const pdem_wall *wall, int type) {
  return wall->laws.at[type].exists ? &wall->laws.at[type].law : NULL;
}

#ifdef __cplusplus
}
#endif

#endif
