"""Syntax trees, from tree-sitter."""

import re
from collections.abc import Iterator
from pathlib import Path

from tree_sitter import Language, Node, Parser

from ..sources import Unreadable


def parse(grammar: object, source: str, place: Path) -> Node:
    root = Parser(Language(grammar)).parse(source.encode()).root_node
    if root.has_error:
        fault = next((node for node in descendants(root) if node.is_error or node.is_missing), root)
        line = source.split("\n")[fault.start_point.row].strip()
        raise Unreadable(f"{place}: cannot parse `{line}`")
    return root


def descendants(node: Node) -> Iterator[Node]:
    for child in node.children:
        yield child
        yield from descendants(child)


def children(node: Node | None, *types: str) -> list[Node]:
    """Those of the types, or with none given, all but comments and punctuation."""
    named = [child for child in node.named_children if "comment" not in child.type] if node else []
    return [child for child in named if not types or child.type in types]


def text(node: Node | None) -> str:
    return one_line(node.text.decode()) if node and node.text else ""


def field(node: Node, name: str) -> str:
    return text(node.child_by_field_name(name))


def one_line(code: str) -> str:
    """The same, however it was wrapped."""
    code = re.sub(r"([(<\[]) ", r"\1", " ".join(code.split()))
    return re.sub(r", ([)>\]])", r"\1", code).removesuffix(",")
