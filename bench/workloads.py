"""The workloads, and the deck that runs each in each program."""
import math
from dataclasses import dataclass, replace
from typing import Callable

POISSON = 0.3
OURS, MIXED = "gran/power", "gran/power, mixed"
HERTZ, NATIVE = "gran/hertz/history", "gran/hertz/history, native"
GRANULAR, LIGGGHTS = "pair granular", "LIGGGHTS"


@dataclass(frozen=True)
class Workload:
    name: str
    scene: str
    steps: int
    skins: tuple[float, ...]
    modulus: float = 200e9
    restitution: float = 0.9
    friction: float = 0
    timestep: float = 1e-6
    # gran/hertz/history has no restitution. Its damping is matched to Tsuji's for this contact.
    radius: float = 0.005
    density: float = 7800
    overlap: float = 1e-5
    units: str = "si"
    boundary: str = "p p p"
    types: int = 1
    fixes: str = ""
    moving: str = "all"
    walls: tuple[tuple[str, float, float], ...] = ()
    regions: tuple[tuple[str, str], ...] = ()  # more walls
    binning: str = "bin"
    copies: int = 1  # along each axis
    is_rigid: bool = False


CRYSTAL = Workload("crystal", "crystal", steps=100, skins=(2e-4, 1e-3))
ROUGH_CRYSTAL = replace(CRYSTAL, name="crystal with friction", friction=0.5, steps=70)
MIXTURE = replace(ROUGH_CRYSTAL, name="size ratio 20", scene="mixture", binning="multi")
CHUTE = Workload("chute", "chute", steps=200, skins=(0.04, 0.1, 0.2),
                 modulus=273000, restitution=0.88, friction=0.5, timestep=1e-4, radius=0.5,
                 density=1, overlap=2e-3, units="lj", boundary="p p fs", types=2, moving="active",
                 fixes="""
group bottom type 2
group active subtract all bottom
neigh_modify exclude group bottom bottom
fix gravity all gravity 1.0 chute 26.0
fix freeze bottom freeze""")
SHEAR = Workload("sheared packing", "shear", steps=130, skins=(1e-3, 2e-3, 3.5e-3),
                 modulus=1e7, restitution=0.5, friction=0.5, timestep=1e-5, density=2500,
                 overlap=1e-4, fixes="fix shear all deform 1 xy erate 5 remap v")
GAS = Workload("dilute gas", "gas", steps=1000, skins=(5e-4, 1.5e-3, 4e-3))
POUR = Workload("pour", "pour", steps=200, skins=(1e-3, 2e-3, 3.5e-3), modulus=1e8,
                restitution=0.5, friction=0.5, timestep=1e-5, density=2500, overlap=5e-5,
                boundary="f f f", fixes="fix gravity all gravity 9.81 vector 0 0 -1",
                walls=(("xplane", 0, 0.56), ("yplane", 0, 0.56), ("zplane", 0, 0.28)))
CHAINS = Workload("441 chains", "chains", steps=400, skins=(5e-4, 1.5e-3), overlap=3e-6)
FAST_SHEAR = Workload("fast shear", "fast_shear", steps=300, skins=(0.1,),
                      modulus=273000, restitution=0.5, friction=0.5, timestep=1e-4, radius=0.5,
                      density=1, overlap=5e-3, units="lj",
                      fixes="fix shear all deform 1 xy erate 1 remap v")
HOPPER = Workload("hopper", "hopper", steps=2000, skins=(5e-4, 1e-3, 2e-3), modulus=5e6,
                  restitution=0.5, friction=0.5, timestep=4e-5, density=2500, overlap=1e-4,
                  boundary="f f f", fixes="fix gravity all gravity 9.81 vector 0 0 -1",
                  regions=(("bin", "cylinder z 0 0 0.065 0 0.4 open 1 open 2"),
                           ("cone", "cone z 0 0 0.03 0.065 -0.04 0 open 1 open 2")))
BED = Workload("cohesive bed", "bed", steps=150, skins=(5e-6, 2e-5), modulus=1e8, restitution=0.5,
               friction=0.5, timestep=5e-8, radius=5e-5, density=2500)
PELLETS = Workload("pellets", "pellets", steps=500, skins=(2e-4, 5e-4, 1e-3), modulus=1e7,
                   restitution=0.5, friction=0.5, timestep=2e-5, boundary="f f f", is_rigid=True,
                   fixes="fix gravity all gravity 9.81 vector 0 0 -1", walls=(("zplane", 0, 0.3),))
WORKLOADS = (CRYSTAL, ROUGH_CRYSTAL, CHUTE, SHEAR, FAST_SHEAR, GAS, POUR, CHAINS)


def region_walls(w: Workload, before: str, after: str = "") -> str:
    return "".join(f"region {n} {shape}\nfix {n} all {before} region {n} {after}\n"
                   for n, shape in w.regions)


def our_contact(w: Workload, options: str = "", law: str = "") -> str:
    law = law or f"modulus {w.modulus} poisson {POISSON}"
    planes = "".join(f"fix {n} all wall/gran/power {n} {lo} {hi} {law}\n" for n, lo, hi in w.walls)
    return f"""pair_style gran/power {options}
pair_coeff * * {law} restitution {w.restitution} friction {w.friction}
{planes}{region_walls(w, "wall/gran/power", law)}"""


def hertz_contact(w: Workload) -> str:
    normal = 2 / 3 * w.modulus / (1 - POISSON**2)
    sideways = 2 * w.modulus / ((1 + POISSON) * (2 - POISSON)) if w.friction else 0
    decay = -math.log(w.restitution)
    alpha = math.sqrt(5) * decay / math.hypot(math.pi, decay)
    mass = 2 / 3 * math.pi * w.radius**3 * w.density
    gamma = alpha * math.sqrt(normal / mass) / (w.radius / 2 * w.overlap) ** 0.25
    law = f"{normal} {sideways} {gamma} {gamma} {w.friction} {int(w.friction > 0)}"
    return f"pair_style gran/hertz/history {law}\npair_coeff * *\n" + "".join(
        f"fix {n} all wall/gran hertz/history {law} {n} {lo} {hi}\n" for n, lo, hi in w.walls
    ) + region_walls(w, f"wall/gran/region hertz/history {law}")


def granular_contact(w: Workload) -> str:
    tangential = f"mindlin NULL 1 {w.friction}" if w.friction else "linear_nohistory 0 0"
    law = (f"hertz/material {w.modulus} {w.restitution} {POISSON} tangential {tangential} "
           "damping coeff_restitution")
    return f"pair_style granular\npair_coeff * * {law}\n" + "".join(
        f"fix {n} all wall/gran granular {law} {n} {lo} {hi}\n" for n, lo, hi in w.walls
    ) + region_walls(w, f"wall/gran/region granular {law}")


def rayleigh_time(w: Workload) -> float:
    shear_modulus = w.modulus / (2 * (1 + POISSON))
    return math.pi * w.radius * math.sqrt(w.density / shear_modulus) / (0.1631 * POISSON + 0.8766)


def liggghts_contact(w: Workload) -> str:
    def each(value: float, pairs: bool = False) -> str:
        kind = f"peratomtypepair {w.types}" if pairs else "peratomtype"
        return kind + f" {value}" * w.types * (w.types if pairs else 1)

    model = "model hertz tangential " + ("history" if w.friction else "no_history")
    return f"""fix m1 all property/global youngsModulus {each(w.modulus)}
fix m2 all property/global poissonsRatio {each(POISSON)}
fix m3 all property/global coefficientRestitution {each(w.restitution, True)}
fix m4 all property/global coefficientFriction {each(w.friction, True)}
pair_style gran {model}
pair_coeff * *
""" + "".join(f"fix {n}{side} all wall/gran {model} primitive type 1 {n} {at}\n"
              for n, *ends in w.walls for side, at in enumerate(ends))


CONTACTS: dict[str, Callable[[Workload], str]] = {
    OURS: our_contact, MIXED: lambda w: our_contact(w, "precision mixed"), HERTZ: hertz_contact,
    NATIVE: hertz_contact, GRANULAR: granular_contact, LIGGGHTS: liggghts_contact}


def deck(w: Workload, program: str, skin: float, newton: str, contact: str = "") -> str:
    """The last thermo line holds the kinetic energy and twice the number of contacts."""
    if program == LIGGGHTS:
        opening = "hard_particles yes\nsoft_particles yes\ncommunicate single vel yes"
    else:
        opening = f"comm_modify vel yes mode {'multi' if w.binning == 'multi' else 'single'}"
    sizes = "neigh_modify collection/interval 2 0.011 0.21" if w.binning == "multi" else ""
    is_hosted = program in (OURS, MIXED) and "deform" in w.fixes
    integrator = "nve/gran/power" if is_hosted else "nve/sphere"
    if w.is_rigid:
        integrator = "rigid/small molecule"
        opening += "\natom_modify map array\nfix molecules all property/atom mol ghost yes"
    return f"""units {w.units}
atom_style sphere
boundary {w.boundary}
newton {newton}
neighbor {skin} {w.binning}
{opening}
read_data {w.scene}.data {"fix molecules NULL Molecules" if w.is_rigid else ""}
{f"replicate {w.copies} {w.copies} {w.copies}" if w.copies > 1 else ""}
neigh_modify every 1 delay 0 check yes
{sizes}
{contact or CONTACTS[program](w)}
{w.fixes}
fix integrate {w.moving} {integrator}
timestep {w.timestep}
thermo_style custom step ke
thermo_modify norm no {"lost ignore" if w.scene == "hopper" else ""}
run {w.steps}
compute touching all contact/atom
compute contacts all reduce sum c_touching
thermo_style custom step ke c_contacts
thermo_modify norm no
run 0 post no
"""
