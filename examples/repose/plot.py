"""The three heaps from the side."""
import numpy as np
from matplotlib.patches import Circle

from plotting import THEORY, label, panels, save, table

for axes, state in zip(panels(3), ("dry", "adhesive", "wet")):
    _, x, z, radius = 1e3 * table(f"{state}.txt", skip=9)
    for grain in zip(x, z, radius):
        axes.add_patch(Circle(grain[:2], grain[2], edgecolor="black", linewidth=0.3))
    height = 3 * np.average(z, weights=radius**3)
    axes.plot([0, 25], [height, 0], label=f"{np.degrees(np.arctan(height / 25)):.0f}°", **THEORY)
    axes.set(xlim=(0, 28), ylim=(-1, 24), aspect="equal")
    label(axes, "x (mm)", "z (mm)", state)
save("repose")
