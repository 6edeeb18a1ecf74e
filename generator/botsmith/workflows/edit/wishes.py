"""Having Claude turn plain words into operations. It sees those and the persona, and no more."""

import json
from pathlib import Path
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from botsmith.base import next_steps
from botsmith.base.errors import BotsmithError
from botsmith.base.progress import Progress
from botsmith.bot import passages
from botsmith.bot.layout import PERSONA
from botsmith.bot.passages import Passage
from botsmith.claude import asking, failures
from botsmith.claude.file import File
from botsmith.template import engine
from botsmith.workflows.dialogue import tidy
from botsmith.workflows.edit import texts
from botsmith.workflows.edit.operations import OPERATIONS
from botsmith.workflows.edit.session import Operation

_MOST_CHARACTERS = 100_000
_Line = Annotated[str, Meta(max_length=800)]


class _Proposed(asking.Form):
    do: Annotated[str, Meta(extra_json_schema={"enum": list(OPERATIONS)})]
    number: int = 0
    text: Annotated[str, Meta(max_length=4000)] = ""
    heading: _Line = ""
    search: _Line = ""
    old: _Line = ""
    when: _Line = ""
    steps: Annotated[tuple[_Line, ...], Meta(max_length=20)] = ()


class _Proposal(asking.Form):
    operations: Annotated[list[_Proposed], Meta(max_length=30)]
    not_done: _Line = ""


class Understood(Struct):
    operations: list[Operation]
    not_done: str  # What of the wish Claude could not turn into an operation, and why.


class WishReply(NamedTuple):
    """Either of the first two. Both can cost money."""

    understood: Understood | None
    failure: str
    cost: float


def understand(wish: str, persona: str, progress: Progress) -> WishReply:
    if File(Path(PERSONA), persona).markers.faults:
        raise BotsmithError(
            f"A marker in {PERSONA} is damaged, so outside text could pass for your own. "
            f"{next_steps.MEND_FIRST()}"
        )
    shown, changeable = passages.find(persona), texts.open_to_change(persona)
    numbers = {each: number for number, each in enumerate(changeable, 1)}
    title = passages.title(persona)
    brief = {
        "wish": wish,
        "name": title.text if title else "",
        "persona": [
            {"number": numbers.get(e), "heading": e.heading, "text": e.text} for e in shown
        ],
    }
    if len(prompt := json.dumps(brief, ensure_ascii=False)) > _MOST_CHARACTERS:
        raise BotsmithError(f"{PERSONA} is too long to send to Claude. Choose from the list.")
    listed = "\n".join(f"- `{key}`: {e.label}. Give {e.fields}." for key, e in OPERATIONS.items())
    system = engine.source("drafting/edit-prompt.md") + listed
    label = "Claude is working out your change"
    reply = asking.ask(system, prompt, _Proposal, progress, label, tidy=tidy)
    if not (proposal := reply.data):
        return WishReply(None, reply.failure, reply.cost)
    try:
        operations = [_checked(each, wish, changeable) for each in proposal.operations]
    except LookupError:
        return WishReply(None, failures.malformed(), reply.cost)
    return WishReply(Understood(operations, proposal.not_done), "", reply.cost)


def _checked(proposed: _Proposed, wish: str, changeable: list[Passage]) -> Operation:
    text, passage, heading = proposed.text, proposed.old, proposed.heading
    # A path or an address that the model made up is never read or fetched.
    if OPERATIONS[proposed.do].takes_a_place and text not in wish:
        text = ""
    if proposed.do in ("reword_passage", "remove_passage"):
        meant = dict(enumerate(changeable, 1))[proposed.number]
        passage, heading = meant.text, meant.heading
    return Operation(
        proposed.do, text, passage, heading, proposed.search, proposed.when, [*proposed.steps]
    )
