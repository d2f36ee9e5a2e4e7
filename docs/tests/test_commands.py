"""Each command of the manual is run here, unless it is only a pattern or is run elsewhere."""

import re

import pytest
import usage
from commands import commands
from elsewhere import row_of
from pages import PAGES, Page
from reader import Reader
from suppositions import CUTS, LONG

# Flags that a page gives alone, and that are another program's.
OTHERS_FLAGS = {
    "docs/verification.md": {"--callboard", "--jobs"},
    "integrations/c/README.md": {"--full"},
    "integrations/godot/README.md": {"--headless", "--import"},
}


def to_run(page):
    found = []
    for command in commands(page):
        is_mentioned_again = command.is_inline and any(own.text == command.text for own in found)
        if not (usage.is_pattern(command) or row_of(command) or is_mentioned_again):
            found.append(command)
    return found


def follow(page, folder, is_whole=False):
    with Reader(page, folder, is_whole) as reader:
        for command in to_run(page):
            reader.follow(command)
        if page.blocks("python"):
            reader.run_python()


def usage_faults(page):
    patterns = [(command.line, command.text) for command in commands(page) if usage.is_pattern(command)]
    known = usage.flags().union(*map(usage.flags, usage.subcommands()), OTHERS_FLAGS.get(page.name, ()))
    found = []
    for line, text in page.spans():
        if text.startswith("--"):
            found += [(line, f"no command has {flag}") for flag in usage.flags_in(text) if flag not in known]
        elif text.partition(" ")[0] in usage.subcommands() and usage.flags_in(text):
            patterns.append((line, text))
    found += [(line, fault) for line, text in patterns for fault in usage.faults(text)]
    return [f"{page.name}:{line}: {fault}" for line, fault in found]


@pytest.mark.parametrize(
    "page", [own for own in PAGES if to_run(own) or own.blocks("python")], ids=lambda own: own.name
)
def test_a_reader_can_follow(page, tmp_path, pytestconfig):
    follow(page, tmp_path, pytestconfig.getoption("whole"))


def test_patterns_have_commands_and_flags_that_exist():
    assert [fault for page in PAGES for fault in usage_faults(page)] == []


def test_each_cut_is_of_something():
    texts = [command.text for page in PAGES for command in to_run(page)]
    texts += [block.text for page in PAGES for block in page.blocks("python")]
    assert [cut for cut in [*CUTS, *LONG] if not any(re.search(cut, text) for text in texts)] == []


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("```sh\nmake install\n```", "Nothing runs this"),
        ("Then `cargo publish` it.", "Nothing runs this"),
        ("Then `callboard check nowhere`.", "status was 2"),
        ("Then `callboard inspect`.", "status was 2"),
        ("```sh\ncallboard serve nowhere\n```", "no link"),
        ("```text\n$ callboard --version\ncallboard 0.0.0\n```", "The page shows"),
        ("```sh\ncallboard --version\n```\nIt says:\n```text\ncallboard 0.0.0\n```", "The page shows"),
        ("```sh\ncallboard query examples/playground 'Kim is Kim' --at 0  # false\n```", "The page shows"),
        ("Try:\n\n```python\nimport json\njson.nothing\n```", "line 5"),
    ],
)
def test_a_wrong_page_fails(text, complaint, tmp_path):
    with pytest.raises(AssertionError, match=complaint):
        follow(Page("docs/wrong.md", text), tmp_path)


@pytest.mark.parametrize(
    ("span", "fault"),
    [
        ("callboard inspect DIR", "there is no command inspect"),
        ("callboard check DIR --record FILE", "check has no --record"),
        ("callboard constants DIR --to c|java", "--to cannot be java"),
        ("why --never", "why has no --never"),
        ("--never N", "no command has --never"),
    ],
)
def test_a_wrong_pattern_fails(span, fault):
    assert usage_faults(Page("docs/wrong.md", f"One.\nTwo: `{span}`")) == [f"docs/wrong.md:2: {fault}"]
