// The geometry and motion of a wall.
#pragma once

#include <memory>

#include "host/words.h"

namespace powerdem {

// Where a particle is near a surface.
struct Touch {
  int key;  // tells one particle's touches apart, from step to step
  int part; // of the surface
  Vector normal;
  double distance, curvature;
  Vector point{};          // of contact
  double normal_speed = 0; // of the surface, from its change of shape
};

class Surface : protected Pointers {
public:
  // Reads xplane, yplane, zplane or region, and its values.
  static std::unique_ptr<Surface> parse(LAMMPS *lmp, Words &words);

  using Pointers::Pointers;

  virtual void init() = 0;

  // Puts the surface where it is now, a time h after its last place. With h = 0 it keeps its
  // velocity. Every rank calls this.
  virtual void move(double h) = 0;

  // Appends the touches within reach of x. Returns false if x is on the wrong side.
  virtual bool find(const double *x, double reach, std::vector<Touch> &touches) = 0;

  // No part of it is nearer to x than this. 0 if that is no cheaper to tell than to find.
  virtual double clearance(const double * /*x*/) const { return 0; }

  // 0 for LO and a region, 1 for HI.
  virtual int side(const Touch & /*touch*/) const { return 0; }
  virtual bool has_inside() const { return false; }

  bool moves() const { return moves_; }
  bool changes_shape() const { return changes_shape_; }

  Vector velocity(const Touch &touch) const;
  const Vector &omega(const Touch &touch) const { return parts_[touch.part].omega; }

  // No point of it within reach of x moves faster, changes of shape aside.
  double speed_near(const double *x, double reach) const;

  // The same for the whole box.
  double speed() const;

  bool turns() const;

  // The variables that place it.
  virtual std::vector<std::string> variables() const { return {}; }

  std::vector<double> save() const;
  void restore(const std::vector<double> &values);

protected:
  // A piece that moves rigidly.
  struct Part {
    Vector shift{}, velocity{}, omega{}, pivot{};
    double angle = 0;

    void move(const Vector &new_shift, double new_angle, const double *axis, double h);
  };

  std::vector<Part> parts_;
  bool moves_ = false, changes_shape_ = false;
};

std::unique_ptr<Surface> parse_planes(LAMMPS *lmp, int axis, Words &words);
std::unique_ptr<Surface> parse_region(LAMMPS *lmp, Words &words);

} // namespace powerdem
