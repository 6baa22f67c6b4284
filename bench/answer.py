"""Time to an answer: a cooling gas, with each program at the step that holds e to 1e-3."""
from dataclasses import replace

from timing import execute, number, prepare, table
from workloads import CONTACTS, GAS, GRANULAR, OURS, OURS_INTEGRATED, deck

COOLING = replace(GAS, scene="cooling", restitution=0.5, steps=0)
TOLERANCE, DURATION, PHASES = 1e-3, 0.01, 16
CONTACT_TIME = 30.60e-6  # of two of its beads at 1 m/s
LADDER = (8, 10, 12, 15, 20, 25, 30, 40, 50, 60, 80, 100, 120, 150, 180, 210, 250, 300, 400)


def restitution_error(program: str, steps: int) -> float:
    """The worst over the phases of first touch."""
    h = CONTACT_TIME / steps
    pairs = "".join(f"create_atoms 1 single {-0.01 - h * (1 + n / PHASES)} {n * 0.02} 0\n"
                    f"create_atoms 2 single 0 {n * 0.02} 0\n" for n in range(PHASES))
    return number(r"\nerror = (\S+)", execute(f"""units si
atom_style sphere
comm_modify vel yes
region box block -0.1 0.1 -0.1 0.4 -0.1 0.1
create_box 2 box
{pairs}
set group all diameter 0.01
set group all density 7800
set type 1 vx 1
{CONTACTS[program](COOLING)}
fix integrate all nve/sphere
variable miss atom (type==2)*abs(2*vx-1-{COOLING.restitution})
compute worst all reduce max v_miss
thermo_style custom c_worst
timestep {h}
run {2 * steps}
print "error = $(c_worst)"
"""))


def setup(program: str, skin: float) -> str:
    return deck(COOLING, program, skin, "off").split("run 0")[0]


def cool(program: str, skin: float, stepping: str) -> str:
    return execute(f"""{setup(program, skin)}{stepping}
variable done equal time>={DURATION}
fix stop all halt 20 v_done == 1 error continue
run 10000000
print "energy = $(ke) step = $(step)"
""")


def time_to_answer() -> None:
    prepare("gas", "cooling", "variable cells index 10\nvariable fraction index 0.3")
    needed = {program: next(n for n in LADDER if restitution_error(program, n) <= TOLERANCE)
              for program in (OURS, GRANULAR)}
    ours = f"fix step all dt/gran/power steps {needed[OURS]}"
    # Stock is given the shortest contact time at the start, which its user would have to estimate.
    shortest = number(r"\nshortest = (\S+)", execute(
        setup(OURS, 1e-3) + ours + '\nrun 0\nprint "shortest = $(f_step[2])"\n'))
    results = []
    for program, stepping in ((GRANULAR, f"timestep {shortest / needed[GRANULAR]}"), (OURS, ours),
                              (OURS_INTEGRATED, ours)):
        outputs = [cool(program, skin, stepping) for skin in (1e-4, 3e-4, 1e-3)]
        results.append((program, *min((number(r"Loop time of (\S+)", output), output)
                                      for output in outputs)))
    table(["Program", "Steps a contact", "Steps", "Seconds", "Speed-up",
           "Kinetic energy at the end"],
          [[program, str(needed.get(program, needed[OURS])),
            f"{number(r' step = ([0-9]+)', output):.0f}", f"{seconds:.3g}",
            f"{results[0][1] / seconds:.1f}", f"{number(r'energy = ([0-9.]+)', output):.4g}"]
           for program, seconds, output in results])
