"""Writes a troughed belt and a curved chute as STL, in metres."""
from typing import Any

import numpy as np


def write_trough(name: str, x: Any, z: Any, across: int) -> None:
    """A channel 0.2 wide, with a parabolic section, along the curve of x and z."""
    y = np.linspace(-0.1, 0.1, across + 1)
    grid = np.stack(np.broadcast_arrays(x[:, None], y, z[:, None] + 8 * y**2), axis=-1)
    a, b, c, d = grid[:-1, :-1], grid[1:, :-1], grid[1:, 1:], grid[:-1, 1:]
    with open(f"{name}.stl", "w", encoding="ascii") as stl:
        stl.write(f"solid {name}\n")
        for corners in np.stack([a, b, c, a, c, d], axis=2).reshape(-1, 3, 3):
            vertices = "".join("vertex {:.6f} {:.6f} {:.6f}\n".format(*one) for one in corners)
            stl.write(f"facet normal 0 0 0\nouter loop\n{vertices}endloop\nendfacet\n")
        stl.write(f"endsolid {name}\n")


write_trough("belt", np.array([-0.8, 0]), np.zeros(2), 8)
along = np.linspace(0, 0.7, 43)
write_trough("chute", along, -0.15 - 0.75 * along + 0.3 * along**2, 12)
