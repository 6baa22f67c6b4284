"""The time of flight and the height of the reflected wave, against the plate's thickness."""
from plotting import THEORY, label, panels, save, table

thickness, flight, height = table("flights.txt")
for axes, values, name in zip(panels(2), (1e6 * flight, height),
                              ("time of flight (µs)", "reflected over incident force")):
    axes.semilogx(thickness[:-1], values[:-1], "o-", label="plate")
    axes.axhline(values[-1], label="half-space", **THEORY)
    axes.set_xticks([3, 5, 10, 20, 50, 100], ["3", "5", "10", "20", "50", "100"])
    label(axes, "thickness (mm)", name)
save("plate")
