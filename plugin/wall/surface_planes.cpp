// One or two planes across an axis: fixed, placed by a variable, or moved by a servo.
#include <cstring>
#include <optional>
#include <utility>

#include "host/quantity.h"
#include "surfaces/planes.h"
#include "wall/fix_wall.h"
#include "wall/surface.h"

namespace powerdem {
namespace {

class Planes final : public Surface {
public:
  Planes(LAMMPS *lmp, const pdem_host *host, int axis, Words &words) : Surface(lmp), axis_(axis) {
    const pdem_cell cell = cell_of(*domain);
    pdem_planes_start(&core_, host, &cell, axis);
    for (int side = 0; side < 2; side++) parse_plane(side, words);
    if (!core_.present[0] && !core_.present[1]) words.fail("LO and HI are both NULL");
    if (core_.present[0] && core_.present[1] && !core_.surface.is_driven &&
        position(0) >= position(1))
      words.fail(format("LO, %g, must be below HI, %g", position(0), position(1)));
    while (words.next_is({"servo"})) parse_servo(words);
    if (axis >= domain->dimension) words.fail("a 2d system has no zplane");
    check_boundary();
  }

  pdem_surface &core() override { return core_.surface; }

  void init() override {
    check_boundary();
    for (Plane &plane : planes_) {
      plane.position.init(lmp, command);
      if (plane.target) plane.target->init(lmp, command);
    }
    for (int side = 0; side < 2; side++) {
      const Planes *other = facing(side);
      planes_[side].opposite.reset();
      if (other && other->facing(!side) == this) planes_[side].opposite = other->handle_;
    }
  }

  void move(double h) override {
    if (core_.surface.has_servo) drive(h);
    for (int side = 0; side < 2; side++) {
      Plane &plane = planes_[side];
      if (!plane.target && !plane.position.varies()) continue;
      pdem_planes_move(&core_, side, plane.position.evaluate(lmp, command), h);
    }
  }

  double position(int side) const override { return planes_[side].position.value; }

  // After the velocities, the position and the drift of each plane that a servo moves. The whole
  // of both servos follows, except in older files.
  std::vector<double> save() override {
    std::vector<double> values = Surface::save();
    for (int side = 0; core_.surface.has_servo && side < 2; side++)
      values.insert(values.end(),
                    {planes_[side].target ? position(side) : NAN, planes_[side].servo.drift});
    for (int side = 0; core_.surface.has_servo && side < 2; side++) {
      values.resize(values.size() + servo_size);
      std::memcpy(&values[values.size() - servo_size], &planes_[side].servo, sizeof(pdem_servo));
    }
    return values;
  }

  void restore(const std::vector<double> &values) override {
    constexpr size_t velocities = 12, servos = velocities + 4;
    for (size_t side = 0; values.size() >= servos && side < 2; side++) {
      const double *saved = &values[velocities + 2 * side];
      if (!planes_[side].target || !std::isfinite(saved[0])) continue;
      core_.position[side] = planes_[side].position.value = saved[0];
      planes_[side].servo.drift = saved[1];
      if (values.size() == servos + 2 * servo_size)
        std::memcpy(&planes_[side].servo, &values[servos + side * servo_size], sizeof(pdem_servo));
    }
    if (values.size() >= velocities)
      Surface::restore({values.begin(), values.begin() + velocities});
  }

private:
  struct Plane {
    Quantity position;
    std::optional<Quantity> target; // a servo's force
    pdem_servo servo{};
    std::weak_ptr<const Planes *const> opposite; // whose other side is the servo that faces it
    bool warned = false;
  };

  static constexpr size_t servo_size = sizeof(pdem_servo) / sizeof(double);

  static double inward(int side) { return side ? -1 : 1; }

  void parse_plane(int side, Words &words) {
    const char *name = side ? "HI (a number, NULL or v_name)" : "LO (a number, NULL or v_name)";
    const std::string word = words.word(name);
    Plane &plane = planes_[side];
    core_.present[side] = word != "NULL";
    if (core_.present[side]) plane.position = Quantity(words, name, word, pdem_any);
    core_.position[side] = plane.position.value;
    core_.surface.is_driven = core_.surface.is_driven || plane.position.varies();
  }

  void parse_servo(Words &words) {
    words.keyword({"servo"}, {"servo"});
    const std::string side = words.choice("servo", {"lo", "hi"}), name = "servo " + side;
    Plane &plane = planes_[side == "hi"];
    if (plane.target) words.fail(name + " is given twice");
    if (!core_.present[side == "hi"] || plane.position.varies())
      words.fail(name + " needs a number as that plane's position, from which it starts");
    plane.target = Quantity(words, name + " FORCE", words.word(name + " FORCE"), pdem_positive);
    core_.surface.is_driven = core_.surface.has_servo = true;
  }

  // Whose servo faces that of this side: its own other plane, or else the nearest of another fix.
  const Planes *facing(int side) const {
    if (!planes_[side].target) return nullptr;
    if (planes_[!side].target) return this;
    const Planes *nearest = nullptr;
    for (const FixWall *fix : fixes_of<FixWall>(lmp)) {
      const auto *other = dynamic_cast<const Planes *>(&fix->surface());
      if (other && other->axis_ == axis_ && other->planes_[!side].target &&
          !other->planes_[side].target && gap(side, *other) > 0 &&
          (!nearest || gap(side, *other) < gap(side, *nearest)))
        nearest = other;
    }
    return nearest;
  }

  double gap(int side, const Planes &other) const {
    return inward(side) * (other.position(!side) - position(side));
  }

  std::optional<pdem_servo_opposite> opposite_of(int side) const {
    const auto handle = planes_[side].opposite.lock();
    if (!handle) return std::nullopt;
    const Planes &other = **handle;
    return pdem_servo_opposite{other.planes_[!side].servo, other.core_.surface.loads[!side],
                               gap(side, other)};
  }

  void drive(double h) {
    core_.surface.extra_speed = 0;
    for (int side = 0; side < 2; side++) {
      if (!planes_[side].target) continue;
      const double target = planes_[side].servo.target = evaluate_force(*planes_[side].target);
      const double force = std::fmax(target, h > 0 ? core_.surface.loads[side].force : 0);
      core_.surface.extra_speed =
          std::fmax(core_.surface.extra_speed, pdem_servo_speed(force, core_.surface.sample));
    }
    if (h == 0) return;
    // Each sees the other as it was before either moved.
    const std::optional<pdem_servo_opposite> opposites[] = {opposite_of(0), opposite_of(1)};
    for (int side = 0; side < 2; side++)
      if (planes_[side].target) advance(side, opposites[side], h);
  }

  double evaluate_force(Quantity &target) {
    if (target.evaluate(lmp, command) < 0)
      fail(lmp, format("%s: the servo's force, variable %s, is %g. It is the force with which the "
                       "plane presses, and cannot be negative",
                       command, target.variable().c_str(), target.value));
    return target.value;
  }

  void advance(int side, const std::optional<pdem_servo_opposite> &opposite, double h) {
    Plane &plane = planes_[side];
    const pdem_servo_finding finding =
        pdem_servo_step(&plane.servo, core_.surface.loads[side], opposite ? &*opposite : nullptr,
                        core_.surface.sample, h);
    plane.position.value += inward(side) * plane.servo.travel;
    if (opposite && finding != PDEM_SERVO_NOTHING) report(side, finding, opposite->servo.target);
    check_for_grains(side);
  }

  void report(int side, pdem_servo_finding finding, double opposite_force) {
    const pdem_servo &servo = planes_[side].servo;
    const std::string name =
        format("%s: %cplane servo %s", command, 'x' + axis_, side ? "hi" : "lo");
    if (finding == PDEM_SERVO_OVERPOWERED)
      fail(lmp, format("%s presses with %g and the opposite servo with %g, and nothing holds the "
                       "grains against the difference, so they cannot come to rest. Let the forces "
                       "differ only by the grains' weight, or make one of the planes fixed",
                       name.c_str(), servo.target, opposite_force));
    if (!std::exchange(planes_[side].warned, true))
      warn(lmp, format("%s stands still and carries %g more than its force, %g, since nothing else "
                       "bears the grains' weight. To mean just that, add it to the force",
                       name.c_str(), servo.watch.overload, servo.target));
  }

  void check_for_grains(int side) const {
    const double far_side = core_.present[!side] ? position(!side)
                            : side               ? domain->boxlo[axis_]
                                                 : domain->boxhi[axis_];
    if (core_.surface.loads[side].force == 0 &&
        inward(side) * (far_side - position(side)) < -core_.surface.sample.diameter)
      fail(lmp, format("%s: servo %s has crossed the box without reaching its force. Hold the "
                       "grains from the other side",
                       command, side ? "hi" : "lo"));
  }

  void check_boundary() const {
    if (domain->periodicity[axis_])
      fail(lmp, format("%s: %cplane needs a boundary that is not periodic in %c", command,
                       'x' + axis_, 'x' + axis_));
  }

  Owned<pdem_planes, pdem_planes_free> core_;
  int axis_;
  std::array<Plane, 2> planes_;
  // Tells an opposite servo that this one is gone, even if no init comes between.
  std::shared_ptr<const Planes *const> handle_ = std::make_shared<const Planes *>(this);
};

} // namespace

std::unique_ptr<Surface> parse_planes(LAMMPS *lmp, const pdem_host *host, int axis, Words &words) {
  return std::make_unique<Planes>(lmp, host, axis, words);
}

} // namespace powerdem
