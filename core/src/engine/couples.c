#include "engine/couples.h"

#include <stdlib.h>

#include "engine/engine.h"

#define INLINE static inline __attribute__((always_inline))

/* Opposed contacts, as between interlocked clumps, would feel an infinite mass. It is held to this
 * many times the reduced one, which leaves room for a corner of three walls. */
static const double heaviest = 4;

/* Contacts that will touch within about this many steps of each other count as one landing. */
static const double landing_steps = 30;

enum { SUMS = sizeof(pdem_couple_sums) / sizeof(double) };

/* A contact as its couple sees it. The first body is a clump, and of two the one with the lower ID.
 */
typedef struct meeting {
  int first, second; /* particles; the second is -1 for what cannot move */
  double sign;       /* It is -1 if the first is the tile's j. */
  pdem_ids key;
} meeting;

/* Returns false if no clump that can move takes part. j is -1 for a wall. */
INLINE bool meet(const pdem_bodies *bodies, int i, int j, meeting *of) {
  const pdem_member *members = bodies->clumps.members.at;
  const pdem_clump *all = bodies->clumps.all.at;
  if (bodies->body.at[i].inverse_mass == 0) i = -1;
  if (j >= 0 && bodies->body.at[j].inverse_mass == 0) j = -1;
  const int a = i < 0 ? -1 : members[i].clump, b = j < 0 ? -1 : members[j].clump;
  if (a < 0 && b < 0) return false;
  const int64_t of_i = a >= 0 ? (int64_t)all[a].is.id : i < 0 ? 0 : pdem_id(&bodies->columns, i);
  const int64_t of_j = b >= 0 ? (int64_t)all[b].is.id : j < 0 ? 0 : pdem_id(&bodies->columns, j);
  const bool swapped = (b >= 0) & ((a < 0) | (of_j < of_i));
  of->first = swapped ? j : i;
  of->second = i + j - of->first;
  of->sign = 1 - 2 * swapped;
  of->key.first = swapped ? of_j : of_i;
  of->key.second = of_i + of_j - of->key.first;
  return true;
}

INLINE bool meet_in_tile(const pdem_bodies *bodies, const pdem_contacts *contacts, int n,
                         meeting *of) {
  return meet(bodies, contacts->tile->i[n], contacts->wall ? -1 : contacts->tile->j[n], of);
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
INLINE void add_torque(pdem_vector *sum, const pdem_clumps *clumps, int i, double sign,
                       pdem_vector push) {
  if (i < 0 || clumps->members.at[i].clump < 0) return;
  const pdem_member *member = &clumps->members.at[i];
  *sum =
      plus(*sum, sign, cross(member->offset, in_frame(clumps->all.at[member->clump].axes, push)));
}

INLINE void add_push(pdem_couple_sums *sums, const pdem_clumps *clumps, const meeting *of,
                     pdem_vector push) {
  sums->push = plus(sums->push, 1, push);
  add_torque(&sums->torque[0], clumps, of->first, 1, push);
  add_torque(&sums->torque[1], clumps, of->second, -1, push);
}

INLINE int couple_for(pdem_couples *couples, const pdem_host *host, pdem_ids key, int first,
                      int second) {
  const int number = pdem_id_add(&couples->numbers, host, key);
  if ((size_t)number < couples->all.count) return number;
  pdem_couple *couple = APPEND(host, couples->all);
  couple->sums.force = couple->sums.square = couple->sums.energy = 0;
  couple->sums.push = couple->sums.torque[0] = couple->sums.torque[1] = (pdem_vector){0};
  couple->particles[0] = first;
  couple->particles[1] = second;
  return number;
}

bool pdem_has_couples(const pdem_engine *engine, const pdem_pass *pass) {
  return engine->bodies.clumps.exist && !pass->is_static;
}

void pdem_couples_begin(pdem_couples *couples) {
  pdem_id_table_clear(&couples->numbers);
  couples->all.count = couples->contacts.count = couples->next = 0;
}

void pdem_couples_add(pdem_couples *couples, pdem_engine *engine, const pdem_step *step,
                      const pdem_contacts *contacts) {
  const pdem_contact_tile *tile = contacts->tile;
  pdem_contact_weights weights;
  engine->stages->weights(contacts->law, step, tile, &weights);
  /* Short loops let the processor wait for many particles and couples at once. */
  const pdem_clumps *clumps = &engine->bodies.clumps;
  int taken[PDEM_TILE], count = 0, met = 0;
  for (int n = 0; n < tile->count; n++) {
    taken[count] = n;
    count += weights.force[n] > 0 || is_coming(step, tile, n);
    __builtin_prefetch(&clumps->members.at[tile->i[n]]);
    __builtin_prefetch(&clumps->members.at[tile->j[n]]);
  }
  for (int m = 0; m < count; m++)
    for (int side = 0; side < 2; side++) {
      const pdem_clump *clump = pdem_clump_of(clumps, (side ? tile->j : tile->i)[taken[m]]);
      for (size_t at = 0; clump && at < sizeof *clump; at += 64)
        __builtin_prefetch((const char *)clump + at);
    }
  meeting meetings[PDEM_TILE];
  for (int m = 0; m < count; m++) {
    const int n = taken[met] = taken[m];
    if (!meet_in_tile(&engine->bodies, contacts, n, &meetings[met])) continue;
    /* The contacts that are yet to come make a couple of their own, for the timestep alone. */
    if (!(weights.force[n] > 0)) meetings[met].key.first *= -1;
    pdem_id_prefetch(&couples->numbers, meetings[met++].key);
  }
  for (int m = 0; m < met; m++) {
    const int n = taken[m];
    const meeting of = meetings[m];
    const bool acts = weights.force[n] > 0;
    const int number = couple_for(couples, engine->host, of.key, of.first, of.second);
    *APPEND(engine->host, couples->contacts) = (pdem_weighed_contact){
        tile->i[n], tile->j[n], number, acts, tile->overlap[n], weights.energy[n]};
    const double force = acts ? weights.force[n] : imminence(step, tile, n);
    const double counted = contacts->weight * force;
    pdem_couple_sums *sums = &couples->all.at[number].sums;
    sums->force += counted;
    sums->square += counted * force;
    sums->energy += contacts->weight * weights.energy[n];
    add_push(sums, &engine->bodies.clumps, &of,
             scaled(of.sign * counted, pdem_entry(tile->normal, n)));
  }
}

static void add_other_ranks(pdem_couples *couples, pdem_clumps *clumps, const pdem_host *host) {
  for (size_t n = 0; n < couples->all.count; n++) {
    const pdem_couple *couple = &couples->all.at[n];
    const int clump = clumps->members.at[couple->particles[0]].clump;
    if (clumps->all.at[clump].end_peer == 0) continue;
    const pdem_ids key = couples->numbers.keys.at[n];
    double record[2 + SUMS] = {(double)key.first, (double)key.second};
    memcpy(record + 2, &couple->sums, sizeof couple->sums);
    pdem_clumps_tell(clumps, host, clump, record, 2 + SUMS);
  }
  pdem_mail_deliver(&clumps->mail, host);
  for (size_t n = 0; n < clumps->mail.open; n++) {
    const pdem_mailbox *box = &clumps->mail.boxes.at[n];
    for (size_t at = 0; at < box->in.count; at += 2 + SUMS) {
      const double *record = box->in.at + at;
      const int number =
          couple_for(couples, host, (pdem_ids){(int64_t)record[0], (int64_t)record[1]}, -1, -1);
      double *sums = (double *)&couples->all.at[number].sums;
      for (int m = 0; m < SUMS; m++) sums[m] += record[2 + m];
    }
  }
}

/* Gives a couple its masses, from its sums and its particles. */
INLINE void weigh(pdem_couple *couple, const pdem_bodies *bodies) {
  const pdem_couple_sums *sums = &couple->sums;
  double response = 0, inverse_reduced = 0; /* The first is (sum F)^2 / m. */
  for (int side = 0; side < 2 && couple->particles[side] >= 0; side++) {
    const pdem_clump *clump = pdem_clump_of(&bodies->clumps, couple->particles[side]);
    const double inverse_mass =
        clump ? clump->is.inverse_mass : bodies->body.at[couple->particles[side]].inverse_mass;
    const pdem_vector push = clump ? each_times(clump->is.moves, sums->push) : sums->push;
    response += inverse_mass * dot(push, push);
    if (clump) response += pdem_turning_of(clump, sums->torque[side]);
    if (!clump || pdem_is_unconstrained(clump->is.moves)) inverse_reduced += inverse_mass;
  }
  const double square = sums->force * sums->force, least = square * inverse_reduced / heaviest;
  response = response > least ? response : least;
  couple->inverse_mass = sums->square > 0 ? response / sums->square : inverse_reduced;
  couple->mass_per_energy = response * sums->energy > 0 ? square / (response * sums->energy) : 0;
}

void pdem_couples_finish(pdem_couples *couples, pdem_engine *engine) {
  const size_t own = couples->all.count;
  if (engine->bodies.clumps.mail.open > 0)
    add_other_ranks(couples, &engine->bodies.clumps, engine->host);
  for (size_t n = 0; n < own; n++) weigh(&couples->all.at[n], &engine->bodies);
}

/* The contact may come alone, or with the others of its landing, which have this inverse mass. */
static void foresee_mass(pdem_engine *engine, const meeting *of, int n, double of_landing) {
  pdem_contact_tile *tile = &engine->tile;
  pdem_couple alone = {.sums = {.force = 1, .square = 1}, .particles = {of->first, of->second}};
  add_push(&alone.sums, &engine->bodies.clumps, of, pdem_entry(tile->normal, n));
  weigh(&alone, &engine->bodies);
  tile->inverse_mass[n] = fmax(alone.inverse_mass, of_landing);
  tile->sqrt_mass[n] = tile->inverse_mass[n] > 0 ? 1 / sqrt(tile->inverse_mass[n]) : 0;
}

INLINE void give_share(pdem_contact_tile *tile, int n, const pdem_couple *couple, double energy) {
  tile->inverse_mass[n] = couple->inverse_mass;
  tile->sqrt_mass[n] = sqrt(couple->mass_per_energy * energy);
}

/* Cayley's form of the rotation keeps the spring's energy. */
INLINE void turn_spring(pdem_column *spring, int n, pdem_vector half_turn) {
  const pdem_vector z = pdem_entry(spring, n), swing = cross(half_turn, z);
  const pdem_vector turned =
      plus(z, 2 / (1 + dot(half_turn, half_turn)), plus(swing, 1, cross(half_turn, swing)));
  spring[0][n] = turned.x;
  spring[1][n] = turned.y;
  spring[2][n] = turned.z;
}

/* Two bodies that turn together about their normal take their springs along. */
INLINE void turn_springs(pdem_engine *engine, const pdem_contacts *contacts, int n, double h) {
  pdem_contact_tile *tile = &engine->tile;
  const double *omega = engine->bodies.columns.omega;
  const pdem_vector other = contacts->wall
                                ? pdem_surface_omega(contacts->wall->surface, &contacts->touches[n])
                                : pdem_row(omega, tile->j[n]);
  const pdem_vector normal = pdem_entry(tile->normal, n);
  const pdem_vector half_turn =
      scaled(h / 4 * dot(plus(pdem_row(omega, tile->i[n]), 1, other), normal), normal);
  if (pdem_law_slides(contacts->law))
    turn_spring(tile->history + (contacts->law->slips_partially ? PDEM_SLIP_AXIS : PDEM_SLIDING), n,
                half_turn);
  if (contacts->law->rolling_friction > 0) turn_spring(tile->history + PDEM_ROLLING, n, half_turn);
}

/* What the first sweep made of contact n, or NULL if it left it out. */
INLINE const pdem_weighed_contact *take_weighed(pdem_couples *couples,
                                                const pdem_contact_tile *tile, int n) {
  if (couples->next == couples->contacts.count) return NULL;
  const pdem_weighed_contact *next = &couples->contacts.at[couples->next];
  if (next->overlap != tile->overlap[n] || next->i != tile->i[n] || next->j != tile->j[n])
    return NULL;
  couples->next++;
  return next;
}

void pdem_couples_apply(pdem_couples *couples, pdem_engine *engine, const pdem_step *step,
                        const pdem_contacts *contacts) {
  pdem_contact_tile *tile = &engine->tile;
  if (tile->uniform) return;
  const bool turns = step->advance && pdem_law_has_springs(contacts->law);
  for (int n = 0; n < tile->count; n++) {
    const pdem_weighed_contact *weighed = take_weighed(couples, tile, n);
    meeting of;
    if (weighed && weighed->acts) {
      give_share(tile, n, &couples->all.at[weighed->couple], weighed->energy);
      if (turns) turn_springs(engine, contacts, n, step->h);
    } else if (step->look_ahead > 0 && meet_in_tile(&engine->bodies, contacts, n, &of)) {
      foresee_mass(engine, &of, n, weighed ? couples->all.at[weighed->couple].inverse_mass : 0);
    }
  }
}

void pdem_couples_apply_alone(const pdem_couples *couples, pdem_engine *engine,
                              const pdem_step *step, const pdem_law *law) {
  pdem_contact_tile *tile = &engine->tile;
  meeting of;
  if (!meet(&engine->bodies, tile->i[0], tile->j[0], &of)) return;
  const int number = pdem_id_find(&couples->numbers, of.key);
  if (number < 0) {
    foresee_mass(engine, &of, 0, 0);
    return;
  }
  pdem_contact_weights weights;
  engine->stages->weights(law, step, tile, &weights);
  pdem_couple couple = {couples->all.at[number].sums, {of.first, of.second}, 0, 0};
  weigh(&couple, &engine->bodies);
  give_share(tile, 0, &couple, fmin(weights.energy[0], couple.sums.energy));
}

void pdem_couples_free(pdem_couples *couples) {
  pdem_id_table_free(&couples->numbers);
  free(couples->all.at);
  free(couples->contacts.at);
}
