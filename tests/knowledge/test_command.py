import json

import pexpect

from tests.support.sandbox import write_tree


def test_add_list_refresh_and_remove_inside_a_bot(bot, home, botsmith):
    write_tree(home, {"a.md": "One"})

    def knowledge(*arguments, **options):
        return botsmith("knowledge", *arguments, cwd=bot.root, **options).stdout

    assert knowledge("add", "--mine", "--reference", home / "a.md", "b.md", status=1).split(
        "\n"
    ) == [
        "Added a.md: reference, 4 characters, in .claude/docs/rag/a.md",
        "Failed b.md: There is no such file or folder. Check the name and try again.",
        "1 added, 1 failed.",
        "",
    ]
    assert knowledge("list").split("\n")[1].split() == [
        "a",
        "a.md",
        "reference",
        "4",
        "today",
        "yours",
    ]
    [listed] = json.loads(knowledge("list", "--format", "json"))
    assert listed["documents"][0]["files"][0]["path"] == ".claude/docs/rag/a.md"
    write_tree(home, {"a.md": "Two"})
    assert json.loads(knowledge("refresh", "--format", "json"))[0]["status"] == "updated"
    assert knowledge("remove", "a") == "Removed a.md\n"
    assert "no sources yet" in knowledge("list")


def test_a_long_report_says_each_thing_once(bot, home, botsmith):
    write_tree(home, {f"f/{n}.md": f"Text\u202e {n}" for n in range(20)})
    write_tree(home, {f"f/{n}.png": "x" for n in range(3)})
    lines = botsmith("knowledge", "add", "f", "--bot", "desk").stdout.splitlines()
    assert [line.partition(": ")[0] for line in lines] == [
        "Note on f/0.md, f/1.md, f/10.md, f/11.md, f/12.md and 15 more",
        "Skipped f/0.png, f/1.png, f/2.png",
        "20 added (20 always on), 3 skipped.",
    ]


def test_wrong_usage_is_status_2(bot, botsmith):
    for words in ["--always", "--reference"], ["--max-pages", "0"], []:
        assert botsmith("knowledge", "add", "a.md", *words, status=2).stderr


def test_a_terminal_shows_progress(bot, home, terminal):
    write_tree(home, {"f/a.md": "A", "f/b.md": "B"})
    child = terminal("knowledge", "add", "f", "--bot", "desk")
    child.expect_exact("[2/2] Reading f/")
    child.expect(pexpect.EOF)
    assert "2 added" in child.before
