#include "builders/tally.h"

namespace powerdem {
namespace {

// In radians. Beads that were only nudged must not count as turned.
constexpr double least_turn = 0.003;

double size_of(const Vector &v) { return length(v.data()); }

bool are_braced_alike(const BeadKind &a, const BeadKind &b) {
  return a.bracing > 0 && std::tie(a.bracing, a.turning, a.safe_length, a.bonds) ==
                              std::tie(b.bracing, b.turning, b.safe_length, b.bonds);
}

// Between a body and the loads that squeeze it, near enough.
double angle_to_loads(const std::array<Vector, 3> &m) {
  const Vector torque = {m[1][2] - m[2][1], m[2][0] - m[0][2], m[0][1] - m[1][0]};
  const double squeeze = -(m[0][0] + m[1][1] + m[2][2]);
  return squeeze == 0 && torque == Vector{} ? 0 : std::atan2(size_of(torque), squeeze);
}

} // namespace

Tally::Row Tally::row(int label) const {
  return label < static_cast<int>(rows_.size()) ? rows_[label] : Row{};
}

void Tally::add(int label, const Vector &at, double count) {
  if (label == 0) return;
  rows_.resize(kinds_->size() + 1);
  const double along = dot(at.data(), (*kinds_)[label].guide.data());
  const Row one = {1,     at[0],         at[1],
                   at[2], along * along, dot(at.data(), at.data()) - along * along};
  for (size_t n = 0; n < one.size(); n++) rows_[label][n] += count * one[n];
}

Tally Tally::operator+(const Tally &other) const {
  Tally both = *this;
  both.rows_.resize(kinds_->size() + 1);
  for (size_t label = 0; label < other.rows_.size(); label++)
    for (size_t n = 0; n < Row().size(); n++) both.rows_[label][n] += other.rows_[label][n];
  return both;
}

void Tally::sum_over_ranks(LAMMPS *lmp) {
  rows_.resize(kinds_->size() + 1);
  reduce(lmp, rows_[0].data(), rows_.size() * Row().size(), MPI_SUM);
}

double Tally::copies_of(const Tally &before) const {
  double copies = 1;
  for (int label = 1; label <= kinds_->size(); label++)
    if (const double count = before.row(label)[0]; count > 0)
      copies = std::fmax(copies, std::ceil(row(label)[0] / count));
  return copies;
}

Vector Tally::net_load() const {
  Vector net{};
  for (int label = 1; label <= kinds_->size(); label++)
    net = sum(net.data(), row(label)[0], (*kinds_)[label].load.data());
  return net;
}

// Whether a crystal has lost all beads of this label and kept others, or a chain only an end. This
// finds the loss of loads that cancelled each other, or that a wall took up.
bool Tally::has_left_its_body(int label, const Tally &before, double copies) const {
  const BeadKind &kind = (*kinds_)[label];
  for (int other = 1; other <= kinds_->size(); other++) {
    const BeadKind &rest = (*kinds_)[other];
    const double count = row(other)[0];
    if (count == 0 || rest.guide != kind.guide) continue;
    if (kind.is_guided() ? rest.load == Vector{} && count == copies * before.row(other)[0]
                         : row(label)[0] == 0 && are_braced_alike(kind, rest))
      return true;
  }
  return false;
}

void Tally::check_balance(LAMMPS *lmp, const Tally &before) const {
  const double copies = copies_of(before);
  const Vector net = net_load();
  const double excess = size_of(net) - copies * size_of(before.net_load());
  for (int label = 1; label <= kinds_->size(); label++) {
    const BeadKind &kind = (*kinds_)[label];
    if (kind.load == Vector{} || row(label)[0] >= copies * before.row(label)[0]) continue;
    if (excess > 1e-6 * size_of(kind.load) || has_left_its_body(label, before, copies))
      fail(lmp, format("create_chain or create_crystal: a deleted bead carried a load of %g, "
                       "without which the preload of the others is unbalanced. Create the chain or "
                       "crystal in the size that you need, or unfix GRAN_POWER_CHAINS to drop all "
                       "loads and guides",
                       size_of(kind.load)));
  }
}

Tally::Moment Tally::moment(double copies) const {
  Moment moment{};
  Vector total{};
  double count = 0;
  for (int label = 1; label <= kinds_->size(); label++) {
    const Vector &load = (*kinds_)[label].load;
    if (load == Vector{}) continue;
    const Row sums = row(label);
    count += sums[0];
    total = sum(total.data(), 1, &sums[1]);
    for (int n = 0; n < 3; n++) moment[n] = sum(moment[n].data(), load[n] / copies, &sums[1]);
  }
  const Vector net = net_load();
  for (int n = 0; count > 0 && n < 3; n++)
    moment[n] = sum(moment[n].data(), -net[n] / count / copies, total.data());
  return moment;
}

// Deleting beads lessens their spread both along their guide and across it, and copying them adds
// to both. A turn trades one for the other.
bool Tally::has_left_guides(const Tally &before) const {
  for (int label = 1; label <= kinds_->size(); label++) {
    const Vector &guide = (*kinds_)[label].guide;
    if (guide == Vector{} || row(label)[0] < 2 || before.row(label)[0] < 2) continue;
    const auto spread = [&](const Row &sums) {
      const double along = std::pow(dot(&sums[1], guide.data()), 2);
      return std::pair(sums[4] - along / sums[0],
                       sums[5] - (dot(&sums[1], &sums[1]) - along) / sums[0]);
    };
    const auto [along, across] = spread(row(label));
    const auto [was_along, was_across] = spread(before.row(label));
    const double least = least_turn * least_turn * (was_along + was_across);
    if (std::fmin(along - was_along, across - was_across) < -least &&
        std::fmax(along - was_along, across - was_across) > least)
      return true;
  }
  return false;
}

std::optional<pdem_turn> Tally::turn_since(LAMMPS *lmp, const Tally &before) const {
  const Moment was = before.moment(1), now = moment(copies_of(before));
  bool any_guided = false;
  for (int label = 1; label <= kinds_->size(); label++)
    any_guided = any_guided || (row(label)[0] > 0 && (*kinds_)[label].is_guided());

  // The moment's three vectors turn with the beads. The two longest stand for them.
  std::array<int, 3> order = {0, 1, 2};
  std::sort(order.begin(), order.end(),
            [&](int a, int b) { return size_of(was[a]) > size_of(was[b]); });
  const auto points = [&](const Moment &m) {
    return std::array{pdem_vector{}, core_vector(m[order[0]].data()),
                      core_vector(m[order[1]].data())};
  };
  if (pdem_turn turn; !any_guided && pdem_find_turn(points(was).data(), points(now).data(), &turn))
    return turn;

  // Where a wall takes up a load, the moment says nothing of a turn.
  double loads = 0;
  for (int label = 1; label <= kinds_->size(); label++)
    loads += row(label)[0] * size_of((*kinds_)[label].load);
  const bool balanced = size_of(net_load()) < 1e-9 * loads;
  if (has_left_guides(before) ||
      (balanced && angle_to_loads(now) > angle_to_loads(was) + least_turn))
    fail(lmp, "create_chain or create_crystal: beads no longer lie as their guides and loads "
              "assume. These cannot follow this turn, since beads were also deleted or renumbered. "
              "Turn them first, and put 'run 0' before delete_atoms or reset_atoms");
  return std::nullopt;
}

void Tally::save(std::vector<double> &values) const {
  for (int label = 1; label <= kinds_->size(); label++)
    for (const double value : row(label)) values.push_back(value);
}

void Tally::restore(RecordReader &record) {
  rows_.resize(kinds_->size() + 1);
  for (int label = 1; label <= kinds_->size(); label++)
    for (double &value : rows_[label]) value = record.number();
}

} // namespace powerdem
