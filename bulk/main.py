"""Finds friction and rolling_friction from a measured angle of repose and bulk density.

All numbers are in SI units."""
import argparse
import math
import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Callable

from laboratory import Failure, Laboratory, Result, Trial
from picture import draw
from search import (DEGREES, FRICTION, PART, ROLLING_FRICTION, Search, Target, frictions, mean_of)


def within(low: float, high: float) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not low <= float(text) <= high:
            raise argparse.ArgumentTypeError(f"{text} is not from {low:g} to {high:g}")
        return float(text)
    return number


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser("powerdem-bulk", description=__doc__)
    add = parser.add_argument
    add("--repose", type=within(1, 60), metavar="DEGREES", help="the measured angle of repose")
    add("--bulk-density", type=within(1, 1e5), metavar="RHO", help="the measured poured density")
    add("--density", type=within(1, 1e5), metavar="RHO", required=True, help="that of one grain")
    sizes = parser.add_mutually_exclusive_group(required=True).add_argument
    sizes("--diameter", type=within(1e-7, 10), metavar="D", help="one size")
    sizes("--sizes", type=within(0, 1e30), nargs="+", metavar="D W",
          help="diameters, each with its share by mass")
    sizes("--sieve", type=Path, metavar="FILE", help="a CSV of size and the mass that passes")
    add("--restitution", type=within(0.05, 0.95), default=0.5, metavar="E", help="default 0.5")
    add("--friction", type=within(0, 10), metavar="MU",
        help="with no --repose: give the angle and the density of this pair")
    add("--rolling-friction", type=within(0, 10), metavar="MU", help="default 0")
    add("--seed", type=int, default=1, metavar="N", help="default 1")
    add("--effort", type=within(0.05, 100), default=1, metavar="FACTOR",
        help="makes each heap flow for longer, which lessens the scatter; default 1")
    add("--cores", type=int, default=len(os.sched_getaffinity(0)), metavar="N", help="default all")
    add("--picture", type=Path, default=Path("powerdem-bulk.png"), metavar="FILE",
        help="default powerdem-bulk.png")
    options = parser.parse_args()
    if options.cores < 1 or not 0 <= options.seed <= 10**9:
        parser.error("--cores must be at least 1, and --seed from 0 to 1000000000")
    measured = [options.repose, options.bulk_density]
    if options.friction is not None:
        if any(measured):
            parser.error("give either --friction, or --repose and --bulk-density")
    elif not all(measured) or options.rolling_friction is not None:
        parser.error("give --repose and --bulk-density, or else --friction")
    elif options.bulk_density >= options.density:
        parser.error("--bulk-density must be less than --density, which is that of one grain")
    elif options.picture.is_dir() or not os.access(options.picture.parent, os.W_OK):
        parser.error(f"the picture {options.picture} cannot be written")
    return options


def open_laboratory(options: argparse.Namespace) -> Laboratory:
    sizes = "sieve sieve.csv"
    if not options.sieve:
        sizes = "sizes " + " ".join(map(repr, options.sizes or [options.diameter, 1]))
    return Laboratory(options.density, options.restitution, sizes, options.sieve)


def describe(repose: float, bulk_density: float) -> str:
    return f"repose = {repose:.1f} degrees, bulk density = {bulk_density:.4g} kg/m3"


def report(search: Search, checks: list[Result], contact: str) -> bool:
    """Prints the outcome, and returns whether a pair fits."""
    found, trial = mean_of(checks), checks[0].trial
    pair = f"friction {trial.friction:g} rolling_friction {trial.rolling_friction:g}"
    if search.target.miss(found) > 1:
        values = search.response(search.points)
        low, high = values.min(axis=0), values.max(axis=0)
        print(f"No pair fits within {DEGREES:g} degree and {PART:.0%}. The closest is {pair}: "
              f"{describe(*found)}.\nFrictions of {FRICTION[0]:g} to {FRICTION[1]:g} and rolling "
              f"frictions up to {ROLLING_FRICTION[1]:g} give {low[0]:.0f} to {high[0]:.0f} degrees "
              f"and {low[1]:.4g} to {high[1]:.4g} kg/m3, the steeper heaps with the looser beds.\n"
              "Check the grains' density. Grains that are angular or damp need clumps or adhesion.")
        return False
    print(f"On new seeds: {describe(*found)}")
    misses = search.misses()
    for name, values in zip(("friction", "rolling_friction"),
                            frictions(search.points[misses <= max(1, misses.min())])):
        print(f"Pairs that fit as well have {name} from {values.min():.2g} to {values.max():.2g}")
    print(f"pair_coeff * * {contact} {pair}")
    return True


def calibrate(options: argparse.Namespace, pool: ThreadPoolExecutor) -> bool:
    start = time.monotonic()
    laboratory = open_laboratory(options)
    print(f"Heaps of about {laboratory.count:.0f} grains, on {options.cores} cores", flush=True)

    def measure(purpose: str, trials: list[Trial]) -> list[Result]:
        results = []
        for one in pool.map(laboratory.measure, trials):
            results.append(one)
            print(f"{time.monotonic() - start:5.0f} s  {purpose} {len(results)}/{len(trials)}: "
                  f"friction {one.trial.friction:g}, rolling {one.trial.rolling_friction:g}: "
                  f"{one.repose:.1f} degrees, {one.bulk_density:.4g} kg/m3", flush=True)
        return results

    if options.friction is not None:
        print(describe(*mean_of(measure("run", [
            Trial(options.friction, options.rolling_friction or 0, options.seed + 1000 * n,
                  math.ceil(20 * options.effort)) for n in range(2)]))))
        return True
    search = Search(Target(options.repose, options.bulk_density), measure, options.cores,
                    options.seed, options.effort)
    checks = search.find()
    fits = report(search, checks, f"modulus {laboratory.modulus:.2g} poisson 0.3 "
                                  f"restitution {options.restitution:g}")
    draw(search, checks, options.picture)
    print(f"Picture: {options.picture}")
    return fits


def main() -> None:
    options = parse()
    pool = ThreadPoolExecutor(options.cores)
    try:
        sys.exit(0 if calibrate(options, pool) else 1)
    except (Failure, OSError) as error:
        sys.exit(f"powerdem-bulk: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
    finally:
        pool.shutdown(cancel_futures=True)


if __name__ == "__main__":
    main()
