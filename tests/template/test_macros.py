"""Plain Copier's macros are held to Python's rules."""

import json
import re
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from botsmith.markdown import hidden, untrusted
from botsmith.template import languages, questions, writing
from tests.support.template import AWKWARD, macros

EVERY_CHARACTER = "".join(map(chr, [*range(0x20000), *range(0xE0000, 0xE0200)]))
SCOTLAND = "🏴󠁧󠁢󠁳󠁣󠁴󠁿"
HIDING = [
    *"a1#é👩م🏴 \x00\x0b\x0c\x1c\x85\xad\u061c\u200b\u200c\u200d\u200e\u3164\ufe0f\ufeff\uffff",
    *("\U000e0100", "\U000e0041", "\ud83d", "\udeb2", SCOTLAND, SCOTLAND[1:], SCOTLAND[:-1]),
]
TAGS = [*"<＜﹤>", "</", "<Bash-Input", "local_", "command", *untrusted.TAGS]
WORDS = ["when ", "Use it whenever ", "返", ".", "${", "\n==", "\n  ", " der ", " the ", "の"]


def texts(pieces, most=12):
    return st.lists(st.sampled_from(pieces), max_size=most).map("".join)


def jinja_can_see_the_tags(text):
    # It cannot take the accent off a letter, which Python does before it looks for a tag.
    return not re.search("[<＜﹤][^>]*é", text)


answers = st.one_of(
    texts(HIDING), texts(TAGS + HIDING), texts(AWKWARD + WORDS), texts(AWKWARD + TAGS + HIDING)
).filter(jinja_can_see_the_tags)


@settings(max_examples=1000)
@given(answers, st.booleans())
def test_text_is_escaped_alike(text, headings):
    assert macros().text(text, headings) == writing.escape(text, keep_headings=headings)


@pytest.mark.parametrize("before", ["a", "é", "1"])
def test_every_character_is_kept_or_dropped_alike(before):
    text = before.join(EVERY_CHARACTER.translate(dict.fromkeys(map(ord, "<＜﹤"))))
    assert macros().clean(text) == writing.clean(text)


@pytest.mark.parametrize("tag", untrusted.TAGS)
def test_every_tag_is_defused(tag):
    assert macros().text(f"a <{tag}> </ {tag.upper()}>") == f"a &lt;{tag}> &lt;/ {tag.upper()}>"


@settings(max_examples=300)
@given(
    st.sampled_from(["a-b", "404", "null"]),
    answers | st.just("a-b"),
    answers,
    answers | st.lists(answers, max_size=12),
)
def test_a_skill_and_its_line_are_written_alike(name, title, when, steps):
    text = writing.skill_file(name, title, when, steps)
    assert macros("skills").skill_file(name, "" if title == name else title, when, steps) == text
    assert macros().skill_line(name, when) == writing.skill_line(name, when)
    assert list(hidden.find(text)) == []


@given(
    texts(["the ", "der ", "la ", "de ", "の", "返品依頼書", "да ", "och ", "x " * 11, "É"]),
    st.sampled_from(["en", "de", "ja", "other"]),
)
def test_a_language_is_told_alike(text, otherwise):
    assert macros("languages").of(text, otherwise) == languages.of(text, otherwise)
    assert macros().skill_line("a", text, otherwise) == writing.skill_line("a", text, otherwise)


LATIN = "àáâãäåæçčďèéêëěğìíîïıİłñňòóôõöøőœřßšşťùúûüůýÿžŘđơưềạ"


@settings(max_examples=500)
@given(texts([*LATIN, *"aZ7 -_/\\.’—🚲\u0301\u200b\u3164", "con", "synced", "\\u1234"], 70))
def test_a_name_in_latin_letters_is_spelled_alike(title):
    title = f"{title}n" if writing.skill_name(title) == "steps" else title
    assert macros("skills").skill_name(title) == writing.skill_name(title)


@pytest.mark.parametrize("title", ["con", "LPT1", "Synced", "Řízení škod", "Hoàn tiền"])
@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_reserved_and_accented_names_are_spelled_alike(title, form):
    assert macros("skills").skill_name(unicodedata.normalize(form, title)) == writing.skill_name(
        title
    )


@given(st.lists(st.text(max_size=70) | texts(["返", "金", "a" * 30, "-2", "nul"], 3), max_size=6))
def test_names_in_any_script_are_valid_and_distinct(titles):
    names = json.loads(macros("skills").skill_names([{"name": title} for title in titles]))
    assert len(set(names)) == len(titles)
    for name in [*names, *map(writing.skill_name, titles)]:
        questions.check_procedure(skill=name)
