/* What a contact remembers from step to step, as named fields. All zeros is a new contact.
 *
 * Whatever stores, moves or saves history loops over a layout, and needs to know no field. */
#ifndef POWERDEM_HISTORY_H
#define POWERDEM_HISTORY_H

#include "powerdem/law.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The springs of shear_spring partial, and the values of a plate (laws/plate.h). */
enum { PDEM_RINGS = 8, PDEM_PLATE_VALUES = 5 };

/* Where each field starts among the history columns of a tile. */
enum {
  PDEM_SLIDING = 0,
  PDEM_ROLLING = 3,
  PDEM_TWISTING = 6,
  PDEM_CLOSING_MEMORY = 7,  /* of the precise scheme */
  PDEM_LAST_SQRT_SHEAR = 8, /* of shear_spring force and partial */
  PDEM_SLIP_AXIS = 9, /* of shear_spring partial, with its springs along that axis and across it */
  PDEM_RINGS_ALONG = 12,
  PDEM_RINGS_ACROSS = PDEM_RINGS_ALONG + PDEM_RINGS,
  PDEM_PLATE = PDEM_RINGS_ACROSS + PDEM_RINGS,
  PDEM_NORMAL_HISTORY = PDEM_PLATE + PDEM_PLATE_VALUES, /* the normal law's own fields */
  PDEM_NORMAL_COLUMNS = 4,
  PDEM_HISTORY_COLUMNS = PDEM_NORMAL_HISTORY + PDEM_NORMAL_COLUMNS,
  PDEM_NO_COLUMN = -1 /* a field that the kernel never sees */
};

enum { PDEM_FIELD_NAME_SIZE = 24, PDEM_MAX_FIELDS = 16 };

typedef struct pdem_field {
  char name[PDEM_FIELD_NAME_SIZE]; /* restart files know the field by it */
  int size;
  bool odd; /* it is negated when the two bodies are exchanged */
  int column;
} pdem_field;

/* Fields side by side in a record of width numbers. All zeros is the empty layout. */
typedef struct pdem_layout {
  int count, width;
  pdem_field field[PDEM_MAX_FIELDS];
  int offset[PDEM_MAX_FIELDS];
} pdem_layout;

extern const pdem_field pdem_closing_memory;

/* The place of a field in the layout, or -1. */
int pdem_layout_find(const pdem_layout *layout, const char *name);

bool pdem_layout_equal(const pdem_layout *a, const pdem_layout *b);

/* These append what the layout does not have yet. */
void pdem_layout_add(pdem_layout *layout, const pdem_field *field);
void pdem_layout_add_law(pdem_layout *layout, const pdem_law *law);

/* The law's own fields, at the offsets that they have in a layout that has them all. */
pdem_layout pdem_layout_part(const pdem_layout *whole, const pdem_law *law);

/* Copies a record into another layout. Fields that the old one lacks become zero. */
void pdem_record_convert(const pdem_layout *from, const double *record, const pdem_layout *to,
                         double *converted);

/* Whether any of the layout's fields differs from that of a new contact. */
bool pdem_record_is_set(const pdem_layout *layout, const double *record);

/* Turns the record of i against j into that of j against i. */
void pdem_record_exchange(const pdem_layout *layout, double *record);

/* Which springs a law has. Rolling and twisting exert a couple: a torque with no force. */
static inline bool pdem_law_slides(const pdem_law *law) { return law->friction > 0; }

static inline bool pdem_law_has_rings(const pdem_law *law) {
  return pdem_law_slides(law) && law->slips_partially;
}

static inline bool pdem_law_has_couple(const pdem_law *law) {
  return law->rolling_friction > 0 || law->twisting_friction > 0;
}

static inline bool pdem_law_has_springs(const pdem_law *law) {
  return pdem_law_slides(law) || pdem_law_has_couple(law);
}

static inline pdem_law pdem_law_without_springs(const pdem_law *law) {
  pdem_law normal_only = *law;
  normal_only.friction = normal_only.rolling_friction = normal_only.twisting_friction = 0;
  return normal_only;
}

static inline pdem_law pdem_law_undamped(const pdem_law *law) {
  pdem_law undamped = *law;
  undamped.damping_kind = PDEM_UNDAMPED;
  return undamped;
}

#ifdef __cplusplus
}
#endif

#endif
