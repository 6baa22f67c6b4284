/* A source of contacts, which is the pairs or a wall; and how contacts reach those who watch them.
 *
 * A source fills the engine's tile and hands it over. The engine applies the law, gives the tile
 * back to the source, and shows it to the observers. */
#ifndef POWERDEM_ENGINE_SOURCE_H
#define POWERDEM_ENGINE_SOURCE_H

#include "engine/bodies.h"
#include "engine/store.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pdem_engine pdem_engine;
typedef struct pdem_source pdem_source;

/* A tile, and what is known of its contacts. */
typedef struct pdem_contacts {
  const pdem_law *law;
  const pdem_contact_tile *tile;
  double weight; /* It is a half where two ranks compute a pair that they share. */
  /* For a wall, these say where each contact touches it. The tile's j is then the same as i. */
  const struct pdem_wall *wall;
  const struct pdem_touch *touches;
} pdem_contacts;

/* An observer writes nothing that the engine reads, so no output can change a run. */
typedef struct pdem_observer {
  void *context;
  void (*observe)(void *context, pdem_engine *engine, const pdem_contacts *contacts);
  /* These come before the first tile of an evaluation, and after its last. Either may be NULL. */
  void (*begin)(void *context, pdem_engine *engine);
  void (*end)(void *context, pdem_engine *engine);
  /* A host that lets the engine take whole steps gets this called after each drift, or NULL. */
  void (*drifted)(void *context, pdem_engine *engine, double h);
  double look_ahead; /* It also sees the bodies that will touch within this time. */
  bool needs_slip;   /* as in engine/slip.h */
} pdem_observer;

/* One sweep over a source. */
typedef struct pdem_pass {
  pdem_step step;
  bool is_static; /* Only the elastic normal force acts. */
  /* If this is set, it is shown the input of each contact, and no force is computed. */
  const pdem_observer *previewer;
  const pdem_observer *own; /* of this source alone; it may be NULL */
  bool adds_couples;        /* It is the first of a wall's two sweeps (engine/couples.h). */
} pdem_pass;

typedef struct pdem_source_kind {
  /* The particles have been renumbered, or have come too far for the last search. */
  void (*rebuild)(pdem_source *source, pdem_engine *engine);
  /* Fills tile after tile, and calls pdem_hand_over with each. */
  void (*sweep)(pdem_source *source, pdem_engine *engine, pdem_pass *pass);
  /* Adds a tile's forces to the bodies, and keeps its history. */
  void (*take_back)(pdem_source *source, pdem_engine *engine, const pdem_pass *pass,
                    const pdem_contacts *contacts);
} pdem_source_kind;

struct pdem_source {
  const pdem_source_kind *kind;
  pdem_store store;
};

void pdem_hand_over(pdem_source *source, pdem_engine *engine, pdem_pass *pass,
                    const pdem_contacts *contacts);

/* The last part of that: the engine's tile goes to the previewer, or to the alerts and observers.
 */
void pdem_show(pdem_engine *engine, const pdem_pass *pass, const pdem_contacts *contacts);

/* The law as it acts in a pass. */
pdem_law pdem_acting_law(const pdem_pass *pass, const pdem_law *law);

typedef struct pdem_name {
  char text[64];
} pdem_name;

/* The bodies of contact n, for a message. */
pdem_name pdem_contact_name(const pdem_columns *columns, const pdem_contacts *contacts, int n);

#ifdef __cplusplus
}
#endif

#endif
