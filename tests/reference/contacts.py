"""Single impacts with partial slip, on a thin plate, and with adhesion."""
import math

import numpy as np

import ode
from ode import Array


def partial_slip() -> dict[str, float]:
    """Kharaz's sphere, as a row of 400 springs at fixed places that each slip on their own."""
    radius, friction, degrees = 2.5e-3, 0.092, np.array([1, 2, 4, 6, 8, 11, 15, 21, 30, 45])
    mass, bodies = 4 / 3 * np.pi * radius**3 * 4000, ((380e9, 0.23), (70e9, 0.25))
    normal = 1 / sum((1 - nu**2) / e for e, nu in bodies)
    shear = 4 / sum(2 * (2 - nu) * (1 + nu) / e for e, nu in bodies)
    closing, first = 3.9 * np.cos(np.radians(degrees)), 3.9 * np.sin(np.radians(degrees))
    deepest = (15 * mass * closing**2 / (16 * normal * radius**0.5)) ** 0.4
    h, width = deepest / closing / 1000, 1.001 * np.sqrt(radius * deepest) / 400
    heights = np.outer(np.arange(400) + 0.5, width) ** 2 / radius
    overlap, slip, stress = np.zeros_like(first), first.copy(), np.zeros_like(heights)
    for _ in range(3000):
        overlap += h * closing
        pressure = normal * np.maximum(overlap - heights, 0)
        stress = np.clip(stress + shear * h * slip, -friction * pressure, friction * pressure)
        closing -= h * 2 * width * pressure.sum(axis=0) / mass
        slip -= 3.5 * h * 2 * width * stress.sum(axis=0) / mass
    return {f"partial slip at {angle} degrees": ratio
            for angle, ratio in zip(degrees, 1 - (1 - slip / first) / 3.5)}


def plate() -> dict[str, float]:
    """A steel ball of 10 mm strikes Zener's plate of aluminium at 1 m/s."""
    mass, compliance = np.pi / 6 * 1e-6 * 7850, (1 - 0.33**2) / 68.9e9
    k = 4 / 3 / (0.91 / 210e9 + compliance) * 0.005**0.5
    millimetres = np.array([10, 4, 2])
    impedance = 8 * np.sqrt(2700 * (1e-3 * millimetres) ** 4 / (12 * compliance))

    def rate(y: Array) -> Array:
        force = k * np.maximum(y[0], 0) ** 1.5
        return np.array([y[1] - force / impedance, -force / mass])

    states = ode.history(rate, np.array([np.zeros(3), np.ones(3)]), 1e-7, 4e-4)
    values = {}
    for n, thickness in enumerate(millimetres):
        values[f"plate {thickness} mm restitution"] = -states[-1, 1, n]
        values[f"plate {thickness} mm force"] = k * states[:, 0, n].max() ** 1.5
    return values


def jkr_rebound(speed: float, restitution: float) -> float:
    """Two grains of 0.1 mm, with the dashpot of a Hertz contact of the same radius."""
    radius, modulus, work = 25e-6, 1e8 / 1.82, 0.05
    mass, neck = 2 * math.pi / 3 * 50e-6**3 * 2500, math.sqrt(2 * math.pi * work / modulus)
    alpha = math.sqrt(5) * -math.log(restitution) / math.hypot(math.pi, math.log(restitution))
    roots = np.linspace((neck * radius / 4) ** (1 / 3), 5e-3, 20000)  # of the contact's radius
    overlaps = roots**4 / radius - neck * roots

    def rate(y: Array) -> Array:
        a = np.interp(y[0], overlaps, roots) ** 2
        force = 4 * modulus * a**3 / (3 * radius) - 2 * modulus * neck * a**1.5
        dashpot = alpha * math.sqrt(4 / 3 * mass * modulus * a)
        return np.array([y[1], -(force + dashpot * y[1]) / mass])

    y, h = np.array([0, speed]), 1e-8
    while ode.step(rate, y, h)[0] > overlaps[0]:
        y = ode.step(rate, y, h)
    last = ode.bisect(lambda part: bool(ode.step(rate, y, part)[0] > overlaps[0]), 0, h)
    return float(-ode.step(rate, y, last)[1] / speed)


def adhesion() -> dict[str, float]:
    return {f"jkr restitution {asked} at speed {speed}": jkr_rebound(speed, asked)
            for asked, speeds in ((1, (0.03, 0.05, 0.1, 0.5)), (0.8, (0.1, 0.5)))
            for speed in speeds}
