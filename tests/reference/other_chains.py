"""Chains that yield, have O-rings, or are driven, as in the examples."""
import numpy as np

import ode
from chains import Chain, peaks
from ode import Array


class PlasticChain(Chain):
    """Brass beads of 10 mm under Thornton's law, with a limiting pressure of 1 GPa."""

    def __init__(self, beads: int) -> None:
        modulus, radius = 100e9 / (2 * (1 - 0.34**2)), 0.0025
        super().__init__(np.full(beads, np.pi / 6 * 1e-6 * 8500),
                         np.full(beads, 4 / 3 * modulus * radius**0.5))
        self.slope = np.pi * 1e9 * radius
        self.first_yield = radius * (np.pi * 1e9 / (2 * modulus)) ** 2
        self.deepest = np.full(beads, self.first_yield)

    def force(self, overlap: Array) -> Array:
        deepest = np.maximum(self.deepest, overlap)
        highest = self.k * self.first_yield**1.5 + self.slope * (deepest - self.first_yield)
        flattening = self.k * deepest**1.5 / highest
        force = np.sqrt(flattening) * super().force(overlap - deepest * (1 - 1 / flattening))
        force[-1] = 0
        return np.asarray(force)


def plastic() -> dict[str, float]:
    chain, y = PlasticChain(24), np.zeros((2, 24))
    y[1, 0], highest = 10, np.zeros(24)
    for _ in range(3500):
        y = ode.step(chain.rate, y, 2e-7)
        highest = np.maximum(highest, chain.force(y[0]))
        chain.deepest = np.where(y[0] > 0, np.maximum(chain.deepest, y[0]), chain.first_yield)
    return {f"plastic chain contact {n}": highest[n - 1] for n in (1, 5, 10, 15)}


class ORingChain(Chain):
    def force(self, overlap: Array) -> Array:
        return super().force(overlap) + 1e17 * self.k * np.maximum(overlap, 0) ** 6


def o_rings() -> dict[str, float]:
    """The wave's force at contact 20, and its time from contact 10."""
    chain, h = ORingChain(np.full(30, 4e-3), np.append(np.full(29, 1e7), 0)), 1e-6
    force = chain.force(chain.strike(5, h, 1.6e-3)[0])
    (early, _), (late, height) = (peaks(force[:, n], 300)[0] for n in (9, 19))
    return {"o-ring wave force": height, "o-ring wave time": h * (late - early)}


def diode() -> dict[str, float]:
    """The variance of the force on the driving wall, in the two cases that are not chaotic."""
    radius, amplitude = np.full((19, 2), 0.009525), np.array([0.5e-6, 0.6e-6])
    radius[1, 0] = radius[17, 1] = 0.00555
    mass, curvature = 4 / 3 * np.pi * radius**3 * 8000, np.pad(1 / radius, ((1, 1), (0, 0)))
    k = 4 / 3 * 193e9 / 1.82 / np.sqrt(curvature[:-1] + curvature[1:])
    at_rest = (8 / k) ** (2 / 3)

    def forces(y: Array) -> Array:
        time, overlap = y[2, 0, 0], at_rest.copy()
        overlap[0] += amplitude * min(time / 0.02, 1) * np.sin(2 * np.pi * 10500 * time)
        overlap[1:] += y[0]
        overlap[:-1] -= y[0]
        return np.asarray(k * np.maximum(overlap, 0) ** 1.5)

    def rate(y: Array) -> Array:
        force, change = forces(y), np.ones_like(y)
        change[0], change[1] = y[1], (force[:-1] - force[1:]) / mass - y[1] / 1.75e-3
        return change

    states = ode.history(rate, np.zeros((3, 19, 2)), 1 / 10500 / 25, 0.06)
    variance = np.var([forces(y)[0] for y in states[-2500:]], axis=0)
    return {"diode below": variance[0], "diode reverse": variance[1]}
