"""The public crates, from rustdoc's pages: these leave out what is hidden, and have macros expanded."""

import re
from collections.abc import Iterator
from pathlib import Path

from bs4 import BeautifulSoup, Tag

from ..sources import Sources, Unreadable, read
from . import features
from .syntax import one_line

CRATES = {"callboard": "crates/callboard", "callboard_console": "crates/console"}


def lines(sources: Sources) -> Iterator[str]:
    for crate, folder in CRATES.items():
        yield from features.lines(sources.repository / folder / "Cargo.toml")
        index = sources.doc / crate / "all.html"
        if not index.exists():
            raise Unreadable(f"there is no {index}: run `cargo doc -p callboard -p callboard-console --no-deps`")
        # By the index, since rustdoc leaves the page of an item that is gone.
        links = _page(index).select("ul.all-items a")
        if not links:
            raise Unreadable(f"{index}: it lists no items")
        for link in links:
            name = f"{crate}::{link.get_text()}"
            yield from (f"{name}{line}" for line in _item(index.parent / str(link["href"])))


def _page(path: Path) -> BeautifulSoup:
    # The blanket impls come last, and are most of a page.
    return BeautifulSoup(read(path).partition('<h2 id="blanket-implementations"')[0], "html.parser")


def _item(path: Path) -> Iterator[str]:
    page, sort = _page(path), path.name.partition(".")[0]
    declaration = page.select_one("pre.item-decl")
    if declaration is None:
        raise Unreadable(f"{path}: it has no declaration")
    for clause in page.select("div.where"):
        clause.insert_before(" ")
    for note in page.select(".item-decl summary, .code-header .tooltip, .item-decl .tooltip"):
        note.decompose()
    if sort in ("struct", "enum"):
        yield from _shape(page, _code(declaration))
    elif sort == "constant":
        yield ": " + _code(declaration).partition(" = ")[0].removesuffix(";")
    elif sort in ("fn", "type", "static"):
        yield ": " + _code(declaration)
    else:
        raise Unreadable(f"{path}: the listing has no form for a {sort}; give it one in {Path(__file__).name}")
    yield from _impls(page)


def _code(tag: Tag) -> str:
    code = one_line(tag.get_text())
    return re.sub(r"#\[(?!non_exhaustive|repr)[^]]*] ?", "", code).replace("]pub ", "] pub ")


def _shape(page: Tag, declaration: str) -> Iterator[str]:
    head = re.split(r" \{|;|(?<!repr)\(", declaration)[0]
    members = []
    for field in page.select("span.structfield[id]"):
        members.append(str(field["id"]).removeprefix("structfield."))
        yield "." + _code(field.code or field)
    for variant in page.select("section.variant"):
        name = str(variant["id"]).removeprefix("variant.")
        members.append(name)
        fields = [_code(own) for own in page.select(f'span[id^="variant.{name}.field."] code')]
        shown = _code(variant.h3 or variant).removeprefix("#[non_exhaustive]").strip()
        is_open = re.search(rf"#\[non_exhaustive] ?{name}\b", declaration)
        yield f"::{shown}" + (" #[non_exhaustive]" if is_open else _closed([own.split(":")[0] for own in fields]))
        yield from (f"::{name}.{own}" for own in fields)
    is_open_type = "non_exhaustive" in head or re.search(r"/\* private fields \*/|[(,] ?_[,)]", declaration)
    yield f": {head}" + ("" if is_open_type else _closed(members))


def _closed(members: list[str]) -> str:
    """A program may rely on there being no others, so one more must change this line."""
    return f" with only {', '.join(sorted(members))}" if members else ""


def _impls(page: Tag) -> Iterator[str]:
    for header in page.select("#implementations-list section:not(.impl) > .code-header"):
        code = _code(header)
        name = re.search(r"\b(?:fn|const(?! fn)|type) (\w+)", code)
        yield f"::{name[1] if name else ''}: {code.partition(' = ')[0] if ' fn ' not in code else code}"
    for header in page.select("#trait-implementations-list section.impl > .code-header"):
        code = _code(header)
        # An unstable trait, which comes with deriving PartialEq.
        if "StructuralPartialEq" in code:
            continue
        yield f": {code}"
        summary = header.parent.parent if header.parent else None
        if summary and summary.name == "summary" and summary.parent:
            yield from (f": {code} has {_code(own)}" for own in summary.parent.select(".associatedtype > .code-header"))
    for header in page.select("#synthetic-implementations-list .code-header"):
        if re.match(r"impl(<.*>)? (Send|Sync) for ", code := _code(header)):
            yield f": {code}"
