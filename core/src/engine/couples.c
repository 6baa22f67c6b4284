#include "engine/couples.h"

#include <stdlib.h>

#include "engine/engine.h"

/* Opposed contacts, as between interlocked clumps, would feel an infinite mass. It is held to this
 * many times the reduced one, which leaves room for a corner of three walls. */
static const double heaviest = 4;

/* Contacts that will touch within about this many steps of each other count as one landing. */
static const double landing_steps = 30;

enum { SUMS = sizeof(pdem_couple_sums) / sizeof(double) };

/* One of a contact's bodies. */
typedef struct party {
  int particle;
  int64_t id; /* It is 0 for what cannot move. */
  const pdem_clump *clump;
} party;

/* A contact as its couple sees it: the first party is a clump, of two the one with the lower ID. */
typedef struct meeting {
  party parties[2];
  double sign; /* It is -1 if the first party is the tile's j. */
} meeting;

static inline party party_of(const pdem_bodies *bodies, int i) {
  if (bodies->body.at[i].inverse_mass == 0) return (party){i, 0, NULL};
  const pdem_clump *clump = pdem_clump_of(&bodies->clumps, i);
  return (party){i, clump ? (int64_t)clump->is.id : pdem_id(&bodies->columns, i), clump};
}

/* Returns false if no clump takes part. */
static inline bool meet(const pdem_bodies *bodies, const pdem_contacts *contacts, int n,
                        meeting *of) {
  const party i = party_of(bodies, contacts->tile->i[n]);
  const party j = contacts->wall ? (party){-1, 0, NULL} : party_of(bodies, contacts->tile->j[n]);
  const bool swapped = j.clump && (!i.clump || j.id < i.id);
  *of = swapped ? (meeting){{j, i}, -1} : (meeting){{i, j}, 1};
  return i.clump || j.clump;
}

/* The contacts that are yet to come make a couple of their own, for the timestep alone. */
static inline pdem_ids key_of(const meeting *of, bool is_coming) {
  return (pdem_ids){is_coming ? -of->parties[0].id : of->parties[0].id, of->parties[1].id};
}

static inline bool is_coming(const pdem_step *step, const pdem_contact_tile *tile, int n) {
  return step->look_ahead > 0 && tile->closing[n] > 0 &&
         tile->overlap[n] + tile->closing[n] * step->look_ahead > 0;
}

/* It stands for both the force and the energy of a contact that is yet to come. */
static double imminence(const pdem_step *step, const pdem_contact_tile *tile, int n) {
  const double wait = landing_steps * step->h - tile->overlap[n] / tile->closing[n];
  return 1 / (wait * wait * wait * wait + 1e-100);
}

/* The normal passes through the sphere's centre, so that serves as the end of the arm. */
static inline void add_contact(pdem_couple_sums *sums, const pdem_clumps *clumps, const meeting *of,
                               pdem_vector push) {
  sums->push = plus(sums->push, 1, push);
  for (int side = 0; side < 2; side++) {
    const party *own = &of->parties[side];
    if (own->clump)
      sums->torque[side] =
          plus(sums->torque[side], side ? -1 : 1,
               cross(clumps->members.at[own->particle].offset, in_frame(own->clump->axes, push)));
  }
}

static pdem_couple *couple_for(pdem_couples *couples, const pdem_host *host, pdem_ids key) {
  const int number = pdem_id_add(&couples->numbers, host, key);
  if ((size_t)number == couples->all.count)
    *APPEND(host, couples->all) = (pdem_couple){.clump = -1};
  return &couples->all.at[number];
}

bool pdem_has_couples(const pdem_engine *engine, const pdem_pass *pass) {
  return engine->bodies.clumps.exist && !pass->is_static;
}

void pdem_couples_begin(pdem_couples *couples) {
  pdem_id_table_clear(&couples->numbers);
  couples->all.count = 0;
}

void pdem_couples_add(pdem_couples *couples, pdem_engine *engine, const pdem_step *step,
                      const pdem_contacts *contacts) {
  const pdem_contact_tile *tile = contacts->tile;
  const pdem_clumps *clumps = &engine->bodies.clumps;
  pdem_contact_weights weights;
  engine->stages->weights(contacts->law, step, tile, &weights);
  for (int n = 0; n < tile->count; n++) {
    const bool acts = weights.force[n] > 0;
    meeting of;
    if (!(acts || is_coming(step, tile, n)) || !meet(&engine->bodies, contacts, n, &of)) continue;
    const double force = acts ? weights.force[n] : imminence(step, tile, n);
    const double counted = contacts->weight * force;
    pdem_couple *couple = couple_for(couples, engine->host, key_of(&of, !acts));
    couple->clump = (int)(of.parties[0].clump - clumps->all.at);
    couple->sums.force += counted;
    couple->sums.square += counted * force;
    couple->sums.energy += contacts->weight * weights.energy[n];
    add_contact(&couple->sums, clumps, &of, scaled(of.sign * counted, pdem_entry(tile->normal, n)));
  }
}

void pdem_couples_finish(pdem_couples *couples, pdem_engine *engine) {
  pdem_clumps *clumps = &engine->bodies.clumps;
  const pdem_host *host = engine->host;
  if (clumps->mail.open == 0) return;
  for (size_t n = 0; n < couples->all.count; n++) {
    const pdem_couple *couple = &couples->all.at[n];
    if (clumps->all.at[couple->clump].end_peer == 0) continue;
    const pdem_ids key = couples->numbers.keys.at[n];
    double record[2 + SUMS] = {(double)key.first, (double)key.second};
    memcpy(record + 2, &couple->sums, sizeof couple->sums);
    pdem_clumps_tell(clumps, host, couple->clump, record, 2 + SUMS);
  }
  pdem_mail_deliver(&clumps->mail, host);
  for (size_t n = 0; n < clumps->mail.open; n++) {
    const pdem_mailbox *box = &clumps->mail.boxes.at[n];
    for (size_t at = 0; at < box->in.count; at += 2 + SUMS) {
      const double *record = box->in.at + at;
      const pdem_ids key = {(int64_t)record[0], (int64_t)record[1]};
      double *sums = (double *)&couple_for(couples, host, key)->sums;
      for (int m = 0; m < SUMS; m++) sums[m] += record[2 + m];
    }
  }
}

/* (sum F)^2 / m. */
static inline double response_of(const pdem_couple_sums *sums, const pdem_bodies *bodies,
                                 const meeting *of) {
  double response = 0, inverse_reduced = 0;
  for (int side = 0; side < 2 && of->parties[side].id != 0; side++) {
    const pdem_clump *clump = of->parties[side].clump;
    const double inverse_mass = bodies->body.at[of->parties[side].particle].inverse_mass;
    const pdem_vector push = clump ? each_times(clump->is.moves, sums->push) : sums->push;
    response += inverse_mass * dot(push, push);
    if (clump) response += pdem_turning_of(clump, sums->torque[side]);
    if (!clump || pdem_is_unconstrained(clump->is.moves)) inverse_reduced += inverse_mass;
  }
  const double least = sums->force * sums->force * inverse_reduced / heaviest;
  return response > least ? response : least;
}

static inline const pdem_couple_sums *sums_for(const pdem_couples *couples, pdem_ids key) {
  const int number = pdem_id_find(&couples->numbers, key);
  return number < 0 || !(couples->all.at[number].sums.square > 0) ? NULL
                                                                  : &couples->all.at[number].sums;
}

/* The contact may come alone, or with the others of its landing. */
static void foresee_mass(const pdem_couples *couples, pdem_engine *engine, const meeting *of,
                         int n) {
  pdem_contact_tile *tile = &engine->tile;
  pdem_couple_sums alone = {.force = 1};
  add_contact(&alone, &engine->bodies.clumps, of, pdem_entry(tile->normal, n));
  double inverse_mass = response_of(&alone, &engine->bodies, of);
  const pdem_couple_sums *all = sums_for(couples, key_of(of, true));
  if (all) inverse_mass = fmax(inverse_mass, response_of(all, &engine->bodies, of) / all->square);
  tile->inverse_mass[n] = inverse_mass;
  tile->sqrt_mass[n] = inverse_mass > 0 ? 1 / sqrt(inverse_mass) : 0;
}

/* Cayley's form of the rotation keeps the spring's energy. */
static inline void turn_spring(pdem_column *spring, int n, pdem_vector half_turn) {
  const pdem_vector z = pdem_entry(spring, n), swing = cross(half_turn, z);
  const pdem_vector turned =
      plus(z, 2 / (1 + dot(half_turn, half_turn)), plus(swing, 1, cross(half_turn, swing)));
  spring[0][n] = turned.x;
  spring[1][n] = turned.y;
  spring[2][n] = turned.z;
}

/* Two bodies that turn together about their normal take their springs along. */
static inline void turn_springs(pdem_engine *engine, const pdem_contacts *contacts, int n,
                                double h) {
  pdem_contact_tile *tile = &engine->tile;
  const double *omega = engine->bodies.columns.omega;
  const pdem_vector other = contacts->wall
                                ? pdem_surface_omega(contacts->wall->surface, &contacts->touches[n])
                                : pdem_row(omega, tile->j[n]);
  const pdem_vector normal = pdem_entry(tile->normal, n);
  const pdem_vector half_turn =
      scaled(h / 4 * dot(plus(pdem_row(omega, tile->i[n]), 1, other), normal), normal);
  if (pdem_law_slides(contacts->law)) turn_spring(tile->history + PDEM_SLIDING, n, half_turn);
  if (contacts->law->rolling_friction > 0) turn_spring(tile->history + PDEM_ROLLING, n, half_turn);
}

void pdem_couples_apply(const pdem_couples *couples, pdem_engine *engine, const pdem_step *step,
                        const pdem_contacts *contacts) {
  pdem_contact_tile *tile = &engine->tile;
  if (tile->uniform) return;
  pdem_contact_weights weights;
  engine->stages->weights(contacts->law, step, tile, &weights);
  const pdem_clumps *clumps = &engine->bodies.clumps;
  const bool turns = step->advance && pdem_law_has_springs(contacts->law);
  for (int n = 0; n < tile->count; n++) {
    const bool acts = weights.force[n] > 0;
    if (acts && turns && (pdem_clump_of(clumps, tile->i[n]) || pdem_clump_of(clumps, tile->j[n])))
      turn_springs(engine, contacts, n, step->h);
    meeting of;
    if (!(acts || step->look_ahead > 0) || !meet(&engine->bodies, contacts, n, &of)) continue;
    const pdem_couple_sums *sums = acts ? sums_for(couples, key_of(&of, false)) : NULL;
    if (!sums) {
      foresee_mass(couples, engine, &of, n);
      continue;
    }
    const double response = response_of(sums, &engine->bodies, &of);
    const double share = weights.energy[n] < sums->energy ? weights.energy[n] / sums->energy : 1;
    tile->inverse_mass[n] = response / sums->square;
    tile->sqrt_mass[n] = response > 0 ? sums->force * sqrt(share / response) : 0;
  }
}

void pdem_couples_free(pdem_couples *couples) {
  pdem_id_table_free(&couples->numbers);
  free(couples->all.at);
}
