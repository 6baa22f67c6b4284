#include "builders/poses.h"

#include <cstring>
#include <set>

#include "shapes/turn.h"

namespace powerdem {
namespace {

bool has_same_labels(const Pose &a, const Pose &b) {
  return std::equal(a.markers.begin(), a.markers.end(), b.markers.begin(),
                    [](const auto &one, const auto &other) { return one.label == other.label; });
}

bool has_same_places(const Pose &a, const Pose &b) {
  return std::equal(a.markers.begin(), a.markers.end(), b.markers.begin(),
                    [](const auto &one, const auto &other) { return one.at == other.at; });
}

std::array<pdem_vector, 3> points_of(const Pose &pose) {
  std::array<pdem_vector, 3> points{};
  for (int n = 0; n < 3; n++) points[n] = core_vector(pose.markers[n].at.data());
  return points;
}

BeadKind turned_kind(BeadKind kind, const pdem_turn &turn) {
  const auto apply = [&](Vector &v) {
    v = plugin_vector(pdem_turned(&turn, core_vector(v.data())));
  };
  apply(kind.guide);
  apply(kind.load);
  for (Vector &bond : kind.bonds) apply(bond);
  return kind;
}

} // namespace

void Pose::mark(tagint id, int label, const Vector &at) {
  for (Marker &marker : markers)
    if (marker.id == id) marker = {id, label, at};
}

int Poses::holder_of(tagint id) const {
  const auto pose = std::partition_point(all.begin(), all.end(),
                                         [&](const Pose &one) { return one.last() < id; });
  return pose != all.end() && pose->first() <= id ? static_cast<int>(pose - all.begin()) : -1;
}

std::vector<Pose> Poses::present() const {
  if (all.empty()) return {};
  std::vector<std::array<double, 4>> found(3 * all.size()); // the position, and the label plus 1
  for (int i = 0; i < atom->nlocal; i++) {
    const int holder = holder_of(atom->tag[i]);
    for (int n = 0; holder >= 0 && n < 3; n++) {
      if (all[holder].markers[n].id != atom->tag[i]) continue;
      auto &row = found[3 * static_cast<size_t>(holder) + n];
      domain->unmap(atom->x[i], atom->image[i], row.data());
      row[3] = kinds_.label_of(i) + 1;
    }
  }
  reduce(lmp, found[0].data(), 4 * found.size(), MPI_SUM);
  std::vector<Pose> now = all;
  auto row = found.begin();
  for (Pose &pose : now)
    for (Pose::Marker &marker : pose.markers) {
      const auto &[x, y, z, label] = *row++;
      marker = {marker.id, static_cast<int>(label) - 1, {x, y, z}};
    }
  return now;
}

// Of all positions, whatever their IDs and their order. The sum is exact.
double Poses::checksum() const {
  uint64_t total = 0;
  for (int i = 0; i < atom->nlocal; i++)
    for (int axis = 0; axis < 3; axis++) {
      uint64_t bits = 0;
      std::memcpy(&bits, &atom->x[i][axis], sizeof bits);
      total += bits % 1000003;
    }
  return reduced(lmp, static_cast<double>(total), MPI_SUM);
}

void Poses::review(const Census::Change &change) {
  if (kinds_.size() == 0) return;
  const size_t originals = all.size();
  const bool copied = change.copies > 1 && !all.empty() && all.back().last() <= change.period;
  for (tagint copy = 1; copied && copy < change.copies; copy++)
    for (size_t n = 0; n < originals; n++) {
      all.push_back(all[n]);
      for (Pose::Marker &marker : all.back().markers) marker.id += copy * change.period;
    }
  // Where an ID is found at another place though nothing has moved, it has changed hands.
  const bool may_have_moved = !change.renumbered && checksum() != checksum_;
  std::vector<Pose> now = present();
  std::map<int, pdem_turn> turns; // by pose, or -1 for the beads that have none
  bool any_lost = false;
  for (size_t n = 0; n < all.size(); n++) {
    if (!has_same_labels(all[n], now[n]) || !(may_have_moved || has_same_places(all[n], now[n]))) {
      now[n].markers[0].label = -1;
      any_lost = true;
    } else if (pdem_turn found;
               pdem_find_turn(points_of(all[n]).data(), points_of(now[n]).data(), &found)) {
      turns[static_cast<int>(n)] = found;
    }
  }

  const Tally were_all = posed + unposed_;
  const auto [are_posed, are_unposed] = tally();
  const Tally are_all = are_posed + are_unposed;
  are_all.check_balance(lmp, were_all);
  // The beads of a pose that has just been lost cannot be told from the rest.
  const auto found =
      any_lost ? are_all.turn_since(lmp, were_all) : are_unposed.turn_since(lmp, unposed_);
  if (found) turns[-1] = *found;
  for (int n = 0; found && any_lost && n < static_cast<int>(all.size()); n++) turns[n] = *found;
  if (!turns.empty()) turn(turns);
  keep(now);
  if (!turns.empty()) note(); // the markers have new labels
}

// Of the beads that have a pose, and of those that have none.
std::pair<Tally, Tally> Poses::tally() const {
  Tally with(kinds_), without(kinds_);
  for (int i = 0; i < atom->nlocal; i++) {
    const int label = kinds_.label_of(i);
    if (label == 0) continue;
    Vector at;
    domain->unmap(atom->x[i], atom->image[i], at.data());
    (holder_of(atom->tag[i]) < 0 ? without : with).add(label, at);
  }
  with.sum_over_ranks(lmp);
  without.sum_over_ranks(lmp);
  return {with, without};
}

void Poses::turn(const std::map<int, pdem_turn> &turns) {
  using Use = std::array<int, 2>; // a pose, and a label
  std::map<Use, int> relabelled;
  const auto for_turned_beads = [&](const auto &act) {
    for (int i = 0; i < atom->nlocal; i++)
      if (const Use use = {holder_of(atom->tag[i]), kinds_.label_of(i)};
          use[1] > 0 && turns.count(use[0]))
        act(i, use);
  };
  std::set<Use> own;
  for_turned_beads([&](int /*i*/, const Use &use) { own.insert(use); });
  for (int rank = 0; rank < comm->nprocs; rank++) {
    std::vector<Use> uses(own.begin(), own.end());
    broadcast(lmp, uses, rank);
    for (const Use &use : uses) relabelled[use] = 0;
  }
  for (auto &[use, label] : relabelled)
    label = kinds_.label(turned_kind(kinds_[use[1]], turns.at(use[0])));
  for_turned_beads([&](int i, const Use &use) { kinds_.set_label(i, relabelled[use]); });
}

void Poses::keep(const std::vector<Pose> &now) {
  all.clear();
  for (const Pose &pose : now)
    if (std::all_of(pose.markers.begin(), pose.markers.end(),
                    [](const Pose::Marker &marker) { return marker.label >= 0; }))
      all.push_back(pose);
  checksum_ = checksum();
  std::tie(posed, unposed_) = tally();
}

void Poses::note() {
  if (kinds_.size() > 0) keep(present());
}

void Poses::save(std::vector<double> &values) const {
  values.insert(values.end(), {checksum_, static_cast<double>(all.size())});
  for (const Pose &pose : all)
    for (const auto &[id, label, at] : pose.markers)
      values.insert(values.end(),
                    {static_cast<double>(id), static_cast<double>(label), at[0], at[1], at[2]});
  posed.save(values);
  unposed_.save(values);
}

void Poses::restore(RecordReader &record) {
  checksum_ = record.number();
  all.resize(record.count(15));
  for (Pose &pose : all)
    for (Pose::Marker &marker : pose.markers)
      marker = {record.id(), static_cast<int>(record.whole(0, kinds_.size())), record.vector()};
  posed.restore(record);
  unposed_.restore(record);
}

} // namespace powerdem
