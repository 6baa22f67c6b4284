"""Kalker's simplified theory with three flexibilities, in the limit of a fine grid.

Tractions are complex numbers, qx + i qy. Each strip is marched from its leading edge by the
classical first-order scheme, on two grids, and extrapolated to cells of no length.
"""
import math

import numpy as np

import ellipse
from ode import Array
from table import Row, Table, read

CELLS, STRIPS = 1200, 300
# Longitudinal and lateral creepage, and spin.
CREEPAGES = {"long_small": (1e-4, 0, 0), "long_medium": (2e-3, 0, 0),
             "long_saturated": (1e-2, 0, 0), "lat_small": (0, 1e-4, 0), "lat_medium": (0, 2e-3, 0),
             "spin_small": (0, 0, 0.02), "spin_medium": (0, 0, 0.5), "spin_large": (0, 0, 3),
             "long_lat": (1e-3, -1.5e-3, 0), "combined": (1e-3, -1e-3, 0.3)}


def cases() -> dict[str, dict[str, float]]:
    patch = ellipse.solve(ellipse.CASES["wheel_rail"])
    wheel = {"a": patch["a"], "b": patch["b"], "load": 80000, "G": 206e9 / 2.6, "nu": 0.3}
    found = {name: {**wheel, "mu": 0.3, "xi": xi, "eta": eta, "phi": phi}
             for name, (xi, eta, phi) in CREEPAGES.items()}
    found["lat_against_spin"] = {"a": 0.008, "b": 0.004, "load": 82000, "G": 82e9, "nu": 0.28,
                                 "mu": 0.3, "xi": 0, "eta": -6.25e-4, "phi": 0.625}
    return found


def kalker(name: str, a_over_b: float, nu: float) -> float:
    """Between the published values, ln C is linear in ln(a/b), and 1/C is a parabola in nu."""
    nodes, inverses = (0, 0.25, 0.5), []
    for node in nodes:
        logs = np.log([(float(row["a_over_b"]), float(row[name]))
                       for row in read("kalker.csv") if float(row["nu"]) == node])
        inverses.append(math.exp(-np.interp(math.log(a_over_b), logs[:, 0], logs[:, 1])))
    return float(1 / np.polyval(np.polyfit(nodes, inverses, 2), nu))


def with_flexibilities(c: dict[str, float]) -> dict[str, float]:
    a, b, G = c["a"], c["b"], c["G"]
    c11, c22, c23 = (kalker(name, a / b, c["nu"]) for name in ("C11", "C22", "C23"))
    return {**c, "C11": c11, "C22": c22, "C23": c23, "L1": 8 * a / (3 * G * c11),
            "L2": 8 * a / (3 * G * c22), "L3": math.pi * a * math.sqrt(a / b) / (4 * G * c23)}


def march(c: dict[str, float], bound: str, cells: int) -> Array:
    """Fx, Fy, Mz and the stick fraction. Strips and cells are finer towards the patch's edge."""
    a, b = c["a"], c["b"]
    across = ((np.arange(STRIPS) + 0.5) / STRIPS - 0.5) * np.pi
    y, chord = b * np.sin(across), np.cos(across)
    area = a * b * chord ** 2 * np.pi / STRIPS  # of a strip, for each unit of u below
    power, peak = (2, 2) if bound == "parabolic" else (1, 1.5)
    limit = c["mu"] * c["load"] * peak / (np.pi * a * b) * chord ** power
    creep = c["xi"] / c["L1"] - c["phi"] * y / c["L3"] + 1j * c["eta"] / c["L2"]
    u = np.cos(np.linspace(0, np.pi, cells + 1))  # x over the strip's half-length
    q = np.zeros(STRIPS, complex)
    force, first_moment, stuck = q.copy(), q.copy(), np.zeros(STRIPS)
    half_length = a * chord
    drive, spin = creep * half_length, 1j * c["phi"] / c["L3"] * half_length ** 2
    for n in range(1, cells):
        q -= (u[n - 1] - u[n]) * (drive + spin * ((u[n - 1] + u[n]) / 2))
        excess = np.abs(q) / (limit * (1 - u[n] ** 2) ** (power / 2))
        q /= np.maximum(excess, 1)
        weight = (u[n - 1] - u[n + 1]) / 2
        force += weight * q
        first_moment += weight * u[n] * q
        stuck += weight * (excess < 1)
    moment = half_length * first_moment.imag - y * force.real
    return np.asarray([force.real, force.imag, moment, stuck / (np.pi * a * b)] @ area)


def row(name: str, bound: str, case: dict[str, float]) -> Row:
    c = with_flexibilities(case)
    fx, fy, mz, stuck = 2 * march(c, bound, CELLS) - march(c, bound, CELLS // 2)
    return {"name": name, "bound": bound, **c, "Fx": round(fx, 1), "Fy": round(fy, 1),
            "Mz": round(mz, 3), "stick_fraction": round(stuck, 3)}


def table() -> Table:
    return Table("fastsim.csv", 12, [row(name, bound, case) for bound in ("parabolic", "elliptic")
                                     for name, case in cases().items()])
