"""The two simulated tests: a heap for the angle of repose, and a bed for the bulk density."""
import math
import os
import re
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Optional

import numpy as np

DECKS = Path(__file__).resolve().parent
SLICES = 25
FLANK = slice(6, 22)  # the slices that are clear of the feed and of the toe
GRAINS_OF_ONE_SIZE = 1400  # in a heap
MOST_GRAINS = 200_000
BED_STIFFNESS = 2e5  # Young's modulus over density * g * d


class Failure(Exception):
    """What stops the program, in words for its user."""


@dataclass(frozen=True)
class Trial:
    friction: float
    rolling_friction: float
    seed: int
    spells: int  # how long the heap is fed


@dataclass(frozen=True)
class Result:
    trial: Trial
    repose: float
    bulk_density: float
    flank: list[list[float]]  # the heap's mean surface, as x and z


class Laboratory:
    """Runs the tests on one material. `sizes` holds the words that create_packing takes."""

    def __init__(self, density: float, restitution: float, sizes: str, sieve: Optional[Path]):
        self.sieve = sieve
        self.variables: dict[str, object] = {
            "grains": f"type 1 density {density!r} {sizes}", "density": density,
            "restitution": restitution}
        log = self.run("in.sizes", {}, "log.lammps")
        found = re.search(r"diameters from (\S+) to (\S+), and a mean mass of (\S+)", log)
        if not found:
            raise Failure("LAMMPS's log does not give the sizes. Is its plugin of another version?")
        smallest, largest, mean_mass = map(float, found.groups())
        mean = (6 * mean_mass / (math.pi * density)) ** (1 / 3)
        # The heap is five of these wide, which must hold the largest grain more than twice.
        size = max(mean, 0.5 * largest)
        self.count = GRAINS_OF_ONE_SIZE * (size / mean) ** 3
        if self.count > MOST_GRAINS:
            raise Failure(f"sizes from {smallest:g} to {largest:g} need a heap of {self.count:.2g} "
                          f"grains, and the limit is {MOST_GRAINS}. Leave out the finest")
        self.modulus = BED_STIFFNESS * density * 9.81 * size
        self.variables.update(d=size, smallest=smallest, bed_stiffness=BED_STIFFNESS)

    def run(self, deck: str, variables: dict[str, object], output: str) -> str:
        """Runs a deck in a folder of its own, and returns the text of one file that it wrote."""
        command = [os.environ["LMP"], "-nocite", "-in", deck]
        for name, value in {**self.variables, **variables}.items():
            command += ["-var", name, str(value)]
        with tempfile.TemporaryDirectory(prefix="powerdem-bulk-") as folder:
            for name in (deck, "in.grains"):
                shutil.copy(DECKS / name, folder)
            if self.sieve:
                shutil.copyfile(self.sieve, Path(folder, "sieve.csv"))
            done = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL,
                                  stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                                  text=True, errors="replace")
            if done.returncode == 0:
                return Path(folder, output).read_text(errors="replace")
        error = re.search(r"ERROR[^:]*: (?:fix insert/gran/power: )?(.*?)(?: \(\S+\))?$",
                          done.stdout, re.MULTILINE)
        cause = error.group(1) if error else "LAMMPS failed:\n" + done.stdout[-1000:]
        raise Failure(cause.replace("sieve.csv", str(self.sieve)))

    def measure(self, trial: Trial) -> Result:
        bulk_density = float(self.run("in.bed", vars(trial), "bed"))
        lines = self.run("in.heap", vars(trial), "heap").splitlines()
        frames = np.loadtxt([line for line in lines if len(line.split()) == 5], ndmin=2)
        frames = frames.reshape(-1, SLICES, 5)
        # The first frames hold the slump and the start of the flow.
        _, x, _, mass, moment = frames[min(7, len(frames) // 2):].mean(axis=0).T
        # A slice's surface is twice as high as its centre of mass.
        z = 2 * moment / np.maximum(mass, np.finfo(float).tiny)
        slope = np.polyfit(x[FLANK], z[FLANK], 1)[0]
        return Result(trial, -math.degrees(math.atan(slope)), bulk_density, [list(x), list(z)])
