"""Single collisions, by integrating  x'' = -x^p - gamma x^q x'  from x = 0 and x' = 1."""
import math
from dataclasses import dataclass
from typing import Callable

import numpy as np

import ode
from ode import Array
from table import Row, Table


@dataclass
class Contact:
    """The state is x and w = x' + gamma x^(q+1) / (q+1), whose rate is the spring's force alone."""
    p: float
    gamma: float
    q: float

    def speed(self, y: Array) -> float:
        return float(y[1] - self.gamma * max(y[0], 0) ** (self.q + 1) / (self.q + 1))

    def rate(self, y: Array) -> Array:
        return np.array([self.speed(y), -max(y[0], 0) ** self.p])

    def force(self, y: Array) -> float:
        x = max(y[0], 0)
        return float(x ** self.p + self.gamma * x ** self.q * self.speed(y))

    def force_rises(self, y: Array) -> bool:
        x, v = max(y[0], 1e-100), self.speed(y)
        stiffness = self.p * x ** (self.p - 1) + self.gamma * self.q * x ** (self.q - 1) * v
        return bool(stiffness * v > self.gamma * x ** self.q * self.force(y))

    def collide(self, speed: float, can_pull: bool) -> dict[str, float]:
        conditions: dict[str, Callable[[Array], bool]] = {
            "deepest": lambda y: self.speed(y) > 0,
            "hardest": self.force_rises,
            "parted": lambda y: y[0] > 0 and (can_pull or self.force(y) > 0)}
        ends: dict[str, tuple[float, Array]] = {}  # when each condition first fails, and the state
        for t, y, h, after in ode.adaptive(self.rate, np.array([0.0, speed]), 1e-13 * speed):
            for name, holds in conditions.items():
                if name not in ends and not holds(after):
                    part = ode.bisect(lambda s: holds(ode.step(self.rate, y, s)), 0, h)
                    ends[name] = t + part, ode.step(self.rate, y, part)
            if "parted" in ends:
                break
        return {"restitution": -self.speed(ends["parted"][1]) / speed,
                "max_overlap": ends["deepest"][1][0],
                "contact_time": ends["parted"][0],
                "max_force": self.force(ends["hardest"][1])}


def damping_ratio(e: float, can_pull: bool) -> float:
    """Of the linear spring and dashpot with this restitution."""
    if can_pull or e == 1:
        return abs(math.log(e)) / math.hypot(math.pi, math.log(e))

    def too_lively(zeta: float) -> bool:
        angle = math.acos(zeta) if zeta < 1 else math.acosh(zeta)
        return math.exp(-2 * zeta * angle / math.sqrt(abs(1 - zeta * zeta))) > e
    return ode.bisect(too_lively, 0, 3)


def tsuji_row(p: float, e: float, can_pull: bool) -> Row:
    zeta = damping_ratio(e, can_pull)
    alpha = zeta * math.sqrt(2 * (p + 1))
    result = Contact(p, alpha, (p - 1) / 2).collide(1, can_pull)
    if abs(result.pop("restitution") - e) > 1e-9:
        raise ArithmeticError(f"alpha {alpha} does not give a restitution of {e} for p = {p}")
    return {"exponent": p, "restitution": e, "limit_damping": "no" if can_pull else "yes",
            "alpha": alpha, "zeta": zeta, **result}


def table() -> Table:
    dampings = [(1.0, True)] + [(e, pull) for pull in (True, False) for e in (0.9, 0.5, 0.1)]
    return Table("collisions.csv", 9,
                 [tsuji_row(p, e, pull) for p in (1, 1.5, 2, 2.5, 3) for e, pull in dampings])


def viscoelastic() -> dict[str, float]:
    """Hertz's contact with a relaxation time of 0.05."""
    contact = Contact(1.5, 1.5 * 0.05, 0.5)
    return {f"viscoelastic restitution at speed {v}": contact.collide(v, True)["restitution"]
            for v in (1, 32)}
