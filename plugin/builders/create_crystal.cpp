#include "builders/create_crystal.h"

#include "builders/bead_maker.h"
#include "builders/disorder.h"
#include "builders/fix_chains.h"
#include "laws/normal_law.h"
#include "shapes/lattice.h"

namespace powerdem {
namespace {

// A radius of 0 is still to be fitted.
Bead read_fitted(const std::string &key, Words &words) {
  return {words.type(key + " TYPE"),
          words.number_follows() ? words.number(key + " DIAMETER", pdem_positive) / 2 : 0};
}

// The words of the command.
struct CrystalRequest {
  explicit CrystalRequest(Words &words) : name(read_name(words)) {
    std::vector<std::string> names;
    for (const pdem_lattice &lattice : pdem_lattices) names.emplace_back(lattice.name);
    const auto chosen = std::find(names.begin(), names.end(), words.choice("the lattice", names));
    crystal.lattice = &pdem_lattices[chosen - names.begin()];
    sites = crystal.lattice->sites;
    for (int axis = 0; axis < 3; axis++) {
      crystal.cells[axis] = words.integer(format("N%c", 'X' + axis), 1, max_beads);
      sites *= crystal.cells[axis];
      if (sites > max_beads) words.fail(format("one command makes at most %ld beads", max_beads));
    }
    if (crystal.lattice->dimension == 2 && crystal.cells[2] != 1)
      words.fail(*chosen + " is one layer, so NZ must be 1");
    while (!words.done())
      read(words.keyword(
               {"bead", "preload", "from", "defect", "density", "striker", "scatter", "intruder"},
               {"defect", "density"}),
           words);
    if (!words.given("bead")) words.fail("give 'bead TYPE DIAMETER'");
    striker = words.given("striker");
    scatter.check(words, bead.radius);
    if (intruder.type && crystal.lattice->gaps == 0)
      words.fail(*chosen + " has no single widest gap for an intruder");
  }

  void read(const std::string &key, Words &words) {
    if (key == "bead") bead = read_bead(key, words);
    if (key == "preload") preload = words.number(key, pdem_non_negative);
    if (key == "from") origin = words.vector(key);
    if (key == "density") read_density(words, densities);
    if (key == "striker") striker_speed = words.number(key, pdem_any);
    if (key == "scatter") scatter.read(words);
    if (key == "intruder") intruder = read_fitted(key, words);
    if (key != "defect") return;
    const long position = words.integer("defect POSITION", 1, sites);
    if (!defects.emplace(position - 1, read_fitted(key, words)).second)
      words.fail(format("defect %ld is given twice", position));
  }

  std::string name;
  pdem_crystal crystal{};
  long sites;
  Bead bead{}, intruder{};
  Scatter scatter;
  std::map<long, Bead> defects;
  Densities densities;
  Vector origin{};
  double preload = 0, striker_speed = 0;
  bool striker = false;
};

class CrystalBuilder : protected Pointers, private CrystalRequest {
public:
  CrystalBuilder(LAMMPS *lmp, Words &words)
      : Pointers(lmp), CrystalRequest(words), words_(words), count_(count_beads()),
        maker_(lmp, words, densities, count_ + striker), first_(maker_.highest() + 1) {}

  void build() {
    if (crystal.lattice->dimension > domain->dimension)
      words_.fail(format("%s needs three dimensions", crystal.lattice->name));
    if (domain->dimension == 2 && origin[2] != 0) words_.fail("in 2d, the Z of from must be 0");
    if (preload > 0) maker_.engine().check_sole_force("create_crystal preload");
    spacing_ = distance_to(bead);
    fit_defects();
    check_box();
    if (striker) aim();
    brace();
    if (scatter.deviation > 0 || intruder.type) disturb();
    fit_box();
    Pose pose(first_, id_of(sites - 1), id_of(off_diagonal()));
    lay([&](const LaidBead &laid) {
      maker_.check(laid);
      pose.mark(laid.id, laid.label, laid.centre);
    });
    maker_.make([&](const BeadMaker::Place &place) { lay(place); });
    if (preload > 0) maker_.fix().poses.all.push_back(pose);
    report();
  }

private:
  tagint id_of(long site) const { return first_ + static_cast<tagint>(site); }

  long count_beads() {
    for (int axis = 0; axis < crystal.lattice->dimension; axis++)
      crystal.periodic[axis] = domain->periodicity[axis];
    if (intruder.type) gaps_ = Disorder::whole_gaps(crystal);
    const auto gaps = static_cast<long>(gaps_.size());
    if (intruder.type && gaps == 0)
      words_.fail("the crystal is too small to have a gap for an intruder");
    if (sites + gaps > max_beads)
      words_.fail(format("one command makes at most %ld beads", max_beads));
    return sites + gaps;
  }

  // Intruders that are fitted come after the others have found their places, since they bear no
  // load.
  void disturb() {
    std::vector<Bead> beads;
    for (long site = 0; site < sites; site++) {
      beads.push_back(bead_at(site));
      if (!defects.count(site)) beads.back().radius += scatter(site);
    }
    Disorder &disorder = disorder_.emplace(maker_, crystal, std::move(beads), spacing_);
    const bool is_scattered = scatter.deviation > 0;
    if (is_scattered && preload == 0) spacing_ = disorder.open_up();
    if (intruder.radius > 0) disorder.fill_gaps(gaps_, intruder);
    if (preload > 0 && (is_scattered || disorder.intruders_press()))
      relax(disorder);
    else if (disorder.intruders_press())
      warn(lmp, "create_crystal: the crystal does not start at rest, since the intruders are wider "
                "than their gaps. Leave out their DIAMETER to have them fitted, or give a preload");
    if (intruder.type && intruder.radius == 0) disorder.fill_gaps(gaps_, intruder);
  }

  void relax(Disorder &disorder) {
    inform(lmp, "create_crystal: finding the beads' places at rest");
    const double share = disorder.relax(words_, preload, outer_) / preload;
    if (share > 0.01)
      warn(lmp, format("create_crystal: the crystal does not start at rest, since this lattice "
                       "shears under so much disorder. "
                       "A bead has a net force of %.2g times the preload. Lower the scatter, or "
                       "use hex, fcc or hcp",
                       share));
  }

  // The intruders count on from the last site.
  Vector centre_of(long site) const {
    if (disorder_) return sum(origin.data(), 1, disorder_->place(site).data());
    return sum(origin.data(), spacing_, plugin_vector(pdem_crystal_site(&crystal, site)).data());
  }

  // From the centre of an ordinary bead, under the preload.
  double distance_to(const Bead &other) const {
    return bead.radius + other.radius - maker_.overlap_between(bead, other, preload);
  }

  // The overlap depends little on the radius, so each correction gains a digit or more.
  void fit_defects() {
    bool at_rest = true;
    for (auto &[site, defect] : defects) {
      if (defect.radius == 0) {
        defect.radius = bead.radius;
        for (int n = 0; n < 30; n++) defect.radius += spacing_ - distance_to(defect);
      }
      const double misfit = distance_to(defect) - spacing_;
      at_rest = at_rest && (preload > 0 ? std::fabs(misfit) : misfit) < 1e-12 * spacing_;
    }
    for (const auto &[site, defect] : defects)
      if (preload > 0 && touches_defect(site)) at_rest = false;
    if (!at_rest && scatter.deviation == 0)
      warn(lmp, "create_crystal: the crystal does not start at rest, since a defect's contacts do "
                "not carry the preload. Leave out its DIAMETER to have it fitted, and keep defects "
                "apart");
  }

  bool touches_defect(long site) const {
    pdem_nearest_site around[PDEM_MOST_NEAREST];
    return std::any_of(
        around, around + pdem_sites_around(&crystal, site, around),
        [&](const auto &other) { return other.site != site && defects.count(other.site); });
  }

  void check_box() const {
    for (int axis = 0; axis < 3; axis++) {
      if (!crystal.periodic[axis]) continue;
      if (atom->natoms > 0 || domain->triclinic)
        words_.fail("a periodic axis is fitted to the crystal, which needs an empty box with no "
                    "tilt. Create the crystal first, or use 'boundary f f f'");
      if (period(axis) < 2.5 * spacing_)
        words_.fail(format("N%c is too small for a periodic axis: a bead would touch two images of "
                           "one neighbour",
                           'X' + axis));
    }
    if (striker && crystal.periodic[0])
      words_.fail("striker needs a boundary that is not periodic in x");
  }

  void fit_box() {
    if (std::count(crystal.periodic, crystal.periodic + 3, true) == 0) return;
    for (int axis = 0; axis < 3; axis++) {
      if (!crystal.periodic[axis]) continue;
      domain->boxlo[axis] = origin[axis] - spacing_ / 8;
      domain->boxhi[axis] = domain->boxlo[axis] + period(axis);
    }
    domain->set_global_box();
    domain->set_local_box();
  }

  double period(int axis) const {
    if (disorder_) return disorder_->periods()[axis];
    return pdem_crystal_period(&crystal, axis) * spacing_;
  }

  // The bead of the lowest layer in x that is nearest to that face's centre.
  void aim() {
    const Vector middle =
        sum(origin.data(), 0.5, sum(centre_of(sites - 1).data(), -1, origin.data()).data());
    double least = INFINITY;
    for (long site = 0; site < sites; site++) {
      const Vector centre = centre_of(site);
      const double off = std::hypot(centre[1] - middle[1], centre[2] - middle[2]);
      if (centre[0] != origin[0] || !(off < least - 1e-9 * spacing_)) continue;
      least = off;
      struck_ = site;
    }
  }

  const Bead &bead_at(long site) const {
    if (disorder_) return disorder_->beads()[site];
    const auto defect = defects.find(site);
    return defect == defects.end() ? bead : defect->second;
  }

  // Of the sites that end the first cell, row and layer, the farthest from the line between the
  // first site and the last.
  long off_diagonal() const {
    const Vector diagonal = plugin_vector(pdem_crystal_site(&crystal, sites - 1));
    const auto off = [&](long site) {
      const Vector at = plugin_vector(pdem_crystal_site(&crystal, site));
      return length(cross(at.data(), diagonal.data()).data());
    };
    const long cell = crystal.lattice->sites, row = cell * crystal.cells[0];
    return std::max({sites / 2, cell - 1, row - 1, row * crystal.cells[1] - 1},
                    [&](long a, long b) { return off(a) < off(b); });
  }

  void brace() {
    if (preload == 0) return;
    const pdem_law law = maker_.engine().coefficients().law(bead.type, bead.type);
    const pdem_pair pair = {bead.radius / 2, maker_.mass(bead) / 2};
    const double stiffness = pdem_first_loading(&law, pair, 2 * bead.radius - spacing_, 0).tangent;
    const double needed = pdem_brace_stiffness(preload, spacing_, pdem_crystal_bracing(&crystal));
    outer_.bracing = pdem_brace_stiffness(preload, spacing_, 1);
    outer_.turning = needed - outer_.bracing;
    outer_.safe_length =
        spacing_ * pdem_crystal_safe_length(&crystal, stiffness * spacing_ / preload);
    pdem_vector bonds[PDEM_LATTICE_BONDS];
    const int count = pdem_lattice_bonds(crystal.lattice, bonds);
    std::transform(bonds, bonds + count, std::back_inserter(outer_.bonds), plugin_vector);
  }

  int label_at(long site) const {
    if (preload == 0 || site >= sites || !pdem_crystal_is_outer(&crystal, site)) return 0;
    BeadKind kind = outer_;
    kind.load = scaled(preload, plugin_vector(pdem_crystal_load(&crystal, site)).data());
    return maker_.fix().kinds.label(kind);
  }

  void lay(const BeadMaker::Place &place) const {
    for (long site = 0; site < count_; site++)
      place({id_of(site), bead_at(site), centre_of(site), {}, label_at(site)});
    if (!striker) return;
    Vector centre = centre_of(struck_);
    centre[0] -= bead.radius + bead_at(struck_).radius;
    place({id_of(count_), bead, centre, {striker_speed, 0, 0}, 0});
  }

  void report() const {
    const tagint last = id_of(count_ - 1 + striker);
    std::vector<std::pair<std::string, double>> variables = {{"first", static_cast<double>(first_)},
                                                             {"last", static_cast<double>(last)},
                                                             {"spacing", spacing_}};
    if (striker) variables.emplace_back("struck", static_cast<double>(id_of(struck_)));
    maker_.publish(name, variables);
    inform(lmp, "Created crystal " + name + ": IDs " + std::to_string(first_) + " to " +
                    std::to_string(last));
    if (preload == 0) return;
    if (crystal.lattice->dimension < domain->dimension)
      warn(lmp,
           "create_crystal: one preloaded layer is not stable in three dimensions, and buckles "
           "if it is pushed out of its plane. Use 'dimension 2', or walls as guides");
    if (!crystal.lattice->rigid &&
        maker_.engine().coefficients().law(bead.type, bead.type).friction == 0)
      warn(lmp, format("create_crystal: a preloaded %s lattice is not stable without friction or "
                       "side walls, and shears once it is disturbed",
                       crystal.lattice->name));
  }

  Words &words_;
  std::vector<long> gaps_; // that get an intruder
  long count_;             // without the striker
  BeadMaker maker_;
  std::optional<Disorder> disorder_;
  tagint first_;
  double spacing_ = 0;
  long struck_ = 0;
  BeadKind outer_; // but for its load
};

} // namespace

void CreateCrystal::command(int narg, char **arg) {
  Words words(lmp, "create_crystal", narg, arg);
  if (!domain->box_exist) words.fail("create the box first");
  CrystalBuilder(lmp, words).build();
}

} // namespace powerdem
