"""Compares the public surface with its listings. Exit status: 0 they agree, 1 they differ, 2 a part cannot be read."""

import argparse
import sys
from pathlib import Path

from . import listing
from .parts import PARTS
from .sources import Sources, Unreadable


def main() -> int:
    usual = Sources()
    parser = argparse.ArgumentParser(prog="python -m surface", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; by default, all")
    parser.add_argument("--add", action="store_true", help="add what is new to the listings; nothing is removed")
    parser.add_argument("--callboard", type=Path, default=usual.program, help="the built program")
    parser.add_argument("--doc", type=Path, default=usual.doc, help="the folder that cargo doc wrote")
    parser.add_argument("--python-package", type=Path, default=usual.python_package, help="the folder to import from")
    parser.add_argument("--repository", type=Path, default=usual.repository, help="has the sources and the listings")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.parts if name not in PARTS]:
        parser.error(f"there is no part called {unknown[0]}: choose from {', '.join(PARTS)}")
    sources = Sources(arguments.repository, arguments.callboard, arguments.doc, arguments.python_package)

    status = 0
    for name in arguments.parts or PARTS:
        try:
            found = PARTS[name].lines(sources)
            faults = listing.faults(sources.repository / "surface" / f"{name}.txt", found, add=arguments.add)
        except (Unreadable, OSError) as cause:
            print(f"{name}: cannot be listed: {cause}", file=sys.stderr)
            status = 2
            continue
        if faults:
            print(*faults, sep="\n", file=sys.stderr)
            status = max(status, 1)
        else:
            print(f"{name}: {len(found)} items, as listed")
    return status


if __name__ == "__main__":
    sys.exit(main())
