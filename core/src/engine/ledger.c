#include "engine/ledger.h"

#include <stdlib.h>

#include "engine/grain_accounts.h"

static void add_accounts(double *to, double factor, const double *values) {
  for (int n = 0; n < PDEM_ACCOUNTS; n++) to[n] += factor * values[n];
}

static void add_wall_power(double *to, double factor, const pdem_wall_load *wall) {
  const pdem_vector v = pdem_surface_velocity(wall->surface, &wall->touch);
  const pdem_vector omega = pdem_surface_omega(wall->surface, &wall->touch);
  const pdem_contact_load *load = &wall->load;
  const double turning = dot(load->torque, omega);
  const double rates[PDEM_ACCOUNTS] = {0, -dot(load->damping, v), -dot(load->friction, v) - turning,
                                       -dot(load->total, v) - turning};
  add_accounts(to, factor, rates);
}

/* The power of whatever prescribes the particles' motion against their loads. */
static double work_rate(const pdem_ledger *ledger, const pdem_bodies *bodies) {
  double rate = 0;
  for (int i = 0; i < (int)(ledger->total.count / 3); i++) {
    if (!pdem_is_prescribed(bodies, i)) continue;
    rate -= dot(pdem_row(ledger->total.at, i), pdem_row(bodies->columns.v, i));
    if (ledger->torque.count > 0 && !pdem_spins_freely(bodies, i))
      rate -= dot(pdem_row(ledger->torque.at, i), pdem_row(bodies->columns.omega, i));
  }
  return rate;
}

static void add_power_of_loads(double *to, double factor, const pdem_ledger *ledger,
                               const pdem_engine *engine) {
  const pdem_columns *of = &engine->bodies.columns;
  double (*inner)(const double *, const double *, int) = engine->stages->inner;
  const double rates[PDEM_ACCOUNTS] = {
      0, -inner(ledger->damping.at, of->contact_v, (int)(ledger->damping.count / 3)),
      -inner(ledger->friction.at, of->contact_v, (int)(ledger->friction.count / 3)) -
          inner(ledger->torque.at, of->omega, (int)(ledger->torque.count / 3)),
      work_rate(ledger, &engine->bodies)};
  add_accounts(to, factor, rates);
}

void pdem_ledger_forget_loads(pdem_ledger *ledger) {
  ledger->loads_hold = false;
  ledger->wall_loads.count = 0;
}

void pdem_ledger_drifted(pdem_ledger *ledger, pdem_engine *engine, double h) {
  ledger->h = h;
  if (ledger->by_grain) pdem_grains_drifted(ledger, engine);
  if (!ledger->loads_hold) {
    add_accounts(ledger->accounts, h / 2, ledger->power);
    return;
  }
  /* A guide may act later, and then takes away the sideways velocity. */
  if (ledger->project) {
    if (ledger->total.count > 0) ledger->project(ledger->context, ledger->total.at);
    if (ledger->damping.count > 0) ledger->project(ledger->context, ledger->damping.at);
    if (ledger->friction.count > 0) ledger->project(ledger->context, ledger->friction.at);
  }
  add_power_of_loads(ledger->accounts, h / 2, ledger, engine);
}

static void drifted(void *ledger, pdem_engine *engine, double h) {
  pdem_ledger_drifted(ledger, engine, h);
}

static void begin(void *context, pdem_engine *engine) {
  pdem_ledger *ledger = context;
  const bool advances = engine->pass.step.advance;
  /* Work against friction is lost only as far as it has not gone into the springs. */
  if (advances) {
    ledger->accounts[PDEM_LOST_IN_FRICTION] += ledger->springs;
    ledger->accounts[PDEM_LOST_IN_DAMPING] -= ledger->lost_before;
  }
  ledger->accounts[PDEM_STORED] = ledger->springs = ledger->lost_before = 0;
  ledger->loaded = engine->bodies.columns.known;
  ledger->total.count = ledger->damping.count = ledger->friction.count = ledger->torque.count = 0;
  ledger->loads_hold = true;
  ledger->last_wall_loads.count = 0;
  for (size_t n = 0; advances && n < ledger->wall_loads.count; n++)
    *APPEND(engine->host, ledger->last_wall_loads) = ledger->wall_loads.at[n];
  ledger->wall_loads.count = 0;
  if (ledger->by_grain) pdem_grains_begin(ledger, engine);
}

static void book_loads(pdem_ledger *ledger, pdem_engine *engine, const pdem_contacts *contacts) {
  const size_t size = 3 * (size_t)ledger->loaded;
  RESIZE(engine->host, ledger->damping, size);
  if (pdem_any_prescribed(&engine->bodies)) RESIZE(engine->host, ledger->total, size);
  if (pdem_law_slides(contacts->law)) RESIZE(engine->host, ledger->friction, size);
  if (pdem_law_has_springs(contacts->law)) RESIZE(engine->host, ledger->torque, size);
  const pdem_loads loads = {ledger->total.count > 0 ? ledger->total.at : NULL,
                            ledger->damping.at,
                            ledger->friction.at,
                            ledger->torque.at,
                            contacts->weight,
                            contacts->wall != NULL};
  engine->stages->book(contacts->law, contacts->tile, &engine->audit, &loads);
}

static void observe(void *context, pdem_engine *engine, const pdem_contacts *contacts) {
  pdem_ledger *ledger = context;
  const pdem_contact_audit *audit = &engine->audit;
  engine->stages->audit(contacts->law, contacts->tile, &engine->audit);
  ledger->springs += contacts->weight * audit->spring_energy;
  ledger->accounts[PDEM_STORED] += contacts->weight * (audit->normal_energy + audit->spring_energy);
  const double lost = contacts->weight * audit->lost_energy;
  if (engine->pass.step.advance) ledger->accounts[PDEM_LOST_IN_DAMPING] += lost;
  if (pdem_leaves_loss_to_first_step(engine, contacts->law)) ledger->lost_before += lost;
  book_loads(ledger, engine, contacts);
  if (ledger->by_grain) pdem_grains_observe(ledger, engine, contacts);
  if (!contacts->wall || !pdem_surface_moves(contacts->wall->surface)) return;
  for (int n = 0; n < contacts->tile->count; n++)
    *APPEND(engine->host, ledger->wall_loads) = (pdem_wall_load){
        pdem_id(&engine->bodies.columns, contacts->tile->i[n]), contacts->wall->surface,
        contacts->touches[n], pdem_load_of(contacts, audit, n, 1)};
}

static void end(void *context, pdem_engine *engine) {
  pdem_ledger *ledger = context;
  memset(ledger->power, 0, sizeof ledger->power);
  add_power_of_loads(ledger->power, 1, ledger, engine);
  for (size_t n = 0; n < ledger->wall_loads.count; n++)
    add_wall_power(ledger->power, 1, &ledger->wall_loads.at[n]);
  if (ledger->by_grain) pdem_grains_end(ledger, engine);
  if (!engine->pass.step.advance) return;
  add_accounts(ledger->accounts, ledger->h / 2, ledger->power);
  for (size_t n = 0; n < ledger->last_wall_loads.count; n++)
    add_wall_power(ledger->accounts, ledger->h / 2, &ledger->last_wall_loads.at[n]);
  ledger->accounts[PDEM_LOST_IN_FRICTION] -= ledger->springs;
}

pdem_observer pdem_ledger_observer(pdem_ledger *ledger) {
  return (pdem_observer){ledger, observe, begin, end, drifted, 0, false};
}

void pdem_ledger_free(pdem_ledger *ledger) {
  void *arrays[] = {ledger->total.at,  ledger->damping.at,        ledger->friction.at,
                    ledger->torque.at, ledger->wall_loads.at,     ledger->contacts.at,
                    ledger->guided.at, ledger->last_wall_loads.at};
  for (size_t n = 0; n < sizeof arrays / sizeof *arrays; n++) free(arrays[n]);
  *ledger = (pdem_ledger){.by_grain = ledger->by_grain,
                          .project = ledger->project,
                          .context = ledger->context,
                          .grains = ledger->grains};
}

size_t pdem_ledger_bytes(const pdem_ledger *ledger) {
  return sizeof(double) * (ledger->total.count + ledger->damping.count + ledger->friction.count +
                           ledger->torque.count);
}
