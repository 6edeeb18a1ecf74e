"""Having Claude draft the answers. What it returns is data, and is checked like any answer."""

import json
import re
from collections.abc import Mapping
from typing import Any

from botsmith.base.errors import BotsmithError
from botsmith.base.progress import Progress
from botsmith.claude import program
from botsmith.template import engine, questions
from botsmith.template.questions import Answers
from botsmith.workflows.new.plan import Plan
from botsmith.workflows.new.session import tidy

DESCRIPTION_BUDGET = 24_000
_DESCRIPTION_CHARACTERS = 400
_MOST_PARAGRAPHS = 5


def schema() -> dict[str, Any]:
    shape: dict[str, Any] = json.loads(engine.source("drafting/schema.json"))
    shape["properties"]["answers"]["properties"]["playbook"]["enum"] = list(questions.playbooks())
    return shape


def draft(
    plan: Plan, sources: list[str], skills: Mapping[str, str], progress: Progress, *, may_ask: bool
) -> None:
    """Put a new draft into `plan`, or raise why there is none.

    `sources` are names that the user typed. `skills` are the installed ones with their
    descriptions, the most relevant first.
    """
    brief = {
        "sentence": plan.job,
        "fixed": plan.given,
        "sources": sources,
        "installed_skills": _within_budget(skills),
        "draft": plan.drafted,
        "conversation": plan.replies,
        "questions_allowed": 3 if may_ask else 0,
    }
    system, prompt = engine.source("drafting/prompt.md"), json.dumps(brief, ensure_ascii=False)
    label = "Claude is revising your bot" if plan.drafted else "Claude is drafting your bot"
    reply = program.ask(system, prompt, schema(), progress, label)
    plan.cost += reply.cost
    if reply.failure:
        raise BotsmithError(reply.failure)
    data = _validated(reply.data)
    plan.drafted = _answers(data["answers"], skills)
    plan.follow_ups = data["questions"] if may_ask else []
    plan.replies, plan.search, plan.knowledge = [], data["search"], data["knowledge"]


def _within_budget(skills: Mapping[str, str]) -> dict[str, str]:
    listed, left = {}, DESCRIPTION_BUDGET
    for name, description in skills.items():
        short = description[:_DESCRIPTION_CHARACTERS]
        left -= len(short)
        listed[name] = short if left >= 0 else ""
    return listed


def _validated(data: Any) -> Any:
    import fastjsonschema

    try:
        return fastjsonschema.validate(schema(), tidy(data))
    except fastjsonschema.JsonSchemaException as error:
        raise BotsmithError(program.MALFORMED) from error


def _answers(drafted: Answers, installed: Mapping[str, str]) -> Answers:
    answers = {
        **drafted,
        **{key: _paragraphs(drafted[key]) for key in ("role", "approach", "done")},
        "limits": "\n".join(" ".join(limit.split()) for limit in drafted["limits"]),
        "skills": {s["name"]: s["when"] for s in drafted["skills"] if s["name"] in installed},
    }
    try:
        for key, value in answers.items():
            questions.check(key, value)
    except BotsmithError as error:
        raise BotsmithError(program.MALFORMED) from error
    return answers


def _paragraphs(text: str) -> str:
    """A few paragraphs of one line each, so that no draft can make the persona long."""
    parts = re.split(r"\n\s*\n", text, maxsplit=_MOST_PARAGRAPHS - 1)
    return "\n\n".join(" ".join(part.split()) for part in parts)
