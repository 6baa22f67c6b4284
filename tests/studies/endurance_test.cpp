// Long runs, and runs that are cut short.
#include "example.h"

namespace {

const std::string chain = R"(
units si
atom_style sphere
comm_modify vel yes
boundary f f f
region box block -0.01 0.1 -0.01 0.01 -0.01 0.01
create_box 1 box
pair_style gran/power
pair_coeff * * material steel
create_chain c 8 bead 1 0.01 preload 50 start wall end wall
variable low equal ${c_start}
variable high equal ${c_end}
set atom 1 vx 0.1
)";

TEST(Endurance, TenMillionUndampedStepsDriftInNeitherEnergyNorMemory) {
  const Scratch scratch;
  const std::string stretch = R"(
run 2000000 post no
shell "grep VmRSS /proc/$PPID/status >>memory"
)";
  run_deck(chain + R"(
fix ends all wall/gran/power xplane ${low} ${high}
fix integrate all nve/sphere
fix step all dt/gran/power
compute energy all energy/gran/power
compute kinetic all ke
variable total equal c_kinetic+c_energy[1]
fix mean all ave/time 100 10000 1000000 v_total file energy format " %.17g"
)" + stretch +
           stretch + stretch + stretch + stretch);
  const std::vector<double> energy = column(read_rows("energy"), 1);
  ASSERT_EQ(energy.size(), 10);
  for (const double mean : energy) EXPECT_CLOSE(mean, energy[0], 2e-4);
  if (SANITIZED) return; // it holds freed memory back
  const auto kilobytes = [](const std::string &line) {
    return std::stod(line.substr(line.find(':') + 1));
  };
  const std::vector<std::string> memory = split(read_file("memory"), '\n');
  ASSERT_EQ(memory.size(), 5);
  EXPECT_LT(kilobytes(memory.back()) - kilobytes(memory.front()), 200);
}

TEST(Endurance, ABedAtRestStaysSoForAMillionStepsInMixedPrecision) {
  const Scratch scratch;
  const Outcome outcome = run_deck(R"deck(
units si
atom_style sphere
comm_modify vel yes
boundary f f f
lattice sc 0.0111 origin 0.5 0.5 0.5
region box block 0 0.0333 0 0.0333 0 0.0444 units box
create_box 1 box
create_atoms 1 box
variable size atom 0.009+0.002*(id*0.618034%1)
set group all diameter v_size
set group all density 2500
variable kick atom 0.1*sin(id^2)
velocity all set v_kick v_kick 0 units box
neighbor 2e-3 bin
pair_style gran/power precision mixed
pair_coeff * * modulus 2e7 poisson 0.3 restitution 0.3 friction 0.5 rolling_friction 0.2 twisting_friction 0.2
fix walls all wall/gran/power region box
fix gravity all gravity 9.81 vector 0 0 -1
fix integrate all nve/sphere
timestep 4e-5
run 100000
compute moved all displace/atom
compute farthest all reduce max c_moved[4]
thermo_style custom step c_farthest
run 1000000
print "moved = $(c_farthest)"
)deck");
  EXPECT_LT(outcome.value("moved"), 1e-9); // The overlaps are near 1e-5.
}

// A run and its resumption both set up anew at each restart, so they take the same steps.
TEST(Endurance, AKilledRunResumesFromItsLastRestartToTheSameAnswer) {
  const Scratch scratch;
  const std::string start = chain + "unfix GRAN_POWER_CHAINS\n"
                                    "pair_coeff * * restitution 0.99 friction 0.3\n"
                                    "set group all omega 5 20 -9\n";
  const auto onwards = [](const std::string &each) {
    return "fix ends all wall/gran/power xplane -0.004998 0.074975\n"
           "fix integrate all nve/sphere\n"
           "fix step all dt/gran/power\n"
           "run 1000 upto post no every 200 \"write_restart r\" " +
           each + "\n";
  };
  const Rows unbroken = final_state(start + onwards(""), 1, "x vx vy omegaz");
  write_file("die", "run 90\nshell 'kill -9 $PPID'\n");
  const Outcome killed = try_deck(start + onwards("\"if '$(step) == 600' then 'include die'\""));
  EXPECT_EQ(killed.status, 128 + 9) << killed.output;
  EXPECT_LT(
      difference(unbroken, final_state("read_restart r\n" + onwards(""), 1, "x vx vy omegaz")),
      1e-9);
}

} // namespace
