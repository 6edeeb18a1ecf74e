import json
import os
import resource
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.interview import JOB
from tests.support.sandbox import REPOSITORY, SCRIPTS, read_tree, write_tree
from tests.support.skills import skill

QUIETLY = "--offline", "--yes"


def test_claude_code_gets_all_but_the_reference_text(botsmith, home, bots, sent):
    chapters = (f"## Chapter {n}\n\n" + "REFERENCE-TEXT is long. " * 900 for n in range(4))
    write_tree(
        home,
        {
            "policy.md": "# Policy\n\nThirty days. @canary.md\n\n<!-- A comment -->\n",
            "tone.txt": "Be brief.\n\n@canary.md",
            "manual.md": "# The Manual\n\n"
            + "Opening words. " * 30
            + "\n\n"
            + "\n\n".join(
                chapter.replace("\n\n", "\n\n" + "Filler. " * 40, 1) for chapter in chapters
            ),
            ".claude/skills/gift-wrap/SKILL.md": skill(
                "gift-wrap", "Use when an order is a present."
            ),
            "answers.yml": "procedures: [{name: Decide, when: asked to, steps: [SKILL-BODY]}]",
        },
    )
    sources = "--know", "policy.md", "--know", "manual.md", "--mine", "tone.txt"
    botsmith("new", JOB, *sources, "--skill", "gift-wrap", "--answers", "answers.yml", *QUIETLY)
    bot = bots / "refund-desk"
    assert botsmith("check", bot, "--format", "json").stdout.strip() == "[]"
    for name, data in read_tree(bot).items():
        private = str(home).encode() in data or str(REPOSITORY).encode() in data
        assert private == (name == ".claude/botsmith.local.json"), name
        assert "gift-wrap" not in name

    request = sent(write_tree(bot, {".claude/docs/canary.md": "CANARY-SANG"}))

    for text in [
        (bot / "CLAUDE.md").read_text().strip(),
        *(
            "Thirty days. @canary.md",
            "Be brief.",
            "| The Manual",
            "- decide: Decide. Use when asked",
        ),
        "- Use the `gift-wrap` skill when an order is a present.",
    ]:
        assert text in request
    for text in "REFERENCE-TEXT", "CANARY-SANG", "SKILL-BODY":
        assert text not in request


@pytest.mark.parametrize(
    ("name", "folder"),
    [
        ("Rückgabe Büro", "rückgabe-büro"),
        ("返品デスク", "返品デスク"),
        ("हिंदी", "हिंदी"),
        ("❤️🚲", "bot-"),
        ("CON", "con-bot"),
        ("../../x: y?", "x-y"),
        ("𠮷" * 100, "𠮷" * 60),
    ],
)
def test_any_name_works(botsmith, bots, name, folder):
    botsmith("new", JOB, "--name", name, *QUIETLY)
    [bot] = bots.iterdir()
    assert bot.name.startswith(folder)
    assert (bot / "CLAUDE.md").read_text("utf-8").startswith(f"# {name}\n")
    assert bot.name in botsmith("show", "--bot", bot.name if "/" in name else name).stdout


@pytest.mark.parametrize(
    ("arguments", "answers", "message"),
    [
        ([""], "", "The job is empty"),
        ([JOB, "--name", " "], "", "Give the bot a name"),
        ([JOB, "--know", "missing.md"], "", "no such file"),
        ([JOB, "--skill", "datavis"], "", "dataviz"),
        ([JOB, "--answers", "missing.yml"], "", "No such file"),
        ([], "job: [", "not valid YAML at line 1"),
        ([], "- job", "holds no answers"),
        ([], "job: x\ncolour: red", "no question 'colour'"),
        ([], "job: x\nname: no", "Put quotes"),
        ([], "job: x\nplaybook: chef", "Use one of: support"),
        ([], "job: &a x\nname: *a", "alias"),
        ([], "job: " + "x" * 100_001, "over 100 KB"),
        ([], "job: " + "x" * 2_000_001, "over 2 MB"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_input_gets_one_line_and_writes_nothing(botsmith, home, arguments, answers, message):
    if answers:
        arguments = ["--answers", write_tree(home, {"answers.yml": answers}) / "answers.yml"]
    before = set(home.iterdir())
    [line] = botsmith("new", *arguments, *QUIETLY, status=1).stderr.splitlines()
    assert message in line
    assert set(home.iterdir()) == before


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_answers_file_as_windows_saves_it(botsmith, home, bots, encoding):
    write_tree(home, {"a.yml": "job: Hilf beim Üben\r\nname: Übung\r\n".encode(encoding)})
    botsmith("new", "--answers", "a.yml", *QUIETLY)
    assert "Your job: Hilf beim Üben." in (bots / "übung/CLAUDE.md").read_text("utf-8")


def test_an_answers_file_in_json(botsmith, home, bots):
    write_tree(home, {"a.json": json.dumps({"job": "Fix 🚲", "name": "Ve\u0301lo"}, indent="\t")})
    botsmith("new", "--answers", "a.json", *QUIETLY)
    assert (bots / "vélo/CLAUDE.md").read_text("utf-8").startswith("# Vélo\n\nYour job: Fix 🚲\n")


def test_a_bots_answers_file_makes_the_same_bot(botsmith, bots):
    botsmith("new", JOB, "--skill", "dataviz", *QUIETLY)
    first = (bots / "refund-desk").rename(bots.parent / "first")
    botsmith("new", "--answers", first / ".copier-answers.yml", *QUIETLY)
    assert (bots / "refund-desk/CLAUDE.md").read_text() == (first / "CLAUDE.md").read_text()


@pytest.mark.parametrize("existing", [{"CLAUDE.md": b"Mine"}, {}])
@pytest.mark.parametrize("naming", [[], ["--name", "refund DESK"]])
def test_a_name_that_exists_is_refused(botsmith, bots, existing, naming):
    (bots / "refund-desk").mkdir(parents=True)
    write_tree(bots / "refund-desk", existing)
    assert "already exists" in botsmith("new", JOB, *naming, *QUIETLY, status=1).stderr
    assert (os.listdir(bots), read_tree(bots / "refund-desk")) == (["refund-desk"], existing)


def test_a_folder_that_cannot_be_written(botsmith, home):
    os.environ["BOTSMITH_PROJECTS"] = str(write_tree(home, {"file": ""}) / "file")
    [line] = botsmith("new", JOB, *QUIETLY, status=1).stderr.splitlines()
    assert "set BOTSMITH_PROJECTS" in line


def test_a_failed_write_leaves_no_half_bot(botsmith, bots):
    def tiny_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    [line] = botsmith("new", JOB, *QUIETLY, status=1, preexec_fn=tiny_files).stderr.splitlines()
    assert "too large" in line
    assert list(bots.iterdir()) == []
    botsmith("new", JOB, *QUIETLY)


@pytest.mark.parametrize("arguments", [[], [JOB], ["--yes"]])
def test_with_no_terminal_it_says_what_is_needed(botsmith, home, arguments):
    assert "--yes" in botsmith("new", *arguments, input="a job\ny\n", status=2).stderr
    assert list(home.iterdir()) == []


def test_a_dry_run_shows_the_bot_and_builds_nothing(botsmith, home):
    assert "## How you work" in botsmith("new", JOB, "--offline", "--dry-run").stdout
    assert not (home / "Projects").exists()


def test_yes_builds_without_an_outside_skill_and_queues_it(botsmith, home, bots):
    write_tree(home, {"gift-wrap/SKILL.md": skill("gift-wrap")})
    done = botsmith("new", JOB, "--skill", "./gift-wrap", *QUIETLY, input="y\n", status=3)
    assert "botsmith skill approve" in done.stdout
    assert not any(b"gift-wrap" in data for data in read_tree(bots).values())


def test_builds_that_race(botsmith, bots):
    def build(name):
        command = [SCRIPTS / "botsmith", "new", f"Job of {name}", "--name", name[0], *QUIETLY]
        return subprocess.run(command, capture_output=True, check=False).returncode

    with ThreadPoolExecutor(4) as pool:
        statuses = list(pool.map(build, ["a1", "a2", "b", "c"]))
    assert (sorted(statuses[:2]), statuses[2:]) == ([0, 1], [0, 0])
    jobs = [row["job"] for row in json.loads(botsmith("list", "--format", "json").stdout)]
    assert jobs == [f"Job of a{statuses.index(0) + 1}.", "Job of b.", "Job of c."]
    assert sorted(os.listdir(bots)) == ["a", "b", "c"]
