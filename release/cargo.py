"""Runs Cargo, and learns from it what was built and where, since that differs between platforms."""

import json
import subprocess
import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
LIBRARY_ENDINGS = {".a", ".so", ".dylib", ".dll", ".lib"}


@dataclass
class Built:
    programs: list[Path] = field(default_factory=list)
    files: dict[Path, list[Path]] = field(default_factory=dict)

    @property
    def manifests(self) -> list[Path]:
        """Of every package that went into the build."""
        return list(self.files)

    def libraries(self, package: str) -> list[Path]:
        """Static and shared, with any import library."""
        (files,) = (files for manifest, files in self.files.items() if package_in(manifest)["name"] == package)
        return [file for file in files if file.suffix in LIBRARY_ENDINGS]


def package_in(manifest: Path) -> dict[str, Any]:
    return dict(tomllib.loads(manifest.read_text(encoding="utf-8"))["package"])


def build(workspace: Path, packages: list[str], profile: str) -> Built:
    command = ["cargo", "build", "--locked", f"--profile={profile}", "--message-format=json-render-diagnostics"]
    command += [f"--package={package}" for package in packages]
    built = Built()
    for message in map(json.loads, subprocess.check_output(command, cwd=workspace).splitlines()):
        if message["reason"] == "compiler-artifact":
            built.files.setdefault(Path(message["manifest_path"]), []).extend(map(Path, message["filenames"]))
            if message["executable"]:
                built.programs.append(Path(message["executable"]))
    return built


def version() -> str:
    return str(tomllib.loads((ROOT / "Cargo.toml").read_text(encoding="utf-8"))["workspace"]["package"]["version"])


def platform() -> str:
    """Such as linux-x86_64, macos-aarch64 or windows-x86_64."""
    lines = subprocess.check_output(["rustc", "--print", "cfg"], text=True).splitlines()
    settings = {name: value.strip('"') for name, _, value in (line.partition("=") for line in lines)}
    return f"{settings['target_os']}-{settings['target_arch']}"
