/* One instruction set's stages, under its name. */
#include "kernel/stage.h"

/* A block of pairs is eight floats, so AVX-512 has nothing to add to AVX2's loops over them. */
#ifdef PDEM_PORTABLE
#define SINGLES pdem_pair_stages_single_baseline
#else
#define SINGLES pdem_pair_stages_single_avx2
#endif

extern const pdem_pair_stages SINGLES;

static void forecast(const pdem_law *law, const pdem_contact_tile *tile,
                     pdem_contact_forecast *ahead) {
  STAGE(normal_laws)[law->normal]->forecast(law, tile, ahead);
}

static double fastest(const pdem_law *law, const pdem_contact_tile *tile) {
  return STAGE(normal_laws)[law->normal]->fastest(law, tile);
}

static void weights(const pdem_law *law, const pdem_step *step, const pdem_contact_tile *tile,
                    pdem_contact_weights *of) {
  STAGE(normal_laws)[law->normal]->weights(law, step, tile, of);
}

static void audit(const pdem_law *law, const pdem_contact_tile *tile, pdem_contact_audit *audited) {
  STAGE(normal_laws)[law->normal]->audit(law, tile, audited);
  for (int n = 0; law->plate_impedance > 0 && n < tile->count; n++)
    audited->lost_energy += tile->radiated[n];
  audited->spring_energy = 0;
  if (pdem_law_has_springs(law)) STAGE(audit_springs)(law, tile, audited);
}

const pdem_stages STAGE(stages) = {.name = SET_NAME,
                                   .screen = STAGE(screen),
                                   .doubles = &STAGE(pair_stages),
                                   .singles = &SINGLES,
                                   .forecast = forecast,
                                   .fastest = fastest,
                                   .audit = audit,
                                   .weights = weights,
                                   .book = STAGE(book),
                                   .kick = STAGE(kick),
                                   .weigh = STAGE(weigh),
                                   .strayed = STAGE(strayed),
                                   .farthest = STAGE(farthest),
                                   .max_square = STAGE(max_square),
                                   .inner = STAGE(inner),
                                   .find_pairs = STAGE(find_pairs)};
