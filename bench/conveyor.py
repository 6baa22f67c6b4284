"""The conveyor example, beside the same job in LIGGGHTS at its customary step."""
import math
import re
import runpy
import statistics
from dataclasses import replace

from timing import EXECUTABLES, HERE, REPEATS, execute, number, processor_seconds, table
from workloads import HOPPER, LIGGGHTS, liggghts_contact, rayleigh_time

EXAMPLE = HERE.parent / "examples" / "conveyor"
FINEST = replace(HOPPER, radius=0.004, density=2500, modulus=1e8, restitution=0.3, friction=0.5,
                 types=1, walls=(), regions=())
PRIMES = (32452867, 49979687, 67867967, 86028121, 15485867)  # LIGGGHTS takes no other seeds.


def liggghts_deck(run: int) -> str:
    step = 0.2 * rayleigh_time(FINEST)
    return f"""units si
atom_style granular
atom_modify map array
boundary f f f
newton off
communicate single vel yes
region box block -0.8 0.8 -0.2 0.2 -0.7 0.2 units box
create_box 1 box
neighbor 2e-3 bin
neigh_modify delay 0
{liggghts_contact(FINEST)}
fix k all property/global k_finnie peratomtypepair 1 1e-12
timestep {step}
fix belt all mesh/surface file belt.stl type 1 surface_vel 1 0 0
fix chute all mesh/surface/stress file chute.stl type 1 wear finnie
fix walls all wall/gran model hertz tangential history mesh n_meshes 2 meshes belt chute
fix gravity all gravity 9.81 vector 0 0 -1
fix small all particletemplate/sphere 15485863 atom_type 1 density constant 2500 &
    radius constant 4e-3
fix large all particletemplate/sphere 32452843 atom_type 1 density constant 2500 &
    radius constant 6e-3
fix sizes all particledistribution/discrete 49979693 2 small 0.5 large 0.5
region inlet block -0.75 -0.65 -0.05 0.05 0.06 0.12 units box
fix feed all insert/rate/region seed {PRIMES[run % len(PRIMES)]} distributiontemplate sizes mass 3 &
    massrate 2 insert_every {math.ceil(0.02 / step)} overlapcheck yes all_in no &
    vel constant 0.8 0 -0.5 region inlet
fix integrate all nve/sphere
region plant block -0.8 0.7 -0.2 0.2 -0.7 0.2 units box
thermo 100000
thermo_modify lost ignore
run {round(2.5 / step)}
variable held equal mass(all,plant)
print "RESULT held = ${{held}}"
"""


def conveyor() -> None:
    runpy.run_path(str(EXAMPLE / "draw.py"))
    ours = (EXAMPLE / "in.conveyor").read_text(encoding="utf-8")
    outputs: dict[str, list[str]] = {LIGGGHTS: [], "powerdem": []}
    for run in range(REPEATS):
        outputs[LIGGGHTS].append(execute(liggghts_deck(run), EXECUTABLES[LIGGGHTS]))
        outputs["powerdem"].append(execute(re.sub("seed index 1", f"seed index {run + 1}", ours)))
    seconds = {name: statistics.median(map(processor_seconds, own))
               for name, own in outputs.items()}
    table(["Program", "Seconds", "Speed-up", "Mass out after 2.5 s, kg"],
          [[name, f"{seconds[name]:.3g}", f"{seconds[LIGGGHTS] / seconds[name]:.1f}",
            ", ".join(f"{3 - number(r'RESULT.* held = ([0-9.]+)', one):.3f}" for one in own)]
           for name, own in outputs.items()])
