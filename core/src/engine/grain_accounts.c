#include "engine/grain_accounts.h"

#include <stdlib.h>

static double loss_rate(const pdem_contact_load *load, pdem_vector v, pdem_vector omega) {
  return -dot(load->damping, v) - dot(load->friction, v) - dot(load->torque, omega);
}

static double contact_loss_rate(const pdem_booked_contact *contact, const double *v,
                                const double *omega) {
  const pdem_vector own = pdem_row(v, contact->i), spin = pdem_row(omega, contact->i);
  if (contact->j < 0) return loss_rate(&contact->load, own, spin);
  return loss_rate(&contact->load, minus(own, pdem_row(v, contact->j)), spin) -
         dot(contact->other_torque, pdem_row(omega, contact->j));
}

static double wall_loss_rate(const pdem_surface *surface, const pdem_touch *touch,
                             const pdem_contact_load *load) {
  return loss_rate(load, pdem_surface_velocity(surface, touch), pdem_surface_omega(surface, touch));
}

static void add_account(pdem_grain_account *to, double factor, pdem_grain_account value) {
  to->stored += factor * value.stored;
  to->lost += factor * value.lost;
  to->power += factor * value.power;
  to->springs += factor * value.springs;
}

static void share(pdem_ledger *ledger, const pdem_booked_contact *contact,
                  pdem_grain_account value) {
  add_account(&ledger->grains[contact->i], contact->j < 0 ? 1 : 0.5, value);
  if (contact->j >= 0 && !contact->shared) add_account(&ledger->grains[contact->j], 0.5, value);
}

static void clear_ghosts(pdem_ledger *ledger, const pdem_columns *of) {
  for (int i = of->owned; i < of->known; i++) ledger->grains[i] = (pdem_grain_account){0};
}

static void collect(pdem_ledger *ledger, const pdem_engine *engine) {
  if (!engine->pairs.shares_pairs)
    pdem_add_to_owners(engine->host, (double *)ledger->grains,
                       sizeof(pdem_grain_account) / sizeof(double));
  clear_ghosts(ledger, &engine->bodies.columns);
}

void pdem_grains_drifted(pdem_ledger *ledger, pdem_engine *engine) {
  const pdem_columns *of = &engine->bodies.columns;
  for (pdem_grain_account *grain = ledger->grains; grain < ledger->grains + of->owned; grain++)
    grain->lost += grain->springs + (ledger->loads_hold ? 0 : ledger->h / 2 * grain->power);
  if (!ledger->loads_hold) return;
  const double *v = of->contact_v;
  if (ledger->project && ledger->loaded > 0) {
    RESIZE(engine->host, ledger->guided, 3 * (size_t)ledger->loaded);
    v = memcpy(ledger->guided.at, v, ledger->guided.count * sizeof *v);
    ledger->project(ledger->context, ledger->guided.at);
  }
  for (size_t n = 0; n < ledger->contacts.count; n++) {
    const pdem_booked_contact *contact = &ledger->contacts.at[n];
    share(ledger, contact,
          (pdem_grain_account){.lost = ledger->h / 2 * contact_loss_rate(contact, v, of->omega)});
  }
  collect(ledger, engine);
}

void pdem_grains_begin(pdem_ledger *ledger, const pdem_engine *engine) {
  for (int i = 0; i < engine->bodies.columns.owned; i++)
    ledger->grains[i] = (pdem_grain_account){.lost = ledger->grains[i].lost};
  clear_ghosts(ledger, &engine->bodies.columns);
  ledger->contacts.count = 0;
}

void pdem_grains_observe(pdem_ledger *ledger, const pdem_engine *engine,
                         const pdem_contacts *contacts) {
  const pdem_columns *of = &engine->bodies.columns;
  const pdem_contact_tile *tile = contacts->tile;
  const pdem_contact_audit *audit = &engine->audit;
  const bool has_history = pdem_normal_law_at(contacts->law->normal)->declared->history[0].size > 0;
  for (int n = 0; n < tile->count; n++) {
    const pdem_contact_load other = pdem_load_of(contacts, audit, n, 1);
    pdem_booked_contact *contact = APPEND(engine->host, ledger->contacts);
    *contact =
        (pdem_booked_contact){tile->i[n], contacts->wall ? -1 : tile->j[n], contacts->weight < 1,
                              pdem_load_of(contacts, audit, n, 0), other.torque};
    const double lost = (has_history ? tile->lost[n] : 0) +
                        (contacts->law->plate_impedance > 0 ? tile->radiated[n] : 0);
    pdem_grain_account value = {audit->energy[n], engine->pass.step.advance ? lost : 0,
                                contact_loss_rate(contact, of->contact_v, of->omega),
                                pdem_law_has_springs(contacts->law) ? audit->springs[n] : 0};
    /* The first step adds springs to lost, which cancels what was lost before the run. */
    if (lost != 0 && pdem_leaves_loss_to_first_step(engine, contacts->law)) value.springs -= lost;
    if (contacts->wall)
      value.power += wall_loss_rate(contacts->wall->surface, &contacts->touches[n], &other);
    share(ledger, contact, value);
  }
}

static int by_id(const void *a, const void *b) {
  const int64_t first = ((const pdem_wall_load *)a)->id, second = ((const pdem_wall_load *)b)->id;
  return (first > second) - (first < second);
}

/* The loads must be in order of ID. */
static double walls_loss_rate(const pdem_wall_load *loads, size_t count, int64_t id) {
  const pdem_wall_load *load =
      bsearch(&(pdem_wall_load){.id = id}, loads, count, sizeof *load, by_id);
  if (!load) return 0;
  while (load > loads && load[-1].id == id) load--;
  double rate = 0;
  for (; load < loads + count && load->id == id; load++)
    rate += wall_loss_rate(load->surface, &load->touch, &load->load);
  return rate;
}

/* A grain that has left this rank since the last step goes without half a step of its wall's part.
 */
void pdem_grains_end(pdem_ledger *ledger, const pdem_engine *engine) {
  collect(ledger, engine);
  if (!engine->pass.step.advance) return;
  pdem_wall_load *last = ledger->last_wall_loads.at;
  const size_t count = ledger->last_wall_loads.count;
  if (count > 0) qsort(last, count, sizeof *last, by_id);
  for (int i = 0; i < engine->bodies.columns.owned; i++) {
    pdem_grain_account *grain = &ledger->grains[i];
    const double of_walls =
        count > 0 ? walls_loss_rate(last, count, pdem_id(&engine->bodies.columns, i)) : 0;
    grain->lost += ledger->h / 2 * (grain->power + of_walls) - grain->springs;
  }
}
