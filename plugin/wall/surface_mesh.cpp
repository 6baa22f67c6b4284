// A mesh of triangles that moves rigidly. Particles are taken into its frame, so it is built once.
#include <utility>

#include "host/files.h"
#include "host/quantity.h"
#include "shapes/belt.h"
#include "shapes/mesh.h"
#include "wall/mesh_file.h"
#include "wall/surface.h"

namespace powerdem {
namespace {

class MeshSurface : public Surface {
public:
  MeshSurface(LAMMPS *lmp, Words &words)
      : Surface(lmp), file_(words.word("mesh")), claim_(file_, "the mesh of a wall") {
    const std::vector<std::string> keys = {"scale", "crease", "move", "rotate", "belt", "snapshot"};
    while (words.next_is(keys)) parse(words.keyword(keys), words);
    if (domain->dimension == 2) words.fail("a mesh needs three dimensions. In 2d, use a region");
    shifts_ = words.given("move") || words.given("rotate");
    moves_ = shifts_ || words.given("belt");
    parts_.resize(1);
    tilings_.resize(1);
    std::vector<double> corners = read_mesh(lmp, words, file_);
    const int count = static_cast<int>(corners.size() / 9);
    mesh_.reset(pdem_mesh_new(corners.data(), count, scale_, crease_));
    if (reduced(lmp, mesh_ ? 0 : 1, MPI_MAX) > 0)
      words.fail("there is not enough memory for mesh " + file_);
    if (words.given("rotate"))
      parts_[0].swing =
          pdem_mesh_swing(mesh_.get(), core_vector(pivot_.data()), core_vector(axis_.data()));
    if (snapshot_every_ && comm->me == 0) corners_ = std::move(corners);
    inform(lmp, format("Read mesh %s: %d triangles", file_.c_str(), count));
  }

  void init() override {
    for (Quantity &quantity : motion_) quantity.init(lmp, command);
    drawn_ = pdem_mesh_hull(mesh_.get(), &cell_);
    tile();
    if (!moves_) check_place();
  }

  void move(double h) override {
    for (Quantity &quantity : motion_) quantity.evaluate(lmp, command);
    const Vector shift = {motion_[0].value, motion_[1].value, motion_[2].value};
    const double angle = motion_[ANGLE].value;
    parts_[0].move(shift, angle, axis_.data(), h);
    parts_[0].pivot = sum(pivot_.data(), 1, shift.data());
    turn_ = pdem_rotation_about(core_vector(axis_.data()), angle);
    drive_belt();
    if (shifts_) tile();
    check_place();
  }

  bool find(const double *x, double reach, std::vector<Touch> &touches) override {
    pdem_mesh_patch patch{};
    search(patch, x, reach, 0, touches);
    return true;
  }

  double find_again(int i, double reach, std::vector<Touch> &touches) override {
    if (patches_.size() <= static_cast<size_t>(i)) patches_.resize(atom->nlocal);
    return search(patches_[i], atom->x[i], reach, atom->radius[i], touches);
  }

  double clearance(const double *x, double enough) const override {
    const pdem_near_images &near = images_near(x, enough);
    double least = std::min(enough, near.room);
    for (int n = 0; n < near.count; n++)
      least = pdem_mesh_clearance(mesh_.get(), in_own_frame(x, near.image[n]), least);
    return least;
  }

  bool is_mesh() const override { return true; }

  std::vector<std::string> variables() const override {
    std::vector<std::string> names(MOTIONS);
    for (int n = 0; n < MOTIONS; n++) names[n] = motion_[n].variable();
    return names;
  }

  // After the velocities comes the mesh's checksum, except in older files.
  std::vector<double> save() const override {
    std::vector<double> values = Surface::save();
    values.push_back(pdem_mesh_checksum(mesh_.get()));
    return values;
  }

  void restore(const std::vector<double> &values) override {
    constexpr size_t velocities = 6;
    if (values.size() != velocities + 1) return Surface::restore(values);
    Surface::restore({values.begin(), values.begin() + velocities});
    if (values.back() != pdem_mesh_checksum(mesh_.get()))
      warn(lmp, format("%s: mesh %s has changed since the restart file was written, in its "
                       "triangles or its scale. Particles that now overlap it will gain energy",
                       command, file_.c_str()));
  }

  void after_forces() const override {
    if (corners_.empty() || update->ntimestep % snapshot_every_ != 0) return;
    std::vector<double> corners;
    for (size_t at = 0; at < corners_.size(); at += 3)
      for (const double coordinate :
           placed({scale_ * corners_[at], scale_ * corners_[at + 1], scale_ * corners_[at + 2]}))
        corners.push_back(coordinate);
    write_mesh(lmp, utils::star_subst(snapshot_file_, update->ntimestep, 0), corners,
               last_snapshot_);
  }

private:
  // After the shifts along x, y and z.
  enum { ANGLE = 3, BELT, BELT_SPEED = BELT + 3, MOTIONS };

  // A funnel can touch a particle with a whole ring of facets.
  static constexpr int most_contacts = 1024;

  void parse(const std::string &key, Words &words) {
    const auto motion = [&](const std::string &what) {
      const std::string word = words.word(what);
      return word == "NULL" ? Quantity() : Quantity(words, what, word, pdem_any);
    };
    if (key == "scale") scale_ = words.number(key, {1e-30, 1e30, false, false});
    if (key == "crease") parse_crease(words);
    if (key == "belt") parse_belt(words);
    for (int n = 0; key == "move" && n < 3; n++) motion_[n] = motion(format("move %c", 'X' + n));
    if (key == "rotate") {
      motion_[ANGLE] = motion("rotate ANGLE");
      pivot_ = words.vector("rotate's point");
      const Vector axis = words.vector("rotate's axis");
      if (!std::isnormal(length(axis.data()))) words.fail("rotate's axis must not be 0 0 0");
      axis_ = unit_along(axis.data());
    }
    if (key == "snapshot") {
      snapshot_every_ = words.integer("snapshot N", 1, MAXSMALLINT);
      snapshot_file_ = words.word("snapshot FILE");
      if (snapshot_file_.find('*') == std::string::npos)
        words.fail("snapshot FILE needs a *, which stands for the step");
    }
  }

  void parse_belt(Words &words) {
    belt_.around = words.next_is({"around"});
    if (belt_.around) words.word("belt");
    const auto quantity = [&](const std::string &what) {
      return Quantity(words, what, words.word(what), pdem_any);
    };
    for (int n = 0; n < 3; n++)
      motion_[BELT + n] = quantity(format(belt_.around ? "belt around A%c" : "belt V%c", 'X' + n));
    if (belt_.around) motion_[BELT_SPEED] = quantity("belt around SPEED");
    if (std::none_of(&motion_[BELT], &motion_[BELT_SPEED],
                     [](const Quantity &value) { return value.varies(); }))
      drive_belt();
  }

  void drive_belt() {
    const Vector given = {motion_[BELT].value, motion_[BELT + 1].value, motion_[BELT + 2].value};
    const double size = length(given.data());
    if (belt_.around && !std::isnormal(size))
      fail(lmp, format("%s: the axis of 'belt around' must not be 0 0 0", command));
    belt_.direction = core_vector(scaled(size > 0 ? 1 / size : 0, given.data()).data());
    belt_.speed = belt_.around ? motion_[BELT_SPEED].value : size;
    extra_speed_ = std::fabs(belt_.speed);
  }

  void tile() override {
    const pdem_hull now = pdem_hull_moved(&drawn_, core_vector(pivot_.data()), turn_,
                                          core_vector(parts_[0].shift.data()));
    tilings_[0] = pdem_tiling_of(&cell_, &drawn_, &now);
    note_tilings();
    pdem_find_images(&cell_, tilings_.data(), cell_.origin, 0, &near_);
  }

  // With no periodic axis, the list that tile has made holds everywhere.
  const pdem_near_images &images_near(const double *x, double reach) const {
    if (repeats_) pdem_find_images(&cell_, tilings_.data(), core_vector(x), reach, &near_);
    return near_;
  }

  // The patch serves the particle's own image. Returns the clearance.
  double search(pdem_mesh_patch &patch, const double *x, double reach, double radius,
                std::vector<Touch> &touches) {
    const pdem_near_images &near = images_near(x, reach);
    search_image(patch, near.image[0], x, reach, radius, touches);
    double clearance = std::min(patch.clearance, near.room);
    for (int n = 1; n < near.count; n++) {
      pdem_mesh_patch unknown{};
      search_image(unknown, near.image[n], x, reach, radius, touches);
      clearance = std::min(clearance, unknown.clearance);
    }
    return clearance;
  }

  void search_image(pdem_mesh_patch &patch, const pdem_image &image, const double *x, double reach,
                    double radius, std::vector<Touch> &touches) {
    const int count = pdem_mesh_contacts(mesh_.get(), &patch, in_own_frame(x, image), reach, radius,
                                         contacts_.data(), most_contacts);
    for (int n = 0; n < count; n++) {
      const pdem_mesh_contact &contact = contacts_[n];
      const Vector normal = turned(contact.normal);
      if (image.number != PDEM_OWN_IMAGE &&
          !pdem_image_has(&cell_, tilings_.data(), &image,
                          core_vector(sum(x, -contact.distance, normal.data()).data())))
        continue;
      Touch &touch = touches.emplace_back(Touch::no_key, 0, normal, contact.distance, 0);
      if (belt_.speed != 0) touch.drift = turned(pdem_belt_velocity(&belt_, contact.normal));
      if (repeats_) put_on_image(touch, image);
    }
  }

  Vector turned(pdem_vector v) const { return plugin_vector(shifts_ ? pdem_rotated(turn_, v) : v); }

  Vector placed(const Vector &own) const {
    return sum(parts_[0].pivot.data(), 1,
               turned(core_vector(sum(own.data(), -1, pivot_.data()).data())).data());
  }

  pdem_vector in_own_frame(const double *x, const pdem_image &image) const {
    const Vector at = sum(x, -1, plugin_vector(image.shift).data());
    if (!shifts_) return core_vector(at.data());
    const pdem_vector back =
        pdem_rotated({turn_.axis, -turn_.sine, turn_.cosine},
                     core_vector(sum(at.data(), -1, parts_[0].pivot.data()).data()));
    return core_vector(sum(pivot_.data(), 1, plugin_vector(back).data()).data());
  }

  void check_place() {
    if (std::exchange(checked_, true)) return;
    pdem_vector low, high;
    pdem_mesh_bounds(mesh_.get(), &low, &high);
    const Vector size = sum(plugin_vector(high).data(), -1, plugin_vector(low).data());
    const Vector centre = placed(sum(plugin_vector(low).data(), 0.5, size.data()));
    const Vector apart = sum(centre.data(), -1, sum(domain->boxlo, 0.5, domain->prd).data());
    const double own = length(size.data()), box = length(domain->prd);
    if (own > 100 * box || length(apart.data()) > own / 2 + 2 * box)
      warn(lmp,
           format("%s: mesh %s lies far outside the box. It is %g across and centred on %g %g "
                  "%g, and the box is %g across. If it was drawn in other units, give 'scale', "
                  "such as 0.001 from millimetres to metres",
                  command, file_.c_str(), own, centre[0], centre[1], centre[2], box));
  }

  std::string file_, snapshot_file_;
  FileClaim claim_;
  mutable std::optional<FileClaim> last_snapshot_;
  double scale_ = 1;
  std::array<Quantity, MOTIONS> motion_;
  Vector pivot_{}, axis_{0, 0, 1};
  pdem_belt belt_{};
  pdem_hull drawn_{};
  mutable pdem_near_images near_{}; // work space
  pdem_rotation turn_{{0, 0, 1}, 0, 1};
  bool shifts_ = false, checked_ = false;
  long snapshot_every_ = 0;
  std::vector<double> corners_; // kept only for snapshots
  std::unique_ptr<pdem_mesh, decltype(&pdem_mesh_free)> mesh_{nullptr, pdem_mesh_free};
  std::vector<pdem_mesh_patch> patches_; // by owned particle
  std::array<pdem_mesh_contact, most_contacts> contacts_{};
};

} // namespace

std::unique_ptr<Surface> parse_mesh(LAMMPS *lmp, Words &words) {
  return std::make_unique<MeshSurface>(lmp, words);
}

} // namespace powerdem
