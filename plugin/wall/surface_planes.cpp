// One or two planes across an axis, fixed or placed by a variable.
#include "input.h"
#include "variable.h"
#include "wall/surface.h"

namespace powerdem {
namespace {

class Planes : public Surface {
public:
  Planes(LAMMPS *lmp, int axis, Words &words) : Surface(lmp), axis_(axis) {
    parts_.resize(2);
    for (int side = 0; side < 2; side++) parse_plane(side, words);
    if (!planes_[0].present && !planes_[1].present) words.fail("LO and HI are both NULL");
    if (planes_[0].present && planes_[1].present && !moves_ &&
        planes_[0].position >= planes_[1].position)
      words.fail(format("LO, %g, must be below HI, %g", planes_[0].position, planes_[1].position));
    if (axis >= domain->dimension) words.fail("a 2d system has no zplane");
    check_boundary();
  }

  void init() override {
    check_boundary();
    for (Plane &plane : planes_) {
      if (plane.variable.empty()) continue;
      plane.index = input->variable->find(plane.variable.c_str());
      if (plane.index < 0 || !input->variable->equalstyle(plane.index))
        fail(lmp, "fix wall/gran/power: there is no equal-style variable " + plane.variable);
    }
  }

  void move(double h) override {
    for (int side = 0; side < 2; side++) {
      Plane &plane = planes_[side];
      if (plane.variable.empty()) continue;
      plane.position = input->variable->compute_equal(plane.index);
      if (!std::isfinite(plane.position))
        fail(lmp, "fix wall/gran/power: variable " + plane.variable + " is not a finite number");
      Vector shift{};
      shift[axis_] = plane.position;
      parts_[side].move(shift, 0, nullptr, h);
    }
  }

  // A plane keeps pushing a particle whose centre has crossed it, until the whole of it has.
  bool find(const double *x, double reach, std::vector<Touch> &touches) override {
    bool inside = true;
    for (int side = 0; side < 2; side++) {
      const double sign = side ? -1 : 1, distance = sign * (x[axis_] - planes_[side].position);
      if (!planes_[side].present || distance > reach) continue;
      Vector normal{};
      normal[axis_] = sign;
      touches.push_back({side, side, normal, distance, 0});
      inside = inside && distance >= 0;
    }
    return inside;
  }

  int side(const Touch &touch) const override { return touch.part; }
  bool has_inside() const override { return true; }
  std::vector<std::string> variables() const override {
    return {planes_[0].variable, planes_[1].variable};
  }

private:
  struct Plane {
    bool present = false;
    double position = 0;
    std::string variable;
    int index = -1;
  };

  void parse_plane(int side, Words &words) {
    const char *name = side ? "HI (a number, NULL or v_name)" : "LO (a number, NULL or v_name)";
    const std::string word = words.word(name);
    Plane &plane = planes_[side];
    plane.present = word != "NULL";
    if (word.rfind("v_", 0) == 0 && word.size() > 2) {
      plane.variable = word.substr(2);
      moves_ = true;
    } else if (plane.present) {
      words.check(pdem_parse_number(name, word.c_str(), pdem_any, &plane.position, words.error()));
    }
  }

  void check_boundary() const {
    if (domain->periodicity[axis_])
      fail(lmp, format("fix wall/gran/power: %cplane needs a boundary that is not periodic in %c",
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
