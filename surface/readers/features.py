"""A crate's cargo features."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path

from ..sources import Unreadable, read


def lines(manifest: Path) -> Iterator[str]:
    source = read(manifest)
    try:
        table = tomllib.loads(source)
    except tomllib.TOMLDecodeError as cause:
        raise Unreadable(f"{manifest}: {cause}") from cause
    crate, features = table["package"]["name"], table.get("features", {})
    internal = re.findall(r"^# Internal\b.*\n(?:#.*\n)*([\w-]+) *=", source, re.MULTILINE)
    yield from (f"{crate} feature {name}" for name in features if name not in ["default", *internal])
    yield from (f"{crate} feature {name} is a default" for name in features.get("default", []))
