#include "timestep/controller.h"

#include <math.h>

/* The step stands while the wanted one is between these multiples of it. */
static const double shrink_below = 0.98, grow_above = 1.25;

/* A change of step in mid-collision is a first-order error in e, so it is kept small. */
static const double gentle_change = 1.1, free_change = 2;

/* The same for a careful controller, which makes up for it by growing sooner. */
static const double careful_growth = 1.03, careful_grow_above = 1.1;

/* A gauge has moved if it has risen by this factor since the last survey. */
static const double rate_moved = 1.01, load_moved = 1.05, speed_moved = 1.5;

/* A survey is due while the stability limit is still this many times the step. */
static const double stability_reserve = 1.2;

/* With fewer contacts a particle than this, the contacts do not yet make a packing. */
static const double sparse_contacts = 0.25;

enum { SURVEY_INTERVAL = 500, CAREFUL_PAUSE = 100 };

static int64_t later(int64_t a, int64_t b) { return a > b ? a : b; }

void pdem_controller_start(pdem_controller *controller, int64_t now) {
  if (controller->grown > now) controller->grown = now;
  controller->interval = 1;
  controller->next_check = now + 1;
}

bool pdem_controller_wants_survey(const pdem_controller *controller, int64_t now, double h,
                                  pdem_gauges gauges) {
  const pdem_gauges *then = &controller->at_survey;
  const double faster = gauges.rate / then->rate;
  const bool too_coarse =
      gauges.rate * controller->steps * shrink_below * h > 1 && faster > rate_moved;
  /* The stability limit falls about as fast as collisions quicken and contacts multiply. */
  const double crowded = then->contacts > 0 ? gauges.contacts / then->contacts : 1;
  const bool near_limit =
      faster * fmax(crowded, 1) > fmax(load_moved, controller->margin / stability_reserve);
  return too_coarse || near_limit || gauges.speed > speed_moved * then->speed ||
         now >= controller->next_survey;
}

static double adapted(pdem_controller *controller, int64_t now, double h,
                      const pdem_survey_result *found) {
  const bool careful = controller->careful && found->touching;
  /* Near the stability limit the tolerance is loose, and the step keeps close to the wanted one. */
  const bool snug = careful && found->stability < stability_reserve * found->wanted;
  if (found->wanted < shrink_below * h || h > fmin(found->stability, controller->max)) {
    /* Overshoot a little, so that a gradual fall needs few changes. */
    const double lowered = fmin(found->wanted, h / (snug ? careful_growth : gentle_change));
    return found->at_setup ? found->wanted : fmax(lowered, controller->min);
  }
  const bool is_far = found->wanted > (careful ? careful_grow_above : grow_above) * h;
  if (!isfinite(found->wanted) || !(is_far || (snug && found->wanted > careful_growth * h)))
    return h;
  /* Far below the wanted step, there is accuracy to spare. */
  const bool is_cautious = careful && found->wanted < free_change * h;
  /* Surveys that a gauge calls may follow each other closely, so growth keeps its own pace.
   * The last few percent are not worth a survey of their own. */
  const int64_t pause =
      (int64_t)fmin(fmax(controller->steps, is_cautious ? CAREFUL_PAUSE : 0), SURVEY_INTERVAL);
  if (now < controller->grown + pause) {
    if (is_far) controller->next_survey = controller->grown + pause;
    return h;
  }
  controller->grown = now;
  if (is_far) controller->next_survey = now + pause;
  return fmin(found->wanted, h * (is_cautious       ? careful_growth
                                  : found->touching ? gentle_change
                                                    : free_change));
}

double pdem_controller_survey(pdem_controller *controller, int64_t now, double h, bool adapt,
                              pdem_gauges gauges, const pdem_survey_result *found) {
  controller->next_survey = now + later(SURVEY_INTERVAL, controller->every);
  if (adapt) h = adapted(controller, now, h, found);
  controller->margin = found->stability / h;
  /* A setup counts no contacts, so for a packing the first check fills the count in. */
  const bool uncounted = found->at_setup && found->touching;
  controller->at_survey =
      (pdem_gauges){fmax(gauges.rate, 1 / found->contact_time), fmax(gauges.speed, found->speed),
                    uncounted ? 0 : fmax(gauges.contacts, sparse_contacts * found->particles)};
  return h;
}

double pdem_controller_schedule(pdem_controller *controller, int64_t now, double h,
                                pdem_gauges gauges, double skin) {
  if (controller->at_survey.contacts == 0)
    controller->at_survey.contacts = fmax(gauges.contacts, 1);
  const double stride = gauges.speed * h;
  /* Steps in which a particle crosses a quarter of the skin. The interval at most doubles. */
  const double room = skin > 0 && stride > 0 ? skin / (4 * stride) - 1 : INFINITY;
  const double longest = fmin((double)controller->every, 2 * (double)controller->interval);
  controller->interval = (int64_t)fmax(1, fmin(room, longest));
  controller->next_check = now + controller->interval;
  return skin / 2 - stride * (double)(controller->interval + 1);
}

bool pdem_step_is_coarse(double h, double wanted, bool chosen_by_user) {
  return h > (chosen_by_user ? 1 / shrink_below : grow_above) * wanted;
}
