"""Computes the reference tables, and compares them with those in tests/data or writes them."""
import argparse
import sys

import chains
import collisions
import contacts
import ellipse
import fastsim
import other_chains
from table import Table


def integrated() -> Table:
    values = {**collisions.viscoelastic(), **chains.cradle(), **chains.solitary_wave(),
              **chains.wall(), **chains.interface(), **chains.protector(), **chains.taper(),
              **other_chains.plastic(), **other_chains.o_rings(), **other_chains.diode(),
              **contacts.partial_slip(), **contacts.plate(), **contacts.adhesion()}
    return Table("integrated.csv", 6, [{"name": name, "value": values[name]} for name in values])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true", help="replace the files")
    write = parser.parse_args().write
    differences = []
    for table in (collisions.table(), ellipse.table(), fastsim.table(), integrated()):
        if write:
            table.write()
        differences += table.differences()
    if differences:
        sys.exit("\n".join(differences))


if __name__ == "__main__":
    main()
