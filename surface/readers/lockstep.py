"""The messages of hosting in lockstep, by their names on the wire."""

import re
from collections.abc import Iterator
from pathlib import Path

from tree_sitter import Node

from ..sources import Unreadable, read
from .rust_source import body, members, parse
from .syntax import field

# Hosts send these, so a member that they must give is on the message's own line, and one more changes it.
SENT = {"Call", "Level", "Placing"}
UNDERSTOOD = re.compile(r'default|deny_unknown_fields|(tag|rename|alias) = "\w+"')


def lines(path: Path) -> Iterator[str]:
    # The macro only adds derives, and names in snake case. As a module's, its items are parsed.
    root = parse(path, read(path).replace("messages! {", "mod messages {"))
    for outer, _ in members(root):
        if outer.type == "type_item":
            yield f"lockstep {field(outer, 'name')} = {field(outer, 'type')}"
        for item, attributes in body(outer) if outer.type == "mod_item" else []:
            name, options = field(item, "name"), _serde(path, attributes)
            if item.type == "struct_item":
                yield from _message(path, f"lockstep {name}", item, name in SENT)
                continue
            yield f"lockstep {name} is tagged by {options.get('tag', 'its one key')}"
            for variant, own in body(item):
                snake = re.sub(r"(?<!^)(?=[A-Z])", "_", field(variant, "name")).lower()
                wire = _serde(path, own).get("rename", snake)
                yield from _message(path, f'lockstep {name} "{wire}"', variant, name in SENT)


def _message(path: Path, name: str, node: Node, is_sent: bool) -> Iterator[str]:
    required = []
    for member, attributes in body(node):
        if member.type != "field_declaration":
            raise Unreadable(f"{path}:{member.start_point.row + 1}: the listing has no form for a member with no name")
        options, sort = _serde(path, attributes), field(member, "type")
        wire = options.get("rename", field(member, "name").removeprefix("r#"))
        yield f"{name} .{wire}: {sort}"
        if "default" not in options and not sort.startswith("Option<"):
            required.append(wire)
    yield name + (f" requires {', '.join(sorted(required)) or 'nothing'}" if is_sent else "")


def _serde(path: Path, attributes: str) -> dict[str, str]:
    options = [own for group in re.findall(r"#\[serde\((.*?)\)]", attributes) for own in group.split(", ")]
    for option in options:
        if not UNDERSTOOD.fullmatch(option):
            raise Unreadable(f"{path}: the listing does not know what serde's `{option}` does on the wire")
    return {key: value.strip('"') for key, _, value in (own.partition(" = ") for own in options)}
