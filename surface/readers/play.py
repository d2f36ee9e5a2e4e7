"""What the built-in libraries declare."""

import re
from collections.abc import Iterator

from ..sources import Sources, Unreadable, read

# These say how a thing is done, which a release may improve.
BEHAVIOUR = ("to ", "when ", "every ", "find it ", "knows ", "avoid ", "keep out of ", "also plays ")
# The notation of the papers can give the slots of these by name.
NAMED_SLOTS = ("concept", "situation", "fact")


def lines(sources: Sources) -> Iterator[str]:
    for path in sources.files("crates/callboard/library/*.play"):
        yield f"{path.stem}: library"
        owner, depth = "", 0
        for number, whole in enumerate(read(path).splitlines(), 1):
            line = re.sub(r'("[^"]*")|#.*', r"\1", whole).rstrip().removesuffix(":")
            if not line:
                continue
            indent = len(line) - len(line.lstrip())
            if whole.endswith("# Internal"):
                owner, depth = (owner, depth) if indent else ("to", 0)
                continue
            try:
                if indent == 0:
                    owner, depth = line, 0
                    yield from (f"{path.stem}: {own}" for own in _declaration(line))
                elif indent == (depth := depth or indent):
                    yield from (f"{path.stem}: {own}" for own in _member(owner, line.lstrip()))
            except Unreadable as cause:
                raise Unreadable(f"{path}:{number}: {cause}") from None


def _declaration(line: str) -> Iterator[str]:
    keyword, _, rest = line.partition(" ")
    if keyword == "use":
        yield from (f"use {library}" for library in rest.split(", "))
    elif keyword == "kind":
        name, *parents = re.split(r" (?:is|and) an? |, an? ", rest)
        yield from (f"kind {name} has the parent {parent}" for parent in parents)
    elif keyword in ("role", "model", "feeling", "policy"):
        yield line.partition(" while ")[0]
    elif keyword == "synonym":
        yield _unnamed(line)
    elif keyword in (*NAMED_SLOTS, "activity", "action", "goal", "script"):
        phrase, *marks = (line if keyword in NAMED_SLOTS else _unnamed(line)).split(", ")
        yield phrase
        yield from (f"{phrase}, {mark}" for mark in marks if mark != "quiet" and not mark.startswith("seen as "))
    elif keyword != "to":
        raise Unreadable(f"the listing has no form for `{line}`")


def _unnamed(phrase: str) -> str:
    if phrase.startswith("synonym "):
        # Its slots are numbered, since what it means may have them in another order.
        names = list(dict.fromkeys(re.findall(r"<(\w+)", phrase)))
        return re.sub(r"<(\w+)", lambda slot: f"<{names.index(slot[1]) + 1}", phrase)
    return re.sub(r"<\w+: ", "<", phrase)


def _member(owner: str, line: str) -> Iterator[str]:
    keyword = owner.partition(" ")[0]
    name = re.split(r" is an? | plays |, " if keyword != "script" else ", ", owner)[0]
    if keyword == "kind":
        yield from (f"{name} has {own}" for own in _quality(line))
    elif keyword in ("role", "model") and not line.startswith(BEHAVIOUR):
        yield from (f"{name} has {own}" for own in _declaration(line))
    elif keyword == "script":
        yield from (f"{name} {own}" for own in _of_script(line))


def _quality(line: str) -> Iterator[str]:
    # A line with no type gives a default or a rule.
    if not (declared := re.match(r"([\w -]+): (.*)", line)):
        return
    name, sort = declared[1], re.split(r" = |, on examination|, shared", declared[2])[0]
    if " or " in sort and sort != "yes or no":
        yield from (f"{name}: can be {choice}" for choice in re.split(r", | or ", sort))
    else:
        yield f"{name}: {sort}"
    yield from (f"{name}: {mark}" for mark in ("on examination", "shared") if f", {mark}" in line)


def _of_script(line: str) -> Iterator[str]:
    if need := re.fullmatch(r"(needs .*?\b[A-Z]\w*).* as (.+)", line):
        yield f"{need[1]} as {need[2]}"
    elif line.startswith("given "):
        name, has_default, _ = line.partition(" = ")
        yield f"is {name}" + ("" if has_default else ", required")
    elif line.startswith(("scene ", "fork ", "join ")):
        scene = f"has scene {line.partition(' ')[2].partition(', ')[0]}"
        yield from [scene, f"{scene}, checkpoint"] if ", checkpoint" in line else [scene]
    else:
        raise Unreadable(f"the listing has no form for `{line}`")
