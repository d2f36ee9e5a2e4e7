"""Lines for a function whose parameters may have defaults."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Parameter:
    text: str
    is_optional: bool
    is_positional: bool = True


def signature(name: str, parameters: Sequence[Parameter], after: str) -> Iterator[str]:
    """An optional parameter has a line of its own, so that a new one adds a line and a required one changes a line."""
    required = [own for own in parameters if not own.is_optional]
    by_name = sorted(own.text for own in required if not own.is_positional)
    shown = [own.text for own in required if own.is_positional] + (["*", *by_name] if by_name else [])
    head = f"{name}({', '.join(shown)})"
    yield head + after
    for position, own in enumerate(parameters):
        if own.is_optional:
            yield f"{head} optional {position if own.is_positional else 'keyword'}: {own.text}"
