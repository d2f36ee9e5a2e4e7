"""Each test edits a copy of a real source, and runs the command as CI does."""

import os
import shutil
import subprocess
import sys

import pytest

from surface.sources import REPOSITORY, Sources

BUILT = Sources()
COPIED = [
    "console/src/generated",
    "crates/callboard/Cargo.toml",
    "crates/callboard/library",
    "crates/cli/src/serve",
    "crates/console/Cargo.toml",
    "crates/console/src",
    "crates/protocol/src",
    "integrations/bevy/Cargo.toml",
    "integrations/bevy/src",
    "integrations/c/include",
    "integrations/godot/project/addons/callboard",
    "integrations/godot/src",
    "integrations/unity/package/Runtime",
]
PROMISE, ADD = "breaks the first promise", "python -m surface --add"


def copy(source, to):
    to.parent.mkdir(parents=True, exist_ok=True)
    if source.is_dir():
        shutil.copytree(source, to, copy_function=copy_file)
    else:
        copy_file(source, to)


def copy_file(source, to):
    (os.symlink if str(source).endswith(".so") else shutil.copyfile)(source, to)


@pytest.fixture
def root(tmp_path):
    for name in COPIED:
        copy(REPOSITORY / name, tmp_path / name)
    for crate in ("callboard", "callboard_console"):
        copy(BUILT.doc / crate, tmp_path / "doc" / crate)
    copy(BUILT.python_package, tmp_path / "package")
    (tmp_path / "program").write_text(f'#!/bin/sh\n"{BUILT.program}" "$@"\n')
    (tmp_path / "program").chmod(0o755)
    (tmp_path / "surface").mkdir()
    return tmp_path


def surface(root, *words):
    places = ["--repository", root, "--doc", root / "doc", "--python-package", root / "package"]
    command = [sys.executable, "-B", "-m", "surface", *places, "--callboard", root / "program", *words]
    done = subprocess.run(command, cwd=REPOSITORY, capture_output=True, text=True)
    return done.returncode, done.stderr


HEADER, HOSTING = "integrations/c/include/callboard.h", "crates/protocol/src/hosting.rs"
TYPESCRIPT, LIBRARY = "console/src/generated/protocol.ts", "crates/callboard/library/core.play"
UNITY, GODOT = (
    "integrations/unity/package/Runtime/Wrapper/Run.cs",
    "integrations/godot/project/addons/callboard/actor.gd",
)
TABLES = "package/callboard/tables.py"
METHOD = '<div id="implementations-list"><section><h4 class="code-header">pub fn probe(at: %s)</h4></section></div>'
FUNCTION = "__all__ += ['probe']\ndef probe(%s) -> None: ..."
CALL = 'messages! { #[serde(tag = "type")] pub enum Call { ProbeIt { at: u8, %s } } }'


def inserting(path):
    source = path.read_text()
    before, mark, after = source.partition('<h2 id="blanket-implementations"')
    return lambda code: path.write_text(f"{before}\n{code}\n{mark}{after}")


@pytest.mark.parametrize(
    ("part", "file", "item", "first", "second"),
    [
        ("rust", "doc/callboard/struct.Runner.html", METHOD, "u8", "u16"),
        ("c", HEADER, "void cb_probe(%s at);", "int", "float"),
        ("c", HEADER, "enum CbProbe { CB_PROBE = %s };", "1", "2"),
        ("c", HEADER, "typedef struct CbProbe { %s } CbProbe;", "int a; int b;", "int b; int a;"),
        ("python", TABLES, FUNCTION, "at: int = 1", "at: int = 2"),
        ("commands", "program", "printf 'Options:\\n      --probe <%s>  Probes\\n'", "N", "T"),
        ("protocol", TYPESCRIPT, "export type Probe = { at: %s };", "number", "string"),
        ("protocol", HOSTING, CALL, "to: u8", '#[serde(rename = "too")] to: u8'),
        (
            "protocol",
            "crates/console/src/routes.rs",
            'fn f() { r.route("/api/v{VERSION}/probe", %s(f)) }',
            "get",
            "put",
        ),
        ("play", LIBRARY, "action probe <it: %s>:\n    takes 1 s", "Thing", "Gate"),
        ("play", LIBRARY, "kind Thing:\n    probe: low or %s = low", "high", "tall"),
        ("csharp", UNITY, "public class Probe { public %s At { get; } }", "int", "long"),
        ("godot", GODOT, "func probe(at: %s) -> void:\n\tpass", "int", "float"),
        ("bevy", "integrations/bevy/src/resource.rs", "impl Callboard { pub fn probe(at: %s) {} }", "u8", "u16"),
    ],
)
def test_an_added_a_changed_and_a_removed_item_are_caught(root, part, file, item, first, second):
    insert, listing = inserting(root / file), root / "surface" / f"{part}.txt"
    assert surface(root, part, "--add") == (0, "")

    insert(item % first)
    status, said = surface(root, part)
    assert status == 1 and ADD in said and PROMISE not in said and "probe" in said.lower()
    assert surface(root, part, "--add") == (0, "")
    listed = listing.read_text()

    insert(item % second)
    status, said = surface(root, part)
    assert status == 1 and PROMISE in said

    insert("")
    status, said = surface(root, part, "--add")
    assert status == 1 and PROMISE in said and ADD not in said
    assert listing.read_text() == listed


@pytest.mark.parametrize(
    ("part", "file", "item", "more", "breaks"),
    [
        ("python", TABLES, FUNCTION % "at: int, %s", "to: int = 1", False),
        ("python", TABLES, FUNCTION % "at: int, %s", "to: int", True),
        ("protocol", HOSTING, CALL, "to: Option<u8>", False),
        ("protocol", HOSTING, CALL, "to: u8", True),
        ("c", HEADER, "typedef struct CbProbe { uint32_t size; %s } CbProbe;", "int to;", False),
        ("c", HEADER, "typedef struct CbProbe { int at; %s } CbProbe;", "int to;", True),
    ],
)
def test_an_addition_breaks_the_promise_only_if_callers_must_change(root, part, file, item, more, breaks):
    insert = inserting(root / file)
    insert(item % "")
    assert surface(root, part, "--add") == (0, "")
    insert(item % more)
    status, said = surface(root, part)
    assert status == 1 and (PROMISE in said) == breaks


def test_what_is_not_public_changes_nothing(root):
    assert surface(root, "play", "csharp", "--add") == (0, "")
    inserting(root / LIBRARY)("kind Actor:\n    speed = 2 m/s\n\nto wander:\n    wait 1 s")
    inserting(root / UNITY)("internal class Probe { public int At; }")
    assert surface(root, "play", "csharp") == (0, "")


def test_too_little_is_refused_and_not_written(root):
    (root / HEADER).write_text("void cb_probe(void);")
    status, said = surface(root, "c", "--add")
    assert status == 2 and "only 1 items" in said
    assert not (root / "surface/c.txt").exists()


def test_a_missing_source_is_named(root):
    shutil.rmtree(root / "doc/callboard_console")
    status, said = surface(root, "rust")
    assert status == 2 and "callboard_console/all.html" in said and "cargo doc" in said
