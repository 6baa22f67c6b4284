/* With the packing's matrices of mass M, stiffness K and damping C, velocity Verlet is stable while
 * the largest eigenvalue of
 *
 *     A(h) = M^(-1/2) (h^2 K + 2 h C) M^(-1/2)
 *
 * is below 4 (docs/theory.md). Lanczos's method finds it, in one pass over the links for each
 * product with A. */
#include "timestep/network.h"

#include <stdlib.h>

#include "laws/contact_geometry.h"
#include "laws/lag_divisor.h"
#include "numerics/random.h"

/* A few passes at a time bring the step near the limit, and only there are all of them spent. */
enum { ROUGH_PASSES = 4, MOST_ROUNDS = 8 };
static const double near_enough = 1.15;

/* The eigenvalue goes as a power of the step: 2 for springs, 1 for plain dashpots, and less for
 * those that a scheme weakens. */
static const double highest_power = 2, lowest_power = 0.25;

/* A contact at rest cannot resonate, and needs only room for the error of the estimate. It counts
 * as vibrating from this amplitude on, over its overlap. */
static const double safety_at_rest = 0.88, vibrating = 0.05;

static double safety_of(const pdem_contact_tile *tile, int n, pdem_stiffest state) {
  const double reach = vibrating * state.overlap;
  const double agitation = tile->closing[n] * tile->closing[n] /
                           (tile->inverse_mass[n] * state.tangent * reach * reach + TINY);
  return PDEM_SAFETY + (safety_at_rest - PDEM_SAFETY) * positive_part(1 - agitation);
}

void pdem_network_add_particle(pdem_network *network, int64_t id, pdem_body body, bool moves,
                               bool turns) {
  const double root = sqrt(body.inverse_mass);
  *APPEND(network->host, network->nodes) = (pdem_network_node){
      id,
      {moves ? root : 0, turns && body.radius > 0 ? root * sqrt(PDEM_SPIN_GAIN) / body.radius : 0}};
}

void pdem_network_add_member(pdem_network *network, int64_t id) {
  *APPEND(network->host, network->nodes) = (pdem_network_node){id, {1, 1}};
}

void pdem_network_add_contact(pdem_network *network, const pdem_law *law,
                              const pdem_contact_tile *tile, int n, pdem_stiffest state,
                              const double radii[2]) {
  const bool is_wall = radii[1] == 0, springs = pdem_law_has_springs(law);
  /* With these constants the contact acts as it would at a step that is longer by its margin. */
  const double margin = 1 / safety_of(tile, n, state);
  const double k = margin * margin * state.tangent, c = margin * state.dashpot;
  *APPEND(network->host, network->links) = (pdem_network_link){
      .i = tile->i[n],
      .j = is_wall ? network->known : tile->j[n],
      .normal = {(float)tile->normal[0][n], (float)tile->normal[1][n], (float)tile->normal[2][n]},
      .stiffness = (float)k,
      .dashpot = (float)c,
      .lag_rate = (float)(law->precise ? c * tile->inverse_mass[n] / 2 : margin * state.lag_rate),
      .shear_stiffness = (float)(springs ? law->shear_ratio * k : 0),
      .shear_dashpot = (float)(springs ? law->shear_damping * c : 0),
      .arm = {(float)arm_of(radii[0], state.overlap), (float)arm_of(radii[1], state.overlap)},
      .rolling_lever = (float)(law->rolling_friction > 0 ? tile->radius[n] : 0),
      .twisting_lever = (float)(law->twisting_friction > 0 ? M_SQRT1_2 * state.patch_radius : 0),
      .slides = pdem_law_slides(law),
      .precise = law->precise};
}

INLINE triple triple_at(const double *at) { return (triple){at[0], at[1], at[2]}; }

INLINE void add_to(double *at, double factor, triple value) {
  at[0] += factor * value.x;
  at[1] += factor * value.y;
  at[2] += factor * value.z;
}

/* h^2 k + 2 h c along the normal, as it acts in a motion that reverses at every step. The precise
 * scheme then extrapolates the speed to twice itself, and is implicit in the whole dashpot. */
INLINE double normal_weight(const pdem_network_link *link, double h, double per_divisor) {
  if (link->precise)
    return h * (h * link->stiffness + 4 * link->dashpot) / lag_divisor(link->lag_rate, 2 * h);
  return h * (h * link->stiffness + 2 * link->dashpot * per_divisor);
}

/* Adds a link's part of (h^2 K + 2 h C) times the motion. */
INLINE void add_load(const pdem_network_link *link, double h, const double *motion, double *load) {
  const ptrdiff_t i = PDEM_FREEDOMS * (ptrdiff_t)link->i, j = PDEM_FREEDOMS * (ptrdiff_t)link->j;
  const double per_divisor = 1 / lag_divisor(link->lag_rate, h);
  const triple normal = {link->normal[0], link->normal[1], link->normal[2]};
  const triple apart = minus(triple_at(motion + i), triple_at(motion + j));
  const triple turn_i = triple_at(motion + i + 3), turn_j = triple_at(motion + j + 3);
  const double shear = h * (h * link->shear_stiffness + 2 * link->shear_dashpot * per_divisor);
  triple force = scaled(normal_weight(link, h, per_divisor) * dot(apart, normal), normal);
  if (link->slides) {
    const triple spin = plus_scaled(scaled(link->arm[0], turn_i), link->arm[1], turn_j);
    const triple friction = scaled(shear, minus(across(apart, normal), cross(spin, normal)));
    const triple torque_per_arm = cross(friction, normal);
    force = plus_scaled(force, 1, friction);
    add_to(load + i + 3, link->arm[0], torque_per_arm);
    add_to(load + j + 3, link->arm[1], torque_per_arm);
  }
  add_to(load + i, 1, force);
  add_to(load + j, -1, force);
  if (link->rolling_lever == 0 && link->twisting_lever == 0) return;
  const double rolling = link->rolling_lever, twisting = link->twisting_lever;
  const triple turn = minus(turn_i, turn_j);
  const triple couple = plus_scaled(scaled(rolling * rolling, across(turn, normal)),
                                    twisting * twisting * dot(turn, normal), normal);
  add_to(load + i + 3, shear, couple);
  add_to(load + j + 3, -shear, couple);
}

/* Multiplies the owned particles' rows by M^(-1/2). */
static void weigh(const pdem_network *network, const double *from, double *to) {
  for (size_t i = 0; i < network->nodes.count; i++, from += PDEM_FREEDOMS, to += PDEM_FREEDOMS)
    for (int n = 0; n < PDEM_FREEDOMS; n++)
      to[n] = network->nodes.at[i].sqrt_mobility[n / 3] * from[n];
}

static void make_pass(pdem_network *network, double h) {
  const pdem_host *host = network->host;
  double *motion = network->motion.at, *load = network->load.at;
  weigh(network, network->lanczos.vector.at, motion);
  if (network->clumps) network->spread_motion(network->clumps, network->lanczos.vector.at, motion);
  pdem_copy_to_ghosts(host, motion, PDEM_FREEDOMS);
  memset(load, 0, network->load.count * sizeof *load);
  for (size_t n = 0; n < network->links.count; n++)
    add_load(&network->links.at[n], h, motion, load);
  if (!network->shares_pairs) pdem_add_to_owners(host, load, PDEM_FREEDOMS);
  weigh(network, load, load);
  if (network->clumps) network->collect_loads(network->clumps, load);
  pdem_lanczos_advance(&network->lanczos, host, load);
}

/* A number from -1 to 1. */
static double scattered(uint64_t key) { return (double)(int64_t)pdem_scramble(key) * 0x1p-63; }

/* The start is random, so that it holds a part of every mode: the last survey's mode would hold
 * none of a jam that has formed elsewhere. It goes by the IDs, so the ranks make no difference. */
static void start(pdem_network *network) {
  pdem_lanczos *lanczos = &network->lanczos;
  RESIZE(network->host, lanczos->vector, PDEM_FREEDOMS * network->nodes.count);
  for (size_t n = 0; n < lanczos->vector.count; n++)
    lanczos->vector.at[n] = scattered(
        PDEM_FREEDOMS * (uint64_t)network->nodes.at[n / PDEM_FREEDOMS].id + n % PDEM_FREEDOMS);
  pdem_lanczos_start(lanczos, network->host);
}

/* The eigenvalue at the step h, once this many passes have been made since the start. */
static double eigenvalue_after(pdem_network *network, double h, int passes) {
  while (network->lanczos.passes < passes && !network->lanczos.is_done) make_pass(network, h);
  /* Processors may round differently, and all must take the same branches. */
  return pdem_over_ranks(network->host, pdem_lanczos_largest(&network->lanczos), PDEM_MAX);
}

double pdem_network_limit(pdem_network *network, double bound) {
  ZEROS(network->host, network->motion, PDEM_FREEDOMS * ((size_t)network->known + 1));
  ZEROS(network->host, network->load, network->motion.count);
  double h = bound, last_h = h, last = 0, exponent = highest_power;
  for (int round = 0; round < MOST_ROUNDS; round++) {
    start(network);
    const double rough = eigenvalue_after(network, h, ROUGH_PASSES);
    if (!isnormal(rough)) break;
    if (fabs(h / last_h - 1) > 1e-3)
      exponent = fmax(lowest_power, fmin(log(rough / last) / log(h / last_h), highest_power));
    const double factor = pow(4 / rough, 1 / exponent);
    if (round > 0 && factor < near_enough && factor > 1 / near_enough) {
      const double largest = eigenvalue_after(network, h, PDEM_LANCZOS_PASSES);
      return fmax(bound, h * pow(4 / largest, 1 / exponent));
    }
    last_h = h;
    last = rough;
    h *= factor;
  }
  return bound;
}

void pdem_network_release(pdem_network *network) {
  free(network->nodes.at);
  free(network->links.at);
  free(network->motion.at);
  free(network->load.at);
  pdem_lanczos_release(&network->lanczos);
  memset(network, 0, sizeof *network);
}
