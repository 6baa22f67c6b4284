"""The studies of the benchmark. Each prints its tables as Markdown."""
import subprocess
import sys
from dataclasses import replace
from typing import Callable

import matplotlib.pyplot as plt
import numpy as np

from answer import cooling_gas, hopper
from clumps import clumps
from conveyor import conveyor
from meshes import meshes
from timing import BUILD, Entry, Refused, measure, number, prepare, table
from workloads import (BED, CHUTE, CRYSTAL, GRANULAR, HERTZ, LIGGGHTS, MIXED, MIXTURE, NATIVE, OURS,
                       POISSON, ROUGH_CRYSTAL, SHEAR, WORKLOADS, Workload, our_contact)

PROGRAMS = (MIXED, OURS, NATIVE, HERTZ, GRANULAR, LIGGGHTS)


def contest(workload: Workload, programs: tuple[str, ...] = PROGRAMS) -> dict[str, Entry]:
    prepare(workload.scene)
    entries: list[Entry] = []
    for program in programs:
        try:
            entries.append(Entry(program, workload, program).tuned())
        except Refused as cause:
            print(f"{program} cannot run '{workload.name}': {cause}")
    return {entry.label: entry for entry in measure(entries)}


def details(contests: list[dict[str, Entry]]) -> None:
    table(["Workload", "Program", "ms a step", "Speed-up", "ns a contact", "MB", "Skin", "Newton",
           "Contacts", "Kinetic energy"],
          [[e.workload.name, e.label, e.spread, f"{one[HERTZ].median / e.median:.2f}",
            f"{1e6 * e.median / max(e.final[1], 1):.3g}" if e.final[1] > 1000 else "–",
            f"{e.megabytes:.0f}", f"{e.skin:g}",
            e.newton, f"{e.final[1]:.0f}", f"{e.final[0]:.4g}"]
           for one in contests for e in one.values()])


def chart(contests: list[dict[str, Entry]]) -> None:
    axes = plt.figure(figsize=(10, 4), layout="constrained").subplots()
    places = np.arange(len(contests))
    for n, program in enumerate(PROGRAMS):
        gains = [one[HERTZ].median / one[program].median if program in one else 0
                 for one in contests]
        bars = axes.bar(places + 0.15 * (n - 2.5), gains, 0.15, label=program)
        axes.bar_label(bars, [f"{gain:.1f}" if gain else "" for gain in gains], fontsize=7)
    axes.set_xticks(places, [one[HERTZ].workload.name for one in contests], fontsize=9)
    axes.set_ylabel(f"whole steps a second, over {HERTZ}")
    axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncol=3, frameon=False)
    plt.savefig("performance.png", dpi=80)


def peers(workloads: tuple[Workload, ...] = WORKLOADS) -> None:
    contests = [contest(workload) for workload in workloads]
    details(contests)
    table(["Workload", *PROGRAMS, "Speed-up, double", "mixed", "Over native, double", "mixed"],
          [[one[OURS].workload.name,
            *(f"{one[program].median:.3g}" if program in one else "not timed"
              for program in PROGRAMS),
            *(f"{one[stock].median / one[ours].median:.1f}"
              for stock in (HERTZ, NATIVE) for ours in (OURS, MIXED))] for one in contests])
    chart(contests)


def compare(entries: list[Entry]) -> None:
    """Times against the first entry's."""
    prepare(entries[0].workload.scene)
    table([entries[0].workload.name, "ms a step", "Relative time"],
          [[e.label, e.spread, f"{e.median / entries[0].median:.3f}"] for e in measure(entries)])


def instruction_sets() -> None:
    for precision in ("double", "mixed"):
        compare([Entry(f"simd {simd}, {precision}", ROUGH_CRYSTAL, OURS, newton="on",
                       contact=our_contact(ROUGH_CRYSTAL, f"simd {simd} precision {precision}"))
                 for simd in ("auto", "avx2", "baseline")])


def exponent() -> None:
    # The same force at the crystal's overlap.
    compare([Entry(f"p = {p}", CRYSTAL, OURS, newton="on",
                   contact=our_contact(CRYSTAL, law=f"stiffness {231.7 / 1e-5**p} exponent {p}"))
             for p in (1.5, 1.7)])


def laws() -> None:
    """A curve, plasticity and partial slip beside Hertz, and a cohesive bed beside stock's jkr."""
    for w in (CRYSTAL, SHEAR):
        stiffness = 2 / 3 * w.modulus / (1 - POISSON**2) * (w.radius / 2) ** 0.5
        overlaps = np.linspace(0, 20 * w.overlap, 100)
        np.savetxt("hertz.csv", np.array([overlaps, stiffness * overlaps**1.5]).T, delimiter=",")
        hertz = f"modulus {w.modulus} poisson {POISSON}"
        compare([Entry(label, w, OURS, contact=our_contact(w, law=law)) for label, law in (
            ("Hertz", hertz), ("curve", "curve hertz.csv"),
            ("plastic", f"{hertz} plastic {w.modulus / 100}"))])
    prepare(CHUTE.scene)
    hertz = f"modulus {CHUTE.modulus} poisson {POISSON} shear_spring "
    compare([Entry(spring, CHUTE, OURS, contact=our_contact(CHUTE, law=hertz + spring), skin=0.1)
             for spring in ("energy", "partial")])
    prepare(BED.scene)
    stock = (f"pair_style granular\npair_coeff * * jkr {BED.modulus} 1e4 {POISSON} 0.025 "
             f"tangential mindlin NULL 1 {BED.friction} damping viscoelastic")
    jkr = f"modulus {BED.modulus} poisson {POISSON} adhesion jkr 0.05"
    compare([Entry(label, BED, program, contact=contact).tuned() for label, program, contact in (
        ("pair granular, jkr", GRANULAR, stock), ("adhesion jkr", OURS, our_contact(BED, law=jkr)),
        ("adhesion jkr, mixed", MIXED, our_contact(BED, "precision mixed", jkr)))])


def timestep_fix() -> None:
    """The bounds give every entry the same steps."""
    long = replace(CRYSTAL, steps=600)
    held = f"fix dt all dt/gran/power min {long.timestep} max {long.timestep}"
    compare([Entry(label, replace(long, fixes=fix), OURS, newton="on") for label, fix in (
        ("no fix", ""), ("dt/gran/power", held), ("dt/gran/power every 1", held + " every 1"))])


def ledger() -> None:
    for workload in (CRYSTAL, ROUGH_CRYSTAL):
        accounted = replace(workload, fixes="compute energy all energy/gran/power")
        compare([Entry(OURS, workload, OURS, newton="on"),
                 Entry("with energy/gran/power", accounted, OURS, newton="on")])


def scale() -> None:
    prepare("crystal")
    rows = []
    for copies in (1, 3, 5):
        for workload in (CRYSTAL, ROUGH_CRYSTAL):
            sized = replace(workload, copies=copies, steps=max(200 // copies**3, 8))
            entries = measure([Entry(p, sized, p, newton="on") for p in (MIXED, OURS, HERTZ)], 1)
            rows.append([f"{32000 * copies**3:,}", "yes" if workload.friction else "no",
                         *(f"{1e6 * e.median / e.final[1]:.1f}" for e in entries),
                         *(f"{e.megabytes:.0f}" for e in entries)])
    table(["Grains", "Friction", "ns a contact, mixed", "double", "stock", "MB, mixed", "double",
           "stock"], rows)
    details([contest(MIXTURE, (MIXED, OURS, HERTZ))])


def ranks() -> None:
    prepare("crystal", "million", "variable cells index 16")
    rows = []
    for program in (OURS, MIXED):
        sized = replace(ROUGH_CRYSTAL, scene="million", copies=4, steps=20)
        one, two = measure([Entry(program, sized, program, newton="on", ranks=n)
                            for n in (1, 2)], 3)
        rows.append([program, one.spread, two.spread, f"{50 * one.median / two.median:.0f}%",
                     f"{number(r'Nghost: +([0-9.e+]+)', two.output):.0f}"])
    table(["1,048,576 grains with friction", "1 rank, ms", "2 ranks, ms", "Efficiency",
           "Ghosts a rank"], rows)


def program(name: str) -> Callable[[], object]:
    return lambda: subprocess.run([BUILD / "bin" / name], check=True)


STUDIES: dict[str, Callable[[], object]] = {
    "crystal": lambda: details([contest(CRYSTAL, (MIXED, OURS, HERTZ))]),
    "peers": peers, "simd": instruction_sets, "exponent": exponent, "laws": laws,
    "timestep": timestep_fix, "ledger": ledger,
    "answer": cooling_gas, "hopper": hopper, "mesh": meshes, "clumps": clumps,
    "conveyor": conveyor, "scale": scale, "ranks": ranks,
    "limits": program("bench_limits"), "fastsim": program("bench_fastsim")}

if __name__ == "__main__":
    chosen = sys.argv[1:] or list(STUDIES)[1:]
    for study in set(chosen) - set(STUDIES):
        sys.exit(f"There is no study '{study}'. Choose from: {', '.join(STUDIES)}")
    for study in chosen:
        print(f"\n## {study}", flush=True)
        STUDIES[study]()
