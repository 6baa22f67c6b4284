"""The hopper as triangles, beside the same one made of regions."""
import math
import time
from dataclasses import replace

import numpy as np

from timing import Entry, execute, measure, number, prepare, table
from workloads import HOPPER, LIGGGHTS, OURS, POISSON, deck, liggghts_contact, our_contact


def write_hopper(path: str, around: int, along: int) -> None:
    """Binary STL of 2 * around * along triangles. A tenth of them are the cone's."""
    cone = along // 10
    z = np.concatenate([np.linspace(-0.04, 0, cone + 1)[:-1],
                        np.linspace(0, 0.4, along - cone + 1)])
    radius = np.interp(z, [-0.04, 0], [0.03, 0.065])
    angle = np.linspace(0, 2 * math.pi, around + 1)[:, None]
    grid = np.stack([radius * np.cos(angle), radius * np.sin(angle), z + 0 * angle], axis=-1)
    a, b, c, d = grid[:-1, :-1], grid[1:, :-1], grid[1:, 1:], grid[:-1, 1:]
    corners = np.stack([a, b, c, a, c, d], axis=2).reshape(-1, 9)
    facets = np.zeros(len(corners), [("normal", "3f4"), ("corners", "9f4"), ("spare", "u2")])
    facets["corners"] = corners
    with open(path, "wb") as stl:
        stl.write(bytes(80) + np.uint32(len(facets)).tobytes() + facets.tobytes())


def mesh_contact(path: str, options: str = "") -> str:
    return our_contact(replace(HOPPER, regions=()), options) + (
        f"fix bin all wall/gran/power mesh {path} modulus {HOPPER.modulus} poisson {POISSON}")


def meshes() -> None:
    prepare("hopper")
    write_hopper("hopper.stl", 100, 50)
    bare = replace(HOPPER, regions=())
    theirs = liggghts_contact(bare) + """fix cad all mesh/surface file hopper.stl type 1
fix bin all wall/gran model hertz tangential history mesh n_meshes 1 meshes cad"""
    entries = measure([
        Entry("regions", HOPPER, OURS, 1e-3),
        Entry("mesh", HOPPER, OURS, 1e-3, contact=mesh_contact("hopper.stl")),
        Entry("LIGGGHTS, mesh", HOPPER, LIGGGHTS, 1e-3, contact=theirs)])
    table(["10,000 triangles", "ms a step", "Over regions"],
          [[e.label, e.spread, f"{e.median / entries[0].median:.2f}"] for e in entries])
    rows = []
    for around, along in ((500, 100), (1000, 500)):
        write_hopper("large.stl", around, along)
        start = time.monotonic()
        output = execute(deck(replace(HOPPER, steps=0), OURS, 1e-3, "off",
                              mesh_contact("large.stl")))
        rows.append([f"{2 * around * along:,}", f"{time.monotonic() - start:.1f}",
                     f"{number(r'peak kB ([0-9]+)', output) / 1024:.0f}"])
    table(["Triangles", "Seconds to start", "Peak MB"], rows)
