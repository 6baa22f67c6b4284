"""Finds the frictions that give a measured angle of repose and bulk density."""
import itertools
import math
from dataclasses import dataclass
from typing import Any, Callable

import numpy as np
from scipy.interpolate import RBFInterpolator
from scipy.optimize import least_squares

from laboratory import Result, Trial

FRICTION = (0.05, 1.0)
ROLLING_FRICTION = (0.0, 0.5)
ROLLING_KNEE = 0.01  # Below this, rolling friction is spaced evenly, and above it by ratios.
DEGREES, PART = 1.0, 0.02  # A pair fits if its angle and its density are within these.

Measure = Callable[[str, list[Trial]], list[Result]]


def frictions(point: Any) -> tuple[Any, Any]:
    """The pair at a point of the unit square, over which the response is smooth."""
    u, v = np.transpose(point)
    return (FRICTION[0] * (FRICTION[1] / FRICTION[0]) ** u,
            ROLLING_KNEE * ((1 + ROLLING_FRICTION[1] / ROLLING_KNEE) ** v - 1))


def point_of(trial: Trial) -> list[float]:
    return [math.log(trial.friction / FRICTION[0], FRICTION[1] / FRICTION[0]),
            math.log(1 + trial.rolling_friction / ROLLING_KNEE,
                     1 + ROLLING_FRICTION[1] / ROLLING_KNEE)]


def lattice(side: int) -> Any:
    return np.array(list(itertools.product(np.linspace(0, 1, side), repeat=2)))


@dataclass(frozen=True)
class Target:
    repose: float
    bulk_density: float

    def misses(self, values: Any) -> Any:
        """How far angles and densities are off, where 1 is the most that fits."""
        return (np.asarray(values) - [self.repose, self.bulk_density]) / [
            DEGREES, PART * self.bulk_density]

    def miss(self, values: Any) -> Any:
        return np.abs(self.misses(values)).max(axis=-1)


def mean_of(results: list[Result]) -> Any:
    return np.mean([[one.repose, one.bulk_density] for one in results], axis=0)


class Search:
    """A smoothing spline through all runs so far chooses the next ones."""

    def __init__(self, target: Target, measure: Measure, cores: int, seed: int, effort: float):
        self.target, self.measure, self.cores, self.effort = target, measure, max(cores, 2), effort
        self.seeds = itertools.count(seed, 1000)
        self.results: list[Result] = []
        self.points = lattice(81)

    def run(self, purpose: str, points: Any, spells: int) -> list[Result]:
        length = math.ceil(spells * self.effort)
        results = self.measure(purpose, [
            Trial(float(f"{friction:.3g}"), float(f"{rolling:.3g}"), next(self.seeds), length)
            for friction, rolling in zip(*frictions(points))])
        self.results += results
        # A longer run scatters less, so the spline keeps closer to it.
        self.response = RBFInterpolator(
            [point_of(one.trial) for one in self.results],
            [[one.repose, one.bulk_density] for one in self.results],
            smoothing=[0.15 / one.trial.spells for one in self.results])
        return results

    def misses(self) -> Any:
        """The miss at each point of the lattice."""
        return self.target.miss(self.response(self.points))

    def best(self) -> Any:
        start = self.points[self.misses().argmin()]
        return least_squares(lambda point: self.target.misses(self.response([point])[0]),
                             start, bounds=(0, 1)).x

    def explore(self) -> Any:
        """The best point, and those that might fit and are farthest from any run."""
        misses = self.misses()
        likely = self.points[misses <= misses.min() + 1]
        chosen = [self.best()]
        while len(chosen) < self.cores:
            known = np.array([point_of(one.trial) for one in self.results] + chosen)
            gaps = np.linalg.norm(likely[:, None] - known, axis=-1).min(axis=1)
            chosen.append(likely[gaps.argmax()])
        return chosen

    def find(self) -> list[Result]:
        """Returns runs of the best pair on seeds that the search had not used."""
        side = max(3, math.isqrt(self.cores))
        self.run("survey", np.vstack([lattice(side), [[0.75, 0.75]]]), 6)
        for _ in range(3):
            self.run("refine", self.explore(), 12)
        checks = []
        for _ in range(3):
            checks.append(self.run("check", [self.best()] * min(self.cores, 8), 20))
            if self.target.miss(mean_of(checks[-1])) < 0.5 or self.misses().min() > 1.5:
                break
        return min(checks, key=lambda runs: float(self.target.miss(mean_of(runs))))
