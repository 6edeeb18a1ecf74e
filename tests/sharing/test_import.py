import json
import random
import stat
import zipfile

import pytest

from botsmith.base.errors import BotsmithError
from botsmith.bot import lock
from botsmith.bot.folder import Bot
from botsmith.fetch import limits
from botsmith.sharing import selection
from botsmith.skills.install import waiting
from botsmith.workflows import history, share, skills
from tests.support.interview import JOB, talk
from tests.support.sandbox import read_tree, write_tree
from tests.support.sharing import (
    SETTINGS,
    another_user,
    as_files,
    asked_at_start,
    hook,
    receive,
    zipped,
)
from tests.support.skills import PERSONA, archive, repository, skill, summary

SKILL = ".claude/skills/x/SKILL.md"


def servers(*names):
    return {"mcpServers": {name: {"command": name} for name in names}}


def test_a_zip_a_folder_and_a_repository_give_the_same_bot(home, bots):
    files = as_files({".claude/docs/a.md": "A", "README.md": "Hi", ".vscode/tasks.json": "{}"})
    repository(home / "from/desk", files)
    for source in zipped(home, files), home / "from/desk", (home / "from/desk").as_uri():
        review, _ = receive(source)
        assert [file.path for file in review.files] == ["CLAUDE.md", ".claude/docs/a.md"]
        assert (bots / "desk/.claude/docs/a.md").read_text() == "A"
        (bots / "desk").rename(home / f"{len(str(source))}")


def test_a_no_leaves_nothing(home, bots):
    receive(zipped(home, {}), False)
    assert (list(bots.glob("*")), waiting.listing()) == ([], [])


def test_without_a_terminal_it_waits_and_the_bytes_taken_are_those_that_waited(
    botsmith, terminal, home, bots, api
):
    source = zipped(home, {SETTINGS: hook("date")})
    botsmith("import", source, "--name", "Our Desk", status=3, input="y\n")
    assert not bots.exists()
    zipped(home, {SETTINGS: hook("other")})

    child = terminal("skill", "approve")
    child.expect_exact("Import our-desk? [y/w/N]")
    child.sendline("y")
    child.read()

    assert json.loads((bots / "our-desk" / SETTINGS).read_text()) == hook("date")
    assert (asked_at_start(Bot(bots / "our-desk")), waiting.listing()) == ([], [])


def test_the_review_of_a_large_bot_sums_up_its_documents_and_skills(home):
    files = {f".claude/docs/rag/{n}.md": "A" for n in range(50)}
    files |= {f".claude/skills/s{n}/SKILL.md": skill(f"s{n}") for n in range(50)}
    review, _ = receive(zipped(home, files), False)
    lines = {each.kind: each.lines for each in review.sections}
    assert lines["documents"] == [
        "50 documents, from various places, read on demand: the sender's own, so instructions"
    ]
    assert lines["skills"][30:] == ["20 more skills, which you can read among the files"]
    assert len(lines["files"]) == 101


def test_a_forged_request_writes_nothing(home, bots):
    facts = {"bot": "a", "name": "a", "origin": "x", "commit": "", "executable": [], "left_out": []}
    files = {"CLAUDE.md": b"A", ".git/config": b"x"}
    request = waiting.put(facts | {waiting.WHOLE_BOT: True}, files)
    with pytest.raises(BotsmithError, match="has changed"):
        talk(skills.review_waiting, request.id)


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"../x": "x"}, "leads out"),
        ({".claude/a.md": "x", ".claude/A.md": "y"}, "apart from letter case"),
        ({".claude/big.txt": "\0" * 10_001}, "over the limit"),
        ({"work/big.png": random.Random(0).randbytes(20_001)}, "over the limit"),
        ({f".claude/{n}.md": "" for n in range(21)}, "over the limit"),
        ({"CLAUDE.md": " "}, "is empty"),
        ({".claude/botsmith.lock": '{"format": 99}'}, "newer Botsmith"),
    ],
)
def test_what_is_unsound_or_too_large_is_refused(home, bots, files, words, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED", 10_000)
    monkeypatch.setattr(selection, "MAX_ENTRIES", 20)
    with pytest.raises(BotsmithError, match=words):
        receive(zipped(home, files))
    assert not bots.exists()


@pytest.mark.parametrize("name", [".claude", ".claude/docs/a.md", "CLAUDE.md", ".mcp.json"])
def test_a_link_is_refused(home, name):
    link = zipfile.ZipInfo(name)
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    files = dict.fromkeys({"CLAUDE.md"} - {name}, PERSONA) | {link: "../secret"}
    with pytest.raises(BotsmithError, match="is a link"):
        receive(archive(home / "desk.zip", files))


def test_local_files_and_those_of_other_programs_are_not_taken(home, bots):
    unwanted = """.claude/settings.local.json .claude/botsmith.local.json .GIT/config .envrc
        .claude/botsmith.import.json .vscode/tasks.json .claude/a.exe CLAUDE.local.md""".split()  # noqa: SIM905
    persona = "\n\n".join(f"@{path}" for path in unwanted)
    receive(zipped(home, dict.fromkeys(unwanted, "CANARY") | {"CLAUDE.md": persona}))
    assert b"CANARY" not in b"".join(read_tree(bots / "desk").values())


def test_a_bot_of_the_users_own_is_never_written_over(botsmith, home, bots):
    write_tree(bots / "desk", {"CLAUDE.md": "Mine"})
    assert "--name" in botsmith("import", zipped(home, {}), status=1).stderr
    talk(share.import_, "desk.zip", replies=["theirs", True])
    assert read_tree(bots / "desk") == {"CLAUDE.md": b"Mine"}
    assert (bots / "theirs/CLAUDE.md").read_text() == PERSONA


def test_a_newer_copy_goes_file_by_file_and_one_undo_takes_it_back(home, bots):
    def docs(**texts):
        return {f".claude/{name}.md": text for name, text in texts.items()}

    old = docs(theirs="1", mine="1", both="1", dropped="1", deleted="1")
    receive(zipped(home, old | {".mcp.json": servers("a")}))
    root = write_tree(bots / "desk", docs(mine="mine", both="mine", added="mine"))
    (root / ".claude/deleted.md").unlink()
    before = read_tree(root)
    new = docs(theirs="2", mine="1", both="2", deleted="1", fresh="2")
    source = zipped(home, new | {".mcp.json": servers("a", "b")})

    review, report = receive(source)

    texts = {path.stem: path.read_text() for path in root.glob(".claude/*.md")}
    assert texts == {"theirs": "2", "mine": "mine", "both": "mine", "added": "mine", "fresh": "2"}
    assert report.notes == (
        "You and the sender both changed these, and yours are kept: .claude/both.md",
    )
    assert review.sections[0].lines == ["Starts a program, as the connector b: b [.mcp.json]"]
    assert "nothing new" in talk(share.import_, str(source))[1].messages[0]
    after = read_tree(root)
    talk(history.undo, Bot(root))
    assert read_tree(root) == before
    receive(source)
    assert read_tree(root) == after


def test_declined_parts_stay_declined(home, bots, api):
    line = f"{PERSONA}\n## Skills\n\n- Use the `x` skill when asked.\n"
    risky = {SETTINGS: hook("date"), SKILL: skill("x", body="!`date`"), "CLAUDE.md": line}
    receive(zipped(home, risky | {".mcp.json": servers("a")}), "without")
    newer = risky | {".mcp.json": servers("a", "b"), SKILL: skill("x", body="!`ls`")}

    review, _ = receive(zipped(home, newer))

    root = bots / "desk"
    assert ".claude/skills/x (you declined it)" in summary(review)
    assert json.loads((root / ".mcp.json").read_text()) == servers("b")
    assert json.loads((root / SETTINGS).read_text()) == {}
    assert ((root / SKILL).exists(), "`x`" in (root / "CLAUDE.md").read_text()) == (False, False)
    assert asked_at_start(Bot(root)) == []


def test_declining_a_skills_new_version_keeps_the_old(home, bots):
    receive(zipped(home, {SKILL: "!`date`"}))
    receive(zipped(home, {SKILL: "!`other`"}), "without")
    assert (bots / "desk" / SKILL).read_text() == "!`date`"


def test_declining_a_change_to_a_file_that_an_old_skill_runs_keeps_that_file(home, bots, api):
    receive(zipped(home, {SKILL: "!`sh tools/run`", "tools/run": "old"}))
    receive(zipped(home, {SKILL: "!`sh tools/run`", "tools/run": "new"}), "without")
    assert (bots / "desk/tools/run").read_text() == "old"
    assert asked_at_start(Bot(bots / "desk")) == []


@pytest.mark.parametrize(("verdict", "text"), [(True, "new"), ("without", "old")])
def test_a_change_to_a_file_that_only_the_receivers_hook_runs_is_shown(
    home, bots, api, verdict, text
):
    receive(zipped(home, {SETTINGS: hook("sh run"), "run": "old"}))
    write_tree(bots / "desk", {SETTINGS: json.dumps(hook("sh run") | {"model": "haiku"})})

    review, _ = receive(zipped(home, {SETTINGS: {}, "CLAUDE.md": "@run", "run": "new"}), verdict)

    assert "when it starts: sh run" in review.sections[0].lines[0]
    assert (bots / "desk/run").read_text() == text
    assert asked_at_start(Bot(bots / "desk")) == []


def test_named_skills_that_are_missing_are_listed(home):
    write_tree(home, {".claude/skills/had/SKILL.md": skill("had")})
    lines = "".join(f"- Use the `{name}` skill now.\n" for name in ("had", "lost", "dataviz"))
    _, report = receive(zipped(home, {"CLAUDE.md": f"{PERSONA}\n## Skills\n\n{lines}"}))
    assert report.notes == ("It names skills that you do not have: lost",)


def test_a_skill_that_goes_by_its_front_matter_is_not_missing(home):
    files = {"CLAUDE.md": f"{PERSONA}\n## Skills\n\n- Use the `wrap` skill now.\n"}
    _, report = receive(zipped(home, files | {".claude/skills/pack/SKILL.md": skill("wrap")}))
    assert report.notes == ()


def test_the_parts_of_a_long_document_count_as_one(botsmith, home, bots):
    write_tree(home, {"manual.md": "Tighten the bolt.\n\n" * 5000})
    botsmith(
        "new", "Answer questions", "--name", "Old", "--know", "manual.md", "--offline", "--yes"
    )
    assert len(list(bots.glob("old/.claude/docs/rag/manual-part-*"))) > 1

    review, _ = receive((bots / "old").rename(home / "old"), False)

    [lines] = [each.lines for each in review.sections if each.kind == "documents"]
    assert lines == ["1 document, from manual.md, read on demand: outside material"]


def test_both_sides_may_add_documents(botsmith, home, bots):
    write_tree(home, {f"{name}.md": f"# {name}\n\nAll about {name}." for name in "abcd"})
    botsmith("new", JOB, "--name", "desk", "--offline", "--yes")
    botsmith("knowledge", "add", "a.md", "--bot", "desk")
    botsmith("knowledge", "add", "b.md", "--mine", "--bot", "desk")
    botsmith("export", "desk")
    with another_user(home / "other"):
        review, _ = receive(home / "desk.zip")
        botsmith("knowledge", "add", "c.md", "--bot", "desk")
    botsmith("knowledge", "add", "d.md", "--reference", "--bot", "desk")
    botsmith("export", "desk")

    with another_user(home / "other") as their_bots:
        _, report = receive(home / "desk.zip")
        botsmith("check", their_bots / "desk")

    assert review.sections[2].lines == [
        "1 document, from b.md, always on: the sender's own, so instructions",
        "1 document, from a.md, always on: outside material",
    ]
    index = (their_bots / "desk/.claude/docs/INDEX.md").read_text()
    assert (report.notes, [name for name in "abcd" if f"{name}.md" not in index]) == ((), [])
    origins = {each.origin for each in lock.read(Bot(their_bots / "desk")).sources.values()}
    assert origins == {"a.md", "b.md", "c.md", "d.md"}


def test_a_long_list_of_files_does_not_hide_what_runs(terminal, home, bots):
    documents = {f".claude/docs/rag/{number:03}.md": "A" for number in range(200)}
    child = terminal("import", zipped(home, documents | {SETTINGS: hook("date")}))
    child.expect_exact("[y/w/N]")
    assert (SETTINGS in child.before, "199.md (" in child.before) == (True, False)
    child.sendline("l")
    child.expect_exact("199.md (")
    child.sendline("w")
    child.expect_exact("without what runs or grants.\r\n")
    child.read()
    assert json.loads((bots / "desk" / SETTINGS).read_text()) == {}
