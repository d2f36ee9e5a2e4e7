"""Writes docs/verification.md and its plots."""

from collections import Counter
from pathlib import Path
from string import Template

from verification.suite.catalogue import SHORTFALLS, STANDARDS
from verification.suite.engine import SCENARIOS
from verification.suite.plots import draw
from verification.suite.results import Result, Row


def verdict(row: Row) -> str:
    if row.met is None:
        return "reported"
    if row.met:
        return "pass"
    return "falls short" if row.name in SHORTFALLS else "fail"


def table(rows: list[tuple[str, Row]]) -> str:
    lines = ["| Case | Criterion | Our figure | Result |", "|---|---|---|---|"]
    for case, row in rows:
        name = f"[{row.name}](../verification/{case})" if (SCENARIOS / case).is_dir() else row.name
        result = verdict(row) if row.met in (None, True) else f"**{verdict(row)}**"
        lines.append(f"| {name} | {row.criterion} | {row.figure} | {result} |")
    return "\n".join(lines)


def write(results: dict[str, Result], docs: Path) -> None:
    rows = {row.name: (case, row) for case, result in results.items() for row in result.rows}
    counts = Counter(verdict(row) for _, row in rows.values())
    shortfalls = [f"- **{name}.** {reason}" for name, reason in SHORTFALLS.items() if not rows[name][1].met]
    tables = {name: table([rows.pop(f"{name} {n}") for n in numbers]) for name, numbers in STANDARDS.items()}

    folder = docs / "verification"
    folder.mkdir(exist_ok=True)
    for stale in folder.glob("*.svg"):
        stale.unlink()
    pictures = []
    for case, result in results.items():
        if result.panels:
            draw(result.panels, folder / f"{case}.svg")
            pictures.append(f"![{'; '.join(panel.title for panel in result.panels)}](verification/{case}.svg)")

    text = Template(Path(__file__).with_name("page.md").read_text(encoding="utf-8")).substitute(
        tables,
        passes=counts["pass"],
        reported=counts["reported"],
        short=counts["falls short"],
        fails=counts["fail"],
        shortfalls="\n".join(shortfalls),
        targets=table(list(rows.values())),
        plots="\n".join(pictures),
    )
    (docs / "verification.md").write_text(text, encoding="utf-8", newline="\n")
