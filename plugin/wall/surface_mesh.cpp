// A mesh of triangles that moves rigidly. Particles are taken into its frame, so it is built once.
#include <utility>

#include "geometry/mesh.h"
#include "geometry/solid.h"
#include "host/quantity.h"
#include "wall/mesh_file.h"
#include "wall/surface.h"

namespace powerdem {
namespace {

class MeshSurface : public Surface {
public:
  MeshSurface(LAMMPS *lmp, Words &words) : Surface(lmp), file_(words.word("mesh")) {
    const std::vector<std::string> keys = {"scale", "crease", "move", "rotate", "belt", "snapshot"};
    while (words.next_is(keys)) parse(words.keyword(keys), words);
    if (domain->dimension == 2) words.fail("a mesh needs three dimensions. In 2d, use a region");
    extra_speed_ = length(belt_.data());
    shifts_ = words.given("move") || words.given("rotate");
    moves_ = shifts_ || extra_speed_ > 0;
    parts_.resize(1);
    std::vector<double> corners = read_mesh(lmp, words, file_);
    const int count = static_cast<int>(corners.size() / 9);
    mesh_.reset(pdem_mesh_new(corners.data(), count, scale_, crease_ * M_PI / 180));
    if (reduced(lmp, mesh_ ? 0 : 1, MPI_MAX) > 0)
      words.fail("there is not enough memory for mesh " + file_);
    if (snapshot_every_ && comm->me == 0) corners_ = std::move(corners);
    inform(lmp, format("Read mesh %s: %d triangles", file_.c_str(), count));
  }

  void init() override {
    for (Quantity &quantity : motion_) quantity.init(lmp, command);
    if (!moves_) check_place();
  }

  void move(double h) override {
    for (Quantity &quantity : motion_) quantity.evaluate(lmp, command);
    const Vector shift = {motion_[0].value, motion_[1].value, motion_[2].value};
    const double angle = motion_[ANGLE].value;
    parts_[0].move(shift, angle, axis_.data(), h);
    parts_[0].pivot = sum(pivot_.data(), 1, shift.data());
    turn_ = pdem_rotation_about(core_vector(axis_.data()), angle);
    check_place();
  }

  bool find(const double *x, double reach, std::vector<Touch> &touches) override {
    pdem_mesh_patch patch{};
    search(patch, x, reach, touches);
    return true;
  }

  double find_again(int i, double reach, std::vector<Touch> &touches) override {
    if (patches_.size() <= static_cast<size_t>(i)) patches_.resize(atom->nlocal);
    search(patches_[i], atom->x[i], reach, touches);
    return touches.empty() ? short_of_faces(atom->x[i], patches_[i].clearance) : 0;
  }

  double clearance(const double *x, double enough) const override {
    const double limit = short_of_faces(x, enough);
    return limit > 0 ? pdem_mesh_clearance(mesh_.get(), in_own_frame(x), limit) : 0;
  }

  bool is_mesh() const override { return true; }

  std::vector<std::string> variables() const override {
    return {motion_[0].variable(), motion_[1].variable(), motion_[2].variable(),
            motion_[ANGLE].variable()};
  }

  void after_forces() const override {
    if (corners_.empty() || update->ntimestep % snapshot_every_ != 0) return;
    std::vector<double> corners;
    for (size_t at = 0; at < corners_.size(); at += 3)
      for (const double coordinate :
           placed({scale_ * corners_[at], scale_ * corners_[at + 1], scale_ * corners_[at + 2]}))
        corners.push_back(coordinate);
    write_mesh(lmp, utils::star_subst(snapshot_file_, update->ntimestep, 0), corners);
  }

private:
  enum { ANGLE = 3 };

  void parse(const std::string &key, Words &words) {
    const auto motion = [&](const std::string &what) {
      const std::string word = words.word(what);
      return word == "NULL" ? Quantity() : Quantity(words, what, word, pdem_any);
    };
    if (key == "scale") scale_ = words.number(key, {1e-30, 1e30, false, false});
    if (key == "crease") crease_ = words.number(key, {0, 45, false, false});
    if (key == "belt") belt_ = words.vector(key);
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

  void search(pdem_mesh_patch &patch, const double *x, double reach, std::vector<Touch> &touches) {
    const int count = pdem_mesh_contacts(mesh_.get(), &patch, in_own_frame(x), reach,
                                         contacts_.data(), static_cast<int>(contacts_.size()));
    for (int n = 0; n < count; n++) {
      Touch &touch =
          touches.emplace_back(Touch{0, 0, turned(contacts_[n].normal), contacts_[n].distance, 0});
      if (extra_speed_ == 0) continue;
      const Vector belt = turned(core_vector(belt_.data()));
      touch.belt = sum(belt.data(), -dot(belt.data(), touch.normal.data()), touch.normal.data());
    }
  }

  // An empty ball must not cross a periodic face, beyond which a particle meets other triangles.
  double short_of_faces(const double *x, double radius) const {
    for (int n = 0; n < 3; n++) {
      if (!domain->periodicity[n]) continue;
      if (domain->triclinic) return 0;
      radius = std::min({radius, x[n] - domain->boxlo[n], domain->boxhi[n] - x[n]});
    }
    return std::max(radius, 0.0);
  }

  Vector turned(pdem_vector v) const { return plugin_vector(shifts_ ? pdem_rotated(turn_, v) : v); }

  Vector placed(const Vector &own) const {
    return sum(parts_[0].pivot.data(), 1,
               turned(core_vector(sum(own.data(), -1, pivot_.data()).data())).data());
  }

  pdem_vector in_own_frame(const double *x) const {
    const Vector at = in_box(x);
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
  double scale_ = 1, crease_ = 20;
  std::array<Quantity, 4> motion_; // the shift along x, y and z, and the angle
  Vector pivot_{}, axis_{0, 0, 1}, belt_{};
  pdem_rotation turn_{{0, 0, 1}, 0, 1};
  bool shifts_ = false, checked_ = false;
  long snapshot_every_ = 0;
  std::vector<double> corners_; // kept only for snapshots
  std::unique_ptr<pdem_mesh, decltype(&pdem_mesh_free)> mesh_{nullptr, pdem_mesh_free};
  std::vector<pdem_mesh_patch> patches_; // by owned particle
  std::array<pdem_mesh_contact, 64> contacts_{};
};

} // namespace

std::unique_ptr<Surface> parse_mesh(LAMMPS *lmp, Words &words) {
  return std::make_unique<MeshSurface>(lmp, words);
}

} // namespace powerdem
