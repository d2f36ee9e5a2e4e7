"""`python -m verification`: runs the cases, and after a whole run writes docs/verification.md."""

import argparse
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from verification.suite import page
from verification.suite.catalogue import CASES, SHORTFALLS, SLOW
from verification.suite.engine import SCENARIOS, Engine, RunError

ROOT = SCENARIOS.parent


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m verification", description=__doc__)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=f"run only these: {', '.join(sorted(CASES))}")
    parser.add_argument(
        "--callboard", type=Path, default=ROOT / "target/release/callboard", metavar="PATH", help="the binary to verify"
    )
    parser.add_argument("--quick", action="store_true", help="leave out the slowest cases")
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1, metavar="N", help="cases to run at once")
    options = parser.parse_args()
    if unknown := [name for name in options.cases if name not in CASES]:
        parser.error(f"there is no case {unknown[0]}; --help lists them")
    if not options.callboard.is_file():
        parser.error(f"there is no {options.callboard}; run `cargo build --release`, or give --callboard")
    if options.jobs < 1:
        parser.error("--jobs must be at least 1")
    return options


def main() -> int:
    options = arguments()
    engine = Engine(options.callboard.resolve())
    names = options.cases or [name for name in CASES if not (options.quick and name in SLOW)]
    results, failures = {}, []
    with ProcessPoolExecutor(options.jobs) as pool:
        for name, pending in [(name, pool.submit(CASES[name], engine)) for name in names]:
            try:
                results[name] = pending.result()
            except RunError as error:
                print(f"{'fail':<12}{name}: {error}", flush=True)
                failures.append(name)
                continue
            for row in results[name].rows:
                print(f"{page.verdict(row):<12}{row.name} ({name}): {row.figure}", flush=True)
                if page.verdict(row) == "fail":
                    failures.append(row.name)
                if row.met and row.name in SHORTFALLS:
                    print(f"note: {row.name} passes, and is still listed as a shortfall", file=sys.stderr)

    if not (options.cases or options.quick):
        if len(results) == len(CASES):
            page.write(results, ROOT / "docs")
        else:
            print("docs/verification.md was not written, since a case gave no figure", file=sys.stderr)
    if failures:
        print(f"Failed: {', '.join(failures)}", file=sys.stderr)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
