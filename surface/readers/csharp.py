"""The Unity package."""

import re
from collections.abc import Iterator

import tree_sitter_c_sharp
from tree_sitter import Node

from ..sources import Sources, Unreadable, read
from .signatures import Parameter, signature
from .syntax import children, field, parse, text

TYPES = {f"{sort}_declaration" for sort in ("class", "struct", "enum", "interface", "record")}
# These do not change what a caller can write.
UNSEEN = {"public", "unsafe", "partial", "async", "extern"}


def lines(sources: Sources) -> Iterator[str]:
    for path in sources.files("integrations/unity/package/Runtime/**/*.cs"):
        yield from _scope(parse(tree_sitter_c_sharp.language(), read(path), path), "")


def _scope(node: Node | None, owner: str, is_open: bool = False) -> Iterator[str]:
    for member in children(node):
        modifiers = [text(own) for own in children(member, "modifier")]
        name = owner + field(member, "name")
        if member.type == "namespace_declaration":
            yield from _scope(member.child_by_field_name("body"), f"{name}.")
        elif member.type == "file_scoped_namespace_declaration":
            owner = f"{name}."
        elif member.type in ("preproc_if", "preproc_elif", "preproc_else"):
            yield from _scope(member, owner, is_open)
        elif is_open or _is_visible(member, modifiers):
            marks = "".join(f", {own}" for own in modifiers if own not in UNSEEN)
            yield from _type(member, name, marks) if member.type in TYPES else _member(member, owner, marks)


def _is_visible(member: Node, modifiers: list[str]) -> bool:
    # Scenes that a game has saved hold a serialised field by its name.
    is_saved = any("SerializeField" in text(own) for own in children(member, "attribute_list"))
    return is_saved or "public" in modifiers or ("protected" in modifiers and "private" not in modifiers)


def _type(node: Node, name: str, marks: str) -> Iterator[str]:
    sort, body = node.type.removesuffix("_declaration"), node.child_by_field_name("body")
    yield f"{name}: {sort}{marks}"
    yield from (f"{name}: extends {text(base)}" for bases in children(node, "base_list") for base in children(bases))
    if sort != "enum":
        yield from _scope(body, f"{name}.", sort == "interface")
        return
    base, count = "", 0
    for member in children(body, "enum_member_declaration"):
        if value := field(member, "value"):
            base, count = value, 0
        yield f"{name}.{field(member, 'name')} = {value or (f'{base} + {count}' if base else count)}"
        count += 1


def _member(node: Node, owner: str, marks: str) -> Iterator[str]:
    name, sort = field(node, "name"), field(node, "returns") or field(node, "type")
    if variables := children(node, "variable_declaration"):
        event = "event " if node.type == "event_field_declaration" else ""
        for own in children(variables[0], "variable_declarator"):
            yield f"{owner}{field(own, 'name')}: {event}{field(variables[0], 'type')}{marks}"
    elif node.type in ("property_declaration", "indexer_declaration", "event_declaration"):
        accessors = children(node.child_by_field_name("accessors"))
        offered = [field(own, "name") for own in accessors if not children(own, "modifier")] if accessors else ["get"]
        yield from (f"{owner}{name or 'this' + field(node, 'parameters')}: {sort}{marks}, {own}" for own in offered)
    elif parameters := node.child_by_field_name("parameters"):
        if node.type == "conversion_operator_declaration":
            name = "implicit operator" if re.search(r"\bimplicit operator\b", text(node)) else "explicit operator"
        name = (name or f"operator {field(node, 'operator')}") + field(node, "type_parameters")
        yield from signature(owner + name, _parameters(parameters), (f" -> {sort}" if sort else "") + marks)
    else:
        raise Unreadable(f"the listing has no form for `{text(node)}`, in {owner}")


def _parameters(node: Node) -> list[Parameter]:
    found = [Parameter(text(own), " = " in text(own)) for own in children(node, "parameter")]
    # The grammar gives this one no node of its own.
    rest = re.search(r"\bparams .*(?=\)$)", text(node))
    return [own for own in found if not own.text.startswith("params ")] + ([Parameter(rest[0], True)] if rest else [])
