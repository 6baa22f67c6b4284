/* One instruction set's stages, under its name. The normal law is chosen once a tile. */
#include "laws/table.h"
#include "kernel/stage.h"

#define DECLARE(name) extern const normal_stages STAGE(name);
#define ADDRESS(name) &STAGE(name),

NORMAL_LAWS(DECLARE)
static const normal_stages *const normal_laws[] = {NORMAL_LAWS(ADDRESS)};

static void forces(const pdem_law *law, const pdem_step *step, pdem_contact_tile *tile) {
  normal_laws[law->normal]->forces(law, step, tile);
  if (pdem_law_has_springs(law)) STAGE(spring_forces)(law, step, tile);
}

static void forecast(const pdem_law *law, const pdem_contact_tile *tile,
                     pdem_contact_forecast *ahead) {
  normal_laws[law->normal]->forecast(law, tile, ahead);
}

static double fastest(const pdem_law *law, const pdem_contact_tile *tile) {
  return normal_laws[law->normal]->fastest(law, tile);
}

static void audit(const pdem_law *law, const pdem_contact_tile *tile, pdem_contact_audit *audited) {
  normal_laws[law->normal]->audit(law, tile, audited);
  audited->spring_energy = 0;
  if (pdem_law_has_springs(law)) STAGE(audit_springs)(law, tile, audited);
}

const pdem_stages STAGE(stages) = {.name = SET_NAME,
                                   .gather = STAGE(gather),
                                   .forces = forces,
                                   .scatter = STAGE(scatter),
                                   .forecast = forecast,
                                   .fastest = fastest,
                                   .audit = audit,
                                   .book = STAGE(book),
                                   .kick = STAGE(kick),
                                   .farthest = STAGE(farthest),
                                   .max_square = STAGE(max_square),
                                   .inner = STAGE(inner),
                                   .find_pairs = STAGE(find_pairs)};
