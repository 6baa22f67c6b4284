/* One instruction set's stages, under its name. */
#include "kernel/stages.h"

const pdem_kernel STAGE(kernel) = {SET_NAME,          STAGE(gather),   STAGE(forces),
                                   STAGE(scatter),    STAGE(forecast), STAGE(fastest),
                                   STAGE(max_square), STAGE(kick),     STAGE(audit),
                                   STAGE(book),       STAGE(inner)};
