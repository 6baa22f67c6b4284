/* Warnings about what is legal but probably a mistake. Any rank may find one; each is given once,
 * but that of a deep overlap comes again when it has doubled. */
#ifndef POWERDEM_ENGINE_ALERTS_H
#define POWERDEM_ENGINE_ALERTS_H

#include "engine/source.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum pdem_alert {
  PDEM_DEEP_OVERLAP,
  PDEM_YIELD,
  PDEM_LONG_PATCH,
  PDEM_PAST_CURVE,
  PDEM_THROUGH_WALL,
  PDEM_HOLE,
  PDEM_ALERTS
} pdem_alert;

typedef struct pdem_alerts {
  bool raised[PDEM_ALERTS], given[PDEM_ALERTS];
  char message[PDEM_ALERTS][512];
  /* These are overlaps over R*. The first is this rank's record since the host last cleared it,
   * within 1%, and leaves out minimizations. */
  double deepest, last_warned;
  int64_t deep_step; /* in which the waiting warning of a deep overlap was raised */
} pdem_alerts;

/* Has the kernel flag the tiles that pdem_alerts_inspect should see. */
void pdem_alerts_watch(const pdem_engine *engine, const pdem_law *law, pdem_step *step);
void pdem_alerts_inspect(pdem_engine *engine, const pdem_contacts *contacts);

void pdem_alert_through_wall(pdem_engine *engine, int i, const char *wall);

/* A contact that was not there a step ago is deeper than the particle has moved. */
void pdem_alert_hole(pdem_engine *engine, int i, const char *wall, double overlap);

/* Gives what has been found. Every rank calls this, on steps that communicate anyway. */
void pdem_alerts_report(pdem_engine *engine);

#ifdef __cplusplus
}
#endif

#endif
