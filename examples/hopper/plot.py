"""A slice of the draining bin, and its discharge beside Beverloo's law."""
import numpy as np

from plotting import THEORY, label, panels, save, table

side, law = panels(2)
_, x, y, z, radius, vz = 1e3 * table("grains-38.txt", skip=9)
near = abs(y) < 4
side.scatter(x[near], z[near], s=9 * radius[near]**2, c=-vz[near],
             edgecolors="black", linewidths=0.3)
for sign in (-1, 1):
    side.plot([19 * sign, 40 * sign, 40 * sign], [0, 0, 110], color="black")
side.set(aspect="equal")
label(side, "x (mm)", "z (mm)", "Brighter grains fall faster")

orifice, rate = np.hstack([table(f"rate-{size}.txt") for size in (26, 32, 38, 44)])
sizes = np.linspace(20, 48)
law.plot(orifice, rate, "o", label="the run")
beverloo = 0.58 * 1500 * 9.81**0.5 * (1e-3 * (sizes - 1.4 * 5))**2.5
law.plot(sizes, beverloo, label="Beverloo", **THEORY)
label(law, "orifice diameter (mm)", "discharge (kg/s)", "Discharge")
save("hopper")
