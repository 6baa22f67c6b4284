"""The three heaps from the side."""
import numpy as np
from matplotlib.patches import Circle

from plotting import THEORY, label, panels, save, table

for axes, state in zip(panels(3), ("dry", "adhesive", "wet")):
    _, x, z, radius = 1e3 * table(f"{state}.txt", skip=9)
    for grain in zip(x, z, radius):
        axes.add_patch(Circle(grain[:2], grain[2], edgecolor="black", linewidth=0.3))
    mean_x, mean_z, angle = table(f"{state}.fit")[:, 0]
    axes.axline((1e3 * mean_x, 1e3 * mean_z), slope=-np.tan(np.radians(angle)),
                label=f"{angle:.0f}°", **THEORY)
    axes.set(xlim=(0, 28), ylim=(-1, 24), aspect="equal")
    label(axes, "x (mm)", "z (mm)", state)
save("repose")
