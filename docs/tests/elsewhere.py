"""The commands that need another toolchain or a long build, and what runs each of them, if anything does."""

import re
from dataclasses import dataclass

from commands import Command
from pages import ROOT


@dataclass(frozen=True)
class Row:
    """`by` is a part of .ci/full, and then each script that the one before calls. The last of them has `words`."""

    command: str
    by: str
    words: str = ""
    but: str = ""


NOTHING = ""
WHEEL = "installing > integrations/python/check-wheel"
RELEASE = "installing > release/check"
RUN = "run > .ci/run"
C = "hosts > integrations/c/check"
GODOT = "hosts > integrations/godot/check"

# A command is a regular expression, and is matched whole.
# fmt: off
TABLE = [
    Row(r"\.ci/run", "run", "bash .ci/run"),
    Row(r"\.ci/fuzz/run", "fuzz", ".ci/fuzz/run"),
    Row(r"benches/run( \w+)*", "benchmarks", "benches/run", "all at once"),
    Row(r"cargo test --workspace", RUN, "cargo test --workspace\n"),
    Row(r"cargo test --workspace --test it acuity -- --nocapture", RUN, "cargo test --workspace\n", "among the rest"),
    Row(r"cargo build --workspace", RUN, "cargo build --workspace", "with --lib --tests"),
    Row(r"cargo build --release", "verification", "cargo build --release"),
    Row(r"cargo build --release -p callboard-c", RELEASE, "HERE / \"build\"", "as a part of release/build"),
    Row(r"cargo doc -p callboard --open", "api", "cargo doc --package callboard", "not opened"),
    Row(r"cargo install --locked --git URL", RELEASE, "try_installing(FROM_GIT"),
    Row(r"cargo install --locked --path crates/cli", RELEASE, "try_installing(FROM_PATH"),
    Row(r"cargo add callboard(-bevy)? --git URL", RELEASE, '"cargo", "add"', "resolved and not built"),
    Row(r"UPDATE=1 cargo test -p callboard-protocol", "generating", "UPDATE=1 cargo test -p callboard-protocol"),
    Row(r"cargo run --example headless", "hosts > integrations/bevy/check", "cargo run --locked --example headless"),
    Row(r"python3 release/build", RELEASE, "HERE / \"build\""),
    Row(r"python3 release/build --godot", GODOT, "python3 release/build --godot", "unoptimised"),
    Row(r"docs/tests/check", RUN, "docs/tests/check"),
    Row(r"python -m surface", RUN, "python -m surface"),
    Row(r"python -m surface --add", "api", "pytest --quiet -p no:cacheprovider surface", "on copies of the listings"),
    Row(r"python -m verification", "verification", "python -m verification\n"),
    Row(r"python -m verification --quick", RUN, "python -m verification --quick"),
    Row(r"pip install -r verification/requirements\.txt", RUN, "--requirement verification/requirements.txt"),
    Row(r"pip install '(callboard\[dask] @ )?git\+URL#subdirectory=integrations/python'", WHEEL,
        "git+file://$root#subdirectory=integrations/python", "with no extra"),
    Row(r"pip install '\./integrations/python\[(pandas|dask,pettingzoo)]'", WHEEL, "${wheel}[dask,pettingzoo]",
        "from the wheel, and with these extras"),
    Row(r"npm run build", RUN, "npm --prefix console run build", "into another folder"),
    Row(r"npm run check", RUN, "npm --prefix console run check"),
    Row(r"npm test", RUN, "npm --prefix console test"),
    Row(r"CALLBOARD_URL=LINK npm run dev", RUN, "npm --prefix console test", "by dev-server.spec.ts"),
    Row(r"npm ci && npm run package", RUN, "npm --prefix integrations/vscode run package"),
    Row(r"cmake -S integrations/c/samples -B target/samples && cmake --build target/samples", C,
        'cmake --build "$SCRATCH/cmake"', "with the unoptimised library"),
    Row(r"target/samples/evacuation integrations/c/samples/office", C, '"$SCRATCH/cmake/$sample" samples/office'),
    Row(r"integrations/bevy/check", "hosts", "integrations/bevy/check"),
    Row(r"integrations/c/check", "hosts", "integrations/c/check"),
    Row(r"integrations/c/header", C, "integrations/c/header --verify", "only to compare"),
    Row(r"integrations/c/bench/run", "benchmarks > benches/run", "integrations/c/bench/run"),
    Row(r"integrations/godot/check", "hosts", "integrations/godot/check"),
    Row(r"godot --editor --path integrations/godot/project", GODOT, "--editor --path", "headless, in a copy"),
    Row(r"integrations/python/check", RUN, "integrations/python/check"),
    Row(r"integrations/python/check-wheel", "installing", "integrations/python/check-wheel"),
    Row(r"integrations/unity/check", "hosts", "integrations/unity/check"),
    Row(r"integrations/unity/check --write", "generating", "integrations/unity/check --write"),
    Row(r"integrations/unity/bench", "benchmarks > benches/run", "integrations/unity/bench"),
    Row(r"\.ci/full( \w+)*", NOTHING, but="it is what runs the others"),
    Row(r"code --install-extension callboard\.vsix", NOTHING, but="it needs VS Code"),
]
# fmt: on


def from_root(command: Command) -> str:
    """A page may name a script from its own folder."""
    first, space, rest = command.text.partition(" ")
    script = (ROOT / command.page).parent / first
    return script.relative_to(ROOT).as_posix() + space + rest if script.is_file() else command.text


def row_of(command: Command) -> Row | None:
    return next((row for row in TABLE if re.fullmatch(row.command, from_root(command))), None)
