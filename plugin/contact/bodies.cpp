#include "contact/bodies.h"

#include "group.h"

namespace powerdem {

void Bodies::init(const std::string &driven_group) {
  frozen_bits_ = driven_bit_ = 0;
  resizing_ = false;
  rigid_.clear();
  for (Fix *fix : modify->get_fix_list()) {
    if (utils::strmatch(fix->style, "^freeze")) frozen_bits_ |= fix->groupbit;
    if (fix->rigid_flag) rigid_.push_back(fix);
    if (fix->diam_flag) resizing_ = true;
  }
  if (driven_group.empty()) return;
  const int index = group->find(driven_group);
  if (index < 0 || group->dynamic[index])
    fail(lmp, "pair_style gran/power driven: there is no static group '" + driven_group + "'");
  driven_bit_ = group->bitmask[index];
}

void Bodies::refresh(GhostExchange &exchange) {
  const int all = atom->nlocal + atom->nghost;
  bodies_.resize(all);
  largest_radius_ = 0;
  for (int i = 0; i < all; i++) {
    bodies_[i] = {atom->radius[i], prescribed(i) ? 0 : 1 / atom->rmass[i]};
    largest_radius_ = std::max(largest_radius_, atom->radius[i]);
  }
  if (!rigid_.empty()) use_rigid_masses(exchange);

  uniform_.assign(atom->ntypes + 1, !resizing_);
  if (resizing_) return;
  std::vector<const pdem_body *> first(atom->ntypes + 1);
  for (int i = 0; i < all; i++) {
    const pdem_body *&like = first[atom->type[i]];
    if (!like) like = &bodies_[i];
    if (like->radius != bodies_[i].radius || like->inverse_mass != bodies_[i].inverse_mass)
      uniform_[atom->type[i]] = false;
  }
}

void Bodies::use_rigid_masses(GhostExchange &exchange) {
  for (Fix *fix : rigid_) {
    int dimension = 0;
    const auto *body = static_cast<const int *>(fix->extract("body", dimension));
    const auto *mass = static_cast<const double *>(fix->extract("masstotal", dimension));
    for (int i = 0; body && mass && i < atom->nlocal; i++)
      if (body[i] >= 0 && !prescribed(i)) bodies_[i].inverse_mass = 1 / mass[body[i]];
  }
  exchange.to_ghosts({1, [&](int i, double *value) { *value = bodies_[i].inverse_mass; },
                      [&](int i, const double *value) { bodies_[i].inverse_mass = *value; }});
}

} // namespace powerdem
