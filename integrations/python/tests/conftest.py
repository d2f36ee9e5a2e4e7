import os
import subprocess
from pathlib import Path

import pytest

import office

ROOT = Path(__file__).parents[3]


@pytest.fixture(scope="session")
def command():
    """Runs the command line, and returns what it printed."""
    program = os.environ.get("CALLBOARD", ROOT / "target/debug/callboard")

    def run(*arguments, status=0):
        done = subprocess.run([program, *map(str, arguments)], capture_output=True, text=True, check=False)
        assert done.returncode == status, done.stderr
        return done

    return run


@pytest.fixture
def folder(tmp_path):
    (path := tmp_path / "office").mkdir()
    for name, text in office.FILES.items():
        (path / name).write_text(text)
    return path
