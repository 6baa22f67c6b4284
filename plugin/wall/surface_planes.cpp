// One or two planes across an axis: fixed, placed by a variable, or moved by a servo.
#include <optional>

#include "host/quantity.h"
#include "wall/surface.h"

namespace powerdem {
namespace {

class Planes final : public Surface {
public:
  Planes(LAMMPS *lmp, int axis, Words &words) : Surface(lmp), axis_(axis) {
    parts_.resize(2);
    for (int side = 0; side < 2; side++) parse_plane(side, words);
    if (!planes_[0].present && !planes_[1].present) words.fail("LO and HI are both NULL");
    if (planes_[0].present && planes_[1].present && !moves_ && position(0) >= position(1))
      words.fail(format("LO, %g, must be below HI, %g", position(0), position(1)));
    while (words.next_is({"servo"})) parse_servo(words);
    if (axis >= domain->dimension) words.fail("a 2d system has no zplane");
    check_boundary();
  }

  void init() override {
    check_boundary();
    for (Plane &plane : planes_) {
      plane.position.init(lmp, command);
      if (plane.target) plane.target->init(lmp, command);
    }
  }

  void move(double h) override {
    extra_speed_ = 0;
    for (int side = 0; side < 2; side++) {
      Plane &plane = planes_[side];
      if (plane.target) drive(side, h);
      if (!plane.target && !plane.position.varies()) continue;
      Vector shift{};
      shift[axis_] = plane.position.evaluate(lmp, command);
      parts_[side].move(shift, 0, nullptr, h);
    }
  }

  // A plane keeps pushing a particle whose centre has crossed it, until the whole of it has.
  bool find(const double *x, double reach, std::vector<Touch> &touches) override {
    bool inside = true;
    for (int side = 0; side < 2; side++) {
      const double distance = inward(side) * (x[axis_] - position(side));
      if (!planes_[side].present || distance > reach) continue;
      Vector normal{};
      normal[axis_] = inward(side);
      touches.push_back({side, side, normal, distance, 0});
      inside = inside && distance >= 0;
    }
    return inside;
  }

  int side(const Touch &touch) const override { return touch.part; }
  bool is_planes() const override { return true; }
  std::vector<std::string> variables() const override {
    return {planes_[0].position.variable(), planes_[1].position.variable()};
  }

  bool has_servo() const override { return planes_[0].target || planes_[1].target; }
  double position(int side) const override { return planes_[side].position.value; }

  // After the velocities, the position and the drift of each plane that a servo moves.
  std::vector<double> save() const override {
    std::vector<double> values = Surface::save();
    for (int side = 0; has_servo() && side < 2; side++)
      values.insert(values.end(),
                    {planes_[side].target ? position(side) : NAN, planes_[side].drift});
    return values;
  }

  void restore(const std::vector<double> &values) override {
    constexpr size_t velocities = 12;
    for (size_t side = 0; values.size() == velocities + 4 && side < 2; side++) {
      const double *saved = &values[velocities + 2 * side];
      if (!planes_[side].target || !std::isfinite(saved[0])) continue;
      planes_[side].position.value = saved[0];
      planes_[side].drift = saved[1];
    }
    if (values.size() >= velocities)
      Surface::restore({values.begin(), values.begin() + velocities});
  }

private:
  struct Plane {
    bool present = false;
    Quantity position;
    std::optional<Quantity> target; // a servo's force
    double drift = 0;
  };

  static double inward(int side) { return side ? -1 : 1; }

  void parse_plane(int side, Words &words) {
    const char *name = side ? "HI (a number, NULL or v_name)" : "LO (a number, NULL or v_name)";
    const std::string word = words.word(name);
    Plane &plane = planes_[side];
    plane.present = word != "NULL";
    if (plane.present) plane.position = Quantity(words, name, word, pdem_any);
    moves_ = moves_ || plane.position.varies();
  }

  void parse_servo(Words &words) {
    words.keyword({"servo"}, {"servo"});
    const std::string side = words.choice("servo", {"lo", "hi"}), name = "servo " + side;
    Plane &plane = planes_[side == "hi"];
    if (plane.target) words.fail(name + " is given twice");
    if (!plane.present || plane.position.varies())
      words.fail(name + " needs a number as that plane's position, from which it starts");
    plane.target = Quantity(words, name + " FORCE", words.word(name + " FORCE"), pdem_positive);
    moves_ = true;
  }

  void drive(int side, double h) {
    Plane &plane = planes_[side];
    const double target = plane.target->evaluate(lmp, command);
    if (target < 0)
      fail(lmp, format("%s: the servo's force, variable %s, is %g. It is the force with which the "
                       "plane presses, and cannot be negative",
                       command, plane.target->variable().c_str(), target));
    const pdem_servo_load &load = feedback.loads[side];
    const double speed = pdem_servo_speed(std::fmax(target, h > 0 ? load.force : 0), feedback.mass,
                                          feedback.diameter);
    extra_speed_ = std::fmax(extra_speed_, speed);
    if (h == 0) return;
    plane.position.value += inward(side) * pdem_servo_travel(load, target, speed, h, &plane.drift);
    const double far_side = planes_[!side].present ? position(!side)
                            : side                 ? domain->boxlo[axis_]
                                                   : domain->boxhi[axis_];
    if (load.force == 0 && inward(side) * (far_side - position(side)) < -feedback.diameter)
      fail(lmp, format("%s: servo %s has crossed the box without reaching its force. Hold the "
                       "grains from the other side",
                       command, side ? "hi" : "lo"));
  }

  void check_boundary() const {
    if (domain->periodicity[axis_])
      fail(lmp, format("%s: %cplane needs a boundary that is not periodic in %c", command,
                       'x' + axis_, 'x' + axis_));
  }

  int axis_;
  std::array<Plane, 2> planes_;
};

} // namespace

std::unique_ptr<Surface> parse_planes(LAMMPS *lmp, int axis, Words &words) {
  return std::make_unique<Planes>(lmp, axis, words);
}

} // namespace powerdem
