#include "builders/disorder.h"

#include "bridge/engine.h"

namespace powerdem {
namespace {

pdem_vector times(double factor, pdem_vector v) {
  return core_vector(scaled(factor, plugin_vector(v).data()).data());
}

} // namespace

std::vector<long> Disorder::whole_gaps(const pdem_crystal &crystal) {
  std::vector<long> gaps;
  for (long gap = 0;
       gap < crystal.lattice->gaps * crystal.cells[0] * crystal.cells[1] * crystal.cells[2];
       gap++) {
    pdem_nearest_site around[PDEM_MOST_NEAREST];
    const int count = pdem_sites_around_gap(&crystal, gap, around);
    if (std::all_of(around, around + count, [](const auto &host) { return host.site >= 0; }))
      gaps.push_back(gap);
  }
  return gaps;
}

Disorder::Disorder(const BeadMaker &maker, const pdem_crystal &crystal, std::vector<Bead> on_sites,
                   double spacing)
    : maker_(maker), crystal_(crystal), beads_(std::move(on_sites)),
      sites_(static_cast<long>(beads_.size())) {
  lay_sites(spacing);
  for (long site = 0; site < sites_; site++) {
    pdem_nearest_site around[PDEM_MOST_NEAREST];
    for (int n = pdem_sites_around(&crystal_, site, around); n-- > 0;)
      if (around[n].site > site) add_contact(site, around[n]);
  }
}

void Disorder::lay_sites(double spacing) {
  spacing_ = spacing;
  x_.clear();
  for (long site = 0; site < sites_; site++)
    x_.push_back(times(spacing, pdem_crystal_site(&crystal_, site)));
  Vector periods;
  for (int axis = 0; axis < 3; axis++)
    periods[axis] = pdem_crystal_period(&crystal_, axis) * spacing;
  periods_ = core_vector(periods.data());
}

void Disorder::add_contact(long i, const pdem_nearest_site &other) {
  const double a = beads_[i].radius, b = beads_[other.site].radius;
  contacts_.push_back({static_cast<int>(i), static_cast<int>(other.site), other.periods,
                       times(1 / length(plugin_vector(other.towards).data()), other.towards),
                       nullptr, a + b, pdem_reduced(a, b), 0, 0, 0});
}

Vector Disorder::image(const pdem_nearest_site &of) const {
  const Vector shift = {of.periods.x * periods_.x, of.periods.y * periods_.y,
                        of.periods.z * periods_.z};
  return sum(place(of.site).data(), 1, shift.data());
}

double Disorder::distance(const pdem_nearest_site &of, const Vector &from) const {
  return length(sum(image(of).data(), -1, from.data()).data());
}

double Disorder::open_up() {
  double widest = 0;
  for (const pdem_static_contact &contact : contacts_)
    widest = std::fmax(widest, contact.reach -
                                   maker_.overlap_between(beads_[contact.i], beads_[contact.j], 0));
  if (widest > 0) lay_sites(widest);
  return spacing_;
}

void Disorder::fill_gaps(const std::vector<long> &gaps, const Bead &intruder) {
  for (const long gap : gaps) {
    pdem_nearest_site around[PDEM_MOST_NEAREST];
    const int count = pdem_sites_around_gap(&crystal_, gap, around);
    Vector centre{};
    for (int n = 0; n < count; n++)
      centre = sum(centre.data(), 1.0 / count, image(around[n]).data());
    Bead fitted = {intruder.type, INFINITY};
    for (int n = 0; n < count; n++) {
      const Bead &host = beads_[around[n].site];
      const double room = distance(around[n], centre) - host.radius;
      fitted.radius =
          std::fmin(fitted.radius,
                    room + (room > 0 ? maker_.overlap_between(host, {intruder.type, room}, 0) : 0));
    }
    beads_.push_back(intruder.radius > 0 ? intruder : fitted);
    x_.push_back(core_vector(centre.data()));
    for (int n = 0; n < count; n++) add_contact(static_cast<long>(x_.size()) - 1, around[n]);
  }
}

bool Disorder::intruders_press() const {
  return std::any_of(contacts_.begin(), contacts_.end(), [&](const pdem_static_contact &contact) {
    return contact.i >= sites_ &&
           contact.reach - distance({contact.j, contact.periods, {}}, place(contact.i)) >
               1e-9 * spacing_;
  });
}

double Disorder::relax(Words &words, double preload, const BeadKind &outer) {
  if (x_.size() > most_relaxed)
    words.fail(format(
        "a preloaded crystal with scatter, or with intruders that press, has at most %ld beads",
        most_relaxed));
  std::vector<pdem_vector> loads(x_.size());
  std::vector<bool> is_outer(x_.size());
  for (long site = 0; site < sites_; site++) {
    is_outer[site] = pdem_crystal_is_outer(&crystal_, site);
    if (is_outer[site]) loads[site] = times(preload, pdem_crystal_load(&crystal_, site));
  }
  double period = 0;
  for (int axis = 0; axis < 3; axis++)
    if (crystal_.periodic[axis]) period = std::fmax(period, periods()[axis]);
  std::map<std::pair<int, int>, pdem_law> laws;
  for (pdem_static_contact &contact : contacts_) {
    const std::pair types = {beads_[contact.i].type, beads_[contact.j].type};
    if (!laws.count(types))
      laws[types] = maker_.engine().coefficients().law(types.first, types.second);
    contact.law = &laws[types];
    contact.ordered_force = contact.i < sites_ ? preload : 0;
    if (!is_outer[contact.i] || !is_outer[contact.j]) continue;
    contact.turning = outer.turning_together(period);
    contact.bracing = outer.bracing + outer.turning - contact.turning;
  }
  x_.push_back(periods_);
  const pdem_statics statics = {static_cast<int>(loads.size()),
                                x_.data(),
                                loads.data(),
                                contacts_.data(),
                                contacts_.size(),
                                !crystal_.lattice->rigid,
                                1e-6 * preload};
  double unbalanced = 0;
  words.check(pdem_find_rest(&statics, &unbalanced, words.error()));
  periods_ = x_.back();
  x_.pop_back();
  return unbalanced;
}

} // namespace powerdem
