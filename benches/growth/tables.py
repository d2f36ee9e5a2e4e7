"""Costs as rows of Markdown."""

from collections.abc import Iterator

from .hours import Stretch
from .program import Cost

TOO_FAST = 15
# Less than this above starting up is noise, and is not divided by.
LEAST = Cost(cpu_s=0.01, peak_mb=1)


def row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"


def head(*titles: str) -> str:
    return f"{row(*titles)}\n|---|{'--:|' * (len(titles) - 1)}"


def times(usual: float, large: float, least: float = 0) -> str:
    if usual < least:
        return ""
    ratio = large / usual
    return f"**{ratio:.1f}**" if ratio > TOO_FAST else f"{ratio:.1f}"


SIZES_HEAD = head("Job", "Sizes", "CPU, s", "Times", "Peak, MB", "Times")
HOURS_HEAD = head("At 48 min and 8 h", "CPU, s", "Times", "Peak, MB", "Times", "CPU an hour, s", "MB gained an hour")


def growth(usual: Cost, large: Cost, start: Cost) -> list[str]:
    return [
        f"{usual.cpu_s:.2f}, {large.cpu_s:.2f}",
        times(usual.cpu_s - start.cpu_s, large.cpu_s - start.cpu_s, LEAST.cpu_s),
        f"{usual.peak_mb:.0f}, {large.peak_mb:.0f}",
        times(usual.peak_mb - start.peak_mb, large.peak_mb - start.peak_mb, LEAST.peak_mb),
    ]


def sizes(title: str, counts: tuple[int, int], usual: Cost, large: Cost, start: Cost) -> str:
    return row(title, f"{counts[0]:,} and {counts[1]:,}", *growth(usual, large, start))


def hours(title: str, short: Stretch, long: Stretch, start: Cost) -> Iterator[str]:
    short_h, long_h = short.seconds / 3600, long.seconds / 3600
    for name, first, last in ((title, short.alone, long.alone), ("… recorded", short.recorded, long.recorded)):
        hourly = f"{first.cpu_s / short_h:.2f}, {last.cpu_s / long_h:.2f}"
        gained = f"{(last.peak_mb - first.peak_mb) / (long_h - short_h):.1f}"
        yield row(name, *growth(first, last, start), hourly, gained)
    file_mb = f"{short.file_mb:.1f}, {long.file_mb:.1f}"
    yield row("… the file's size", "", "", file_mb, times(short.file_mb, long.file_mb), "", "")
    for name, cost in short.questions.items():
        yield row(f"… {name}", *growth(cost, long.questions[name], start), "", "")
