"""The messages of a served run, from their TypeScript."""

from collections.abc import Iterator
from pathlib import Path

import tree_sitter_typescript
from tree_sitter import Node

from ..sources import Unreadable, read
from .syntax import children, descendants, field, parse, text

# Clients send these, so a member that they must give is on the message's own line, and one more changes it.
SENT = {"Command", "Request", "Value", "Viewpoint"}


def lines(path: Path) -> Iterator[str]:
    for export in children(parse(tree_sitter_typescript.language_typescript(), read(path), path)):
        declaration = export.child_by_field_name("declaration")
        if declaration and declaration.type == "lexical_declaration":
            yield from (line for own in children(declaration) for line in _constant(own))
        elif declaration and declaration.type == "type_alias_declaration":
            for variant in _alternatives(declaration.child_by_field_name("value")):
                yield from _variant(field(declaration, "name"), variant)
        else:
            raise Unreadable(f"{path}:{export.start_point.row + 1}: the listing has no form for this")


def _constant(node: Node) -> Iterator[str]:
    name = f"constant {field(node, 'name')}"
    whole = next((own for own in descendants(node) if own.type in ("array", "object")), None)
    if whole is None:
        yield f"{name} = {field(node, 'value')}"
    for at, own in enumerate(children(whole)):
        yield f"{name}.{text(own)}" if own.type == "pair" else f"{name}[{at}] = {text(own)}"


def _alternatives(node: Node | None) -> list[Node]:
    if node and node.type == "union_type":
        return [leaf for own in children(node) for leaf in _alternatives(own)]
    return [node] if node else []


def _variant(type_name: str, node: Node) -> Iterator[str]:
    name = f"message {type_name}"
    if node.type != "object_type":
        yield f"{name} can be {text(node)}"
        return
    members = {field(own, "name").strip('"'): field(own, "type").removeprefix(": ") for own in children(node)}
    if members.get("type", "").startswith('"'):
        name += f" {members.pop('type')}"
    required = sorted(member for member, sort in members.items() if not sort.endswith("| null"))
    yield name + (f" requires {', '.join(required) or 'nothing'}" if type_name in SENT else "")
    yield from (f"{name} .{member}: {sort}" for member, sort in members.items())
