"""Hertz's elliptical contact, with the elliptic integrals by quadrature.

The gap is A x^2 + B y^2. With g = b/a and D = sqrt(cos^2 t + g^2 sin^2 t), over a quarter turn,

    K = integral of 1/D      S = integral of sin^2 t / D      B/A = (K - S) / (g^2 S)
    p0 = 3 F / (2 pi a b)    A = p0 b S / (E* a^2)            approach = p0 b K / E*
"""
import math

import numpy as np

import ode
from table import Row, Table

FLAT = math.inf
STEEL = (206e9, 0.3)
COLUMNS = ("load", "r1a", "r1b", "r2a", "r2b", "angle_deg", "E1", "nu1", "E2", "nu2")
CASES: dict[str, tuple[float, ...]] = {
    "wheel_rail": (80000, 0.42, 0.5, FLAT, 0.3, 0, *STEEL, *STEEL),
    "wheel_rail_wide": (80000, 0.46, -0.33, FLAT, 0.3, 0, *STEEL, *STEEL),
    "two_spheres_r20mm": (1000, 0.02, 0.02, 0.02, 0.02, 0, *STEEL, *STEEL),
    "steel_sphere_on_glass_flat": (50, 0.01, 0.01, FLAT, FLAT, 0, *STEEL, 70e9, 0.22),
    **{f"crossed_cylinders_{angle}": (1000, 0.02, FLAT, 0.02, FLAT, angle, *STEEL, *STEEL)
       for angle in (10, 30, 45, 60, 90)},
    "ball_inner_race": (2000, 0.00635, 0.00635, 0.02615, -0.006604, 0, 208e9, 0.3, 208e9, 0.3),
    "slender_AB_1e-3": (1000, 10, 0.01, FLAT, FLAT, 0, *STEEL, *STEEL),
    "nearly_circular": (1000, 0.02000002, 0.02, FLAT, FLAT, 0, *STEEL, *STEEL)}

# The midpoint rule converges exponentially on a periodic function.
SINE_SQUARED = np.sin((np.arange(4000) + 0.5) * np.pi / 8000) ** 2


def integrals(g: float) -> tuple[float, float]:
    weight = np.pi / 2 / np.sqrt(1 - (1 - g * g) * SINE_SQUARED)
    return float(weight.mean()), float((weight * SINE_SQUARED).mean())


def solve(case: tuple[float, ...]) -> dict[str, float]:
    load, r1a, r1b, r2a, r2b, degrees, e1, nu1, e2, nu2 = case
    modulus = 1 / ((1 - nu1 ** 2) / e1 + (1 - nu2 ** 2) / e2)
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    turn = np.array([[cos, -sin], [sin, cos]])
    curvature = np.diag([1 / r1a, 1 / r1b]) + turn @ np.diag([1 / r2a, 1 / r2b]) @ turn.T
    (A, B), axes = np.linalg.eigh(curvature / 2)

    def too_slender(g: float) -> bool:
        K, S = integrals(g)
        return bool((K - S) / (g * g * S) > B / A)
    g = ode.bisect(too_slender, 0, 1)
    K, S = integrals(g)
    a = (3 * load * S / (2 * math.pi * modulus * A)) ** (1 / 3)
    p0 = 3 * load / (2 * math.pi * g * a * a)
    approach = p0 * g * a * K / modulus
    axis = math.degrees(math.atan2(axes[1, 0], axes[0, 0])) if B > A * (1 + 1e-12) else 0
    return {"a": a, "b": g * a, "p0": p0, "approach": approach, "k": load / approach ** 1.5,
            "major_axis_deg": 90 - round(90 - axis, 9) % 180}


def table() -> Table:
    rows: list[Row] = [{"name": name, **dict(zip(COLUMNS, case)), **solve(case)}
                       for name, case in CASES.items()]
    return Table("ellipse.csv", 12, rows)
