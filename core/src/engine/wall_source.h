/* One wall as a source: from its touches to a tile, and back to its loads and its history. */
#ifndef POWERDEM_ENGINE_WALL_SOURCE_H
#define POWERDEM_ENGINE_WALL_SOURCE_H

#include "engine/engine.h"

extern const pdem_source_kind pdem_wall_source;

/* The first wall's sweep calls this. It moves all walls, and settles the touches that they share.
 */
void pdem_walls_prepare(pdem_engine *engine, const pdem_step *step);

#endif
