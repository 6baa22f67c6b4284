#include "law_range.h"

#include <math.h>

#include "analysis/measured_curve.h"
#include "laws/normal_law.h"
#include "model/body.h"
#include "report.h"

void note_long_patch(job *j, const pdem_curved_bodies *bodies, double semi_axis) {
  const double tightest = pdem_tightest_radius(bodies);
  if (semi_axis > PDEM_LONGEST_PATCH * tightest)
    report_note(j,
                "warning: the major semi-axis is %.2g of the tightest radius, and Hertz's theory "
                "takes it to be small",
                semi_axis / tightest);
}

static void note_patch(job *j, const contact *c, double overlap) {
  const pdem_shape *shape = &c->body[0].shape;
  if (c->law.effective_modulus == 0 || shape->kind == PDEM_SPHERE) return;
  const double a = pdem_footprint_at(&c->law, shape, c->pair.radius, overlap).a;
  const double *value = shape->value, smaller = fmin(c->radius[0], c->radius[1]);
  if (shape->kind == PDEM_ELLIPSE)
    note_long_patch(j, &(pdem_curved_bodies){value[0], value[1], value[2], value[3], value[4]}, a);
  else if (a > 1.001 * smaller)
    report_note(j, "warning: the patch's radius is %.3g times the body's, and cannot pass it",
                a / smaller);
}

void note_law_range(job *j, const contact *c, double overlap) {
  if (j->failed) return;
  const pdem_normal_declaration *declared = pdem_normal_law_at(c->law.normal)->declared;
  const char *doubt = declared->doubt ? declared->doubt(&c->law, c->pair.radius) : NULL;
  if (doubt) report_note(j, "warning: the contact is outside its model's range: %s", doubt);
  if (c->law.curve && overlap > c->law.curve->last_overlap)
    report_note(j, "warning: the overlap passes the curve's last row, beyond which the force goes "
                   "on along a line");
  if (c->law.curve || !(overlap > 0)) return;
  note_patch(j, c, overlap);
  if (overlap > c->pair.radius / 10)
    report_note(j, "warning: the overlap is %.2g of R*, and the law takes it to be small",
                overlap / c->pair.radius);
}
