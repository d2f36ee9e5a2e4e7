"""The routes under /api/v1, and the parameters of their queries."""

import re
from collections.abc import Iterator

from ..sources import Sources, Unreadable, read
from .rust_source import body, members, parse
from .syntax import field

ROUTE = re.compile(r'\.route\(\s*(?:&format!\()?"([^"]*)"\)?,\s*(\w+)\((\w*)')
PREFIX = "/api/v{VERSION}"


def lines(sources: Sources) -> Iterator[str]:
    for path in sources.files("crates/console/src/**/*.rs") + sources.files("crates/cli/src/serve/**/*.rs"):
        source = read(path)
        if PREFIX not in source:
            continue
        found = [route for route in ROUTE.findall(source) if route[0].startswith(PREFIX)]
        for router in re.findall(rf'\.nest\(&format!\("{re.escape(PREFIX)}"\), (\w+)\)', source):
            chain = re.search(rf"let {router} = Router::new\(\)[^;]*", source)
            if not chain:
                raise Unreadable(f"{path}: cannot find the routes of `{router}`")
            found += ROUTE.findall(chain[0])
        items = {field(item, "name"): item for item, _ in members(parse(path, source))}
        for route, method, handler in found:
            # The version itself is listed with the messages.
            name = f"route {method.upper()} /api/v1{route.removeprefix(PREFIX)}"
            yield name
            parameters = field(items[handler], "parameters") if handler in items else ""
            for query in re.findall(r"\bQuery<(\w+)>", parameters):
                if query not in items:
                    raise Unreadable(f"{path}: cannot find the fields of `{query}`")
                yield from (f"{name} ?{field(own, 'name')}: {field(own, 'type')}" for own, _ in body(items[query]))
