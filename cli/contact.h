/* From the vocabulary's options to two bodies and the law between them. */
#ifndef POWERDEM_CONTACT_H
#define POWERDEM_CONTACT_H

#include "job.h"
#include "model/materials.h"
#include "powerdem/wave.h"

extern const option_info body_options[], second_body_options[], law_options[], normal_law_options[],
    damping_options[], size_options[], curvature_options[];

typedef struct contact {
  pdem_spec typed[2]; /* as the options have them; the second holds only what differs */
  pdem_spec body[2];  /* with their materials' constants */
  bool wall;
  pdem_law law;
  double radius[2]; /* NaN if not given */
  pdem_pair pair;   /* likewise */
} contact;

/* The built-in materials and those of --library. The caller frees them. */
pdem_materials read_library(job *j);

/* These three fill a contact in turn. */
void read_bodies(job *j, contact *c);
void resolve_law(job *j, contact *c);
void read_sizes(job *j, contact *c);

/* Of the first body (side 0) or the second; NaN if it is not known. */
double mass_of(const contact *c, int side);

/* Whether any option sets the stiffness. */
bool is_elastic(const contact *c);

/* Gives the bodies a stiffness of 1, for results that do not depend on it. */
void assume_stiffness(contact *c);

/* Fails unless the pair's mass is known, and its radius if the law needs it. */
void require_sizes(job *j, const contact *c);

/* A chain of the first body, from --radius, --density or --bead-mass, and --spacing. */
extern const option_info chain_options[];
pdem_chain read_chain(job *j, contact *c);

/* The patch of curvature_options under a load. */
pdem_ellipse read_ellipse(job *j, const contact *c, double load);

/* The overlap at first yield; INFINITY if there is none. */
double yield_overlap(const contact *c);

/* Whether this overlap is past first yield. Says nothing without a yield stress. */
void report_yield(job *j, const contact *c, double overlap);

/* Gives spec the law 'curve', with the file's name as a deck must write it. */
void set_curve_file(job *j, pdem_spec *spec, const char *path);

/* Words for a deck. body stands in for a material whose name LAMMPS would not read as one word. */
void deck_words(const pdem_spec *typed, const pdem_spec *body, char text[PDEM_SPEC_TEXT_SIZE]);

#endif
