"""Writes a flat-bottomed bin with a round orifice as STL, in millimetres, as a CAD program would.

    draw.py ORIFICE_DIAMETER FILE
"""
import math
import sys

FACETS = 48
profile = [(float(sys.argv[1]) / 2, 0), (40, 0), (40, 220)]  # radius and height


def corner(ring: int, facet: int) -> str:
    radius, z = profile[ring]
    angle = 2 * math.pi * facet / FACETS
    return f"vertex {radius * math.cos(angle):.6f} {radius * math.sin(angle):.6f} {z}\n"


with open(sys.argv[2], "w", encoding="ascii") as stl:
    stl.write("solid bin\n")
    for ring in range(len(profile) - 1):
        for n in range(FACETS):
            for third in (corner(ring, n + 1), corner(ring + 1, n)):
                stl.write(f"facet normal 0 0 0\nouter loop\n{corner(ring, n)}"
                          f"{corner(ring + 1, n + 1)}{third}endloop\nendfacet\n")
    stl.write("endsolid bin\n")
