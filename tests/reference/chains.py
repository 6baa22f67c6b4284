"""Undamped chains whose first bead strikes the rest, as in the examples of the same names."""
from dataclasses import dataclass

import numpy as np

import ode
from ode import Array

# Modulus, Poisson's ratio and density.
MATERIALS = {"steel": (210e9, 0.3, 7850.0), "ptfe": (1.46e9, 0.46, 2200.0)}


@dataclass
class Chain:
    mass: Array
    k: Array  # of the contact ahead of each bead; the last is with a wall, or 0
    p: float = 1.5

    def force(self, overlap: Array) -> Array:
        return self.k * np.maximum(overlap, 0) ** self.p

    def rate(self, y: Array) -> Array:
        force, v = self.force(y[0]), y[1]
        change = np.array([v, -force])
        change[0, :-1] -= v[1:]
        change[1, 1:] += force[:-1]
        change[1] /= self.mass
        return change

    def strike(self, speed: float, h: float, end: float) -> tuple[Array, Array]:
        """Overlaps and velocities, with a row for each step and a column for each bead."""
        start = np.zeros((2, len(self.mass)))
        start[1, 0] = speed
        states = ode.history(self.rate, start, h, end)
        return states[:, 0], states[:, 1]


def unit_chain(beads: int, p: float, wall: float = 0) -> Chain:
    return Chain(np.ones(beads), np.append(np.ones(beads - 1), wall), p)


def hertz_chain(materials: list[str], radius: Array) -> Chain:
    modulus, poisson, density = np.array([MATERIALS[name] for name in materials]).T
    compliance = (1 - poisson ** 2) / modulus
    k = 4 / 3 / (compliance[:-1] + compliance[1:]) / np.sqrt(1 / radius[:-1] + 1 / radius[1:])
    return Chain(4 / 3 * np.pi * radius ** 3 * density, np.append(k, 0))


def peaks(signal: Array, floor: float) -> list[tuple[float, float]]:
    """The place, in steps, and the height of each maximum above the floor, from a parabola."""
    before, at, after = signal[:-2], signal[1:-1], signal[2:]
    found = []
    for n in np.flatnonzero((at > floor) & (at > before) & (at >= after)):
        shift = (before[n] - after[n]) / (2 * (before[n] - 2 * at[n] + after[n]))
        found.append((n + 1 + shift, at[n] + (after[n] - before[n]) * shift / 4))
    return found


def width(pulse: Array) -> float:
    """In steps, at half the height."""
    excess = pulse - pulse.max() / 2
    rise, fall = (n + excess[n] / (excess[n] - excess[n + 1])
                  for n in np.flatnonzero(excess[:-1] * excess[1:] < 0))
    return float(fall - rise)


def cradle() -> dict[str, float]:
    return {f"cradle p {p} bead {bead}": speed for p in (1, 1.5, 2) for bead, speed in
            enumerate(unit_chain(5, p).strike(1, 0.002, 10)[1][-1], start=1)}


def solitary_wave() -> dict[str, float]:
    """Timed between contacts 20 and 40, and measured at the second."""
    values, h = {}, 0.01
    for p in (1.5, 2):
        overlap, v = unit_chain(60, p).strike(1, h, 55)
        (early, _), (late, height) = (peaks(overlap[:, n], 0.5)[0] for n in (19, 39))
        speed = 20 / (h * (late - early))
        values[f"wave p {p} speed"] = speed
        values[f"wave p {p} force"] = height ** p
        values[f"wave p {p} bead speed"] = peaks(v[:, 39], 0.5)[0][1]
        values[f"wave p {p} width"] = speed * h * width(overlap[:, 39])
    return values


def wall() -> dict[str, float]:
    """The peak force on a flat wall over that in the chain. R* doubles there, and E* too if the
    wall is rigid."""
    values = {}
    for name, k in (("like", 2 ** 0.5), ("rigid", 2 ** 1.5)):
        chain = unit_chain(30, 1.5, k)
        force = chain.force(chain.strike(1, 0.01, 40)[0])
        values[f"force ratio on a {name} wall"] = (peaks(force[:, -1], 0.5)[0][1] /
                                                   peaks(force[:, 19], 0.5)[0][1])
    return values


def interface() -> dict[str, float]:
    """Peak forces above 0.4 N, in newtons, and the share of the energy that is passed on."""
    values = {}
    for first, second in (("steel", "ptfe"), ("ptfe", "steel")):
        chain = hertz_chain([first] * 30 + [second] * 90, np.full(120, 0.0025))
        overlap, v = chain.strike(0.5, 2e-7, 2e-3)
        force = chain.force(overlap)
        for contact in (15, 50):
            for n, (_, height) in enumerate(peaks(force[:, contact - 1], 0.4), start=1):
                values[f"from {first} contact {contact} peak {n}"] = height
        energy = chain.mass * v[-1] ** 2 / 2 + force[-1] * overlap[-1] / 2.5
        values[f"from {first} energy passed on"] = energy[30:].sum() / energy.sum()
    return values


def protector() -> dict[str, float]:
    """The peak force on a steel wall behind sections of six steel beads and four of PTFE."""
    chain = hertz_chain(((["steel"] * 6 + ["ptfe"] * 4) * 5)[:46], np.full(46, 0.0025))
    chain.k[-1] = np.sqrt(2) * chain.k[0]
    return {"protector wall force": chain.force(chain.strike(0.5, 2e-7, 3e-3)[0])[:, -1].max()}


def taper() -> dict[str, float]:
    """The last bead's share of the energy."""
    values = {}
    for q in (0.05, 0.1):
        chain = hertz_chain(["steel"] * 20, 0.005 * (1 - q) ** np.arange(20.0))
        v = chain.strike(1, 3e-8, 2e-4)[1][-1]
        values[f"taper {q} energy"] = chain.mass[-1] * v[-1] ** 2 / chain.mass[0]
    return values
