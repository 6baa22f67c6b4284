/* The ledger's accounts of each grain, kept contact by contact. Only the ledger calls these. */
#ifndef POWERDEM_ENGINE_GRAIN_ACCOUNTS_H
#define POWERDEM_ENGINE_GRAIN_ACCOUNTS_H

#include "engine/ledger.h"

void pdem_grains_drifted(pdem_ledger *ledger, pdem_engine *engine);
void pdem_grains_begin(pdem_ledger *ledger, const pdem_engine *engine);
void pdem_grains_observe(pdem_ledger *ledger, const pdem_engine *engine,
                         const pdem_contacts *contacts);
void pdem_grains_end(pdem_ledger *ledger, const pdem_engine *engine);

/* What contact n of an audited tile puts on its first body (side 0) or its second (side 1). */
static inline pdem_contact_load pdem_load_of(const pdem_contacts *contacts,
                                             const pdem_contact_audit *audit, int n, int side) {
  const double sign = side ? -1 : 1;
  double torque[3];
  pdem_contact_torque(contacts->law, contacts->tile, n, side, torque);
  pdem_contact_load load = {.total = scaled(sign, pdem_entry(contacts->tile->force, n)),
                            .damping = scaled(sign, pdem_entry(audit->damping, n)),
                            .torque = pdem_row(torque, 0)};
  if (pdem_law_slides(contacts->law))
    load.friction = scaled(sign, pdem_entry(contacts->tile->friction, n));
  return load;
}

static inline bool pdem_leaves_loss_to_first_step(const pdem_engine *engine, const pdem_law *law) {
  return engine->pass.step.start && !pdem_keeps_normal_history(law, &engine->pass.step);
}

#endif
