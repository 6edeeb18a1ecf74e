"""`botsmith edit`: the Builder on a finished bot."""

import json
import re

import pytest

from botsmith.base.progress import Progress
from botsmith.bot import access, approvals, inventory, persona, transaction
from botsmith.bot.change import Change
from botsmith.bot.folder import Bot
from botsmith.claude import asking, config
from botsmith.claude.config import SETTINGS
from botsmith.markdown import untrusted
from botsmith.skills.install import waiting
from botsmith.workflows.edit import wishes
from botsmith.workflows.edit.editing import Editing
from botsmith.workflows.edit.operations import OPERATIONS
from botsmith.workflows.edit.session import EditOptions
from botsmith.workflows.steps import Approve, Ask, Finished, Move, Preview
from tests.support.api import strings
from tests.support.interview import JOB
from tests.support.sandbox import read_tree, write_tree
from tests.support.skills import skill

BLOCK = "\n" + untrusted.wrap("OUTSIDE-TEXT", "page", "2027-01-02")
MINE = "\n## Mine\n\nSign with   *Ann*.\n\n- Smile.\n  - Also on Mondays.\n"


@pytest.fixture
def bot(botsmith, bots, home):
    files = {
        "prices-2020.md": "# Old price list\n\nA saddle is 20 euros. DOCUMENT-TEXT",
        "returns.md": "# Returns\n\nThirty days.",
        "answers.yml": "notes: We close at five.\n"
        "procedures: [{name: Pack, when: asked, steps: [Fold]}]",
    }
    write_tree(home, files)
    know = "--know", "prices-2020.md", "--know", "returns.md", "--answers", "answers.yml"
    botsmith("new", JOB, *know, "--offline", "--yes")
    with (bots / "refund-desk/CLAUDE.md").open("a") as file:
        file.write(MINE)
    return Bot(bots / "refund-desk")


class Owner:
    def __init__(self, bot, **options):
        self.editing, self.notes = Editing(bot, EditOptions(**{"offline": True} | options)), []
        self.step = None
        self.says(None)

    def says(self, *replies):
        """A reply to a list of the bot's things is a part of the label."""
        for reply in replies:
            sent = reply
            if isinstance(reply, str) and getattr(self.step, "key", "") == "which":
                sent = next(each.value for each in self.step.choices if reply in each.label)
            self.step = self.editing.advance(sent, Progress())
            self.notes += self.step.notes
        return self.step.result if isinstance(self.step, Finished) else self.step


@pytest.fixture
def owner(bot):
    owners = []
    yield lambda *given, **options: owners.append(Owner(*given or [bot], **options)) or owners[-1]
    for each in owners:
        each.editing.close()


def operations(*listed, not_done=""):
    return "StructuredOutput", {"operations": list(listed), "not_done": not_done}


def history(botsmith, name="refund-desk"):
    return [
        each["title"] for each in json.loads(botsmith("history", name, "--format", "json").stdout)
    ]


@pytest.mark.parametrize(
    ("replies", "path", "old", "new"),
    [
        (["set_job", "Sell bikes"], "CLAUDE.md", f"job: {JOB}.", "job: Sell bikes."),
        (
            ["add_rule", "shout @.env"],
            "CLAUDE.md",
            "\n\n## Skills",
            "\n- Never shout \\@.env.\n\n## Skills",
        ),
        (
            ["add_paragraph", "Be brief."],
            "CLAUDE.md",
            "## What you never",
            "Be brief.\n\n## What you never",
        ),
        (["reword_passage", "Smile", "Grin."], "CLAUDE.md", "- Smile.", "- Grin."),
        (["reword_passage", "Mondays", Move.EMPTY], "CLAUDE.md", "  - Also on Mondays.\n", ""),
        (["remove_passage", "Sign with"], "CLAUDE.md", "Sign with   *Ann*.\n\n", ""),
        (["reword_occasion", "pack", "it ships"], "CLAUDE.md", "when asked.", "when it ships."),
        (["add_note", "No dogs."], ".claude/docs/typed-notes.md", "five.\n", "five.\n\nNo dogs.\n"),
        (
            ["reword_note", "five", "At six."],
            ".claude/docs/typed-notes.md",
            "We close at five.",
            "At six.",
        ),
        (
            ["reword_document", "returns", "Thirty", "Sixty"],
            ".claude/docs/returns.md",
            "Thirty",
            "Sixty",
        ),
        (
            ["add_step", "pack", "Run !`date`"],
            ".claude/skills/pack/SKILL.md",
            "Fold\n",
            "Fold\n2. Run !\\`date`\n",
        ),
        (["reword_step", "pack", "Fold", "Tape"], ".claude/skills/pack/SKILL.md", "Fold", "Tape"),
    ],
    ids=lambda value: value[0] if isinstance(value, list) else "",
)
def test_an_operation_changes_its_words_and_no_other_byte(owner, bot, replies, path, old, new):
    before, person = read_tree(bot.root), owner()
    assert [each.path for each in person.says(*replies).changes] == [path]
    assert read_tree(bot.root) == before

    person.says("build")

    after = read_tree(bot.root)
    assert after[path].decode() == before[path].decode().replace(old, new) != before[path].decode()
    assert {each for each in after if after[each] != before[each]} <= {path, ".copier-answers.yml"}


def test_many_changes_are_one_entry_that_undo_takes_back(owner, bot, botsmith, home):
    write_tree(home, {"hours.md": "Nine to five.", "wrap/SKILL.md": skill("wrap")})
    before, person = read_tree(bot.root), owner()
    person.says("remove_document", "prices", "change", "move_document", "returns")
    person.says("change", "add_document", ["hours.md"], "mine", "change", "remove_note", "five")
    person.says(
        "change", "remove_skill", "pack", "change", "add_skill", "wrap", True, "gifts go out"
    )
    preview = person.says("change", "set_access", "full", "change", "set_work_folder", str(home))
    assert (preview.access, preview.work_folder) == ("full", home)

    person.says("build")

    docs = read_tree(bot.root / ".claude/docs")
    assert sorted(docs) == ["INDEX.md", "hours.md", "rag/returns.md"]
    assert list(read_tree(bot.root / ".claude/skills")) == ["wrap/SKILL.md"]
    assert MINE in persona.read(bot) and "No problems" in botsmith("check", bot.root).stdout
    assert sum(title.startswith("Edit: ") for title in history(botsmith)) == 1
    botsmith("undo", "refund-desk")
    assert read_tree(bot.root) == before


def test_a_hand_made_bot_keeps_its_line_ends_and_gets_what_it_lacks(owner, bots):
    text = "\ufeffYou help the team. Be kind.\r\n"
    root = write_tree(bots / "helper", {"CLAUDE.md": text})
    person = owner(Bot(root))
    person.says("leave", "add_rule", "Never guess.", "change", "set_job", "Help out", "build")
    assert (root / "CLAUDE.md").read_bytes().decode() == (
        "\ufeffYour job: Help out.\r\n\r\nYou help the team. Be kind.\r\n"
        "\r\n## What you never do\r\n\r\n- Never guess.\r\n"
    )


def test_an_upgrade_is_offered_first_and_is_no_part_of_the_edit(owner, bots):
    old = Bot(write_tree(bots / "old", {"CLAUDE.md": "# Old\n"}))
    first = owner(old)
    first.editing.glance()
    assert first.says("show", Move.BACK).key == "upgrade"
    assert not first.says("upgrade").may_go_back
    first.says("add_rule", "Never guess.")
    first.editing.close()

    second = owner(old)
    assert [each.path for each in second.says("resume").changes] == ["CLAUDE.md"]
    second.says("build")
    second.editing.close()

    assert (old.root / SETTINGS).exists() and "Never guess." in persona.read(old)
    assert owner(old).step.key == "change"


def test_what_is_linked_within_the_bot_is_kept_and_can_be_changed(owner, bot):
    index = bot.root / ".claude/docs/INDEX.md"
    own = {"hours.md": "Nine.", "mine/wrap/SKILL.md": skill("wrap")}
    write_tree(bot.root, own | {index: index.read_text() + "\n@hours.md\n"})
    (bot.root / ".claude/docs/hours.md").symlink_to("../../hours.md")
    (bot.root / ".claude/skills/wrap").symlink_to("../../mine/wrap")
    owner().says("add_note", "No dogs.", "change", "add_step", "wrap", "Tape it", "build")
    assert "@hours.md" in index.read_text()
    assert "Tape it" in (bot.root / "mine/wrap/SKILL.md").read_text()


def test_a_file_that_changed_meanwhile_is_not_overwritten(owner, bot):
    person = owner()
    person.says("add_rule", "Never shout.")
    write_tree(bot.root, {"CLAUDE.md": persona.read(bot) + "\nWritten meanwhile.\n"})

    again = person.says("build")

    assert isinstance(again, Preview) and "changed meanwhile" in person.notes[-1]
    person.says("build")
    assert "Written meanwhile." in persona.read(bot) and "- Never shout." in persona.read(bot)


def test_a_new_name_takes_the_folder_the_history_and_the_requests_along(
    owner, bot, botsmith, bots, home
):
    write_tree(home, {"wrap/SKILL.md": skill("wrap"), bots / "taken/CLAUDE.md": "Mine"})
    botsmith("skill", "install", "wrap", "--bot", "refund-desk", status=3)
    person = owner()
    assert "already exists" in person.says("rename", "Taken").error

    edited = person.says("Bike Returns", "build")

    assert (edited.bot.root, bot.root.exists()) == (bots / "bike-returns", False)
    assert persona.read(edited.bot).startswith("# Bike Returns\n")
    assert [each.bot for each in waiting.listing()] == ["bike-returns"]
    assert history(botsmith, "bike-returns")[0] == "Build Refund Desk"


def test_a_rename_warns_of_the_memory_that_claude_code_keeps(owner, bots, api, sent):
    bot = Bot(write_tree(bots / "old bot", {"CLAUDE.md": "# Old\n"}))
    projects = config.folder() / "projects"
    name = sent(bot.root).partition(f"{projects}/")[2].partition("/memory")[0]
    write_tree(projects / name, {"memory/MEMORY.md": "Ann likes tea."})
    person = owner(bot)
    assert person.says("leave", "rename", "New").key == "memory"
    assert str(projects / name) in person.notes[-1]


def test_back_and_an_interruption_lose_no_reply_and_keep_no_approval(owner, bot, home):
    write_tree(home, {"wrap/SKILL.md": skill("wrap")})
    first = owner()
    first.says("add_skill", "wrap", True, "gifts go out", "change", "write_skill", "Shop", "wrong")
    assert first.says(Move.BACK).key == "when"
    first.says("it ships")
    assert owner().step.key == "change"  # It is open, so it is not unfinished.
    first.editing.close()

    second = owner()
    assert isinstance(second.says("resume"), Approve)
    assert second.says(True).key == "steps"
    second.says("Post it", "build")

    assert "`wrap` skill when gifts go out." in persona.read(bot)
    assert "`shop` skill when it ships." in persona.read(bot)
    assert owner().step.key == "change"


def test_a_skill_approved_in_an_edit_asks_nothing_at_the_start(owner, bot, home):
    write_tree(home, {"wrap/SKILL.md": skill("wrap"), "wrap/fold.sh": "echo"})
    access.save(change := Change(bot), "full")
    transaction.apply(change)

    owner().says("add_skill", "wrap", True, "gifts go out", "build")

    items = inventory.take(inventory.of_folder(bot.root))
    assert (len(items), approvals.unapproved(bot, items)) == (1, [])


def test_plain_words_lead_to_the_steps_and_claude_sees_only_the_persona(owner, bot, api):
    write_tree(bot.root, {"CLAUDE.md": persona.read(bot) + BLOCK})

    def reply(request):
        brief = json.loads(re.search(r'{"wish".*', strings(request["messages"]))[0])
        number = next(each["number"] for each in brief["persona"] if each["text"] == "Smile.")
        return operations(
            {"do": "reword_passage", "number": number, "text": "Grin at @.env"},
            {"do": "remove_document", "search": "old price list"},
            {"do": "set_access", "text": "full"},
        )

    api.replies = [reply]
    person = owner(offline=False)
    which = person.says("grin, leave out the old price list, and let it use the web")
    assert which.choices[0].label == "prices-2020.md" and which.default == which.choices[0].value
    assert person.says(None).default == "full"
    person.says("", "build")

    assert "- Grin at \\@.env\n" in persona.read(bot) and access.read(Change(bot)) == "full"
    assert not (bot.root / ".claude/docs/prices-2020.md").exists()
    for unseen in "DOCUMENT-TEXT", "OUTSIDE-TEXT", "returns.md", "We close", "Fold":
        assert unseen not in strings(api.requests)
    assert [tool["name"] for tool in api.requests[0]["tools"]] == ["StructuredOutput"]


@pytest.mark.parametrize(
    ("reply", "said"),
    [
        (401, "Nothing was changed."),
        (operations(), "nothing to change"),
        (operations(not_done="Too vague."), "vague"),
    ],
    ids=["failed", "empty", "refused"],
)
def test_a_wish_that_did_nothing_says_so_and_leaves_no_note(owner, bot, api, reply, said):
    api.replies, before = [reply], read_tree(bot.root)
    person = owner(offline=False)
    assert isinstance(person.says("do better"), Ask) and said in person.notes[-1]
    assert person.says("", "back") is None
    assert read_tree(bot.root) == before


@pytest.mark.parametrize(
    ("operation", "status"),
    [
        ({"do": "add_rule", "text": "Never shout."}, 0),
        ({"do": "set_access", "text": "full"}, 3),
        ({"do": "remove_document", "search": "old price list"}, 3),
        ({"do": "remove_skill", "search": "pack"}, 3),
        ({"do": "remove_passage", "number": 1}, 3),
        ({"do": "add_document", "text": "answers.yml"}, 1),  # The user never typed it.
        ({"do": "remove_passage", "number": 999}, 1),
    ],
    ids=str,
)
def test_yes_agrees_to_no_deletion_and_no_wider_access(bot, api, botsmith, operation, status):
    api.replies, before = [operations(operation)], read_tree(bot.root)
    edit = "edit", "refund-desk", "--change", "do it"
    shown = botsmith(*edit, "--dry-run", status=status % 3).stdout
    assert ("What will change" in shown, read_tree(bot.root)) == (status != 1, before)
    botsmith(*edit, "--yes", status=status)
    assert (read_tree(bot.root) == before) == bool(status)


def test_plain_words_reach_all_that_the_list_has():
    schema = asking.schema(wishes._Proposal)
    assert schema["properties"]["operations"]["items"]["properties"]["do"]["enum"] == [*OPERATIONS]


def test_the_edited_bot_can_be_tried_and_a_quiz_is_offered_after_the_yes(owner, bot, api):
    write_tree(bot.root, {".claude/quiz.yml": "- ask: How long?\n  says: [Thirty]\n"})
    api.replies = ["Thirty days."]
    person = owner(offline=False)
    person.says("", "add_rule", "Never shout.")
    assert api.requests == []

    assert person.says("try", "How long?").cost > 0
    assert "Thirty days." in person.notes and "Never shout." in strings(api.requests[0])
    offer = person.says("build")

    assert "Run the quiz" in offer.question and len(api.requests) == 1
    assert "Never shout." in persona.read(bot) and not person.editing.resumable
    person.says("yes")
    assert len(api.requests) == 2


@pytest.mark.parametrize("renamed_at_once", [False, True])
def test_a_source_inside_the_bot_follows_its_rename(owner, bot, bots, botsmith, renamed_at_once):
    write_tree(bot.root, {"papers/hours.md": "Open at nine."})
    person = owner()
    person.says("add_document", [str(bot.root / "papers/hours.md")], "outside")
    person.says("change" if renamed_at_once else "build")
    (person if renamed_at_once else owner()).says("rename", "B", "build")
    renamed = Bot(write_tree(bots / "b", {"papers/hours.md": "Open at ten."}))

    assert "Changed since it was read: hours.md" in botsmith("show", "b").stdout
    owner(renamed).says("refresh", "build")
    assert "Open at ten." in (renamed.root / ".claude/docs/hours.md").read_text()
    assert "Changed since" not in botsmith("show", "b").stdout


def test_a_stored_document_is_not_added_to_its_own_bot(owner, bot):
    person = owner()

    person.says("add_document", [str(bot.root / ".claude/docs/returns.md")], "outside")

    assert "Add documents or web pages: that changed nothing." in person.notes


@pytest.mark.parametrize("start_with", ["", "add_document"])
def test_an_edit_says_why_its_only_document_failed(owner, home, start_with):
    write_tree(home, {"torn.pdf": "%PDF-"})
    person = owner(start_with=start_with)

    person.says(*[] if start_with else ["add_document"], [str(home / "torn.pdf")], "outside")

    assert person.notes[-1].startswith("Failed torn.pdf: It is damaged")


def test_an_edit_of_a_bot_that_has_gone_says_so_and_waits_for_it(owner, bot, home):
    person = owner()
    person.says("add_rule", "Never shout.")
    bot.root.rename(home / "away")

    person.says("build", "build")

    assert [note.partition(".")[0] for note in person.notes] == ["The bot refund-desk is gone"] * 2
    (home / "away").rename(bot.root)
    person.says("build")
    assert "Never shout." in persona.read(bot)
