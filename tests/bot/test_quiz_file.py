import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from botsmith.base.errors import BotsmithError
from botsmith.bot import quiz_file
from botsmith.bot.quiz_file import QuizQuestion
from botsmith.claude.file import File
from tests.support.sandbox import REPOSITORY

NEW = QuizQuestion(("New?",), ("30 days",))
ENTRY = "- ask: New?\n  says: [30 days]\n"


def file(text):
    return File(Path("quiz.yml"), text)


def test_values_are_as_typed_and_each_question_has_its_line():
    text = "# Ours\n- ask: 007\n  says: [30, no, 1.10, 12:30, ~]\n\n- ask: [a, b]\n  name: null\n"
    assert quiz_file.sound_questions(file(text)) == (
        QuizQuestion(("007",), ("30", "no", "1.10", "12:30", "~"), number=1, line=2),
        QuizQuestion(("a", "b"), name="null", number=2, line=5),
    )


def test_the_manuals_example_is_sound():
    example = re.search(r"(?s)```yaml\n(.*?)```", (REPOSITORY / "docs/quiz.md").read_text("utf-8"))
    assert [len(each.ask) for each in quiz_file.sound_questions(file(example[1]))] == [1, 2]


@pytest.mark.parametrize(
    ("text", "marked", "words"),
    [
        ("- ask: a\n  Say: b", "Say", "Did you mean says?"),
        ("\ufeff- ask: 🚲\r\n  zzz: b\r\n", "zzz", "Use one of"),
        ("- ask: a\n  says: b\n  says: c", "says", "already"),
        ("- ask: a\n  says: #12", "says", "Nothing stands after"),
        ("- ask: a\n  says: [1,200 euros]", "1", "cuts this number"),
        ("- ask: a\n  says: [Note: b]", "Note: b", "double quotes"),
        ("- ask: !urgent help", "!urgent help", "double quotes"),
        ("- ask: a\n  never: [' ']", "' '", "empty"),
        ("- ask: a\n- says: b\n", "says: b", "no question"),
        ("- How long?", "How long?", "not a question"),
        ("ask: a\nsays: b", "ask: a", "is a list"),
        ("- ask: Note: this", ": this", "double quotes"),
        ('- ask: "open\n- ask: b\n', '"open', "not valid YAML"),
        ("- ask: a\n\tsays: b", "\tsays: b", "spaces"),
        ("- {ask: a, name: x}\n- {ask: b, name: X}", "X", "this name"),
        ("- ask: a\x00", "\x00", "not valid YAML"),
        pytest.param("[" * 600, "[", "not valid YAML", id="deep"),
        pytest.param("- ask: a\n" * 60_000, "", "Shorten it", id="long"),
    ],
)
def test_a_mistake_is_marked_at_its_place(text, marked, words):
    [(message, span)] = quiz_file.parse(file(text)).faults
    assert text[slice(*span)] == marked and words in message


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("# Mine\n- ask: a # why\n# End", f"# Mine\n- ask: a # why\n# End\n\n{ENTRY}"),
        ("\ufeff- ask: a\r\n", "\ufeff" + f"- ask: a\n\n{ENTRY}".replace("\n", "\r\n")),
        ("  - ask: a\n", "  - ask: a\n\n  - ask: New?\n    says: [30 days]\n"),
        ("---\n- ask: a\n...\n", f"---\n- ask: a\n\n{ENTRY}...\n"),
        ("# Only this\n", f"# Only this\n\n{ENTRY}"),
        ("# None\n[]\n", f"# None\n\n{ENTRY}\n"),
    ],
)
def test_adding_keeps_all_that_is_there(before, after):
    assert quiz_file.with_added(file(before), [NEW]) == after


@pytest.mark.parametrize("text", ["- ask: [", '[{"ask": "a"}]'])
def test_a_file_that_cannot_be_added_to_is_refused(text):
    with pytest.raises(BotsmithError, match=r"quiz\.yml"):
        quiz_file.with_added(file(text), [NEW])


_TEXT = st.text(st.sampled_from("a1 ,:#?-'\"\n\\[{!&*\x85\u2028é🚲") | st.characters(codec="utf-8"))
_VALUES = st.lists(_TEXT.map(str.strip).filter(bool), min_size=1, max_size=3).map(tuple)


@given(_VALUES, _VALUES)
def test_any_text_comes_back_as_it_was_added(ask, says):
    text = quiz_file.with_added(file(""), [QuizQuestion(ask, says)])
    [question] = quiz_file.sound_questions(file(text))
    assert (question.ask, question.says) == (ask, says)
