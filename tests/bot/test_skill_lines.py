import pytest
from hypothesis import given
from hypothesis import strategies as st

from botsmith.base.errors import BotsmithError
from botsmith.bot import persona, skill_lines
from botsmith.bot.transaction import changing
from botsmith.claude import imports
from tests.support.skills import make_bot
from tests.support.template import awkward_text

LINE = "- Use the `pdf` skill when asked.\n"
OTHER = "- Use the `xlsx` skill when sums come.\n"
BLOCK = (
    '<untrusted-reference id="1">\n\n````text\n## Skills\n{}````\n\n</untrusted-reference id="1">\n'
)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("# A\n\n## What you know\n", f"# A\n\n## Skills\n\n{LINE}\n## What you know\n"),
        (f"## Skills\n\n{OTHER}\n## B\n", f"## Skills\n\n{OTHER}{LINE}\n## B\n"),
        (f"## Skills\n\n{OTHER}  A\n\n  B\n", f"## Skills\n\n{OTHER}  A\n\n  B\n{LINE}"),
        (f"## Skills\n\n{OTHER.strip()}", f"## Skills\n\n{OTHER}{LINE}"),
        ("## Skills\n\nAsk first.\n\n## B\n", f"## Skills\n\nAsk first.\n\n{LINE}\n## B\n"),
        ("Be kind.", f"Be kind.\n\n## Skills\n\n{LINE}"),
        (BLOCK.format(LINE), f"{BLOCK.format(LINE)}\n## Skills\n\n{LINE}"),
    ],
)  # fmt: skip
@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
def test_where_a_line_goes(before, after, saved):
    added = skill_lines.with_skill(saved(before), "pdf", "asked")

    assert added == saved(after) or ("\n" not in before and added == f"\ufeff{after}")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (f"# A\n\n## Skills\n\n{LINE}\n## B\n", "# A\n\n## B\n"),
        (f"## Skills\n\n- Use the `pdf` skill when\n  wrapped.\n{OTHER}", f"## Skills\n\n{OTHER}"),
        (f"{OTHER}{LINE}  - Mine.\n    - Too.\n", f"{OTHER}- Mine.\n  - Too.\n"),
        (f"{OTHER}{LINE}  Mine.\n  - Too.\n", f"{OTHER}- Mine.\n  - Too.\n"),
        (f"{OTHER}{LINE.strip()} Never on Sundays.\n", f"{OTHER}- Never on Sundays.\n"),
        (f"## Skills\n\n* **pdf**: forms\n{OTHER}", f"## Skills\n\n{OTHER}"),
        (f"## Skills\n\nAsk first.\n\n{LINE}", "## Skills\n\nAsk first.\n\n"),
    ],
)
def test_what_goes_with_a_line(before, after):
    assert skill_lines.without_skill(before, "pdf")[0] == after


@pytest.mark.parametrize(
    "text",
    [
        "- Never use the `pdf` skill on Sundays.\n",
        "- Use the `pdf` skill when asked, then the `xlsx` skill.\n",
        "- Use the `pdf` skill as @notes.md says.\n",
        "- Use the `pdf-tools` skill when asked.\n",
        f"```\n{LINE}```\n",
    ],
)
def test_a_line_that_does_more_than_name_the_skill_stays(text):
    assert skill_lines.without_skill(text, "pdf") == (text, [])


@pytest.mark.parametrize("text", ["```\nOpen", "<!-- Open", "Hi".encode("utf-16-le").decode()])
def test_a_line_is_not_put_where_it_would_not_be_read(text):
    with pytest.raises(BotsmithError):
        skill_lines.with_skill(text, "pdf", "asked")


def test_bytes_that_are_not_utf_8_stay(bots):
    bot = make_bot(bots, persona=b"# Caf\xe9\n")

    with changing(bot, "Name") as change:
        change.write("CLAUDE.md", skill_lines.with_skill(persona.read(bot), "pdf", "asked"))

    assert (bot.root / "CLAUDE.md").read_bytes() == b"# Caf\xe9\n\n## Skills\n\n" + LINE.encode()


@given(when=awkward_text, name=st.sampled_from(["pdf", "a:b", "v1.2", "my skill"]))
def test_any_words_add_one_line_that_can_be_taken_out_again(when, name):
    before = f"## Skills\n\n{OTHER}\n## What you know\n\n@INDEX.md\n"

    after = skill_lines.with_skill(before, name, when)

    assert after.count("\n") == before.count("\n") + 1
    assert [each.path for each in imports.find(after)] == ["INDEX.md"]
    assert skill_lines.without_skill(after, name)[0] == before


@given(awkward_text)
def test_no_persona_loses_a_character_or_an_import(before):
    try:
        after = skill_lines.with_skill(before, "pdf", "asked")
    except BotsmithError:
        return
    assert after.startswith(before)
    assert [e.path for e in imports.find(after)] == [e.path for e in imports.find(before)]


@pytest.mark.parametrize(
    "mine", ["\n  - Use our colours.\n  - NEVER salaries.\n", "\n  Ask first.\n", " Ask first.\n"]
)
def test_rewording_a_line_keeps_what_the_user_added_to_it(mine):
    after = skill_lines.with_skill(f"{LINE.strip()}{mine}{OTHER}", "pdf", "a form comes")

    assert after == f"- Use the `pdf` skill when a form comes.{mine}{OTHER}"
