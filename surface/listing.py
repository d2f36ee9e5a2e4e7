"""Holds a part to its listing."""

from pathlib import Path

from .sources import read


def faults(listing: Path, found: set[str], *, add: bool) -> list[str]:
    """With `add`, what is new is written to the listing, and is no fault."""
    listed = set(read(listing).splitlines()) - {""} if listing.exists() else set()
    gone, new = listed - found, found - listed
    reports = []
    if gone:
        cause = (
            "These are gone or changed. That breaks the first promise: "
            "a program written against a release keeps working in every later one. Put them back."
        )
        reports.append(_report(listing, cause, "-", gone))
    if new and add:
        listing.write_text("".join(f"{line}\n" for line in sorted(listed | new)), encoding="utf-8", newline="\n")
        print(f"{listing}: added {len(new)}")
    elif new:
        cause = "These are new. If they are to be public for good, run `python -m surface --add`."
        reports.append(_report(listing, cause, "+", new))
    return reports


def _report(listing: Path, cause: str, mark: str, lines: set[str]) -> str:
    return "\n".join([f"{listing}: {cause}", *(f"  {mark} {line}" for line in sorted(lines))])
