"""The three heaps from the side."""
import matplotlib.pyplot as plt
import numpy as np
from matplotlib.patches import Circle

from plotting import label, save, table

rows = plt.figure(figsize=(9, 6), layout="constrained").subplots(3, 1)
for axes, shape in zip(rows, ("sphere", "pellet", "tablet")):
    _, body, x, y, z, radius = table(f"{shape}.txt", skip=9)
    for n in np.argsort(-y):
        shade = (body[n] or n) * 0.618 % 1
        axes.add_patch(Circle((1e3 * x[n], 1e3 * z[n]), 1e3 * radius[n], linewidth=0.2,
                              edgecolor="black", facecolor=plt.get_cmap("summer")(shade)))
    axes.set(xlim=(-150, 150), ylim=(0, 50), aspect="equal")
    label(axes, "x (mm)" if shape == "tablet" else "", "z (mm)", f"{shape.capitalize()}s")
save("heaps")
