"""The table of what is run elsewhere is true, as far as reading the scripts can show."""

import re

import pytest
from commands import commands
from elsewhere import TABLE, row_of
from pages import PAGES, ROOT

COMMANDS = [command for page in PAGES for command in commands(page)]


def code(script):
    return re.sub(r"^\s*#.*\n", "", (ROOT / script).read_text("utf-8"), flags=re.MULTILINE)


def names_run_by_default(script):
    return re.search(r"(?:^all=\(|\|\| set -- (?=\w))([\w ]+)", code(script), re.MULTILINE)[1].split()


@pytest.mark.parametrize("row", [row for row in TABLE if row.by], ids=lambda row: row.command)
def test_the_full_check_reaches(row):
    part, *scripts = row.by.split(" > ")
    assert part in names_run_by_default(".ci/full")
    text = re.search(rf"^part_{part}\(\) {{\n(.*?)^}}", code(".ci/full"), re.MULTILINE | re.DOTALL)[1]
    for script in scripts:
        assert script in text
        text = code(script)
    assert row.words and row.words in text


def test_each_row_is_for_a_command_of_the_manual():
    used = {row_of(command) for command in COMMANDS}
    assert [row.command for row in TABLE if row not in used] == []


@pytest.mark.parametrize("script", [".ci/full", "benches/run"])
def test_the_parts_that_are_named_exist(script):
    named = {name for command in COMMANDS if command.text.startswith(f"{script} ") for name in command.text.split()[1:]}
    assert named and named <= set(names_run_by_default(script))
