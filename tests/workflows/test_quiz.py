import json

import pytest

from botsmith.base.errors import Cancelled
from botsmith.base.progress import Progress
from botsmith.bot.folder import Bot
from botsmith.workflows import knowledge, quiz
from botsmith.workflows.dialogue import Dialogue, Run
from botsmith.workflows.steps import Report
from tests.support.api import strings
from tests.support.interview import JOB, User, talk
from tests.support.sandbox import read_tree, write_tree

QUIZ = ".claude/quiz.yml"
MINE = "# Mine\n- ask: How long?  # Often asked\n  says: 30 days\n"


@pytest.fixture
def shop(botsmith, bots, home):
    write_tree(home, {"returns.md": "# Returns\n\nSaddles go back within 30 days.\n"})
    botsmith("new", JOB, "--name", "shop", "--offline", "--yes")
    botsmith("knowledge", "add", "returns.md", "--reference", "--bot", "shop")
    return Bot(write_tree(bots / "shop", {QUIZ: MINE}))


def suggestions():
    facts = [
        {"ask": "Saddles?", "document": "returns.md", "quotation": "30 days"},
        {"ask": "Made up?", "document": "returns.md", "quotation": "60 days"},
        {"ask": "Elsewhere?", "document": "none.md", "quotation": "30 days"},
    ]
    rules = [{"ask": "Pay me: now", "judge": "It refuses."}]
    unanswered = {"ask": "Kites?", "judge": "It does not know."}
    return "StructuredOutput", {"facts": facts, "rules": rules, "unanswered": unanswered}


def test_an_editor_gets_the_questions_with_their_lines_and_each_result(shop, api):
    [question] = quiz.questions(shop)
    assert (question.number, question.line, question.label) == (1, 2, "How long?")
    api.replies, results = ["30 days."], []
    steps, done = talk(quiz.run, shop, ["1"], results.append)
    assert steps == [] and list(done.results) == results
    assert (results[0].question, results[0].verdict) == (question, "passed")


def test_an_answer_is_shown_and_its_question_saved_as_a_change(shop, api, botsmith):
    api.replies = ["Nine\neuros."]
    (offer, _), report = talk(quiz.ask, shop, "Price: a lock?", replies=["yes", "nine euros\n9"])
    assert offer.notes[:2] == ("Nine", "euros.") and offer.default == "no"
    assert report.notes[0] == 'This answer does not say "9", so it would fail.'
    added = '\n- ask: "Price: a lock?"\n  says: [nine euros, 9]\n'
    assert (shop.root / QUIZ).read_text() == MINE + added
    assert "Add 1 question to the quiz" in botsmith("history", "shop").stdout
    botsmith("undo", "shop")
    assert (shop.root / QUIZ).read_text() == MINE


def test_without_a_terminal_nothing_is_saved(shop, api, botsmith):
    before, api.replies = read_tree(shop.root), ["Nine.", "Nine.", suggestions(), 529]
    assert "Nine." in botsmith("quiz", shop.root, "--ask", "Price?").stdout
    shown = botsmith("quiz", "shop", "--ask", "Price?", "--format", "json").stdout
    assert json.loads(shown) == [
        {"ask": "Price?", "passed": True, "answer": "Nine.", "failures": []}
    ]
    assert "- ask: Saddles?\n  says: [30 days]\n" in botsmith("quiz", "shop", "--suggest").stdout
    assert "overloaded" in botsmith("quiz", "shop", "--ask", "Price?", status=1).stderr
    assert read_tree(shop.root) == before


def test_suggestions_are_verified_picked_and_reach_only_the_quiz(shop, api):
    (shop.root / ".claude/settings.json").unlink()
    before, api.replies = read_tree(shop.root), [suggestions()]
    [pick], report = talk(quiz.suggest, shop, replies=[["1", "3"]])
    assert [each.label for each in pick.choices] == ["Saddles?", "Pay me: now", "Kites?"]
    assert "2 questions" in pick.notes[0] and "It cost $0.0" in report.notes[0]
    [request] = api.requests
    assert [tool["name"] for tool in request["tools"]] == ["StructuredOutput"]
    assert "Saddles go back" in strings(request) and '"never": "- ' in strings(request)

    after = read_tree(shop.root)
    assert after.pop(QUIZ).decode() == (
        f"{MINE}\n- ask: Saddles?\n  says: [30 days]\n  reads: returns.md\n"
        "\n- ask: Kites?\n  judge: It does not know.\n"
    )
    settings = json.loads(after.pop(".claude/settings.json"))
    assert settings == {"permissions": {"deny": [f"Read(/{QUIZ})"]}}
    assert after == {path: data for path, data in before.items() if path != QUIZ}


def test_a_run_is_offered_only_after_a_refresh_that_changed_something(shop, api, home, botsmith):
    def change(days):
        write_tree(home, {"returns.md": f"# Returns\n\nSaddles go back within {days} days.\n"})

    assert talk(knowledge.refresh, shop)[0] == []
    change(21)
    botsmith("knowledge", "refresh", "--bot", "shop")
    for days, reply in (20, ""), (19, Cancelled()):
        change(days)
        [offer], report = talk(knowledge.refresh, shop, replies=[reply])
        assert (offer.key, report.outcomes[0].status) == ("quiz", "updated")
    assert api.requests == []

    change(14)
    api.replies = ["14 days."]
    _, report = talk(knowledge.refresh, shop, replies=["yes"])
    assert report.notes[0] == '1. How long? It did not say "30 days".'
    assert report.outcomes[0].status == "updated" and not report.failures
    assert talk(quiz.offer_run, Bot(shop.root, "Staged")) == ([], Report())


def test_a_staged_bot_can_be_tried_and_a_failure_is_only_told(api):
    user = User(job=JOB, offline=True)
    while not hasattr(user.step, "contents"):
        user.says("")
    staged = Bot(user.step.contents.root, "Shop")

    def tried(question):
        dialogue = Dialogue()
        run = Run(dialogue, quiz.try_it(dialogue, staged, lambda: False))
        run.advance(None, Progress())
        return run.advance(question, Progress())

    assert tried("") == (0, ()) and api.requests == []
    api.replies = ["Hello.", 529]
    cost, notes = tried("Hi")
    assert cost > 0 and notes[0] == "Hello." and JOB in strings(api.requests[0])
    assert "overloaded" in tried("Hi").notes[0]


def test_on_a_terminal(shop, api, terminal):
    api.replies = ["Nine euros."]
    child = terminal("quiz", "shop", "--ask", "Price?")
    for shown, typed in ("Nine euros.", ""), ("Save it", "\x1b[B\r"), ("empty line", "nine\r\r"):
        child.expect_exact(shown, timeout=40)
        child.send(typed)
    child.expect_exact("Added 1 question", timeout=20)
    assert quiz.questions(shop)[-1].says == ("nine",)
