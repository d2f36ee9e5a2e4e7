"""The program's commands, from its help."""

import os
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

from ..sources import Sources, Unreadable

ENTRY = re.compile(r"^ {2,6}(?=\S)", re.MULTILINE)
FLAG = re.compile(r"(?:(-\w)(?:, )?)?(--[\w-]+)?(.*)")


def lines(sources: Sources) -> Iterator[str]:
    return _command(sources.program.absolute(), [])


def _command(program: Path, words: list[str]) -> Iterator[str]:
    name = " ".join(["callboard", *words])
    done = subprocess.run(
        [program, *words, "--help"], capture_output=True, encoding="utf-8", env=os.environ | {"NO_COLOR": "1"}
    )
    usage = re.search(r"^Usage: \S+(.*)", done.stdout, re.MULTILINE)
    if done.returncode or not usage:
        raise Unreadable(f"`{program} {' '.join([*words, '--help'])}` gave no usage. {done.stderr.strip()}")
    # All that is required is on the command's own line, so that requiring more changes it.
    required = [word for word in usage[1].split()[len(words) :] if not word.startswith("[")]
    yield f"{name}: requires {' '.join(required) or 'nothing'}"

    for heading, section in re.findall(r"^(\w[\w ]*):\n((?:(?: .*)?\n)+)", done.stdout, re.MULTILINE):
        for position, entry in enumerate(ENTRY.split(section)[1:]):
            head = re.split(r"  |\n", entry)[0]
            if heading == "Commands":
                yield from [f"{name} help"] if head == "help" else _command(program, [*words, head])
            elif heading == "Arguments":
                yield f"{name} argument {position}: {head}"
                yield from (f"{name} argument {position} can be {value}" for value in _values(entry))
            elif head.startswith("-") and (flag := FLAG.fullmatch(head)):
                short, long, value_name = flag.groups()
                own = long or short
                yield f"{name} {own}{value_name}" + (", required" if own in required else "")
                yield from [f"{name} {own} is also {short}"] if short and long else []
                yield from (f"{name} {own} can be {value}" for value in _values(entry))


def _values(entry: str) -> list[str]:
    if inline := re.search(r"\[possible values: ([^]]*)]", " ".join(entry.split())):
        return inline[1].split(", ")
    return re.findall(r"^ +- ([^\s:]+)", entry.partition("Possible values:")[2], re.MULTILINE)
