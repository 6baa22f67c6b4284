// Forces, energy and stress of the pair style, against closed forms and stock LAMMPS.
#include "scenes.h"
#include "simd/instruction_set.h"

namespace {

TEST(Forces, PlainHertzEqualsStockPairGranular) {
  Lammps lammps(packing());
  lammps("pair_style granular\n"
         "pair_coeff * * hertz/material 200e9 0.6 0.3 tangential linear_nohistory 0 0 damping "
         "coeff_restitution\n"
         "run 0");
  const Rows stock = lammps.vectors("f");
  lammps(contact(steel + "restitution 0.6", "scheme plain"), "run 0");
  EXPECT_LT(difference(stock, lammps.vectors("f")), 1e-11);
}

TEST(Forces, EveryInstructionSetAgreesWithTheBaseline) {
  for (const char *scheme : {"plain", "corrected"})
    for (const char *law :
         {"modulus 200e9 poisson 0.3 restitution 0.6",
          "stiffness 1e7 exponent 1 restitution 0.3 limit_damping yes",
          "stiffness 1e10 exponent 1.7 restitution 0.6 friction 0.3 rolling_friction 0.1",
          "modulus 200e9 poisson 0.3 restitution 0.6 friction 0.3 twisting_friction 0.3",
          "stiffness 1e11 exponent 2 dashpot 10 0",
          "stiffness 1e15 exponent 3 relaxation_time 1e-6 friction 0.1"}) {
      Rows baseline;
      for (const char *simd : {"baseline", "avx2", "avx512"}) {
        pdem_instruction_set found = PDEM_SET_BASELINE;
        if (pdem_instruction_set_find(simd, &found, nullptr)) continue;
        Lammps lammps(packing() + contact(law, text("scheme ", scheme, " simd ", simd)) +
                      integrate + "run 3");
        EXPECT_EQ(occurrences(lammps.log(), text("gran/power: ", simd, " kernel")), 1);
        if (baseline.empty()) baseline = lammps.vectors("f");
        EXPECT_LT(difference(baseline, lammps.vectors("f")), 1e-11)
            << simd << ' ' << scheme << ' ' << law;
      }
    }
}

TEST(Forces, AContactCountsOnceInsideTheBoxOrAcrossAFace) {
  for (const char *newton : {"on", "off"})
    for (const double centre : {0.0, 0.1}) {
      Lammps lammps(text("newton ", newton, "\n", box(1, "p p p"), contact(steel),
                         bead(1, {centre - R + 5e-7}), bead(2, {-centre + R - 5e-7}), ledger));
      lammps("compute each all pe/atom\n"
             "compute sum all reduce sum c_each\n"
             "thermo_style custom pe c_sum c_energy[1]\n"
             "run 0");
      EXPECT_NEAR(lammps.get("fx[2]"), 7.32601, 1e-5);
      for (const char *energy : {"pe", "c_sum", "c_energy[1]"})
        EXPECT_NEAR(lammps.get(energy), 2.93040e-6, 1e-11) << energy;
    }
}

TEST(Forces, ACubicLatticeHasAnIsotropicVirial) {
  for (const char *newton : {"on", "off"}) {
    Lammps lammps(text("units si\nnewton ", newton, "\n", sphere_settings, "lattice sc ",
                       2 * R - 1e-6,
                       "\nregion box block 0 3 0 3 0 3\n"
                       "create_box 1 box\n"
                       "create_atoms 1 box\n"
                       "set group all diameter 0.01\n",
                       contact(steel)));
    lammps("compute each all stress/atom NULL virial\n"
           "compute sum all reduce sum c_each[1]\n"
           "thermo_style custom pxx pyy pzz pxy pxz pyz c_sum\n"
           "run 0");
    for (const char *diagonal : {"pxx", "pyy", "pzz", "-c_sum/vol"})
      EXPECT_NEAR(lammps.get(diagonal), 73274.7, 0.1);
    for (const char *off : {"pxy", "pxz", "pyz"}) EXPECT_NEAR(lammps.get(off), 0, 1e-6);
  }
}

TEST(Forces, SingleIncludesDamping) {
  Lammps lammps(box() + contact(steel + "restitution 0.5", "scheme plain") + two_beads(1e-6, 0.1));
  lammps("compute local all pair/local force eng p9\n"
         "compute sum all reduce sum c_local[*] inputs local\n"
         "thermo_style custom c_sum[*]\n"
         "run 0");
  EXPECT_NEAR(lammps.get("c_sum[1]"), 13.21857, 1e-5);
  EXPECT_NEAR(lammps.get("c_sum[2]"), 2.93040e-6, 1e-11);
  EXPECT_NEAR(lammps.get("c_sum[3]"), 1e-6, 1e-15);
}

TEST(Forces, AskingForOutputChangesNoTrajectory) {
  const auto trajectory = [](const std::string &output) {
    Lammps lammps(packing() +
                  contact(steel + "restitution 0.5 friction 0.3 rolling_friction 0.05") +
                  integrate);
    lammps("fix floor all wall/gran/power region box\nvelocity all set 20 NULL NULL sum yes\n",
           output, "\nrun 150");
    return lammps.vectors("v");
  };
  const Rows quiet = trajectory("");
  EXPECT_EQ(quiet, trajectory(ledger + "thermo 1"));
  EXPECT_EQ(quiet,
            trajectory(
                "compute local all pair/local force p4\ndump 1 all local 7 local.dump c_local[*]"));
  EXPECT_EQ(quiet, trajectory("fix 1 all sensor/gran/power chain 1 6\n"
                              "fix 2 all dt/gran/power mode check steps 5 every 1"));
}

TEST(Forces, StayFiniteAsTheOverlapVanishes) {
  for (const char *law : {"modulus 200e9 poisson 0.3", "stiffness 1e6 exponent 1",
                          "stiffness 1e9 exponent 1.2", "stiffness 1e15 exponent 3"})
    for (const double overlap : {0.0, 1e-300, 1e-15})
      for (const double closing : {0.0, 1.0}) {
        Lammps lammps(
            box() +
            contact(text(
                law, " restitution 0.5 friction 0.5 rolling_friction 0.1 twisting_friction 0.5")) +
            two_beads(overlap, closing) + integrate);
        lammps("fix wall all wall/gran/power zplane ", overlap - R, " NULL\nrun 2");
        EXPECT_TRUE(
            std::isfinite(lammps.get("fx[1]+fy[1]+fz[1]+pe") + lammps.vectors("torque")[0][1]))
            << law << ' ' << overlap;
      }
}

TEST(Forces, TypesWithDifferentExponentsShareABox) {
  Lammps lammps(box(2) + "pair_style gran/power\n"
                         "pair_coeff 1 1 stiffness 1e6 exponent 1\n"
                         "pair_coeff 2 2 stiffness 1e12 exponent 2\n"
                         "pair_coeff 1 2 stiffness 1e10 exponent 1.7\n");
  for (int n = 0; n < 4; n++) lammps(bead(n + 1, {n * (2 * R - 1e-5)}, {}, R, 1 + n / 2));
  lammps("fix f all sensor/gran/power chain 1 4\nrun 0");
  EXPECT_CLOSE(lammps.get("f_f[1]"), 1e6 * 1e-5, 1e-10);
  EXPECT_CLOSE(lammps.get("f_f[2]"), 1e10 * std::pow(1e-5, 1.7), 1e-10);
  EXPECT_CLOSE(lammps.get("f_f[3]"), 1e12 * 1e-10, 1e-10);
}

TEST(Coefficients, ALaterLineChangesOnlyWhatItNames) {
  Lammps lammps(box(2) + contact("material steel restitution 0.9") +
                "pair_coeff 2 2 material ptfe\n" + bead(1, {-R + 1e-5}) + bead(2, {R}, {}, R, 2));
  lammps("run 0\nrun 0");
  const double mixed = 1 / ((1 - 0.09) / 210e9 + (1 - 0.46 * 0.46) / 1.46e9);
  EXPECT_CLOSE(lammps.get("fx[2]"), 4.0 / 3 * mixed * std::sqrt(R / 2) * std::pow(1e-5, 1.5),
               1e-10);
  EXPECT_EQ(occurrences(lammps.log(), "restitution 0.9 "), 3);
  lammps("pair_coeff 1 2 restitution 0.7\npair_coeff * * restitution 0.8\nrun 0");
  EXPECT_EQ(occurrences(lammps.log(), "restitution 0.7 "), 1);
  EXPECT_EQ(occurrences(lammps.log(), "types 1 and 2 keep the restitution"), 1);
}

TEST(Coefficients, AUsersFileAddsToTheLibrary) {
  Lammps lammps(box() + two_beads(1e-6));
  write_file("own.powerdem",
             "# UNITS: cgs\r\n\r\nAlloy MODULUS 2e12 &\r\n poisson 0.3 density 7.8\r\n");
  lammps(contact("material alloy", "library own.powerdem"),
         "material_variables alloy\nmaterial_variables steel s\nrun 0");
  EXPECT_NEAR(lammps.get("fx[2]"), 7.32601, 1e-5);
  EXPECT_CLOSE(lammps.get("v_alloy_density"), 7800, 1e-12);
  EXPECT_EQ(lammps.get("v_s_modulus"), 210e9);
}

} // namespace
