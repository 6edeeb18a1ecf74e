import shlex

import pytest

from botsmith.base import paths
from tests.support.sandbox import WINDOWS, write_tree

NAME = "Ann's price list.pdf"


@pytest.mark.parametrize(
    "spell",
    [
        pytest.param(str, id="as it is"),
        pytest.param(lambda path: f"~/{path.name}", id="from the home folder"),
        pytest.param(lambda path: f'"{path}" ', id="Command Prompt"),
        pytest.param(lambda path: "& '{}'".format(str(path).replace("'", "''")), id="PowerShell"),
        pytest.param(lambda path: f"{shlex.quote(str(path))} ", id="GNOME"),
        pytest.param(lambda path: path.name.replace(" ", r"\ ").replace("'", r"\'"), id="macOS"),
        pytest.param(lambda path: path.as_uri(), id="link"),
        pytest.param(lambda path: path.as_uri().replace("C:", "c%3A"), id="VS Code's link"),
    ],
)
def test_a_file_is_found_however_a_terminal_spells_it(home, spell):
    path = write_tree(home, {NAME: ""}) / NAME

    assert paths.existing(spell(path)).samefile(path)


@pytest.mark.parametrize("text", ["", '""', "&", "~nobody/a", "a" * 9000, "a\0b", "'a", "file://"])
def test_what_names_nothing_is_passed_on_as_it_is(text):
    assert paths.existing(text) is None
    assert paths.spread([text]) == [text]


@pytest.mark.parametrize("line", [r"a\ b.md c.md ", "& 'a b.md' 'c.md'", '"a b.md" c.md', "*.md"])
def test_several_files_on_one_line_are_each_named(home, line):
    write_tree(home, {"a b.md": "", "c.md": "", "~$c.md": "Office's own", "d.txt": ""})

    assert paths.spread([line, "https://example.com/?a=*"]) == [
        "a b.md",
        "c.md",
        "https://example.com/?a=*",
    ]


def test_a_pattern_may_stand_in_a_folder_with_spaces_and_brackets(home):
    write_tree(home, {"My [old] files/a.docx": ""})

    [found] = paths.spread(["~/My [old] files/*.docx"])

    assert (home / "My [old] files/a.docx").samefile(found)


def test_a_name_that_is_there_is_never_taken_apart(home):
    names = ["a b", *([] if WINDOWS else ["*"])]
    write_tree(home, dict.fromkeys(["a", "b", *names], ""))

    assert paths.spread([*names, "a missing"]) == [*names, "a missing"]
