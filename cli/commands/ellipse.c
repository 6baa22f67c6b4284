/* Hertz contact of two curved bodies. */
#include <math.h>

#include "contact.h"
#include "model/body.h"
#include "options.h"
#include "report.h"

static const option_info options[] = {{"load", "F", "the normal force"}, {0}};

static void run(job *j) {
  contact c;
  read_bodies(j, &c);
  resolve_law(j, &c);
  const pdem_ellipse patch = read_ellipse(j, &c, required_number(j, "load", pdem_positive));
  if (j->failed) return;
  char unit[UNIT_SIZE];
  report_number(j, "a", patch.a, DISTANCE);
  report_number(j, "b", patch.b, DISTANCE);
  report_number(j, "major_axis", patch.major_axis, DEGREES);
  report_number(j, "max_pressure", patch.max_pressure, STRESS);
  report_number(j, "approach", patch.approach, DISTANCE);
  report_in_unit(j, "stiffness", patch.stiffness, coefficient_unit(j, 1.5, false, unit));
  report_number(j, "effective_modulus", c.law.effective_modulus, STRESS);
  /* The law is that of spheres, and yield depends on the peak pressure alone. */
  if (isfinite(c.law.yield_overlap))
    report_flag(
        j, "yields",
        patch.max_pressure >
            pdem_footprint_at(&c.law, &c.body[0].shape, 1, c.law.yield_overlap).max_pressure);
}

const command ellipse_command = {
    .name = "ellipse",
    .summary = "The contact patch of two curved bodies",
    .example = "--material steel --load 80e3 --r1a 0.46 --r1b inf --r2a inf --r2b 0.3",
    .groups = {options, curvature_options, body_options, second_body_options},
    .run = run};
