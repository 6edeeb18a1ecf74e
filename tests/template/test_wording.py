"""Choosing a playbook, and fitting our words to the user's."""

from collections import Counter

import pytest

from botsmith.template import engine, limits, questions
from tests.bench import playbooks
from tests.support import related_words


def test_few_jobs_get_a_wrong_playbook():
    jobs = playbooks.jobs(held_back=False) | playbooks.jobs(held_back=True)
    verdicts = Counter(playbooks.verdict(questions.playbook_for(job), jobs[job]) for job in jobs)
    assert verdicts["wrong"] <= 0.06 * len(jobs)
    assert verdicts["right"] >= 0.8 * len(jobs)


def test_the_related_words_are_up_to_date():
    assert related_words.PATH.read_text("utf-8") == related_words.text()


def test_a_question_desk_is_no_refund_desk(render):
    persona = render(job="Answer questions about our library")["CLAUDE.md"]
    assert [word for word in ("refund", "paid", "card", "price") if word in persona] == []


@pytest.mark.parametrize("language", ["de", "es", "fr", "ja"])
def test_each_language_has_every_phrase(language):
    english, other = (
        engine.load_yaml(engine.source(f"languages/{n}.yml")) for n in ("en", language)
    )
    used = {key for name in questions.playbooks() for key in questions.playbook(name)["safeguards"]}
    assert other.keys() == {*english, "details"}
    assert other["safeguards"].keys() == english["safeguards"].keys() == used
    assert other["details"].keys() == questions.playbooks().keys()


@pytest.mark.parametrize(
    ("typed", "rule"),
    [
        ("promise a date", "Never promise a date"),
        ("Promise a date.", "Never promise a date."),
        ("- swear", "Never swear"),
        ("share data that is not public", "Never share data that is not public"),
        ("mention that we never ship abroad", "Never mention that we never ship abroad"),
        ("say they should sue", "Never say they should sue"),
        ("claim pets are not allowed", "Never claim pets are not allowed"),
        ("serve people who never paid", "Never serve people who never paid"),
        ("dire que la colle ne lâche jamais", "Interdit : dire que la colle ne lâche jamais"),
        ("decir que el motor nunca falla", "Prohibido: decir que el motor nunca falla"),
        ("говорить, что мы никогда не спим", "Запрещено: говорить, что мы никогда не спим"),
        ("Refunds over 50", "Never: Refunds over 50"),
        ("einen Termin zusagen", "Niemals: einen Termin zusagen"),
        ("promettre une date", "Interdit : promettre une date"),
        ("納期を約束する", "禁止：納期を約束する"),
        ("обещать дату", "Запрещено: обещать дату"),
        *(
            (rule, rule)
            for rule in (
                *("Never shout.", "don't swear", "It must not guess", "No emojis", "Always ask"),
                *("I don't want it to guess", "Tell the truth, and never guess"),
                *("Prices must stay secret", "Discounts are not allowed"),
                *("Versprich nie einen Termin", "Keine Rabatte", "No prometas fechas"),
                *("Ne promets rien", "納期を約束しない", "Non promettere date", "不要承诺日期"),
            )
        ),
    ],
)
def test_a_typed_rule_reads_as_a_prohibition(typed, rule):
    answers = {"job": "Help", "playbook": "general", "limits": "Never guess."}
    assert limits.with_rule(answers, typed) == f"Never guess.\n{rule}"


def test_plain_copier_makes_rules_of_fragments_and_a_test_of_done(render):
    given = {"limits": "promise a date\nHand over threats.", "done": "A reply to send."}
    persona = render(job="Answer refunds", **given)["CLAUDE.md"]
    assert "- Never promise a date.\n- Hand over threats.\n" in persona
    assert "before you call it done: A reply to send.\n" in persona


def test_english_stands_apart_in_a_language_that_we_have_no_words_in(render):
    role = "Je helpt de klanten van een winkel met het ruilen van fietsen."
    given = {"role": role, "done": "Een antwoord.", "detail": "Jan", "skills": {"pdf": "factuur"}}
    persona = render(job="Help klanten", playbook="support", **given)["CLAUDE.md"]
    for text in "\n\nHelp klanten.\n", ":\n\nJan.\n", ":\n\nEen antwoord.\n", "- `pdf`: factuur.\n":
        assert text in persona
