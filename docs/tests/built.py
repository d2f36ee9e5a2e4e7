"""Where the things are that the commands are run with."""

import os
from pathlib import Path

from pages import ROOT

TARGET = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")).resolve()
PROGRAM = Path(os.environ.get("CALLBOARD", TARGET / "debug/callboard")).resolve()
C_LIBRARY = TARGET / "debug/libcallboard_c.a"
PYTHON_PACKAGE = TARGET / "python-package"
