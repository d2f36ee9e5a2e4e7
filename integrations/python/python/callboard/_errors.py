"""Why something was refused."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TypeAlias

ProblemRow: TypeAlias = tuple[str, str | None, str | None, int | None, bool, str]


@dataclass(frozen=True)
class Problem:
    """One thing that is wrong or doubtful. It prints as a report, with its place, its cause and a suggestion."""

    message: str
    help: str | None
    file: str | None
    line: int | None
    is_error: bool
    _report: str = field(repr=False)

    def __str__(self) -> str:
        return self._report


class Error(Exception):
    """A scenario, an input or a question was refused. `problems` has all that was found, in order of file and line."""

    __module__ = "callboard"

    def __init__(self, problems: Iterable[ProblemRow]) -> None:
        rows = tuple(problems)
        # Pickling makes an exception again from its arguments.
        super().__init__(rows)
        self.problems = tuple(Problem(*row) for row in rows)

    def __str__(self) -> str:
        return "\n\n".join(map(str, self.problems)).removeprefix("error: ")


class NotFound(Error, LookupError):
    """Nothing has the name that was asked for."""

    __module__ = "callboard"


class ScenarioWarning(UserWarning):
    """Something in a scenario is doubtful, and did not stop it from loading."""

    __module__ = "callboard"


def refusal(message: str, help: str, file: str | None = None, line: int | None = None) -> Error:
    place = "" if file is None else f"\n --> {file}" + ("" if line is None else f":{line}")
    return Error([(message, help, file, line, True, f"error: {message}{place}\n |\n = help: {help}")])


@contextmanager
def needing(extra: str) -> Iterator[None]:
    """Goes round the imports that an extra provides."""
    try:
        yield
    except ModuleNotFoundError as cause:
        message = f"this part of callboard needs {cause.name}: install it with the extra, as callboard[{extra}]"
        raise ModuleNotFoundError(message, name=cause.name) from cause
