"""Items of Rust source, for what has no pages from rustdoc."""

from collections.abc import Iterator
from pathlib import Path

import tree_sitter_rust
from tree_sitter import Node

from ..sources import read
from . import syntax
from .syntax import children, text


def parse(path: Path, source: str | None = None) -> Node:
    return syntax.parse(tree_sitter_rust.language(), read(path) if source is None else source, path)


def members(node: Node | None) -> Iterator[tuple[Node, str]]:
    """Each item, field or variant, with its attributes."""
    attributes = ""
    for child in children(node):
        if child.type == "attribute_item":
            attributes += text(child)
        else:
            yield child, attributes
            attributes = ""


def body(node: Node) -> list[tuple[Node, str]]:
    return list(members(node.child_by_field_name("body")))
