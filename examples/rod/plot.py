"""The rebound and the spin of a rod against its tilt."""
import numpy as np

from plotting import THEORY, label, panels, save, table

RESTITUTION, RADIUS = 0.5, 0.005
MASS = 5 * 7800 * 4 / 3 * np.pi * RADIUS**3
INERTIA = MASS * (8 + 0.4) * RADIUS**2

rebound, turning = panels(2)
tilts = np.linspace(0.5, 90)
arms = 4 * RADIUS * np.cos(np.radians(tilts))
rebound.axhline(RESTITUTION, label="asked for", **THEORY)
turning.plot(tilts, MASS * (1 + RESTITUTION) * arms / (INERTIA + MASS * arms**2),
             label="closed form", **THEORY)
for name, style in (("ours", "gran/power"), ("stock", "pair granular")):
    tilt, speed, spin = table(f"{name}.txt")
    tip = speed + spin * 4 * RADIUS * np.cos(np.radians(tilt))
    rebound.plot(tilt, tip, "o", label=style)
    turning.plot(tilt, spin, "o", label=style)
    print(f"{style}: restitution from {tip.min():.3f} to {tip.max():.3f}")
rebound.set(ylim=(0, 0.6))
label(rebound, "tilt (degrees)", "restitution at the contact point", "Rebound")
label(turning, "tilt (degrees)", "spin (rad/s)", "Spin")
save("rod")
