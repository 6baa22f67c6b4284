"""The peak force along the chain, beside direct integration of the plastic one."""
from plotting import label, panels, save, table

axes = panels(1)
for law in ("elastic", "plastic"):
    axes.loglog(*table(f"{law}.txt", skip=4), "o", label=law)
axes.plot([1, 5, 10, 15], [1344.2, 403.9, 231.6, 167.3], "k+", markersize=14,
          label="direct integration")
label(axes, "contact", "peak force (N)", "24 brass beads, struck at 10 m/s")
save("plastic-chain")
