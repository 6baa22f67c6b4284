// The law that docs/contributing.md adds, in an installed plugin and library. A collision that
// breaks its tether loses pull times length, so e = sqrt(1 - 2 pull length / (m v^2)).
#pragma once

#include "example.h"

// Grains of 1 g that close at 1 m/s. The tether is ten skins long, so it lives through many
// rebuilds, and it is still whole at the restart.
inline void expect_tether_in_lammps(const std::string &prefix, bool wall, const std::string &simd) {
  const double mass = wall ? 1e-3 : 0.5e-3, lost = 0.05 * 2e-3;
  const std::string fixes =
      text("neighbor 2e-4 bin\nfix integrate all nve/sphere\nfix step all dt/gran/power steps 100\n"
           "compute energy all energy/gran/power\nthermo_style custom step c_energy[*]\n",
           wall ? "fix floor all wall/gran/power zplane -0.0051 NULL\n" : "",
           "variable late equal time>v_until\nfix halt all halt 1 v_late > 0 error continue\n");
  const std::string deck = text(
      "units si\natom_style sphere\natom_modify map yes\ncomm_modify vel yes\nboundary p p f\n"
      "processors * 1 1\nregion box block -0.03 0.03 -0.03 0.03 -0.03 0.03\ncreate_box 1 box\n"
      "pair_style gran/power simd ",
      simd, "\npair_coeff * * modulus 1e9 poisson 0.3 tether 0.05 2e-3\n",
      wall ? "create_atoms 1 single -1e-3 0 0\nvelocity all set 1 0 -1\n"
           : "create_atoms 1 single -0.00705 0 0\ncreate_atoms 1 single 0.00305 0 0\n"
             "set atom 1 vx 3\nset atom 2 vx 2\n",
      "set group all diameter 0.01\nset group all mass 1e-3\nvariable until equal 1.2e-3\n", fixes,
      "run 100000\nprint \"stretched = $(c_energy[1])\"\nwrite_restart r\nclear\n"
      "processors * 1 1\nread_restart r\nvariable until equal 4e-3\n",
      fixes, "run 100000\n", "print \"parting = $(", wall ? "vz[1]" : "vx[2]-vx[1]",
      ") lost = $(c_energy[2])\"\n");
  const Outcome outcome = try_deck(deck, LAMMPS_HAS_MPI ? 2 : 1, prefix + "/lib/powerdem");
  ASSERT_EQ(outcome.status, 0) << outcome.output;
  EXPECT_GT(outcome.value("stretched"), 0.2 * lost);
  EXPECT_CLOSE(outcome.value("parting"), std::sqrt(1 - 2 * lost / mass), 2e-3);
  EXPECT_CLOSE(outcome.value("lost"), lost, 1e-9);
}

inline void expect_tether_works(const std::string &prefix) {
  for (const bool wall : {false, true})
    for (const char *simd : {"baseline", "auto"}) {
      SCOPED_TRACE(text(wall ? "wall " : "pair ", simd));
      expect_tether_in_lammps(prefix, wall, simd);
    }
  write_file("tether.c", R"(#include <powerdem/model.h>
#include <stdio.h>
int main(void) {
  pdem_model *model; pdem_collision fast, slow;
  if (pdem_model_create("stiffness 1e4 tether 0.5 0.36", &model, 0)) return 1;
  if (pdem_model_collide(model, (pdem_pair){1, 1}, 1, &fast, 0)) return 1;
  if (pdem_model_collide(model, (pdem_pair){1, 1}, 0.5, &slow, 0)) return 1;
  printf("fast = %g slow = %g\n", fast.restitution, slow.restitution);
})");
  const Outcome outcome = shell("cc tether.c $(PKG_CONFIG_PATH=" + prefix +
                                "/lib/pkgconfig pkg-config --cflags --libs powerdem)\n./a.out");
  EXPECT_NEAR(outcome.value("fast"), 0.8, 1e-4);
  EXPECT_EQ(outcome.value("slow"), 0);
}
