"""The CSV files of tests/data."""
import csv
import math
from dataclasses import dataclass
from pathlib import Path

DATA = Path(__file__).resolve().parent.parent / "data"

Row = dict[str, str | float]


def read(name: str) -> list[dict[str, str]]:
    with open(DATA / name, encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@dataclass
class Table:
    name: str
    digits: int  # significant digits that are written
    rows: list[Row]

    def write(self) -> None:
        lines = [",".join(self.rows[0])]
        for row in self.rows:
            lines.append(",".join(cell if isinstance(cell, str) else f"{cell + 0:.{self.digits}g}"
                                  for cell in row.values()))
        (DATA / self.name).write_text("\n".join(lines) + "\n", encoding="utf-8")

    def differences(self) -> list[str]:
        """Where the file disagrees with the rows, beyond its last digit."""
        stored = read(self.name)
        if [list(row) for row in stored] != [list(row) for row in self.rows]:
            return [f"{self.name} has other rows or columns"]
        return [f"{self.name}, line {line}, {column}: {old[column]} is stored, {cell} is computed"
                for line, (old, new) in enumerate(zip(stored, self.rows), start=2)
                for column, cell in new.items() if not self.agree(old[column], cell)]

    def agree(self, stored: str, cell: str | float) -> bool:
        if isinstance(cell, str):
            return stored == cell
        return math.isclose(float(stored), cell, rel_tol=10.0 ** (1 - self.digits))
