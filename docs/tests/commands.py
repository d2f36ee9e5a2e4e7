"""Finds the commands of a page, and the output that it shows for them."""

import json
import os
import re
from dataclasses import dataclass, field

from pages import ROOT, Block, Page

SHELLS = ("sh", "bash", "shell", "console")
CALLBOARD = re.compile(r"(callboard|target/release/callboard|cargo run --release --) ")
# In running text, a command can be told from a phrase of the language only by how it begins.
PROGRAM = re.compile(
    r"([A-Z_]+=\S+|\./\S+|apt|apt-get|bash|brew|cargo|cc|cd|cmake|code|curl|docker|dotnet|gcc|git|godot|micromamba"
    r"|node|npm|npx|pip|pytest|python3?|ruff|rustup|sh|sqlite3|sudo|uv) \S"
)
NO_COMMANDS = {"callboard snapshot"}  # The first line of a snapshot.


@dataclass
class Command:
    page: str
    line: int
    text: str
    is_inline: bool = False
    shown: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        return f"{self.page}:{self.line}: {self.text}"


def commands(page: Page) -> list[Command]:
    found = [Command(page.name, line, text, True) for line, text in page.spans() if _is_command(text, page)]
    blocks = page.blocks()
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        if _is_transcript(block):
            found += _of_transcript(page, block)
        elif block.language in SHELLS:
            found += _of_script(page, block, following)
    return sorted(found, key=lambda command: command.line)


def _is_command(text: str, page: Page) -> bool:
    if CALLBOARD.match(text) or PROGRAM.match(text):
        return text not in NO_COMMANDS
    first = text.partition(" ")[0]
    scripts = [folder / first for folder in (ROOT, page.folder)] if first else []
    return any(script.is_file() and os.access(script, os.X_OK) for script in scripts)


def _is_transcript(block: Block) -> bool:
    return any(line.startswith("$ ") for line in block.text.splitlines())


def _of_transcript(page: Page, block: Block) -> list[Command]:
    found = []
    for number, line in enumerate(block.text.splitlines(), block.line):
        if line.startswith("$ "):
            found.append(_command(page, number, line[2:]))
        elif found:
            found[-1].shown.append(line)
    return found


def _of_script(page: Page, block: Block, following: Block | None) -> list[Command]:
    """A `text` block that comes next, under the same heading, is the output of the last `callboard`."""
    found, begun = [], ""
    for number, line in enumerate(block.text.splitlines(), block.line):
        if line.endswith("\\"):
            begun += line[:-1]
        elif line.strip() and not line.lstrip().startswith("#"):
            found.append(_command(page, number, begun + line))
            begun = ""
    own = [command for command in found if CALLBOARD.match(command.text)]
    is_output = following and following.language == "text" and following.section == block.section
    if own and following and is_output and not _is_transcript(following):
        own[-1].shown += following.text.splitlines()
    return found


def _command(page: Page, number: int, line: str) -> Command:
    """A comment that is JSON is the command's output."""
    text, comment = line, ""
    for match in re.finditer(r"""'[^']*'|"[^"]*"|\s(#)""", line):
        if match[1]:
            text, comment = line[: match.start()], line[match.end() :].strip()
            break
    try:
        json.loads(comment)
    except ValueError:
        return Command(page.name, number, text.strip())
    return Command(page.name, number, text.strip(), shown=[comment])


def first_missing(shown: list[str], printed: str) -> str | None:
    """The lines must be printed whole and in order, and may have others between them."""
    lines = iter(printed.splitlines())
    return next((line for line in shown if line.strip() not in ("", "...") and line not in lines), None)
