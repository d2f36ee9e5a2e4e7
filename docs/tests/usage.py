"""Holds a command that is only a pattern, such as `callboard run DIR --record FILE`, to the program's help."""

import re
import shlex
import subprocess
from functools import cache

from built import PROGRAM
from commands import CALLBOARD, Command

PLACEHOLDER = re.compile(r"(?<!\S)(\[?[A-Z]+(\|[A-Z]+)*(\.\w+)?]?|\.\.\.)(?!\S)")


@cache
def _help(*subcommand: str) -> str:
    return subprocess.check_output([PROGRAM, *subcommand, "--help"], text=True)


def subcommands() -> list[str]:
    return [name for name in re.findall(r"^  ([a-z]+)  ", _help(), re.MULTILINE) if name != "help"]


def flags(*subcommand: str) -> set[str]:
    pairs = re.findall(r"^ {2,6}(?:(-\w), )?(--[\w-]+)", _help(*subcommand), re.MULTILINE)
    return {flag for pair in pairs for flag in pair if flag}


def flags_in(text: str) -> list[str]:
    return re.findall(r"(?<!\S)--?[a-zA-Z][\w-]*", re.sub(r"""'[^']*'|"[^"]*\"""", "", text))


def is_pattern(command: Command) -> bool:
    """It has a placeholder, or only names a command that needs arguments."""
    if not (command.is_inline and CALLBOARD.match(command.text)):
        return False
    text = CALLBOARD.sub("", command.text, count=1)
    name, *rest = shlex.split(text)
    if PLACEHOLDER.search(text):
        return True
    needs_more = name in subcommands() and re.search(r"^Usage: .*<", _help(name), re.MULTILINE)
    return bool(needs_more) and all(word.startswith("-") for word in rest)


def faults(pattern: str) -> list[str]:
    name, _, rest = CALLBOARD.sub("", pattern, count=1).partition(" ")
    if name not in subcommands():
        return [f"there is no command {name}"]
    found = [f"{name} has no {flag}" for flag in flags_in(rest) if flag not in flags(name)]
    for flag, values in re.findall(r"(--[\w-]+) ([a-z|]+)(?!\S)", rest):
        entry = re.search(rf"^ +(?:-\w, )?{flag} (.*?)^ {{2,6}}-", _help(name), re.MULTILINE | re.DOTALL)
        if entry and "possible values" in entry[1].lower():
            words = re.findall(r"\w+", entry[1])
            found += [f"{flag} cannot be {value}" for value in values.split("|") if value not in words]
    return found
