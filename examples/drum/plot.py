"""The grains in the drum, and its torque across the restart."""
from matplotlib.patches import Circle

from plotting import THEORY, label, panels, save, table

view, history = panels(2)
for y, z, radius, kind in table("grains.txt", skip=9).T:
    view.add_patch(Circle((1e3 * y, 1e3 * z), 1e3 * radius, edgecolor="black", linewidth=0.3,
                          facecolor="tab:blue" if kind == 1 else "tab:orange"))
view.add_patch(Circle((0, 0), 50, fill=False))
view.set(xlim=(-52, 52), ylim=(-52, 52), aspect="equal")
label(view, "y (mm)", "z (mm)", "Small and smooth (blue), large and rough")

time, torque, weight = table("torque.txt")[1:]
history.plot(time, 1e3 * torque, label="from the drum")
history.plot(time, 1e3 * weight, label="of the weight", **THEORY)
history.axvline(0.4, color="gray", linestyle=":", label="restart on other ranks")
label(history, "time (s)", "torque (mN m)", "6 rad/s")
save("drum")
