"""The solitary wave's speed against the angle between the cylinders."""
import numpy as np

from plotting import THEORY, calculator, label, panels, save, table

angle, speed = table("speeds.txt")
smooth = np.linspace(angle[0], angle[-1], 17)
chain = ("--modulus", 206e9, "--poisson", 0.3, "--bead-mass", np.pi * 0.02**2 * 0.1 * 7850,
         "--spacing", 0.04, "--velocity", 0.1)
theory = [calculator("wave", *chain, "--shape", f"ellipse 0.02 inf 0.02 inf {a}")["speed"]
          for a in smooth]
axes = panels(1)
axes.plot(angle, speed, "o", label="measured")
axes.plot(smooth, theory, label="theory", **THEORY)
label(axes, "angle between neighbours (degrees)", "wave speed (m/s)",
      "Steel cylinders, struck at 0.1 m/s")
save("crossed-cylinders")
