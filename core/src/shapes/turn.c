#include "shapes/turn.h"

/* Of the body's size. Less than this is rounding. */
static const double negligible = 1e-9;

static void make_frame(pdem_vector first, pdem_vector second, pdem_vector frame[3]) {
  frame[0] = unit(first);
  frame[1] = unit(across(second, frame[0]));
  frame[2] = cross(frame[0], frame[1]);
}

pdem_vector pdem_turned(const pdem_turn *turn, pdem_vector vector) {
  pdem_vector turned = {0, 0, 0};
  for (int n = 0; n < 3; n++) turned = plus(turned, dot(vector, turn->from[n]), turn->to[n]);
  return turned;
}

bool pdem_find_turn(const pdem_vector before[3], const pdem_vector after[3], pdem_turn *turn) {
  const pdem_vector a = minus(before[1], before[0]), b = minus(before[2], before[0]);
  const pdem_vector new_a = minus(after[1], after[0]), new_b = minus(after[2], after[0]);
  const double small = negligible * norm(a);
  if (!(small > 0 && norm(new_a) > 0)) return false;
  if (norm(across(b, unit(a))) > small) {
    if (norm(minus(new_a, a)) + norm(minus(new_b, b)) < small) return false;
    make_frame(a, b, turn->from);
    make_frame(new_a, new_b, turn->to);
  } else {
    if (norm(minus(unit(new_a), unit(a))) < negligible) return false;
    pdem_vector axis = cross(unit(a), unit(new_a));
    if (norm(axis) < negligible) axis = perpendicular(a);
    make_frame(a, axis, turn->from);
    make_frame(new_a, axis, turn->to);
    if (norm(b) > small && norm(minus(b, a)) > small)
      return norm(across(new_b, turn->to[0])) < small;
  }
  return norm(minus(pdem_turned(turn, a), new_a)) + norm(minus(pdem_turned(turn, b), new_b)) <
         small;
}
