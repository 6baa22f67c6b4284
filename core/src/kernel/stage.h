/* The stages of the kernel. Each of their files is compiled once for each instruction set. */
#ifndef POWERDEM_STAGE_H
#define POWERDEM_STAGE_H

#include "kernel/stages.h"
#include "laws/tile_loops.h"

extern const pdem_stages STAGE(stages);

extern const pdem_pair_stages STAGE(pair_stages);
extern const normal_stages *const STAGE(normal_laws)[];

enum { EVERY_LANE = (1U << WIDTH) - 1, WHOLE_BLOCK = (1U << PDEM_BLOCK) - 1 };

void STAGE(screen)(const pdem_law *law, const pdem_step *step, const pdem_particles *particles,
                   const pdem_pair_list *pairs, uint8_t *near, pdem_horizon *horizon);
bool STAGE(gather)(const pdem_law *law, const pdem_particles *particles,
                   const pdem_pair_list *pairs, const uint8_t *wanted, int *cursor,
                   pdem_contact_tile *tile);
void STAGE(widen)(const pdem_law *law, const pdem_contact_tile *tile, pdem_contact_tile *wide);
void STAGE(fill_rows)(const pdem_particles *particles, int count, bool with_spins);
void STAGE(unload)(const pdem_particles *particles, int count, bool with_torques);
void STAGE(spring_forces)(const pdem_law *law, const pdem_step *step, pdem_contact_tile *tile);
void STAGE(audit_springs)(const pdem_law *law, const pdem_contact_tile *tile,
                          pdem_contact_audit *audit);
void STAGE(scatter)(const pdem_law *law, const pdem_step *step, const pdem_contact_tile *tile,
                    const pdem_pair_list *pairs, const pdem_particles *particles);
void STAGE(book)(const pdem_law *law, const pdem_contact_tile *tile,
                 const pdem_contact_audit *audit, const pdem_loads *loads);
double STAGE(max_square)(const double *vectors, int count);
double STAGE(inner)(const double *a, const double *b, int count);
double STAGE(farthest)(const double *a, const double *b, int count);
double STAGE(kick)(const pdem_spheres *spheres, double h, int halves, bool drift);
void STAGE(weigh)(const pdem_spheres *spheres);
double STAGE(strayed)(const double *x, const double *v, const double *x0, const double *v0,
                      double t, double window, int count);
pdem_pair_finder STAGE(find_pairs);

#endif
