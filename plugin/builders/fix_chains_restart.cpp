// The guides and loads in a restart file. The beads' labels are there as their groups.
#include "builders/fix_chains.h"

namespace powerdem {

void FixChains::write_restart(FILE *file) {
  if (update->whichflag) poses.note();
  std::vector<double> values = {reduced(lmp, work_, MPI_SUM)};
  kinds.save(values);
  poses.save(values);
  write_record(lmp, file, {record_version, values});
}

void FixChains::restart(char *buffer) {
  const Record saved = read_record(lmp, *this, RecordReader::owner, buffer, record_version);
  RecordReader record(lmp, saved.values);
  if (saved.version < 3) return read_ids(record, saved.version);
  const double work = record.number();
  if (comm->me == 0) work_ = work;
  kinds.restore(record);
  poses.restore(record);
}

// Version 1 held only the straight parts of chains. In version 2 their number comes first, and the
// loads of crystals follow them.
void FixChains::read_ids(RecordReader &record, int version) {
  const auto add = [&](tagint first, tagint last, const Vector &guide, const Vector &load) {
    if (first <= last) unlabelled_.push_back({first, last, {guide, load}});
  };
  for (size_t left = version > 1 ? record.count(8) : record.left() / 8; left > 0; left--) {
    const tagint first = record.id(), last = record.id();
    const Vector along = record.vector();
    const tagint loaded = record.id();
    const double start = record.number(), end = record.number();
    add(first, std::min<tagint>(loaded - 1, last - 1), along, {});
    if (loaded < last) add(loaded, loaded, along, scaled(start, along.data()));
    if (loaded < last) add(loaded + 1, last - 1, along, {});
    add(last, last, along, scaled((loaded == last ? start : 0) - end, along.data()));
  }
  while (record.left() >= 4) {
    const tagint id = record.id();
    add(id, id, {}, record.vector());
  }
  std::sort(unlabelled_.begin(), unlabelled_.end(),
            [](const IdRange &a, const IdRange &b) { return a.last < b.last; });
}

// LAMMPS hands over the record only at the first run, when other commands may have come between.
void FixChains::label_by_id(const Census::Change &change) {
  if (change.renumbered)
    fail(lmp,
         "create_chain or create_crystal: this restart file is of an older format, which finds "
         "beads by their IDs, and deleting particles may have changed those. Put 'run 0' "
         "between read_restart and delete_atoms");
  std::vector<int> labels;
  labels.reserve(unlabelled_.size());
  for (const IdRange &range : unlabelled_) labels.push_back(kinds.label(range.kind));
  for (int i = 0; i < atom->nlocal; i++) {
    const tagint id = change.copies > 1 ? (atom->tag[i] - 1) % change.period + 1 : atom->tag[i];
    const auto range = std::partition_point(unlabelled_.begin(), unlabelled_.end(),
                                            [&](const IdRange &one) { return one.last < id; });
    if (range != unlabelled_.end() && range->first <= id)
      kinds.set_label(i, labels[range - unlabelled_.begin()]);
  }
  unlabelled_.clear();
  poses.note();
}

} // namespace powerdem
