"""Keeping a bot's answers file in step with what is changed after the build."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import yaml

from botsmith.base.errors import BotsmithError
from botsmith.bot.change import Change
from botsmith.bot.folder import ANSWERS_SIGNATURE
from botsmith.bot.layout import ANSWERS
from botsmith.template import questions, writing
from botsmith.template.questions import Answers


def replace(change: Change, key: str, value: str) -> None:
    _update(change, key, lambda _: value)


def name_skill(change: Change, name: str, when: str) -> None:
    _update(change, "skills", lambda named: {**(named or {}), name: when})


def add_procedure(change: Change, procedure: Answers) -> None:
    _update(change, "procedures", lambda old: [*_without(old, procedure["skill"]), procedure])


def forget_skill(change: Change, name: str) -> None:
    _update(change, "skills", lambda named: {k: v for k, v in (named or {}).items() if k != name})
    _update(change, "procedures", lambda old: _without(old, name))


def skill_of(procedure: Answers) -> str:
    """The name of the skill that a procedure became."""
    return str(procedure.get("skill") or writing.skill_name(procedure["name"]))


def _without(procedures: list[Answers] | None, skill: str) -> list[Answers]:
    return [each for each in procedures or [] if skill_of(each) != skill]


def _update(change: Change, key: str, revise: Callable[[Any], Any]) -> None:
    """Rewrite one answer, and leave every other byte. The bot works without the file."""
    with suppress(BotsmithError, yaml.YAMLError, RecursionError):
        text = change.text(ANSWERS)
        answers = questions.parse_yaml(text) if ANSWERS_SIGNATURE.decode() in text else None
        if not isinstance(answers, dict):
            return
        if (old := answers.get(key) or None) is not None:
            questions.check(key, old)
        if ((new := revise(old)) or None) == old:
            return
        questions.check(key, new)
        entry = yaml.safe_dump({key: new}, sort_keys=False, allow_unicode=True, width=100)
        start, end = _span(text, key)
        entry = ("" if text[:start].endswith("\n") else "\n") + entry
        revised = (
            text[:start] + entry.replace("\n", "\r\n" if "\r\n" in text else "\n") + text[end:]
        )
        if questions.parse_yaml(revised) == {**answers, key: new}:
            change.write(ANSWERS, revised)


def _span(text: str, key: str) -> tuple[int, int]:
    """The whole lines of a top-level entry, or the end of the text if there is none."""
    root: Any = yaml.compose(text, yaml.SafeLoader)
    for name, value in root.value:
        if name.value == key:
            end = text.find("\n", _last_node(value).end_mark.index - 1)
            return name.start_mark.index, len(text) if end < 0 else end + 1
    return len(text), len(text)


def _last_node(node: Any) -> Any:
    """The end of an indented list or mapping itself lies past the comments that follow it."""
    if not isinstance(node, yaml.CollectionNode) or node.flow_style:
        return node
    last = node.value[-1]
    return _last_node(last[1] if isinstance(last, tuple) else last)
