"""The manual's pages, read as Markdown."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token

ROOT = Path(__file__).resolve().parents[2]
PLACES = ("README.md", "CONTRIBUTING.md", "docs/*.md", "integrations/*/README.md")


@dataclass(frozen=True)
class Block:
    line: int
    language: str
    text: str
    section: int


class Page:
    def __init__(self, name: str, text: str | None = None) -> None:
        self.name, self.folder = name, (ROOT / name).parent
        source = (ROOT / name).read_text("utf-8") if text is None else text
        self._tokens = MarkdownIt("commonmark").enable("table").parse(source)

    def blocks(self, language: str | None = None) -> list[Block]:
        found, section = [], 0
        for token in self._tokens:
            section += token.type == "heading_open"
            if token.type in ("fence", "code_block") and token.map:
                found.append(Block(token.map[0] + 1 + (token.type == "fence"), token.info, token.content, section))
        return [block for block in found if language in (None, block.language)]

    def spans(self) -> list[tuple[int, str]]:
        return [(line, token.content) for line, token in self._inlines() if token.type == "code_inline"]

    def links(self) -> list[tuple[int, str]]:
        targets = ((line, token.attrGet("href") or token.attrGet("src")) for line, token in self._inlines())
        return [(line, str(target)) for line, target in targets if target]

    def anchors(self) -> set[str]:
        """As GitHub makes them."""
        seen: Counter[str] = Counter()
        for opening, title in zip(self._tokens, self._tokens[1:], strict=False):
            if opening.type == "heading_open":
                words = "".join(token.content for token in title.children or [])
                seen[re.sub(r"[^\w -]", "", words.lower()).replace(" ", "-")] += 1
        return {f"{name}-{repeat}" if repeat else name for name, count in seen.items() for repeat in range(count)}

    def _inlines(self) -> Iterator[tuple[int, Token]]:
        for parent in self._tokens:
            line = parent.map[0] + 1 if parent.map else 0
            for token in parent.children or []:
                line += token.type in ("softbreak", "hardbreak")
                yield line, token


PAGES = [Page(path.relative_to(ROOT).as_posix()) for place in PLACES for path in sorted(ROOT.glob(place))]
