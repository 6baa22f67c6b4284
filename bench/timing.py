"""Running one deck in one program, and reading what it took."""
import itertools
import os
import re
import statistics
import subprocess
from dataclasses import dataclass, field, replace
from pathlib import Path

from workloads import LIGGGHTS, NATIVE, Workload, deck

HERE = Path(__file__).resolve().parent
BUILD = Path(os.environ["POWERDEM_BUILD"])
LMP = str(BUILD / "bin" / "lmp")
EXECUTABLES = {LIGGGHTS: "liggghts", NATIVE: os.environ["NATIVE_LMP"]}
REPEATS = int(os.environ.get("REPEATS", "5"))


class Refused(Exception):
    """A program could not run a deck."""


def execute(text: str, executable: str = LMP, ranks: int = 1) -> str:
    Path("in.bench").write_text(text, encoding="utf-8")
    command = [str(HERE.parent / "examples" / "launch"), str(ranks), "/usr/bin/time", "-f",
               "peak kB %M", executable, "-in", "in.bench", "-log", "none"]
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
                            check=False)
    if result.returncode != 0:
        errors = re.findall(r"ERROR[^\n]*", result.stdout)
        raise Refused(errors[0] if errors else result.stdout[-300:])
    return result.stdout


def number(pattern: str, output: str) -> float:
    found = re.search(pattern, output)
    if not found:
        raise Refused(f"no '{pattern}' in the output")
    return float(found[1])


def processor_seconds(output: str) -> float:
    """Of the longest run in the output. LIGGGHTS gives only the time that has elapsed."""
    runs = re.findall(r"Loop time of (\S+)(?:.*\n\n(?:Performance.*\n)?(\S+)% CPU use)?", output)
    if not runs:
        raise Refused("no run in the output")
    return max(float(elapsed) * float(use or 100) / 100 for elapsed, use in runs)


def prepare(scene: str, name: str = "", settings: str = "") -> None:
    """Writes a scene's starting state, unless it is there and newer than the scene."""
    scenes, state = HERE / "scenes", Path(f"{name or scene}.data")
    if state.exists() and state.stat().st_mtime > (scenes / scene).stat().st_mtime:
        return
    execute(f"""variable scenes string "{scenes}"
variable lammps string "{os.environ['LAMMPS_ROOT']}"
{settings}
include "{scenes}/common"
include "{scenes}/{scene}"
write_data {state} nocoeff
""")


@dataclass
class Entry:
    """One program, with its settings, on one workload."""
    label: str
    workload: Workload
    program: str
    skin: float = 0
    newton: str = "off"
    contact: str = ""
    ranks: int = 1
    times: list[float] = field(default_factory=list)  # milliseconds a step
    output: str = ""

    def run(self) -> float:
        self.output = execute(
            deck(self.workload, self.program, self.skin or self.workload.skins[0], self.newton,
                 self.contact),
            EXECUTABLES.get(self.program, LMP), self.ranks)
        return 1e3 * processor_seconds(self.output) / self.workload.steps

    def tuned(self) -> "Entry":
        """With its fastest skin, and then its faster newton setting. LIGGGHTS needs newton off."""
        def fastest(entries: list[Entry]) -> tuple[float, Entry]:
            return min(((entry.run(), entry) for entry in entries), key=lambda trial: trial[0])

        time, off = fastest([replace(self, skin=skin, times=[]) for skin in self.workload.skins])
        on = replace(off, newton="on", times=[])
        return on if self.program != LIGGGHTS and on.run() < time else off

    @property
    def median(self) -> float:
        return statistics.median(self.times)

    @property
    def spread(self) -> str:
        return f"{self.median:.3g} ({min(self.times):.3g}–{max(self.times):.3g})"

    @property
    def megabytes(self) -> float:
        return number(r"peak kB (\d+)", self.output) / 1024

    @property
    def final(self) -> tuple[float, float]:
        """The kinetic energy and the number of contacts at the end."""
        row = re.findall(r"c?_?contacts *\n(.*)", self.output)[-1].split()
        return float(row[1]), float(row[2]) / 2


def measure(entries: list[Entry], repeats: int = REPEATS) -> list[Entry]:
    """Takes the entries in turn, so that a slow spell of the machine falls on all of them."""
    for _, entry in itertools.product(range(repeats), entries):
        entry.times.append(entry.run())
    return entries


def table(header: list[str], rows: list[list[str]]) -> None:
    print()
    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(row) + " |", flush=True)
