"""The composite chain's space-time map, and the force on the wall with and without PTFE."""
from plotting import THEORY, force_map, label, panels, save, table

left, right = panels(2, 4)
for first in range(6, 46, 10):
    left.axvspan(first, first + 4, color="tab:blue", alpha=0.12,
                 label="PTFE" if first == 6 else None)
force_map(left, "composite.txt", "Six steel beads, four PTFE", 4)
for case in ("steel", "composite"):
    columns = table(f"{case}.txt")
    right.plot(1e3 * columns[1], columns[-1], label=case)
right.axhline(table("theory.txt").item(), label="peak for steel, theory", **THEORY)
label(right, "time (ms)", "force on the wall (N)", "Striker at 0.5 m/s")
save("protector")
