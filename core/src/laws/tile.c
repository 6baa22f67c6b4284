/* Single contacts of a tile: putting one in, and reading one out. */
#include "laws/tile.h"

#include "laws/contact_geometry.h"
#include "laws/normal_law.h"

/* R* of a grain in a cavity grows without bound as the two conform, where Hertz's theory fails. */
static const double max_radius_gain = 100;

static double reduced_radius(const pdem_wall_contact *contact) {
  const double radius = contact->body.radius;
  return radius / larger(1 + radius * contact->curvature, 1 / max_radius_gain);
}

static double closing_speed(const pdem_wall_contact *contact) {
  double closing = 0;
  for (int axis = 0; axis < 3; axis++) closing -= contact->velocity[axis] * contact->normal[axis];
  return closing;
}

bool pdem_keeps_normal_history(const pdem_law *law, const pdem_step *step) {
  const pdem_normal_declaration *declared = pdem_normal_law_at(law->normal)->declared;
  if (declared->history[0].size == 0) return false;
  return step->advance || step->start == PDEM_RUN_START ||
         (step->start == PDEM_EMPTY_RUN && !declared->yields);
}

double pdem_wall_arm(double radius, double distance) { return arm_of(radius, radius - distance); }

double pdem_wall_range(const pdem_law *law, double radius) {
  return pdem_law_range(law, max_radius_gain * radius);
}

double pdem_longest_window(const pdem_step *step) {
  return larger(PRECISE_WINDOW * step->h, step->look_ahead);
}

bool pdem_wall_is_near(const pdem_law *law, const pdem_step *step,
                       const pdem_wall_contact *contact) {
  const double reach = contact->body.radius + pdem_law_range(law, reduced_radius(contact));
  return contact->distance <
         reach + approach_within(window_of(law, step), -closing_speed(contact)) / 2;
}

void pdem_tile_add_wall(pdem_contact_tile *tile, int i, const pdem_wall_contact *contact) {
  const int n = tile->count++;
  const double arm = pdem_wall_arm(contact->body.radius, contact->distance);
  tile->uniform = false;
  tile->i[n] = tile->j[n] = i;
  tile->distance[n] = contact->distance;
  tile->overlap[n] = contact->body.radius - contact->distance;
  tile->radius[n] = reduced_radius(contact);
  tile->inverse_mass[n] = contact->body.inverse_mass;
  tile->sqrt_mass[n] = sqrt_mass_of(contact->body.inverse_mass);
  tile->arm[0][n] = arm;
  tile->arm[1][n] = 0;
  tile->normal_turn[n] =
      contact->curvature / larger(1 + contact->distance * contact->curvature, 1 / max_radius_gain);
  tile->closing[n] = closing_speed(contact);
  for (int axis = 0; axis < 3; axis++) {
    tile->normal[axis][n] = contact->normal[axis];
    tile->velocity[axis][n] = contact->velocity[axis];
    tile->arm_omega[axis][n] = arm * contact->omega[axis];
    tile->relative_omega[axis][n] = contact->omega[axis] - contact->wall_omega[axis];
  }
}

pdem_normal_values pdem_tile_state(const pdem_law *law, const pdem_contact_tile *tile, int n,
                                   double overlap, double closing) {
  double history[PDEM_NORMAL_COLUMNS];
  for (int m = 0; m < PDEM_NORMAL_COLUMNS; m++)
    history[m] = tile->history[PDEM_NORMAL_HISTORY + m][n];
  const pdem_pair pair = {tile->radius[n], tile->sqrt_mass[n] * tile->sqrt_mass[n]};
  return pdem_normal_law_at(law->normal)->evaluate(law, pair, overlap, closing, history);
}

void pdem_tile_put_history(pdem_contact_tile *tile, int n, const pdem_layout *layout,
                           const double *record) {
  for (int f = 0; f < layout->count; f++) {
    const pdem_field *field = &layout->field[f];
    for (int m = 0; field->column != PDEM_NO_COLUMN && m < field->size; m++)
      tile->history[field->column + m][n] = record ? record[layout->offset[f] + m] : 0;
  }
}

void pdem_tile_get_history(const pdem_contact_tile *tile, int n, const pdem_layout *layout,
                           double *record) {
  for (int f = 0; f < layout->count; f++) {
    const pdem_field *field = &layout->field[f];
    for (int m = 0; field->column != PDEM_NO_COLUMN && m < field->size; m++)
      record[layout->offset[f] + m] = tile->history[field->column + m][n];
  }
}
