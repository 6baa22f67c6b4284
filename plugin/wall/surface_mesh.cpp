// A mesh of triangles, from a file, and the variables that move it.
#include <utility>

#include "host/files.h"
#include "host/quantity.h"
#include "surfaces/mesh_surface.h"
#include "wall/mesh_file.h"
#include "wall/mesh_servo.h"
#include "wall/surface.h"

namespace powerdem {
namespace {

class MeshSurface final : public Surface {
public:
  MeshSurface(LAMMPS *lmp, const pdem_host *host, Words &words)
      : Surface(lmp), file_(words.word("mesh")), claim_(file_, "the mesh of a wall") {
    const pdem_cell cell = cell_of(*domain);
    pdem_mesh_surface_start(&core_, host, &cell);
    const std::vector<std::string> keys = {"scale", "crease",   "move", "rotate",
                                           "belt",  "snapshot", "servo"};
    while (words.skip_to(keys)) parse(words.keyword(keys), words);
    if (domain->dimension == 2) words.fail("a mesh needs three dimensions. In 2d, use a region");
    core_.shifts = words.given("move") || words.given("rotate") || servo_;
    core_.surface.has_servo = servo_.has_value();
    if (servo_ && motion_[servo_->axis()].varies())
      words.fail(format("move and servo both shift the mesh along %c. Give move NULL there",
                        'x' + servo_->axis()));
    core_.surface.is_driven = core_.shifts || words.given("belt");
    core_.surface.crease_cosine = pdem_crease_cosine(crease_);
    std::vector<double> corners = read_mesh(lmp, words, file_);
    const int count = static_cast<int>(corners.size() / 9);
    core_.mesh = pdem_mesh_new(corners.data(), count, scale_, crease_);
    if (reduced(lmp, core_.mesh ? 0 : 1, MPI_MAX) > 0)
      words.fail("there is not enough memory for mesh " + file_);
    if (words.given("rotate"))
      core_.surface.parts.at->swing = pdem_mesh_swing(core_.mesh, core_.pivot, core_.axis);
    if (snapshots_) snapshots_->keep(std::move(corners));
    inform(lmp, format("Read mesh %s: %d triangles", file_.c_str(), count));
  }

  pdem_surface &core() override { return core_.surface; }

  void init() override {
    for (Quantity &quantity : motion_) quantity.init(lmp, command);
    if (servo_) servo_->init(lmp);
    pdem_mesh_surface_prepare(&core_);
    if (!core_.surface.is_driven) check_place();
  }

  void move(double h) override {
    for (Quantity &quantity : motion_) quantity.evaluate(lmp, command);
    Vector shift = {motion_[0].value, motion_[1].value, motion_[2].value};
    drive_belt();
    if (servo_) {
      core_.surface.extra_speed += servo_->advance(lmp, core_.surface, h);
      shift[servo_->axis()] += servo_->shift();
    }
    pdem_mesh_surface_move(&core_, core_vector(shift.data()), motion_[ANGLE].value, h);
    check_place();
  }

  double position(int side) const override { return servo_ && side == 0 ? servo_->shift() : 0; }
  Snapshots *snapshots() override { return snapshots_ ? &*snapshots_ : nullptr; }

  // After the velocities comes the mesh's checksum, except in older files, and then any servo.
  std::vector<double> save() override {
    std::vector<double> values = Surface::save();
    values.push_back(pdem_mesh_checksum(core_.mesh));
    if (servo_)
      for (const double value : servo_->save()) values.push_back(value);
    return values;
  }

  void restore(const std::vector<double> &values) override {
    constexpr size_t velocities = 6;
    if (values.size() <= velocities) return Surface::restore(values);
    Surface::restore({values.begin(), values.begin() + velocities});
    if (servo_ && values.size() == velocities + 1 + MeshServo::saved_size)
      servo_->restore(&values[velocities + 1]);
    if (values[velocities] != pdem_mesh_checksum(core_.mesh))
      warn(lmp, format("%s: mesh %s has changed since the restart file was written, in its "
                       "triangles or its scale. Particles that now overlap it will gain energy",
                       command, file_.c_str()));
  }

  void after_forces() override {
    if (snapshots_)
      snapshots_->write_if_due(
          [&](const Vector &drawn) { return placed(scaled(scale_, drawn.data())); });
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
    if (key == "snapshot") snapshots_.emplace(lmp, words);
    if (key == "servo") servo_.emplace(words);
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
  std::string file_;
  FileClaim claim_;
  std::optional<Snapshots> snapshots_;
  std::optional<MeshServo> servo_;
  double scale_ = 1, crease_ = PDEM_DEFAULT_CREASE;
  std::array<Quantity, MOTIONS> motion_;
  bool checked_ = false;
};

} // namespace

std::unique_ptr<Surface> parse_mesh(LAMMPS *lmp, const pdem_host *host, Words &words) {
  return std::make_unique<MeshSurface>(lmp, host, words);
}

} // namespace powerdem
