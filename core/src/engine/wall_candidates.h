/* The particles that are near enough to a wall to be asked at each step, and their touches. */
#ifndef POWERDEM_ENGINE_WALL_CANDIDATES_H
#define POWERDEM_ENGINE_WALL_CANDIDATES_H

#include "engine/engine.h"

/* Puts a wall where it is a time h after its last place, and lists its candidates if need be. */
void pdem_wall_place(pdem_wall *wall, pdem_engine *engine, double h);

/* Leaves in wall->found the touches that a candidate may have within this time of now. */
void pdem_wall_find(pdem_wall *wall, pdem_engine *engine, int i, double window);

#endif
