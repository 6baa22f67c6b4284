"""A heap of clumps under fix rigid/small."""
from dataclasses import replace

from timing import Entry, measure, number, prepare, table
from workloads import GRANULAR, OURS, PELLETS

PAIR_SHARE = r"\nPair +\|.*\| *(\S+)\n"


def clumps() -> None:
    prepare(PELLETS.scene)
    by_hand = "neigh_modify exclude molecule/intra all\ncomm_modify cutoff 0.007\n"
    by_hand += "compute_modify thermo_temp extra/dof -60000\n"
    ours, stock = measure([
        Entry(OURS, PELLETS, OURS).tuned(),
        Entry(GRANULAR, replace(PELLETS, fixes=by_hand + PELLETS.fixes), GRANULAR).tuned()])
    table(["5,000 pellets", "ms a step", "Speed", "Pairs, %", "Kinetic energy, J"],
          [[entry.label, entry.spread, f"{stock.median / entry.median:.2f}",
            f"{number(PAIR_SHARE, entry.output):.0f}",
            f"{entry.final[0]:.3g}"] for entry in (ours, stock)])
