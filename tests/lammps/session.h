// A real LAMMPS in this process, with the plugin loaded. Only one may live at a time.
#pragma once

#include "support/process.h"

const std::string load_plugin = "plugin load \"" BUILD_DIR "/lib/powerdemplugin.so\"\n";

// Older versions of LAMMPS unload their plugins with everything else.
const std::string clear = "clear\n" + load_plugin;

class Lammps {
public:
  explicit Lammps(const std::string &deck = "");
  ~Lammps();
  Lammps(const Lammps &) = delete;
  Lammps &operator=(const Lammps &) = delete;

  // Runs the commands that its arguments spell, and throws LAMMPS's error.
  template <class... Parts> Lammps &operator()(const Parts &...parts) {
    return run(text(parts...));
  }

  // An equal-style formula, such as vx[1], pe or c_energy[2].
  template <class... Parts> double get(const Parts &...parts) { return evaluate(text(parts...)); }

  // A per-atom vector (x, v, f, omega or torque), in order of ID.
  Rows vectors(const std::string &name);

  // The log so far, which does not echo the commands.
  std::string log();

  void *handle() const { return handle_; }

private:
  Lammps &run(const std::string &commands);
  double evaluate(const std::string &formula);

  Scratch scratch_;
  void *handle_;
};
