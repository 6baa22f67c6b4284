"""Runge-Kutta integration of y' = rate(y)."""
from typing import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Rate = Callable[[Array], Array]


def step(rate: Rate, y: Array, h: float) -> Array:
    """One step of the classical fourth-order method."""
    k1 = rate(y)
    k2 = rate(y + h / 2 * k1)
    k3 = rate(y + h / 2 * k2)
    k4 = rate(y + h * k3)
    return y + h / 6 * (k1 + 2 * (k2 + k3) + k4)


def history(rate: Rate, y: Array, h: float, end: float) -> Array:
    """The state after each of the equal steps that reach the end, one a row."""
    rows = [y]
    for _ in range(round(end / h)):
        rows.append(step(rate, rows[-1], h))
    return np.array(rows)


def adaptive(rate: Rate, y: Array, tolerance: float) -> Iterator[tuple[float, Array, float, Array]]:
    """Yields time, state, step and next state for ever. Each step is checked against two halves."""
    t, h = 0.0, 1e-6
    while True:
        whole, halves = step(rate, y, h), step(rate, step(rate, y, h / 2), h / 2)
        error = float(np.abs(halves - whole).max()) + 1e-300
        if error < tolerance:
            yield t, y, h, halves
            t, y = t + h, halves
        h *= min(2, max(0.25, 0.8 * (tolerance / error) ** 0.2))


def bisect(holds: Callable[[float], bool], low: float, high: float) -> float:
    """Where a condition that holds at low stops holding."""
    for _ in range(60):
        middle = (low + high) / 2
        low, high = (middle, high) if holds(middle) else (low, middle)
    return high
