"""`runs.csv`, as `callboard batch` keeps it. Rows are added as runs end, so it is also what a sweep goes on from."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from . import _core
from ._arguments import figures
from ._errors import refusal
from ._trials import Key, Row, Variant

_NUMBER = re.compile(r"[+-]?(([0-9]+\.?[0-9]*|\.[0-9]+)(e[+-]?[0-9]+)?|inf|infinity|nan)", re.IGNORECASE)
_CONTROL = re.compile("[\0-\x1f\x7f-\x9f]")


def _text(cell: str) -> str:
    """A spreadsheet must not take it for a formula. A number stays one, though it starts with a sign."""
    cell = _CONTROL.sub(" ", cell)
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) and not _NUMBER.fullmatch(cell) else cell


def _number(cell: str) -> float | None:
    return float(cell) if _NUMBER.fullmatch(cell) else None


def as_csv(rows: Iterable[Sequence[str]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


@contextmanager
def locked(path: Path | None) -> Iterator[None]:
    """Two writers in one folder would each drop the other's rows."""
    if path is None:
        yield
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    if (lock := _core.Lock.take(path.with_name(".lock"))) is None:
        raise refusal(f"another batch is writing in {path.parent}", "wait for it, or choose another folder")
    try:
        yield
    finally:
        lock.release()


class Runs:
    """With no path, they are only kept in memory. A file that has runs of anything else is refused, and left alone."""

    def __init__(self, path: Path | None, variants: list[Variant], objectives: list[str], until_s: float) -> None:
        self.rows: dict[Key, Row] = {}
        self._path, self._variants, self._objectives, self._until_s = path, variants, objectives, until_s
        self._indices = {(*map(_text, own.settings.values()), own.scenario_hash): i for i, own in enumerate(variants)}
        if path is not None:
            self._read(path)
            self.rewrite()

    def header(self) -> list[str]:
        first = ["seed", *self._variants[0].settings, "outcome", "seconds", "safe", "state_hash"]
        times = (f"{name}: at" for name in self._objectives)
        return [_text(own) for own in (*first, *self._objectives, *times, "note", "until", "release", "scenario_hash")]

    def cells(self, key: Key, row: Row) -> list[str]:
        seed, variant = key[0], self._variants[key[1]]
        met_s = (*row.met_s, *[None] * len(self._objectives))[: len(self._objectives)]
        seconds, safe, *times = ("" if own is None else figures(own) for own in (row.seconds, row.safe, *met_s))
        first = [str(seed), *map(_text, variant.settings.values()), row.outcome, seconds, safe, row.state_hash]
        last = [_text(row.note), figures(self._until_s), _core.RELEASE, variant.scenario_hash]
        return [*first, *("false" if own is None else "true" for own in met_s), *times, *last]

    def add(self, rows: dict[Key, Row]) -> None:
        self.rows |= rows
        if self._path is not None:
            with self._path.open("ab") as file:
                file.write(as_csv(self.cells(*own) for own in rows.items()).encode())

    def rewrite(self) -> None:
        """In order, and by way of another file, so that an interruption leaves one or the other whole."""
        if self._path is not None:
            draft = self._path.with_name(f"{self._path.name}.part")
            rows = (self.cells(key, self.rows[key]) for key in sorted(self.rows))
            draft.write_bytes(as_csv([self.header(), *rows]).encode())
            draft.replace(self._path)

    def _read(self, path: Path) -> None:
        text = path.read_bytes().decode("utf-8-sig", "replace") if path.exists() else ""
        # An interruption may have cut the last row short.
        reader = csv.reader(io.StringIO(text[: text.rfind("\n") + 1], newline=""))
        try:
            is_ours = all(self._take(cells) or cells == self.header() for cells in reader if cells)
        except csv.Error:
            is_ours = False
        if not is_ours:
            message = "this is not of the same scenario, settings, time limit and release"
            raise refusal(message, "choose another folder, or delete the file", str(path), reader.line_num)

    def _take(self, cells: list[str]) -> bool:
        """False unless it is a row that this sweep would write."""
        start = 1 + len(self._variants[0].settings)
        variant = self._indices.get((*cells[1:start], cells[-1]))
        if variant is None or not cells[0].isdecimal() or len(cells) != start + 2 * len(self._objectives) + 8:
            return False
        outcome, seconds, safe, state_hash, *met, note, _, _, _ = cells[start:]
        key, met_s = (int(cells[0]), variant), tuple(map(_number, met[len(met) // 2 :]))
        self.rows[key] = Row(outcome, _number(seconds), _number(safe), state_hash, met_s, note)
        return self.cells(key, self.rows[key]) == cells
