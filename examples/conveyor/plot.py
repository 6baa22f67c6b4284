"""The flows against time, and the chute's wear from above."""
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np

from plotting import label, panels, save, table

rates, chute = panels(2)
time, *masses = table("flows.txt")
for mass, name in zip(masses, ("onto the belt", "off the belt", "off the chute")):
    rates.plot((time[2:] + time[:-2]) / 2, (mass[2:] - mass[:-2]) / (time[2:] - time[:-2]),
               label=name)
label(rates, "time (s)", "flow (kg/s)")

words = Path("chute.250.vtk").read_text(encoding="ascii").split()
count = int(words[words.index("wear") + 2])
x, y, _ = np.array(words[words.index("POINTS") + 3:][:9 * count], float).reshape(-1, 3).T
wear = np.array(words[words.index("wear") + 4:][:count], float)
image = chute.tripcolor(x, y, np.arange(3 * count).reshape(-1, 3), facecolors=1e9 * wear,
                        cmap="magma_r")
plt.colorbar(image, ax=chute, label="depth worn (nm)", location="bottom")
chute.set_aspect("equal")
label(chute, "x (m)", "y (m)", "The chute")
save("conveyor")
