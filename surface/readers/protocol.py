"""The public protocol."""

from collections.abc import Iterator

from ..sources import Sources
from . import lockstep, messages, routes


def lines(sources: Sources) -> Iterator[str]:
    yield from routes.lines(sources)
    yield from messages.lines(sources.repository / "console/src/generated/protocol.ts")
    yield from lockstep.lines(sources.repository / "crates/protocol/src/hosting.rs")
