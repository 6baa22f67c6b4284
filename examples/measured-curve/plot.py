"""The curve, and the solitary wave that it carries."""
import os

import numpy as np

from plotting import THEORY, label, panels, save, table

curve, wave = panels(2)
_, depth, load = np.loadtxt(f"{os.environ['EXAMPLE']}/o-ring.csv", delimiter=",", skiprows=3).T
curve.semilogy(depth, load, ".", markersize=3, label="the testing machine's file")
overlap, force = np.loadtxt("curve.csv", delimiter=",", skiprows=1).T
curve.semilogy(1e3 * overlap, force, label="after powerdem fit")
label(curve, "overlap (mm)", "force (N)", "A synthetic O-ring")

_, time, *forces = table("forces.txt")
for contact, history in zip((10, 20), forces):
    wave.plot(1e3 * time, history, label=f"contact {contact}")
wave.axhline(534.20, label="direct integration", **THEORY)
wave.set_ylim(-20, 720)
label(wave, "time (ms)", "force (N)", "Its solitary wave")
save("measured-curve")
