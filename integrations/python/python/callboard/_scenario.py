"""Scenarios, from a folder, from memory or from among the examples."""

import warnings
from collections.abc import Callable, Mapping
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, Self

from ._arguments import Settings, pairs
from ._core import Scenario as Compiled
from ._core import example_files, example_names
from ._errors import Problem, ScenarioWarning, refusal
from ._level import Level

EXAMPLES: tuple[str, ...] = tuple(sorted(example_names()))


class Scenario:
    """A plan, a cast and behaviour, compiled once and run any number of times. It never changes, and can be pickled.

    `settings` are those of `scenario.toml`, as `--set` changes them.
    """

    _core: Compiled
    name: str

    def __init__(
        self, folder: str | PathLike[str], settings: Settings | None = None, *, level: Level | None = None
    ) -> None:
        self._core = Compiled.load(Path(folder).expanduser(), pairs(settings), level._core if level else None)
        self.name = self._core.name()
        self._warn()

    @classmethod
    def from_files(
        cls, files: Mapping[str, str | bytes], settings: Settings | None = None, *, level: Level | None = None
    ) -> Self:
        """Each of `files` is a name, such as `scenario.toml`, and its contents."""
        encoded = [(name, own.encode() if isinstance(own, str) else own) for name, own in files.items()]
        return cls._of(Compiled.from_files(encoded, pairs(settings), level._core if level else None))._warn()

    @classmethod
    def example(cls, name: str, settings: Settings | None = None) -> Self:
        """One of `callboard.EXAMPLES`."""
        return cls.from_files(dict(example_files(name)), settings)

    def with_settings(self, settings: Settings) -> Self:
        """The same files, with these settings over those that it was given."""
        return self._of(self._core.with_settings(pairs(settings)), self.name)

    @property
    def hash(self) -> str:
        """Of its files, its settings and the library: the command line's `scenario_hash`."""
        return f"{self._core.hash():016x}"

    @property
    def settings(self) -> dict[str, str]:
        """Those that it was given, in place of their defaults."""
        return dict(self._core.settings())

    @property
    def warnings(self) -> list[Problem]:
        return [Problem(*row) for row in self._core.warnings()]

    @property
    def kinds(self) -> list[str]:
        return list(self._lineages)

    @property
    def actions(self) -> list[str]:
        """Their phrases, such as `close _`."""
        return self._core.actions()

    @cached_property
    def _lineages(self) -> dict[str, list[str]]:
        return dict(self._core.kinds())

    @classmethod
    def _of(cls, core: Compiled, name: str | None = None) -> Self:
        scenario = cls.__new__(cls)
        scenario._core, scenario.name = core, name or core.name()
        return scenario

    @classmethod
    def _unpickle(cls, name: str, files: list[tuple[str, bytes]], settings: list[tuple[str, str]]) -> Self:
        return cls._of(Compiled.from_files(files, settings, None), name)

    def _warn(self) -> Self:
        for problem in self.warnings:
            warnings.warn(str(problem).removeprefix("warning: "), ScenarioWarning, stacklevel=3)
        return self

    def __reduce__(self) -> tuple[Callable[..., Self], tuple[Any, ...]]:
        return self._unpickle, (self.name, self._core.files(), self._core.settings())

    def __repr__(self) -> str:
        return f"<Scenario {self.name} {self.hash}>"


def copy_example(name: str, folder: str | PathLike[str]) -> Path:
    """Writes one of `callboard.EXAMPLES` into a new or empty folder, to be read and edited."""
    files, path = example_files(name), Path(folder).expanduser()
    path.mkdir(parents=True, exist_ok=True)
    if any(path.iterdir()):
        raise refusal(f"{path} already has files in it", "give a folder that is new or empty")
    for file, contents in files:
        (path / file).write_bytes(contents)
    return path
