"""The field at the moment of focus, and the pressure at the focal point."""
import numpy as np

from plotting import THEORY, label, panels, save, table

*maps, history = panels(3, 5)
peaks = {}
for name, title in (("axis", "on the axis"), ("side", "off the axis"), ("equal", "equal preloads")):
    _, time, pressure = table(f"{name}.txt")
    history.plot(1e6 * time, pressure, label=title)
    peaks[name] = pressure.max()
with open("axis.design", encoding="utf-8") as design:
    history.axvline(1e6 * float(design.readline().split()[-2]), label="designed arrival", **THEORY)
history.set_xlim(left=400)
label(history, "time (µs)", "extra contact force (N)", "At the wanted focus")

for axes, name, offset in zip(maps, ("axis", "side"), (0, 40)):
    x, y, pressure = table(f"{name}.field", skip=9)
    inner = (x > 0.002) & (x < 0.17)
    image = axes.tripcolor(1e3 * x[inner], 1e3 * y[inner], pressure[inner], cmap="RdBu_r",
                           vmin=-peaks["axis"], vmax=peaks["axis"], shading="gouraud")
    axes.plot(np.zeros(21), np.linspace(-100, 100, 21), "k>", markersize=4, label="chains")
    axes.plot(100, offset, "k+", markersize=10, label="wanted focus")
    axes.set(ylim=(-140, 120), aspect="equal")
    label(axes, "depth (mm)", "offset (mm)", f"Focus {offset} mm off the axis" if offset else
          "Focus on the axis")
    axes.legend(fontsize="small", loc="lower center", ncols=2)
    print(f"{name} gain = {peaks[name] / peaks['equal']:.2f} over equal preloads on the axis")
maps[0].figure.colorbar(image, ax=maps, label="extra contact force (N)", location="bottom",
                        shrink=0.5)
save("lens")
