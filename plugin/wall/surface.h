// The geometry and motion of a wall.
#pragma once

#include <memory>

#include "host/words.h"
#include "shapes/seam.h"
#include "shapes/tiling.h"
#include "surfaces/servo.h"

namespace powerdem {

// Where a particle is near a surface.
struct Touch {
  static constexpr int no_key = -1;

  Touch() = default;
  Touch(int key, int part, const Vector &normal, double distance, double curvature)
      : key(key), part(part), normal(normal), distance(distance), curvature(curvature) {}

  int key;  // tells one particle's touches apart, from step to step
  int part; // of the surface
  Vector normal;
  double distance, curvature;
  Vector point{};          // of contact
  double normal_speed = 0; // of the surface, from its change of shape
  Vector drift{};          // its further velocity: of a belt, an image, or a wall that it joins
  Vector shift{};          // from the surface to the periodic image that is touched
  int image = PDEM_OWN_IMAGE;
  int first_share = 0, end_share = 0; // those of other walls, in Seams
  // The last step, for as long as this one lasts.
  int recorder = 0; // the wall that had the contact
  const double *record = nullptr;
  double nearest_before = INFINITY; // the least distance of a contact with any wall
};

class Surface : protected Pointers {
public:
  // Reads xplane, yplane, zplane, region or mesh, and its values.
  static std::unique_ptr<Surface> parse(LAMMPS *lmp, Words &words);

  explicit Surface(LAMMPS *lmp);

  // Before a run. The contacts of a wall at rest can move, if they join those of another.
  void prepare(bool others_move);
  virtual void init() = 0;

  // Takes its images along with the box, a time h after the last call. None has gone farther than
  // the result.
  double follow_box(double h);

  // Puts the surface where it is now, a time h after its last place. With h = 0 it keeps its
  // velocity. Every rank calls this.
  virtual void move(double h) = 0;

  // Appends the touches within reach of x. Returns false if x is on the wrong side.
  virtual bool find(const double *x, double reach, std::vector<Touch> &touches) = 0;

  // No part of it is nearer to x than this. It need not look farther than enough, and may give 0.
  virtual double clearance(const double * /*x*/, double /*enough*/) const { return 0; }

  // For a mesh: the same as find, for owned particle i. Returns the clearance.
  virtual double find_again(int /*i*/, double /*reach*/, std::vector<Touch> & /*touches*/) {
    return 0;
  }

  // Called once a step, and at setup.
  virtual void after_forces() const {}

  // 0 for LO and a region, 1 for HI.
  virtual int side(const Touch & /*touch*/) const { return 0; }
  virtual bool is_planes() const { return false; }

  // A mesh's touches have no keys, and finding them costs more the longer the reach.
  virtual bool is_mesh() const { return false; }

  // What a servo goes by: each side's last load, and the grains' total mass and mean diameter.
  struct Feedback {
    std::array<pdem_servo_load, 2> loads;
    double mass, diameter;
  } feedback{};
  virtual bool has_servo() const { return false; }
  virtual double position(int /*side*/) const { return 0; }

  // Whether it has a motion of its own, and whether any of its contacts can have a velocity.
  bool is_driven() const { return moves_; }
  bool moves() const { return moves_ || carried_; }
  double crease_cosine() const { return crease_cosine_; }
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

  virtual std::vector<double> save() const;
  virtual void restore(const std::vector<double> &values);

protected:
  // A piece that moves rigidly.
  struct Part {
    Vector shift{}, velocity{}, omega{}, pivot{};
    double angle = 0;
    double swing = INFINITY; // none of it is farther from its axis
    bool images_have_other_axes = false;

    void move(const Vector &new_shift, double new_angle, const double *axis, double h);
    double speed_near(const double *x, double reach) const;
  };

  static constexpr const char *command = "fix wall/gran/power";

  // False if in doubt.
  bool is_in_box(const double *x) const {
    const double *low = domain->boxlo, *high = domain->boxhi;
    return !domain->triclinic && x[0] >= low[0] && x[0] < high[0] && x[1] >= low[1] &&
           x[1] < high[1] && x[2] >= low[2] && x[2] < high[2];
  }

  // Between rebuilds a particle can be just past a periodic face, where the surface may end.
  Vector in_box(const double *x) const {
    Vector at = {x[0], x[1], x[2]};
    if (!is_in_box(x)) domain->remap(at.data());
    return at;
  }

  // Reads the value of 'crease'.
  void parse_crease(Words &words);

  bool is_periodic() const { return cell_.periodic[0] || cell_.periodic[1] || cell_.periodic[2]; }

  // Brings the tilings up to date with the cell and the parts, and then calls note_tilings.
  virtual void tile() {}
  void note_tilings();
  void put_on_image(Touch &touch, const pdem_image &image) const;

  pdem_cell cell_;
  std::vector<pdem_tiling> tilings_; // by part; planes have none
  bool repeats_ = false;
  double crease_ = 20 * M_PI / 180;
  std::vector<Part> parts_;
  double extra_speed_ = 0; // a belt's, or the highest of a servo
  bool moves_ = false, changes_shape_ = false;

private:
  double farthest_image(int axis) const;
  double with_other_motion(double speed) const;

  double crease_cosine_ = pdem_crease_cosine(crease_);
  std::array<Vector, 3> edge_rates_{};
  bool deforms_ = false, carried_ = false, rate_known_ = false, at_setup_ = false;
};

std::unique_ptr<Surface> parse_planes(LAMMPS *lmp, int axis, Words &words);
std::unique_ptr<Surface> parse_region(LAMMPS *lmp, Words &words);
std::unique_ptr<Surface> parse_mesh(LAMMPS *lmp, Words &words);

} // namespace powerdem
