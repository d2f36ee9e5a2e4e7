"""The parts of the surface."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from .readers import bevy, c, commands, csharp, godot, play, protocol, python, rust
from .sources import Sources, Unreadable


@dataclass(frozen=True)
class Part:
    reader: Callable[[Sources], Iterable[str]]
    # The surface never shrinks, so far fewer lines than at the first release mean that the reader has gone wrong.
    fewest: int

    def lines(self, sources: Sources) -> set[str]:
        found = set(self.reader(sources))
        if len(found) < self.fewest:
            raise Unreadable(f"only {len(found)} items were found, and there should be at least {self.fewest}")
        return found


PARTS = {
    "rust": Part(rust.lines, 500),
    "c": Part(c.lines, 240),
    "python": Part(python.lines, 250),
    "commands": Part(commands.lines, 180),
    "protocol": Part(protocol.lines, 450),
    "play": Part(play.lines, 450),
    "csharp": Part(csharp.lines, 280),
    "godot": Part(godot.lines, 120),
    "bevy": Part(bevy.lines, 120),
}
