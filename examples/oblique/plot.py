"""Kharaz's measured rebounds beside each tangential spring."""
import os

import numpy as np

from plotting import label, panels, save, table

SPRINGS = {"partial": ("partial", "-"), "force": ("force", "-"), "energy": ("energy", "-"),
           "mindlin": ("mindlin", ":"), "rescale": ("mindlin_rescale/force", ":")}

for axes, column, quantity, y in zip(panels(2, 4.2), (1, 2), ("ratio", "spin"),
                                     ("sideways speed, after over before", "spin (rad/s)")):
    angles, measured = np.loadtxt(f"{os.environ['EXAMPLE']}/{quantity}.csv", delimiter=",",
                                  skiprows=1).T
    for file, (name, style) in SPRINGS.items():
        run = table(f"{file}.txt", skip=9)
        axes.plot(run[0], run[column], style,
                  label=f"stock {name}" if style == ":" else f"shear_spring {name}")
        misfit = np.sqrt(np.mean((np.interp(angles, run[0], run[column]) - measured) ** 2))
        print(f"misfit of {name}, {quantity} = {misfit:.3g}")
    axes.plot(angles, measured, "ko", label="Kharaz, Gorham and Salman")
    label(axes, "angle from the normal (degrees)", y)
save("oblique")
