"""The licences that go with a build: Callboard's own, and those of the libraries in it."""

import shutil
from pathlib import Path

import cargo

NOTICES = ("licen", "copying", "copyright", "notice", "unlicense")
BUNDLE = cargo.ROOT / "crates" / "console" / "bundle"


def write_licences(folder: Path, manifests: list[Path]) -> None:
    for name in ("LICENSE-APACHE", "LICENSE-MIT"):
        shutil.copy(cargo.ROOT / name, folder)
    crates: list[str] = []
    # Many crates have the same text, which is given once.
    users_of: dict[str, list[str]] = {}
    for manifest in manifests:
        package = cargo.package_in(manifest)
        if package["name"].startswith("callboard"):
            continue
        crate = f"{package['name']} {package['version']}"
        crates.append(f"{crate}: {package.get('license', 'see below')}; {package.get('repository', 'on crates.io')}")
        for file in manifest.parent.iterdir():
            if file.is_file() and file.name.lower().startswith(NOTICES):
                users_of.setdefault(file.read_text(encoding="utf-8", errors="replace").strip(), []).append(crate)
    texts = sorted(f"==== {', '.join(sorted(users))} ====\n\n{text}" for text, users in users_of.items())
    # The console is in every build, and each of its scripts ends in a comment with its libraries' licences.
    for script in sorted(BUNDLE.glob("*.js")):
        notice = script.read_text(encoding="utf-8").rpartition("\n/*!\n")[2].strip().removesuffix("*/")
        texts.append(f"==== The console's {script.name} ====\n\n{notice.strip()}")
    parts = ["These crates were used in this build. Each is under its own licence.", "\n".join(sorted(crates)), *texts]
    (folder / "THIRD-PARTY.txt").write_text("\n\n".join(parts) + "\n", encoding="utf-8")
