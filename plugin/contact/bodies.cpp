#include "contact/bodies.h"

#include "group.h"
#include "host/internals.h"

namespace powerdem {

// The members of a dynamic group change between rebuilds, so it prescribes nothing.
void Bodies::classify(const Fix &fix) {
  const bool dynamic = group->dynamic[fix.igroup];
  if (fix.time_integrate) integrated_bits_ |= dynamic ? 1 : fix.groupbit;
  if (has_style(fix, "^freeze")) frozen_bits_ |= fix.groupbit;
  if (dynamic) return;
  if (moves_every_axis(fix, domain->dimension) || has_style(fix, "^nve/noforce"))
    held_bits_ |= fix.groupbit;
  if (sets_every_force(fix, domain->dimension)) pinned_bits_ |= fix.groupbit;
}

void Bodies::init(const std::string &driven_group) {
  frozen_bits_ = held_bits_ = pinned_bits_ = integrated_bits_ = 0;
  resizing_ = has_clumps_ = false;
  rigid_.clear();
  for (Fix *fix : modify->get_fix_list()) {
    classify(*fix);
    if (fix->rigid_flag) rigid_.push_back(fix);
    if (fix->diam_flag) resizing_ = true;
  }
  if (!integrated_bits_) integrated_bits_ = 1; // nothing moves, so nothing does work either
  declared_bits_ = frozen_bits_;
  if (!driven_group.empty()) {
    const int index = group->find(driven_group);
    if (index < 0 || group->dynamic[index])
      fail(lmp, "pair_style gran/power driven: there is no static group '" + driven_group + "'");
    declared_bits_ |= group->bitmask[index];
  }
  held_bits_ |= declared_bits_;
  look_for_free_particles();
}

void Bodies::look_for_free_particles() {
  int first_free = 0;
  while (first_free < atom->nlocal && prescribed(first_free)) first_free++;
  some_are_free_ = !any_prescribed() || reduced(lmp, first_free < atom->nlocal, MPI_MAX) != 0;
}

void Bodies::refresh(GhostExchange &exchange) {
  const int all = atom->nlocal + atom->nghost;
  bodies_.resize(all);
  if (!some_are_free_) look_for_free_particles();
  largest_radius_ = 0;
  for (int i = 0; i < all; i++) {
    bodies_[i] = {atom->radius[i], immovable(i) ? 0 : 1 / atom->rmass[i]};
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
    for (int i = 0; body && mass && i < atom->nlocal; i++) {
      if (body[i] < 0 || immovable(i)) continue;
      bodies_[i].inverse_mass = 1 / mass[body[i]];
      has_clumps_ = has_clumps_ || mass[body[i]] > 1.001 * atom->rmass[i];
    }
  }
  exchange.to_ghosts({1, [&](int i, double *value) { *value = bodies_[i].inverse_mass; },
                      [&](int i, const double *value) { bodies_[i].inverse_mass = *value; }});
}

} // namespace powerdem
