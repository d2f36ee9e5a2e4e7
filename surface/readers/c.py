"""The C header, as a C99 compiler sees it."""

import re
import subprocess
from collections.abc import Iterator

import tree_sitter_c
from tree_sitter import Node

from ..sources import Sources, Unreadable, read
from .syntax import children, descendants, field, parse, text


def lines(sources: Sources) -> Iterator[str]:
    path = sources.repository / "integrations/c/include/callboard.h"
    # What it includes is the system's, and not part of the surface.
    own = re.sub(r"^#include <.*", "", read(path), flags=re.MULTILINE)
    macros = _preprocess(own, "-dM").splitlines()
    yield from (line.strip() for line in macros if line.startswith("#define CB_"))
    code = _preprocess(own)
    # A struct can grow only if its callers give its size: in its first field, or just before it among the arguments.
    growing = {*re.findall(r"struct (\w+) \{\s*uint32_t size;", code)}
    growing |= {*re.findall(r"uint32_t size,\s*(?:const )?(?:struct )?(\w+)", code)}
    for node in children(parse(tree_sitter_c.language(), code, path)):
        if node.type == "enum_specifier":
            yield from _enum(node)
        elif node.type == "type_definition":
            yield from _typedef(node, growing)
        elif node.type in ("declaration", "function_definition"):
            name = next(text(own) for own in descendants(node) if own.type == "identifier")
            yield f"{name}: {text(node).partition(' {')[0].removesuffix(';')}"
        else:
            raise Unreadable(f"{path}: the listing has no form for `{text(node)}`")


def _preprocess(source: str, *flags: str) -> str:
    command = ["cc", "-E", "-P", "-std=c99", *flags, "-x", "c", "-"]
    done = subprocess.run(command, input=source, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise Unreadable(f"the preprocessor refused callboard.h: {done.stderr.strip()}")
    return done.stdout


def _enum(node: Node) -> Iterator[str]:
    for own in children(node.child_by_field_name("body")):
        if not field(own, "value"):
            raise Unreadable(f"callboard.h: {text(own)} has no value written, so a change to it would not be seen")
        yield f"{field(node, 'name')}.{text(own)}"


def _typedef(node: Node, growing: set[str]) -> Iterator[str]:
    name, meaning = field(node, "declarator"), node.child_by_field_name("type")
    body = meaning.child_by_field_name("body") if meaning else None
    if meaning is None or body is None:
        yield f"{name}: {text(node).removesuffix(';')}"
    elif meaning.type == "enum_specifier":
        yield from _enum(meaning)
    else:
        yield f"{name}: {text(meaning.children[0])}" + ("" if name in growing else f" of {len(children(body))} fields")
        yield from (f"{name}[{at:02}] {text(own).removesuffix(';')}" for at, own in enumerate(children(body)))
