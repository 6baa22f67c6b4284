"""The beads' speeds, and the fronts of linear theory."""
import numpy as np

from plotting import calculator, label, panels, save, table

axes = panels(1, 5.5)
_, x, y, vx, vy = table("field.txt", skip=9)[:, :-1]  # the striker comes last
struck = int(table("struck.txt")[0, 0]) - 1
speed = 1e6 * np.hypot(vx, vy)
image = axes.tripcolor(x - x[struck], y - y[struck], speed, cmap="magma_r", shading="gouraud",
                       vmax=np.percentile(speed, 99))
axes.figure.colorbar(image, label="speed of a bead (µm/s)", extend="max")
chain = calculator("wave", "--material", "steel", "--radius", 0.005, "--preload", 100)
angle = np.linspace(-np.pi / 2, np.pi / 2)
for name, factor, style in (("pressure front", 9 / 8, "--"), ("shear front", 3 / 8, ":")):
    reach = 5.5e-4 * chain["sound_speed"] * factor**0.5
    axes.plot(reach * np.cos(angle), reach * np.sin(angle), "k" + style, linewidth=1, label=name)
axes.set(aspect="equal")
label(axes, "x (m)", "y (m)", "0.55 ms after the blow")
save("hexagonal")
