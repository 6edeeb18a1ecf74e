from pathlib import Path

import pytest

from botsmith.base.errors import BotsmithError, UsageError
from botsmith.workflows.steps import Approve, Move, Preview
from tests.support.interview import JOB
from tests.support.sandbox import read_tree, write_tree
from tests.support.skills import skill


@pytest.fixture
def previewing(user):
    """A user who has taken every default, and is looking at the preview."""

    def start(**request):
        person = user(job=JOB, offline=True, **request)
        while not isinstance(person.step, Preview | Approve):
            person.says("")
        return person

    return start


def test_the_bot_that_is_built_is_the_one_that_was_shown(user, bots, home):
    write_tree(home, {"policy.md": "Thirty days."})
    person = user(offline=True)
    assert (person.step.key, len(person.step.notes)) == ("job", 1)
    assert not bots.exists()
    assert "hand the question to" in person.says(JOB).question
    preview = person.says("Accounts", [str(home / "policy.md")], "outside")
    shown = read_tree(preview.contents.root)
    assert [path.name[0] for path in bots.iterdir()] == ["."]

    done = person.says("build")

    assert read_tree(bots / "refund-desk") == shown
    assert (done.path, done.name) == (bots / "refund-desk", "Refund Desk")
    assert b"goes: Accounts." in shown["CLAUDE.md"]


def test_cancelling_leaves_nothing(previewing, user, bots):
    person = previewing()
    assert person.says("cancel") is None
    person.interview.close()
    assert list(bots.iterdir()) == []
    assert user(offline=True).step.key == "job"
    with pytest.raises(UsageError):
        person.says("build")


@pytest.mark.parametrize(
    ("replies", "error"),
    [
        ([" "], "The job is empty"),
        (["x" * 100_001], "over 100 KB"),
        ([["a list"]], "Reply with text"),
        ([JOB, "", ["missing.md"]], "no such file"),
        ([JOB, "", [], "change", "colour"], "Choose one"),
    ],
)
def test_a_bad_reply_gets_the_question_again(user, replies, error):
    assert error in user(offline=True).says(*replies).error


def test_a_refused_request_is_not_offered_again(user, home):
    with pytest.raises(BotsmithError, match="no such file"):
        user(job=JOB, know=("missing.md",), offline=True)
    assert list(home.iterdir()) == []


def test_changes_keep_the_other_answers_and_the_documents(user, home):
    write_tree(home, {"policy.md": "Thirty days."})
    person = user(offline=True)
    person.says(JOB, "Accounts", [str(home / "policy.md")], "outside")
    preview = person.says("change", "name", "Returns")
    lines = ("removed", "# Refund Desk"), ("added", "# Returns")
    assert preview.changes == (("CLAUDE.md", "changed", lines),)
    person.says("change", "notes", "We close at five.", "change", "limit", "Never shout.")
    person.says("change", "procedure", "Decide a refund", "money is wanted back", "Look\nPay")
    assert "1. Look\n2. Pay" in person.reads(".claude/skills/decide-a-refund/SKILL.md")
    assert "@policy.md\n@typed-notes.md" in person.reads(".claude/docs/INDEX.md")
    for text in "# Returns", "Accounts.", "- Never shout.", "Never make up", "`decide-a-refund`":
        assert text in person.reads()

    preview = person.says("change", "unskill", ["decide-a-refund"])
    assert preview.contents.skills == ()
    assert not (preview.contents.root / ".claude/skills/decide-a-refund").exists()


def test_another_playbook_asks_its_own_question_and_keeps_the_old_answer(user):
    person = user(offline=True)
    question = person.says(JOB, "Accounts", [], "change", "playbook", "tutoring")
    assert "learner" in question.question
    assert person.says("New staff").kind == "Tutoring"
    assert "their goal: New staff." in person.reads()
    assert "hand the question to?\nAccounts" in person.reads(".claude/docs/typed-notes.md")


def test_the_playbook_is_shown_before_its_question_and_another_can_be_taken(user):
    person = user(offline=True)
    assert person.says(JOB).notes == ("Kind of job: Support and answering questions.",)
    assert person.says("?").default == "support"
    question = person.says("tutoring")
    assert (question.notes, "learner" in question.question) == (("Kind of job: Tutoring.",), True)
    assert person.says("New staff", []).name == "Refund Tutor"
    assert person.says("change", "job", "Plan the staff rota").kind == "Tutoring"


def test_a_changed_job_chooses_again(user):
    person = user(offline=True)
    assert person.says(JOB, "Accounts", []).access == "answers"
    assert "every plan" in person.says("change", "job", "Plan the staff rota").question
    preview = person.says("")
    assert (preview.name, preview.access) == ("Staff Rota Planner", "full")
    assert "Accounts" not in person.reads()
    assert "hand the question to?\nAccounts" in person.reads(".claude/docs/typed-notes.md")


def test_a_changed_job_keeps_what_the_user_chose(user):
    person = user(job=JOB, name="Mine", answers={"access": "answers"}, offline=True)
    preview = person.says("", [], "change", "job", "Plan the staff rota", "")
    assert (preview.name, preview.access) == ("Mine", "answers")


def test_a_numbered_name_goes_with_its_job(user, bots):
    (bots / "refund-desk").mkdir(parents=True)
    person = user(offline=True)
    assert person.says(JOB, "", [], "").name == "Refund Desk 2"
    assert person.says("change", "job", "Answer questions about prices").name == "Price Desk"


def test_a_typed_rule_is_a_prohibition(previewing):
    person = previewing()
    person.says("change", "limit", "promise a date")
    assert "folder.\n- Never promise a date.\n" in person.reads()


def test_a_document_can_change_tier_or_be_left_out(previewing, home):
    policy = str(write_tree(home, {"policy.md": "Thirty days."}) / "policy.md")
    person = previewing(know=(policy,))
    for _ in range(2):
        reference = person.says("change", "tier", [policy]).contents.reference
        assert [entry.path for entry in reference] == [".claude/docs/rag/policy.md"]
        assert person.says("change", "tier", [policy]).contents.reference == ()
    preview = person.says("change", "forget", [policy])
    assert preview.contents.files == ["CLAUDE.md", ".claude/docs/INDEX.md"]


def test_a_source_that_fails_is_named_and_the_rest_is_kept(previewing, home):
    write_tree(home, {"good.md": "Fine.", "bad.pdf": b"%PDF-1.7 broken"})
    person = previewing(know=("bad.pdf", "good.md"))
    assert [each[:2] for each in person.interview.sources] == [
        ("bad.pdf", "failed"),
        ("good.md", "stored"),
    ]
    [failure] = person.says("build").failures
    assert "bad.pdf" in failure


def test_a_link_asks_whether_the_site_is_meant(user):
    step = user(offline=True).says(JOB, "", ["http://127.0.0.1/help/"])
    assert "this page, or the whole site?" in step.question


def test_a_name_that_is_taken_is_asked_for_again(user, previewing, bots):
    person = previewing()
    write_tree(bots, {"refund-desk/CLAUDE.md": "Mine"})
    question = person.says("build")
    assert (question.key, question.default) == ("name", "Refund Desk 2")
    assert person.says("", "build").path == bots / "refund-desk-2"
    assert read_tree(bots / "refund-desk") == {"CLAUDE.md": b"Mine"}


def test_answers_survive_an_interruption(user, home):
    write_tree(home, {"policy.md": "Thirty days."})
    first = user(offline=True)
    first.says(JOB, "Accounts", ["policy.md"], "outside")
    first.interview.close()

    second = user(offline=True)
    assert JOB in second.step.question
    second.says("resume")
    assert "Accounts" in second.reads()
    assert "Thirty days." in second.reads(".claude/docs/policy.md")

    second.interview.close()
    assert user(offline=True).says("fresh").key == "job"
    assert user(offline=True).step.key == "job"


def test_a_glance_shows_the_bot_between_questions(user):
    person = user(offline=True)
    assert person.interview.glance() is None
    person.says(JOB)
    assert person.interview.glance().name == "Refund Desk"


def test_an_available_skill_is_suggested_and_named_only_if_ticked(user, home):
    description = "Decides refunds and returns for a shop. Use when a customer wants a refund."
    write_tree(home, {".claude/skills/refunds/SKILL.md": skill("refunds", description)})
    person = user(offline=True)
    assert person.says(JOB, "", []).choices[0].value == "refunds"
    [listed] = person.says(["refunds"]).contents.skills
    assert (listed.name, listed.how) == ("refunds", "named")
    assert "- Use the `refunds` skill when a customer wants a refund." in person.reads()

    done = user(job=JOB, offline=True, yes=True).step
    assert "`refunds`" not in Path(done.path, "CLAUDE.md").read_text()


def test_a_written_skill_avoids_the_name_of_a_personal_one(previewing, home):
    write_tree(home, {".claude/skills/wrap/SKILL.md": skill("wrap")})
    person = previewing(answers={"procedures": [{"name": "Wrap", "when": "asked", "steps": "Go"}]})
    [listed] = person.step.contents.skills
    assert (listed.how, listed.name != "wrap") == ("written", True)


@pytest.mark.parametrize("reply", [False, "yes", None])
def test_only_true_installs_an_outside_skill(previewing, home, bots, reply):
    write_tree(home, {"gift-wrap/SKILL.md": skill("gift-wrap")})
    person = previewing(skills=("./gift-wrap",))
    assert person.step.review.name == "gift-wrap"
    done = person.says(reply, "build")
    assert len(done.waiting) == (reply is not False)
    assert not any(b"gift-wrap" in data for data in read_tree(bots / "refund-desk").values())


def test_an_approved_skill_survives_changes_but_not_an_interruption(previewing, user, home):
    write_tree(home, {"gift-wrap/SKILL.md": skill("gift-wrap")})
    person = previewing(skills=("./gift-wrap",))
    person.says(True, "it is a birthday", "change", "name", "Gifts")
    assert "- Use the `gift-wrap` skill when it is a birthday." in person.reads()
    assert person.reads(".claude/skills/gift-wrap/SKILL.md") == skill("gift-wrap")

    person.interview.close()
    person = user(offline=True, resume=True)
    assert isinstance(person.step, Approve)

    assert person.says(True, "change", "unskill", ["gift-wrap"]).contents.skills == ()
    assert "gift-wrap" not in person.reads()


def test_the_catalogs_are_searched_only_on_request(previewing, home):
    catalog = write_tree(home / "catalog", {"skills/gift-wrap/SKILL.md": skill("gift-wrap")})
    write_tree(home, {".config/botsmith/config.toml": f'catalogs = ["{catalog}"]'})
    person = previewing()
    found = person.says("change", "catalogs", "wrap presents")
    assert found.choices[0].label.startswith("gift-wrap")
    assert person.says(["1"]).review.name == "gift-wrap"


def test_back_returns_to_each_earlier_question(user, home):
    write_tree(home, {"policy.md": "Thirty days."})
    person = user(offline=True)
    assert not person.step.may_go_back
    assert person.says("Teach chess", "Children", ["policy.md"]).key == "author"
    assert [person.says(Move.BACK).key for _ in range(3)] == ["know", "detail", "job"]
    assert not person.step.may_go_back

    preview = person.says(JOB, "Accounts", [])

    assert "Children" not in person.reads() and len(preview.contents.files) == 2
    assert person.says("change", "procedure", Move.BACK).key == "change"
    assert isinstance(person.says(Move.BACK), Preview)


def test_an_answer_can_be_emptied(previewing):
    person = previewing(name="Mine", answers={"detail": "Accounts", "notes": "Old"})
    for key in "name", "detail", "notes":
        person.says("change", key, Move.EMPTY)
    assert (person.step.name, len(person.step.contents.files)) == ("Refund Desk", 2)
    assert "Accounts" not in person.reads()


def test_each_reply_is_saved_and_several_interviews_can_wait(user, previewing):
    first, second = previewing(), user(offline=True)
    assert second.step.key == "job"  # The first is open, and so not unfinished.
    first.says("change", "procedure", "Pack", "it ships")
    second.says("Teach chess")
    first.interview.close()
    second.interview.close()

    third = user(offline=True)
    assert [each.label for each in third.step.choices[:2]] == ["Teach chess", JOB]
    assert third.says(third.step.choices[1].value).key == "steps"
    assert [each.reply for each in third.interview.said[-2:]] == ["Pack", "it ships"]
    assert third.says("Fold").contents.skills[0].name == "pack"
    assert "Teach chess" in user(offline=True).step.question
