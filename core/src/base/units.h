/* LAMMPS's unit systems in which force is mass times acceleration. */
#ifndef POWERDEM_UNITS_H
#define POWERDEM_UNITS_H

#include "powerdem/status.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Each base unit in SI. They are 0 for lj, which has no scale. */
typedef struct pdem_units {
  const char *name;
  double length, mass, time;
} pdem_units;

pdem_status pdem_units_find(const char *name, const pdem_units **units, pdem_error *error);

/* The SI size of the unit length^l mass^m time^t. */
double pdem_units_size(const pdem_units *units, double l, double m, double t);

#ifdef __cplusplus
}
#endif

#endif
