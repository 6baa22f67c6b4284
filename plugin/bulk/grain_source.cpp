#include "bulk/grain_source.h"

#include <memory>

#include "atom_vec.h"
#include "bridge/clump_shapes.h"
#include "builders/clump.h"
#include "host/material_library.h"
#include "io/sieve.h"
#include "model/sphere.h"
#include "molecule.h"

namespace powerdem {
namespace {

constexpr pdem_range diameters = {1e-30, 1e30, false, false};

} // namespace

std::vector<std::string> GrainSource::keywords(std::vector<std::string> others) {
  others.insert(others.end(), {"type", "density", "diameter", "sizes", "sieve", "clump", "seed"});
  return others;
}

void GrainSource::parse(const std::string &key, Words &words) {
  if (key == "type") type_ = words.type(key);
  if (key == "density") density_ = words.number(key, pdem_positive);
  if (key == "seed") grains_.seed = words.integer(key, 0, MAXSMALLINT);
  if (key == "sizes") parse_sizes(words);
  if (key == "sieve") parse_sieve(words);
  if (key == "clump") parse_clump(words);
  if (key != "diameter") return;
  const double diameter = words.number(key, diameters);
  classes_.push_back({diameter, diameter, 1, 0});
}

void GrainSource::parse_sizes(Words &words) {
  do {
    const double diameter = words.number("a diameter of sizes", diameters);
    if (!words.number_follows())
      words.fail(format("sizes needs a share of the mass after the diameter %g", diameter));
    const double share = words.number("a share of sizes", pdem_non_negative);
    if (share > 0) classes_.push_back({diameter, diameter, share, 0});
  } while (words.number_follows());
  if (classes_.empty()) words.fail("sizes needs a share above 0");
}

// What passes the finest sieve has that sieve's size.
void GrainSource::parse_sieve(Words &words) {
  const std::string file = words.word("sieve");
  const pdem_units *units = deck_units(lmp);
  std::vector<pdem_sieve_row> rows;
  on_first_rank(lmp, words.command() + ": sieve ", [&]() -> std::string {
    const auto sieve = std::make_unique<pdem_sieve>();
    pdem_sheet sheet{};
    sheet.units = units;
    sheet.context = sieve.get();
    pdem_error why;
    if (pdem_sheet_load(file.c_str(), pdem_sieve_parse, &sheet, &why)) return why.message;
    rows.assign(sieve->rows, sieve->rows + sieve->count);
    return "";
  });
  broadcast(lmp, rows);
  pdem_sieve_row finer = {rows[0].size, 0};
  for (const pdem_sieve_row &row : rows) {
    words.check(pdem_check_number("a sieve's size", row.size, diameters, words.error()));
    if (row.passing > finer.passing)
      classes_.push_back({finer.size, row.size, row.passing - finer.passing, 0});
    finer = row;
  }
}

void GrainSource::parse_clump(Words &words) {
  const std::string name = words.word("clump");
  const int index = atom->find_molecule(name.c_str());
  if (index < 0 || !ClumpShapes::is_clump(*atom->molecules[index]))
    words.fail("there is no clump '" + name + "'. Add 'clump " + name +
               " FILE density RHO' before this command");
  if (!atom->molecule_flag) words.fail(FixClumpCheck::no_molecule_ids);
  clump_ = atom->molecules[index];
  if (clump_->natoms < 2) words.fail("clump " + name + " is one sphere. Give its diameter instead");
  clump_->compute_center();
  clump_->compute_mass();
  clump_->compute_com();
  clump_->compute_inertia();
  balls_ = balls_of(*clump_);
  pdem_ball_union solid;
  words.check(pdem_ball_union_of(balls_.data(), clump_->natoms, &solid, words.error()));
  for (int n = 0; n < clump_->natoms; n++) balls_[n].centre = core_vector(clump_->dx[n]);
  const double diameter = std::cbrt(6 / M_PI * solid.volume);
  classes_.push_back({diameter, diameter, 1, 0});
}

void GrainSource::finish(const Words &words) {
  command_ = words.command();
  if (!atom->radius_flag || !atom->rmass_flag || !atom->tag_enable)
    words.fail("needs atom_style sphere, with atom IDs");
  int kinds = 0;
  for (const char *key : {"diameter", "sizes", "sieve", "clump"}) kinds += words.given(key);
  if (kinds != 1) words.fail("needs exactly one of diameter, sizes, sieve and clump");
  if (type_ == 0) words.fail("needs 'type T'");
  if (density_ == 0 && !clump_) words.fail("needs 'density RHO'");
  grains_.classes = classes_.data();
  grains_.class_count = static_cast<int>(classes_.size());
  grains_.balls = clump_ ? balls_.data() : nullptr;
  grains_.ball_count = static_cast<int>(balls_.size());
  grains_.is_flat = domain->dimension == 2;
  pdem_grains_prepare(&grains_);
  if (clump_) {
    const double own = clump_->masstotal / grains_.mean_volume;
    if (density_ > 0 && std::fabs(density_ / own - 1) > 1e-3)
      words.fail(
          format("density %g conflicts with the clump's own, %g. Leave it out", density_, own));
    density_ = own;
    if (type_ - 1 + clump_->ntypes > atom->ntypes)
      words.fail(
          format("the clump's file has %d types, which from type %d on are more than the box has",
                 clump_->ntypes, type_));
  }
  if (!std::isnormal(density_ * grains_.mean_volume))
    words.fail("the grains' mass is out of a double's range");
  const Vector widths = {domain->xprd, domain->yprd, domain->zprd};
  for (int axis = 0; axis < domain->dimension; axis++)
    if (domain->periodicity[axis] && widths[axis] <= 2 * grains_.reach)
      words.fail(format("a grain is up to %g across, and the periodic box only %g. Check the sizes "
                        "and their units",
                        2 * grains_.reach, widths[axis]));
  inform(lmp, format("%s: diameters from %g to %g, and a mean mass of %g", command_.c_str(),
                     grains_.smallest, grains_.largest, density_ * grains_.mean_volume));
}

std::vector<InsertedGrain> GrainSource::extremes() const {
  std::vector<InsertedGrain> all;
  for (size_t n = 0; n < balls_.size(); n++)
    all.push_back(
        {type_ - 1 + balls_[n].type, balls_[n].radius, clump_->masstotal / clump_->natoms});
  for (const double diameter : {grains_.smallest, grains_.largest})
    if (!clump_) all.push_back({type_, diameter / 2, pdem_sphere_mass(diameter / 2, density_)});
  return all;
}

void GrainSource::begin() {
  last_id = std::max(last_id, highest_id(lmp));
  if (clump_) {
    const tagint own =
        atom->nlocal ? *std::max_element(atom->molecule, atom->molecule + atom->nlocal) : 0;
    last_molecule = std::max(last_molecule,
                             static_cast<tagint>(reduced(lmp, static_cast<double>(own), MPI_MAX)));
  }
  drop_ghosts(lmp);
}

tagint GrainSource::add(const pdem_placed_grain &grain, const Vector &velocity, int group_bits) {
  const int count = pdem_balls_in_grain(&grains_);
  if (last_id >= MAXTAGINT - count) fail(lmp, command_ + ": there are no atom IDs left");
  last_molecule += clump_ != nullptr;
  for (int n = 0; n < count; n++) {
    const pdem_ball ball = pdem_ball_of_grain(&grains_, &grain, n);
    Vector x = plugin_vector(ball.centre);
    imageint image = static_cast<imageint>(IMGMAX) << IMG2BITS |
                     static_cast<imageint>(IMGMAX) << IMGBITS | IMGMAX;
    domain->remap(x.data(), image);
    last_id++;
    if (!is_on_this_rank(*domain, x)) continue;
    atom->avec->create_atom(type_ - 1 + ball.type, x.data());
    const int i = atom->nlocal - 1;
    atom->tag[i] = last_id;
    atom->image[i] = image;
    atom->mask[i] = 1 | group_bits;
    atom->radius[i] = ball.radius;
    atom->rmass[i] = clump_ ? clump_->rmass[n] : pdem_sphere_mass(ball.radius, density_);
    std::copy(velocity.begin(), velocity.end(), atom->v[i]);
    clear_properties(*atom, i);
    if (clump_) atom->molecule[i] = last_molecule;
  }
  atom->natoms += count;
  return last_id - count;
}

void GrainSource::end() { renew_map(lmp); }

} // namespace powerdem
