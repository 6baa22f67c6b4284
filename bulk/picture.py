"""The picture of a calibration."""
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np

from laboratory import Result
from search import ROLLING_KNEE, Search, frictions


def draw(search: Search, checks: list[Result], path: Path) -> None:
    figure = plt.figure(figsize=(11, 4.2), layout="constrained")
    pairs, heap = figure.subplots(1, 2)
    side = round(len(search.points) ** 0.5)
    friction, rolling = (values.reshape(side, side) for values in frictions(search.points))
    for values, colour, form in zip(search.response(search.points).T, ("C0", "C3"),
                                    ("%g°", "%g kg/m³")):
        lines = pairs.contour(friction, rolling, values.reshape(side, side), colors=colour,
                              linewidths=0.8)
        pairs.clabel(lines, fmt=form, fontsize="small")
    pairs.contourf(friction, rolling, search.misses().reshape(side, side), [0, 1], colors="C2",
                   alpha=0.4)
    for runs, style, name in ((search.results, "k.", "runs"), (checks[:1], "k*", "best")):
        pairs.plot([one.trial.friction for one in runs],
                   [one.trial.rolling_friction for one in runs], style, label=name,
                   markersize=14 if name == "best" else 5, clip_on=False)
    pairs.set(xscale="log", xlabel="friction", ylabel="rolling_friction",
              title="The pairs that fit are green")
    pairs.set_yscale("symlog", linthresh=ROLLING_KNEE)
    pairs.legend(loc="lower left", fontsize="small")

    x, z = 1e3 * np.mean([one.flank for one in checks], axis=0)
    heap.fill_between(x, z, color="tan", label="the best pair's heap")
    middle = len(x) // 2
    heap.axline((x[middle], z[middle]), slope=-np.tan(np.radians(search.target.repose)),
                color="black", linestyle="--", label=f"{search.target.repose:g}°, as measured")
    heap.set(aspect="equal", xlabel="x (mm)", ylabel="z (mm)", ylim=(0, None))
    heap.legend(fontsize="small")
    figure.savefig(path, dpi=90, format="png")
