"""The program under test, and what one of its commands costs."""

import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

METER = Path(__file__).with_name("meter.py")


class JobError(Exception):
    """A job was not done, so its cost would mean nothing."""


@dataclass(frozen=True)
class Cost:
    cpu_s: float
    peak_mb: float


@dataclass(frozen=True)
class Program:
    path: Path
    folder: Path

    def write(self, files: dict[str, str]) -> None:
        for name, text in files.items():
            (self.folder / name).write_text(text, encoding="utf-8")

    def call(self, *arguments: str) -> tuple[Cost, str]:
        output = self.folder / "output"
        command = [sys.executable, "-I", "-S", str(METER), str(output), str(self.path), *arguments]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=False)
        said = f"`callboard {' '.join(arguments)}`"
        if done.returncode:
            raise JobError(f"{said} did not start: {done.stderr}")
        status, cpu_s, peak_kib = done.stdout.split()
        if int(status):
            raise JobError(f"{said} ended with {status} after {float(cpu_s):.1f} s: {done.stderr[:2000]}")
        return Cost(float(cpu_s), int(peak_kib) * 1024 / 1e6), output.read_text(encoding="utf-8")
