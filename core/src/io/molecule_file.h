/* The sections Coords, Diameters and Types of a LAMMPS molecule file. */
#ifndef POWERDEM_IO_MOLECULE_FILE_H
#define POWERDEM_IO_MOLECULE_FILE_H

#include "io/clump_file.h"

/* A text that has no section Coords is no molecule, and the status then means nothing. */
pdem_status pdem_molecule_parse(const char *text, size_t size, pdem_clump_file *clump,
                                bool *is_molecule, pdem_error *error);

#endif
