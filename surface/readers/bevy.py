"""The Bevy plugin, from its source: to document it would take a build of Bevy."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from ..sources import Sources
from . import features
from .rust_source import body, members, parse
from .syntax import children, field, text


def lines(sources: Sources) -> Iterator[str]:
    folder = sources.repository / "integrations/bevy"
    yield from features.lines(folder / "Cargo.toml")
    exported = set(_exports(parse(folder / "src/lib.rs"), ""))
    yield from (f"callboard_bevy::{name}" for name in exported)
    for path in sources.files("integrations/bevy/src/**/*.rs"):
        for item, attributes in members(parse(path)):
            name = field(item, "name") or field(item, "type").partition("<")[0]
            if name in exported and "doc(hidden)" not in attributes:
                yield from (f"callboard_bevy::{name}{line}" for line in _item(item, attributes))


def _is_public(node: Node) -> bool:
    return text(node).startswith("pub ")


def _exports(node: Node | None, module: str) -> Iterator[str]:
    for item in filter(_is_public, children(node)):
        if item.type == "use_declaration":
            yield from (module + name for name in re.findall(r"(\w+|\*) ?[,;}]", text(item)))
        else:
            yield module + field(item, "name")
        if item.type == "mod_item":
            yield from _exports(item.child_by_field_name("body"), f"{module}{field(item, 'name')}::")


def _item(item: Node, attributes: str) -> Iterator[str]:
    if item.type in ("struct_item", "enum_item"):
        yield from _shape(item, attributes)
    elif item.type == "impl_item" and not field(item, "trait"):
        for member, own in body(item):
            if _is_public(member) and "doc(hidden)" not in own:
                yield f"::{field(member, 'name')}: {_head(member)}"
    elif item.type != "mod_item":
        yield f": {_head(item)}"


def _head(item: Node) -> str:
    return text(item).removesuffix(field(item, "body") or f"= {field(item, 'value')};").strip()


def _shape(item: Node, attributes: str) -> Iterator[str]:
    derived = ", ".join(re.findall(r"derive\(([^)]*)\)", attributes))
    yield from (f": derives {name}" for name in derived.split(", ") if name)
    head = _head(item).replace(" ;", "").removesuffix(";").strip()
    if field(item, "body").startswith("("):
        parts = item.child_by_field_name("body")
        types = parts.children_by_field_name("type") if parts else []
        public = [text(own) if text(own.prev_named_sibling) == "pub" else "_" for own in types]
        yield f": {'#[non_exhaustive] ' if 'non_exhaustive' in attributes else ''}pub struct({', '.join(public)})"
        return
    every = [member for member, _ in body(item)]
    shown = [own for own in every if own.type == "enum_variant" or _is_public(own)]
    yield from (f"::{text(own)}" if own.type == "enum_variant" else f".{text(own)[4:]}" for own in shown)
    if "non_exhaustive" in attributes:
        yield f": #[non_exhaustive] {head}"
    elif shown and shown == every:
        yield f": {head} with only {', '.join(sorted(field(own, 'name') for own in shown))}"
    else:
        yield f": {head}"
