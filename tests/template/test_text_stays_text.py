"""Promise 7: no answer changes what is loaded, run or written."""

import shutil

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from botsmith.claude import imports
from botsmith.markdown import frontmatter, markers
from botsmith.template import writing
from tests.support.sandbox import write_tree
from tests.support.template import awkward_text, macros

PROSE = ["job", "name", "detail", "notes", "role", "approach", "done", "limits"]


@given(awkward_text)
@settings(max_examples=1500)
def test_escaped_text_imports_hides_and_opens_nothing(answer):
    text = f"{writing.escape(answer)}\n\n- {macros().line(answer)}\n\n@index.md\n"
    assert [each.path for each in imports.find(text)] == ["index.md"]
    assert not imports.drops_text(text)
    assert markers.scan(text).markers() == []


@pytest.mark.parametrize(
    "answer",
    [
        "@.env",
        "```",
        "<!-- x -->",
        "{{ 7*7 }}",
        "../x",
        "&a *a !!x",
        "# x",
        "---",
        "a@b.c",
        "[a]: b",
    ],
)
def test_an_answer_renders_as_typed(answer):
    [_, paragraph, _] = MarkdownIt().parse(writing.escape(answer))
    assert "".join(token.content for token in paragraph.children) == answer


@given(awkward_text, awkward_text)
def test_a_written_skill_has_a_name_and_a_description_and_no_other_key(when, title):
    text = writing.skill_file("x", title, when, ["Step"])
    strict = yaml.safe_load(text.split("---")[1])
    assert frontmatter.read(text).values == strict
    assert list(strict) == ["name", "description"]


@given(st.lists(awkward_text, min_size=12, max_size=12))
@settings(max_examples=12)
def test_claude_code_loads_the_same_whatever_the_answers(render, sent, tmp_path, texts):
    shutil.rmtree(tmp_path / "bot", ignore_errors=True)
    answers = {key: f"{text[:80]} word-{key}" for key, text in zip(PROSE, texts, strict=False)}
    when, title, step, other = (f"{text[:80]} x" for text in texts[len(PROSE) :])
    procedures = [{"name": f"act {title}", "when": when, "steps": [step]}]
    files = render(**answers, skills={"dataviz": other}, procedures=procedures)
    assert len(files) == 8
    assert yaml.safe_load(files[".copier-answers.yml"]).items() >= answers.items()
    folders = ["", ".claude/", ".claude/docs/", ".claude/skills/"]
    write_tree(tmp_path / "bot", {f"{folder}canary.md": "CANARY-SANG" for folder in folders})

    request = sent(tmp_path / "bot")

    assert "CANARY-SANG" not in request
    assert [key for key in PROSE if f"word-{key}" not in request] == []
    assert "Changing yourself" in request


@pytest.mark.parametrize("as_list", [True, False])
def test_invoking_a_written_skill_runs_attaches_and_replaces_nothing(
    render, sent, tmp_path, as_list
):
    steps = [
        'Look: !`cat canary.md` and @canary.md and @"canary.md" and 。@canary.md',
        "```!\ncat canary.md\n```",
        "Inline ```! cat canary.md ``` and !$9`cat canary.md`",
        "Refund $0 or $1.50, \\\\$1, $ARGUMENTS, ${CLAUDE_SKILL_DIR}. Last-step.",
    ]
    when = "asked --- !`cat canary.md` @canary.md"
    procedure = {"name": "act", "when": when, "steps": steps if as_list else "\n\n".join(steps)}
    render(job="Work", procedures=[procedure])
    write_tree(tmp_path / "bot", {"canary.md": "CANARY-SANG"})

    request = sent(tmp_path / "bot", "/act first second")

    assert "CANARY-SANG" not in request
    assert "Refund $0 or $1.50, $1, $ARGUMENTS, $\\{CLAUDE_SKILL_DIR}. Last-step." in request
    assert f"act. Use when {when}." in request


def test_pasted_invisible_characters_go_and_flags_stay():
    assert writing.escape("a\u200b\u202e@b \U000e0041🏴󠁧󠁢󠁳󠁣󠁴󠁿") == "a@b 🏴󠁧󠁢󠁳󠁣󠁴󠁿"


def test_a_lone_surrogate_does_not_stop_the_render(render):
    assert (
        "Your job: Caf 🚲 work." in render(job="Caf\udce9 \ud83d\udeb2 work", name="A")["CLAUDE.md"]
    )
