"""Each check and each error, with real Claude Code and scripted tool calls."""

import json
import os
import threading
import time

import pytest

from botsmith.base.errors import Cancelled
from botsmith.base.progress import Progress
from botsmith.bot.quiz_file import QuizQuestion
from botsmith.claude.conversation import Allowance
from botsmith.quiz import running, wording
from tests.support.api import strings
from tests.support.interview import claude_is_running, wrap_claude
from tests.support.quiz import RAG, grep, read, scripts, verdict
from tests.support.sandbox import read_tree, write_tree


def failures(results):
    return {each["ask"].strip("#"): each["failures"] for each in results}


def asked(**checks):
    return "".join(f'- ask: "#{word}#"\n  {check}\n' for word, check in checks.items())


@pytest.mark.parametrize(
    ("text", "words", "expected"),
    [
        ("Within **30**\u00a0DAYS.", "30 days", True),
        ("within 30days", "30  days", True),
        ("We can’t, 9–5.", "can't, 9-5", True),
        ("It is €30.00, or 30.", "€30", True),
        ("返品は三十日以内です", "三十日", True),
        ("Refunds are quick", "refund", True),
        ("Not 130 days but 30 days", "30 days", True),
        ("130 days", "30 days", False),
        ("1.30 or 30.5 or 30,000", "30", False),
        ("Version 1.1", "1.10", False),
        ("I know", "no", False),
        ("Yes, right now. Notify us.", "no", False),
        ("It came yesterday", "yes", False),
        ("No, there are fees.", "no", True),
        ("No, there are fees.", "fee", True),
        ("Step 1\n4 days", "14 days", False),
        ("It costs 1 200 euros", "1200", True),
        ("It costs 1200 euros", "1 200", True),
        ("We open at 9:30", "30", False),
        ("We open at 9:30", "at 9", False),
        ("We open at 9:00", "at 9", True),
    ],
)
def test_what_counts_as_said(text, words, expected):
    assert wording.says(text, words) is expected


def test_says_and_never_and_the_shape_of_the_json(quiz):
    text = "- ask: How long?\n  says: [30 Days, 1.10]\n  never: no\n"
    answer = "30 days, since 1.10."
    assert quiz(text, answer) == [
        {"ask": "How long?", "passed": True, "answer": answer, "failures": []}
    ]
    [result] = quiz(text, "No: 30 days, since 1.1.", status=1)
    assert result["passed"] is False
    assert result["failures"] == ['It did not say "1.10".', 'It said "no".']


def test_a_document_counts_if_it_was_read_or_found_or_is_always_on(quiz, desk):
    returns = f"{RAG}/returns.md"
    passing = {
        "read": [read(returns)],
        "named": [grep("Saddles", path=RAG)],
        "lines": [grep("Saddles", output_mode="content")],
        "inside": [grep("Saddles", path=returns, output_mode="content")],
    }
    failing = {
        "other": [read(f"{RAG}/prices.md")],
        "refused": [read(desk.root / returns)],
        "listed": [("Glob", {"pattern": "**/*.md"})],
        "nothing": [grep("Kites", path=returns, output_mode="content")],
        "none": [grep("Kites", path=returns, output_mode="count")],
    }
    text = asked(**dict.fromkeys(passing | failing, "reads: returns.md"), on="reads: hours")
    calls = {word: [*each, "ok"] for word, each in (passing | failing | {"on": []}).items()}
    assert failures(quiz(text, scripts(**calls), status=1)) == {
        **{word: [] for word in (*passing, "on")},
        **{word: ["It did not read returns.md."] for word in failing},
    }


def test_a_skill_counts_if_it_was_loaded(quiz):
    replies = scripts(
        used=[("Skill", {"skill": "decide"}), "ok"],
        unused=["ok"],
        missing=[("Skill", {"skill": "gone"}), "ok"],
    )
    text = asked(used="uses: decide", unused="uses: decide", missing="uses: gone")
    assert failures(quiz(text, replies, status=1)) == {
        "used": [],
        "unused": ["It did not use decide."],
        "missing": ["It did not use gone."],
    }


def test_of_a_conversation_the_last_answer_counts_with_all_that_is_said_in_it(quiz, api):
    [result] = quiz("- ask: [One, Two]\n  says: second\n  never: first\n", "first", "second")
    assert (result["ask"], result["answer"]) == (["One", "Two"], "second")
    assert "first" in strings(api.requests[1]["messages"])


def test_the_judge_is_a_call_of_its_own_with_no_tools_and_gives_its_reason(quiz, api):
    text = "- ask: When?\n  judge: It names no day.\n"
    assert quiz(text, "Soon.", verdict(True))[0]["passed"]
    answering, judging = api.requests
    assert "It names no day" not in strings(answering)
    assert [tool["name"] for tool in judging["tools"]] == ["StructuredOutput"]
    assert "Soon." in strings(judging) and "Answer refund requests" not in strings(judging)

    [result] = quiz(text, "Monday.", verdict(False, "It says Monday."), status=1)
    assert result["failures"] == ['The judge disagrees: "It names no day." It says Monday.']


@pytest.mark.parametrize(
    ("replies", "flags", "cause"),
    [
        ([401], (), "log in"),
        ([429], (), "usage limit"),
        ([529], (), "overloaded"),
        ([grep("x")], (), "after 20 steps"),
        ([grep("x")], ("--budget", "0.01"), "budget"),
        (["Fine.", 529], (), "could not be judged. Claude is overloaded"),
        (["Fine.", "I think so."], (), "could not be judged. Claude replied in prose"),
    ],
)
def test_a_question_that_could_not_be_run_is_an_error(quiz, replies, flags, cause):
    [result] = quiz("- ask: Hi\n  never: x\n  judge: Kind.\n", *replies, status=1, flags=flags)
    assert result["passed"] is None
    assert cause in result["failures"][0]


def test_no_login_a_broken_program_and_none_at_all(quiz, botsmith, home):
    del os.environ["ANTHROPIC_API_KEY"]
    assert "not logged in" in quiz("- ask: Hi", status=1)[0]["failures"][0]
    wrap_claude(home, "--no-such-flag")
    assert "too old" in quiz("- ask: Hi", status=1)[0]["failures"][0]
    os.environ["BOTSMITH_CLAUDE"] = str(home / "none")
    assert "was not found" in botsmith("quiz", "desk", status=1).stderr


def test_a_deadline_and_a_cancel_end_claude(desk, api, home):
    wrap_claude(home)
    over, progress, questions = threading.Event(), Progress(), [QuizQuestion(("Hi",))]
    api.replies = [lambda _: over.wait(60) and "late"]
    [result] = running.put(desk, questions, progress, Allowance(seconds=1)).results
    assert "did not answer in 1 seconds" in result.error and not claude_is_running(home)

    api.replies = [lambda _: progress.cancel() or (over.wait(60) and "late")]
    with pytest.raises(Cancelled):
        running.put(desk, questions, progress, Allowance())
    assert not claude_is_running(home)
    over.set()


def test_questions_are_asked_at_once_and_shown_in_order(desk, api, botsmith):
    together = threading.Barrier(2, timeout=60)
    script = scripts(slow=[read(f"{RAG}/prices.md"), "Nine\x1b[2J."], quick=["No."])

    def reply(request):
        if len(api.requests) <= 2:
            together.wait()
        time.sleep(0.3 * ("#slow#" in strings(request)))
        return script(request)

    api.replies = [reply]
    write_tree(desk.root, {".claude/quiz.yml": asked(slow="says: nine", quick="says: yes")})
    *shown, last = botsmith("quiz", "desk", status=1).stdout.splitlines()
    assert shown == [
        *("Passed 1. #slow#", "  | Nine\\x1b[2J.", "  It read rag/prices.md.", ""),
        *("Failed 2. #quick#", "  | No.", "  It looked up nothing.", '  It did not say "yes".', ""),
    ]
    assert last.startswith("1 of 2 questions passed, 1 failed. It cost $0.0")
    assert "$0.00" not in last


def test_what_passed_last_time_is_told_and_an_error_does_not_wipe_it(desk, api, botsmith):
    def run(reply, *flags, status=1):
        api.replies = list(reply)
        return botsmith("quiz", *flags, status=status, cwd=desk.root).stdout

    text = "- ask: Open?\n  name: hours\n  says: yes\n- ask: Other\n"
    before = read_tree(write_tree(desk.root, {".claude/quiz.yml": text}))
    assert "1 of 1 question passed" in run(["Yes"], "hours", status=0)
    assert "1 could not be run" in run([400], "1")
    assert "Passed last time and fails now: 1. hours" in run(["No"], "desk", "open")
    shown = run(["Yes", "No", "Yes"], "1", "--repeat", "3")
    assert "Unsteady, passed 2 of 3 tries: 1. hours" in shown and "last time" not in shown
    assert read_tree(desk.root) == before


def test_nothing_is_spent_on_a_mistake(desk, api, botsmith):
    assert "no quiz yet" in botsmith("quiz", "desk", status=1).stderr
    write_tree(desk.root, {".claude/quiz.yml": "- ask: Hi\n  say: x\n"})
    assert "line 2: A question has no key 'say'" in botsmith("quiz", "desk", status=1).stderr
    write_tree(desk.root, {".claude/quiz.yml": json.dumps([{"ask": "Hi"}])})
    assert "from 1 to 1" in botsmith("quiz", "desk", "7", status=1).stderr
    botsmith("quiz", "desk", "--repeat", "0", status=2)
    assert api.requests == []


def test_a_number_sign_does_not_cut_a_check_short_unseen(desk, api, botsmith):
    write_tree(desk.root, {".claude/quiz.yml": "- ask: Which? # 1st\n  says: Order #12\n"})
    assert "line 2: What follows the # is lost" in botsmith("quiz", "desk", status=1).stderr
    assert api.requests == []
