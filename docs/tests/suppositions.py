"""What the pages suppose that their reader has, and how their long commands are cut down."""

import shutil
from pathlib import Path

from built import C_LIBRARY, PROGRAM
from pages import ROOT, Page

GIVEN = Path(__file__).parent / "given"
FIRST_DRILL = ROOT / "docs/first-drill"
# Each page has copies of these, since commands write in them.
CHECKOUT = ["examples", "docs/first-drill"]
MORE_OF_THE_CHECKOUT = {
    "docs/embedding.md": ["integrations/c/include", "integrations/websocket"],
    "docs/verification.md": ["verification"],
    "integrations/python/README.md": ["integrations/python/sample.py"],
}
OWN_FILES = {
    "README.md": {"ward.dxf": FIRST_DRILL / "ward.dxf", "staff.xlsx": FIRST_DRILL / "staff.xlsx"},
    "docs/authoring.md": {"drill": ROOT / "examples/hospital-fire"},
    "docs/orders.md": {"order.txt": GIVEN / "order.txt"},
    "docs/planning.md": {name: GIVEN / name for name in ("domain.pddl", "problem.pddl")},
    "integrations/c/README.md": {"ward": ROOT / "examples/hospital-fire"},
}
# Without --whole, each is replaced, in commands and in Python. The output that the page shows is then not expected.
CUTS = {
    r"--seeds 1\.\.\d{2,}": "--seeds 1..2 --until 90",
    r"range\(1, \d+\)": "range(1, 2)",
}
# These cannot be made short, and are run only with --whole.
LONG = [
    r"^cc host\.c ",
    r"^python integrations/websocket/host\.py ",
    r"^python integrations/python/sample\.py$",
    r"^python -m verification \w",
]


def furnish(folder: Path, page: Page) -> None:
    copies = {name: ROOT / name for name in CHECKOUT + MORE_OF_THE_CHECKOUT.get(page.name, [])}
    for name, source in (copies | OWN_FILES.get(page.name, {})).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if source.is_dir():
            shutil.copytree(source, folder / name, ignore=shutil.ignore_patterns("recordings", "__pycache__"))
        else:
            shutil.copy(source, folder / name)
    release = folder / "target/release"
    release.mkdir(parents=True)
    (release / "callboard").symlink_to(PROGRAM)
    (release / C_LIBRARY.name).symlink_to(C_LIBRARY)
    for block in page.blocks("c"):
        (folder / "host.c").write_text(block.text, "utf-8")
