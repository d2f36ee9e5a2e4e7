"""What the Godot addon offers to GDScript, from its scripts and its extension."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from ..sources import Sources, read
from .rust_source import body, members, parse
from .signatures import Parameter, signature
from .syntax import children, field, one_line, text

FUNCTION = re.compile(r"^(static )?func ([a-z]\w*)\(((?s:.*?))\)( -> [^:\n]+)?:", re.MULTILINE)
VARIABLE = re.compile(r"^(@export.*\s)?(?:static )?(var|const) ([a-zA-Z]\w*) ?(.*?):?$", re.MULTILINE)


def lines(sources: Sources) -> Iterator[str]:
    for path in sources.files("integrations/godot/project/addons/callboard/**/*.gd"):
        source = re.sub(r'("[^"\n]*")|[ \t]*#.*', r"\1", read(path))
        # A script with no class name is the addon's own.
        if named := re.search(r"^class_name (\w+)", source, re.MULTILINE):
            yield from (named[1] + line for line in _script(source))
    for path in sources.files("integrations/godot/src/**/*.rs"):
        for item, attributes in members(parse(path)):
            if "GodotClass" in attributes:
                yield from (field(item, "name") + line for line in _class(item, attributes))
            elif "godot_api" in attributes:
                yield from (field(item, "type") + line for line in _methods(item))


def _script(source: str) -> Iterator[str]:
    yield from (f": extends {base}" for base in re.findall(r"^extends (\w+)", source, re.MULTILINE))
    yield from (f".{own}: signal" for own in re.findall(r"^signal ([a-z].*)", source, re.MULTILINE))
    for name, choices in re.findall(r"^enum ([A-Z]\w*) \{([^}]*)}", source, re.MULTILINE):
        for at, choice in enumerate(one_line(choices).split(", ")):
            yield f".{name}.{choice}" + ("" if "=" in choice else f" = {at}")
    for export, keyword, name, rest in VARIABLE.findall(source):
        if "preload(" not in rest:
            is_exported = export and not export.startswith(("@export_group", "@export_subgroup", "@export_category"))
            yield f".{name}: {'exported ' if is_exported else ''}{keyword} {rest.removeprefix(': ').rstrip(' =[{')}"
    for static, name, parameters, returns in FUNCTION.findall(source):
        each = re.findall(r"(?:[^,\[(]|\[[^]]*]|\([^)]*\))+", one_line(parameters))
        offered = [Parameter(own.strip(), "=" in own) for own in each]
        yield from signature(f".{name}", offered, returns + (", static" if static else ""))


def _class(item: Node, attributes: str) -> Iterator[str]:
    base = re.search(r"\bbase = (\w+)", attributes)
    yield f": extends {base[1] if base else 'RefCounted'}"
    for member, own in body(item):
        if "#[var" in own or "#[export" in own:
            sort = re.sub(r"^PhantomVar<(.*)>$", r"\1", field(member, "type"))
            name = f".{field(member, 'name')}"
            yield f"{name}: {'exported ' if '#[export' in own else ''}var {sort}"
            yield from [] if "no_set" in own else [f"{name} can be set"]


def _methods(item: Node) -> Iterator[str]:
    for member, attributes in body(item):
        offered = re.search(r"#\[(func|signal|constant)\b(?:[^]]*rename = (\w+))?", attributes)
        if offered and not (name := offered[2] or field(member, "name")).startswith("_"):
            parameters = ", ".join(map(text, children(member.child_by_field_name("parameters"), "parameter")))
            returns = field(member, "return_type") or field(member, "type")
            yield f".{name}({parameters})" + (f" -> {returns}" if returns else "") + f": {offered[1]}"
