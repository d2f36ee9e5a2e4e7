"""Where the surface is read from."""

from dataclasses import dataclass
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parent.parent


class Unreadable(Exception):
    """A source is missing, or has something that its reader does not understand."""


@dataclass(frozen=True)
class Sources:
    repository: Path = REPOSITORY
    program: Path = REPOSITORY / "target/debug/callboard"
    doc: Path = REPOSITORY / "target/doc"
    python_package: Path = REPOSITORY / "target/python-package"

    def files(self, pattern: str) -> list[Path]:
        found = sorted(self.repository.glob(pattern))
        if not found:
            raise Unreadable(f"{self.repository / pattern}: there is no such file")
        return found


def read(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8")
    except (OSError, UnicodeDecodeError) as cause:
        raise Unreadable(f"{path}: {cause}") from cause
