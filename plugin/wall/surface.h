// A wall's surface as a deck gives it. The core has the geometry, and this moves it.
#pragma once

#include <memory>

#include "host/core_host.h"
#include "host/words.h"
#include "surfaces/surface.h"
#include "wall/snapshots.h"

namespace powerdem {

class Surface : protected Pointers {
public:
  // Reads xplane, yplane, zplane, region or mesh, and its values.
  static std::unique_ptr<Surface> parse(LAMMPS *lmp, const pdem_host *host, Words &words);

  using Pointers::Pointers;

  virtual pdem_surface &core() = 0;

  // This comes before a run.
  void prepare(bool others_move);

  // Puts the surface where it is now, a time h after its last place. With h = 0 it keeps its
  // velocity. Every rank calls this.
  virtual void move(double h) = 0;

  // It is null unless the surface is a mesh that has them.
  virtual Snapshots *snapshots() { return nullptr; }

  // This is called once a step, and at setup.
  virtual void after_forces() {}

  // That of a plane, which is side 0 for LO and 1 for HI. A mesh's side 0 has its servo's shift.
  virtual double position(int /*side*/) const { return 0; }

  virtual std::vector<double> save();
  virtual void restore(const std::vector<double> &values);

protected:
  static constexpr const char *command = "fix wall/gran/power";

  virtual void init() = 0;

  // Reads the value of 'crease', and returns it in radians.
  static double parse_crease(Words &words);
};

std::unique_ptr<Surface> parse_planes(LAMMPS *lmp, const pdem_host *host, int axis, Words &words);
std::unique_ptr<Surface> parse_region(LAMMPS *lmp, const pdem_host *host, Words &words);
std::unique_ptr<Surface> parse_mesh(LAMMPS *lmp, const pdem_host *host, Words &words);

} // namespace powerdem
