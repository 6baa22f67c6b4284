"""Time to an answer beside pair granular, with no greater error in the restitution."""
import math
import statistics
from dataclasses import replace

from meshes import mesh_contact, write_hopper
from timing import REPEATS, execute, number, prepare, processor_seconds, table
from workloads import (CONTACTS, GAS, GRANULAR, HOPPER, OURS, POISSON, Workload, deck, our_contact,
                       rayleigh_time)

COOLING = replace(GAS, scene="cooling", restitution=0.5, steps=0)
PHASES = 16
LADDER = (8, 10, 12, 15, 20, 25, 30, 40, 50, 60, 80, 100, 120, 150, 180, 210, 250, 300, 400)
OPTIONS = ("scheme corrected", "scheme precise", "scheme precise precision double")


def contact_time(w: Workload, speed: float) -> float:
    """Of two of the workload's grains, by Hertz."""
    mass = 2 / 3 * math.pi * w.radius**3 * w.density
    modulus = w.modulus / (2 * (1 - POISSON**2))
    return float(2.8683 * (mass**2 / (w.radius / 2 * modulus**2 * speed)) ** 0.2)


def stock_error(w: Workload, speed: float, h: float) -> float:
    """The worst error in e of pair granular, over the phases of first touch."""
    pairs = "".join(
        f"create_atoms 1 single {-2 * w.radius - speed * h * (1 + n / PHASES)} {n * 0.02} 0\n"
        f"create_atoms 2 single 0 {n * 0.02} 0\n" for n in range(PHASES))
    return number(r"\nerror = (\S+)", execute(f"""units si
atom_style sphere
comm_modify vel yes
region box block -0.1 0.1 -0.1 0.4 -0.1 0.1
create_box 2 box
{pairs}
set group all diameter {2 * w.radius}
set group all density {w.density}
set type 1 vx {speed}
{CONTACTS[GRANULAR](replace(w, regions=()))}
fix integrate all nve/sphere
variable miss atom (type==2)*abs(2*vx/{speed}-1-{w.restitution})
compute worst all reduce max v_miss
thermo_style custom c_worst
timestep {h}
run {round(2 * contact_time(w, speed) / h)}
print "error = $(c_worst)"
"""))


def setup(w: Workload, program: str, skin: float, contact: str = "") -> str:
    return deck(replace(w, steps=0), program, skin, "off", contact).split("run 0")[0]


def simulate(opening: str, duration: float, answer: str) -> tuple[float, float, float]:
    """The seconds taken, the steps and the answer."""
    steps = "f_step[4]" if "dt/gran/power" in opening else "step"
    output = execute(f"""{opening}
run_for {duration}
print "answer = $({answer}) step = $({steps})"
""")
    return (processor_seconds(output),
            number(r" step = ([0-9]+)", output), number(r"\nanswer = (\S+)", output))


def race(w: Workload, stock_step: float, tolerance: float, duration: float, answer: str,
         heading: str, more: tuple[tuple[str, Workload, str], ...] = ()) -> None:
    """Each program gets its fastest skin, and then several runs from slightly different states."""
    ours = f"fix step all dt/gran/power tolerance {tolerance}"
    contacts = (*((options, w, our_contact(w, options)) for options in OPTIONS), *more)
    entries = [(GRANULAR, w, GRANULAR, "", f"timestep {stock_step}"),
               *((label, own, OURS, contact, ours) for label, own, contact in contacts)]
    openings = [min((setup(own, program, skin, contact) + stepping for skin in w.skins),
                    key=lambda opening: simulate(opening, duration / 4, answer)[0])
                for _, own, program, contact, stepping in entries]
    runs: list[list[tuple[float, float, float]]] = [[] for _ in entries]
    for seed in range(1, REPEATS + 1):
        for opening, own in zip(openings, runs):
            nudge = f"\ndisplace_atoms all random 1e-8 1e-8 1e-8 {seed} units box"
            own.append(simulate(opening + nudge, duration, answer))
    seconds = [statistics.median(run[0] for run in own) for own in runs]
    print(f"\n{w.name}: e within {tolerance:.2g}")
    table(["Program", "Steps", "Seconds", "Speed-up", heading],
          [[entry[0], f"{own[0][1]:.0f}", f"{time:.3g}", f"{seconds[0] / time:.1f}",
            f"{min(run[2] for run in own):.4g}–{max(run[2] for run in own):.4g}"]
           for entry, own, time in zip(entries, runs, seconds)])


def cooling_gas() -> None:
    """Stock gets the coarsest step that holds e to 1e-3 in the shortest contact at the start."""
    prepare("gas", "cooling", "variable cells index 10\nvariable fraction index 0.3")
    w, tolerance = replace(COOLING, name="cooling gas", skins=(1e-4, 3e-4, 1e-3)), 1e-3
    steps = next(n for n in LADDER if stock_error(w, 1, contact_time(w, 1) / n) <= tolerance)
    shortest = number(r"\nshortest = (\S+)", execute(
        setup(w, OURS, 1e-3) +
        'fix step all dt/gran/power\nrun 0\nprint "shortest = $(f_step[2])"\n'))
    race(w, shortest / steps, tolerance, 0.01, "ke", "Kinetic energy at the end")


def hopper() -> None:
    """Stock gets 20% of the finest grain's Rayleigh time. Its error is measured at 1 m/s."""
    prepare("hopper")
    finest = replace(HOPPER, radius=0.0045)
    step = 0.2 * rayleigh_time(finest)
    write_hopper("hopper.stl", 100, 50)
    faceted = ("scheme precise, 10,000 triangles", replace(HOPPER, regions=()),
               mesh_contact("hopper.stl", "scheme precise"))
    race(HOPPER, step, stock_error(finest, 1, step), 1, "2525-atoms", "Grains discharged in 1 s",
         (faceted,))
