import pytest
from built import PROGRAM


def pytest_addoption(parser):
    parser.addoption("--whole", action="store_true", help="run the manual's long commands as they are written")


def pytest_configure():
    if not PROGRAM.is_file():
        raise pytest.UsageError(f'There is no {PROGRAM}: run "cargo build", or name the program in CALLBOARD.')
