// A mesh of triangles, from a file, and the variables that move it.
#include <utility>

#include "host/files.h"
#include "host/quantity.h"
#include "surfaces/mesh_surface.h"
#include "wall/mesh_file.h"
#include "wall/surface.h"

namespace powerdem {
namespace {

class MeshSurface final : public Surface {
public:
  MeshSurface(LAMMPS *lmp, const pdem_host *host, Words &words)
      : Surface(lmp), file_(words.word("mesh")), claim_(file_, "the mesh of a wall") {
    const pdem_cell cell = cell_of(*domain);
    pdem_mesh_surface_start(&core_, host, &cell);
    const std::vector<std::string> keys = {"scale", "crease", "move", "rotate", "belt", "snapshot"};
    while (words.next_is(keys)) parse(words.keyword(keys), words);
    if (domain->dimension == 2) words.fail("a mesh needs three dimensions. In 2d, use a region");
    core_.shifts = words.given("move") || words.given("rotate");
    core_.surface.is_driven = core_.shifts || words.given("belt");
    core_.surface.crease_cosine = pdem_crease_cosine(crease_);
    std::vector<double> corners = read_mesh(lmp, words, file_);
    const int count = static_cast<int>(corners.size() / 9);
    core_.mesh = pdem_mesh_new(corners.data(), count, scale_, crease_);
    if (reduced(lmp, core_.mesh ? 0 : 1, MPI_MAX) > 0)
      words.fail("there is not enough memory for mesh " + file_);
    if (words.given("rotate"))
      core_.surface.parts.at->swing = pdem_mesh_swing(core_.mesh, core_.pivot, core_.axis);
    if (snapshot_every_ && comm->me == 0) corners_ = std::move(corners);
    inform(lmp, format("Read mesh %s: %d triangles", file_.c_str(), count));
  }

  pdem_surface &core() override { return core_.surface; }

  void init() override {
    for (Quantity &quantity : motion_) quantity.init(lmp, command);
    pdem_mesh_surface_prepare(&core_);
    if (!core_.surface.is_driven) check_place();
  }

  void move(double h) override {
    for (Quantity &quantity : motion_) quantity.evaluate(lmp, command);
    pdem_mesh_surface_move(&core_, {motion_[0].value, motion_[1].value, motion_[2].value},
                           motion_[ANGLE].value, h);
    drive_belt();
    check_place();
  }

  int interval() const override { return static_cast<int>(snapshot_every_); }

  // After the velocities comes the mesh's checksum, except in older files.
  std::vector<double> save() override {
    std::vector<double> values = Surface::save();
    values.push_back(pdem_mesh_checksum(core_.mesh));
    return values;
  }

  void restore(const std::vector<double> &values) override {
    constexpr size_t velocities = 6;
    if (values.size() != velocities + 1) return Surface::restore(values);
    Surface::restore({values.begin(), values.begin() + velocities});
    if (values.back() != pdem_mesh_checksum(core_.mesh))
      warn(lmp, format("%s: mesh %s has changed since the restart file was written, in its "
                       "triangles or its scale. Particles that now overlap it will gain energy",
                       command, file_.c_str()));
  }

  void after_forces() override {
    if (corners_.empty() || update->ntimestep % snapshot_every_ != 0 || is_between_ticks(lmp))
      return;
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

  void parse(const std::string &key, Words &words) {
    const auto motion = [&](const std::string &what) {
      const std::string word = words.word(what);
      return word == "NULL" ? Quantity() : Quantity(words, what, word, pdem_any);
    };
    if (key == "scale") scale_ = words.number(key, {1e-30, 1e30, false, false});
    if (key == "crease") crease_ = parse_crease(words);
    if (key == "belt") parse_belt(words);
    for (int n = 0; key == "move" && n < 3; n++) motion_[n] = motion(format("move %c", 'X' + n));
    if (key == "rotate") {
      motion_[ANGLE] = motion("rotate ANGLE");
      core_.pivot = core_vector(words.vector("rotate's point").data());
      const Vector axis = words.vector("rotate's axis");
      if (!std::isnormal(length(axis.data()))) words.fail("rotate's axis must not be 0 0 0");
      core_.axis = core_vector(unit_along(axis.data()).data());
    }
    if (key == "snapshot") {
      snapshot_every_ = words.integer("snapshot N", 1, MAXSMALLINT);
      snapshot_file_ = words.word("snapshot FILE");
      if (snapshot_file_.find('*') == std::string::npos)
        words.fail("snapshot FILE needs a *, which stands for the step");
    }
  }

  void parse_belt(Words &words) {
    core_.belt.around = words.next_is({"around"});
    if (core_.belt.around) words.word("belt");
    const auto quantity = [&](const std::string &what) {
      return Quantity(words, what, words.word(what), pdem_any);
    };
    for (int n = 0; n < 3; n++)
      motion_[BELT + n] =
          quantity(format(core_.belt.around ? "belt around A%c" : "belt V%c", 'X' + n));
    if (core_.belt.around) motion_[BELT_SPEED] = quantity("belt around SPEED");
    if (std::none_of(&motion_[BELT], &motion_[BELT_SPEED],
                     [](const Quantity &value) { return value.varies(); }))
      drive_belt();
  }

  void drive_belt() {
    const Vector given = {motion_[BELT].value, motion_[BELT + 1].value, motion_[BELT + 2].value};
    const double size = length(given.data());
    if (core_.belt.around && !std::isnormal(size))
      fail(lmp, format("%s: the axis of 'belt around' must not be 0 0 0", command));
    core_.belt.direction = core_vector(scaled(size > 0 ? 1 / size : 0, given.data()).data());
    core_.belt.speed = core_.belt.around ? motion_[BELT_SPEED].value : size;
    core_.surface.extra_speed = std::fabs(core_.belt.speed);
  }

  Vector placed(const Vector &drawn) const {
    return plugin_vector(pdem_mesh_surface_placed(&core_, core_vector(drawn.data())));
  }

  void check_place() {
    if (std::exchange(checked_, true)) return;
    pdem_vector low, high;
    pdem_mesh_bounds(core_.mesh, &low, &high);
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

  Owned<pdem_mesh_surface, pdem_mesh_surface_free> core_;
  std::string file_, snapshot_file_;
  FileClaim claim_;
  std::optional<FileClaim> last_snapshot_;
  double scale_ = 1, crease_ = PDEM_DEFAULT_CREASE;
  std::array<Quantity, MOTIONS> motion_;
  bool checked_ = false;
  long snapshot_every_ = 0;
  std::vector<double> corners_; // These are kept only for snapshots.
};

} // namespace

std::unique_ptr<Surface> parse_mesh(LAMMPS *lmp, const pdem_host *host, Words &words) {
  return std::make_unique<MeshSurface>(lmp, host, words);
}

} // namespace powerdem
