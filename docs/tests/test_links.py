"""Each relative link leads to a file, and to a heading if it names one."""

from functools import cache
from urllib.parse import unquote, urlsplit

from pages import PAGES, ROOT, Page


@cache
def anchors(path):
    return Page(str(path.relative_to(ROOT))).anchors()


def leads_somewhere(page, link):
    parts = urlsplit(link)
    if parts.scheme or parts.netloc:
        return True
    if not parts.path:
        return unquote(parts.fragment) in page.anchors()
    target = (page.folder / unquote(parts.path)).resolve()
    if not (target.exists() and target.is_relative_to(ROOT)):
        return False
    if parts.fragment and target.is_dir():
        target /= "README.md"
    return not parts.fragment or unquote(parts.fragment) in anchors(target)


def broken(page):
    return [f"{page.name}:{line}: {link}" for line, link in page.links() if not leads_somewhere(page, link)]


def test_links_lead_somewhere():
    assert [link for page in PAGES for link in broken(page)] == []


def test_broken_links_are_found():
    text = "# A `b`, c\n[1](#a-b-c) [2](#d) [3](../README.md#callboard)\n[4](../README.md#d) ![5](none.png)"
    assert broken(Page("docs/wrong.md", text)) == [
        "docs/wrong.md:2: #d",
        "docs/wrong.md:3: ../README.md#d",
        "docs/wrong.md:3: none.png",
    ]
