"""What making a bot and editing one share: each reply is saved, and Back returns to a question.

A generator can be neither saved nor wound back. So the Builder keeps a state from which its
workflow can start again, and the replies given since, and replays those.
"""

from abc import ABC, abstractmethod
from itertools import dropwhile
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from botsmith.base import paths
from botsmith.base.progress import Progress
from botsmith.workflows.dialogue import Dialogue, Run
from botsmith.workflows.steps import (
    Approve,
    Ask,
    Choice,
    Finished,
    Move,
    Preview,
    Said,
    Step,
    Workflow,
)

if TYPE_CHECKING:
    from botsmith.workflows.saved import SavedTalk, Slot

_Result = TypeVar("_Result")
_ASKS_FOR_A_PATH = ("know", "skill", "work_folder")
# Given again, these would spend money unasked, or are about no bot.
_NOT_KEPT = ("question", "resume")
_PREVIEW = "preview"  # In place of a question's key.


class _Moment(NamedTuple):
    state: Any
    said: tuple[Said, ...]
    pending: int


class Builder(Run[_Result], ABC):
    """`close` it at the end. `saved_in` is the folder for unfinished talks of its kind."""

    def __init__(self, dialogue: Dialogue, saved_in: Path) -> None:
        super().__init__(dialogue, self._begin())
        self._saved_in = saved_in
        self._now = _Moment(None, (), 0)
        self._earlier: list[_Moment] = []  # Where Back leads.
        self._to_replay: list[Said] = []
        self._shown: Step | None = None
        self._slot: Slot | None = None
        self._forgotten = False

    @abstractmethod
    def glance(self) -> Preview | None:
        """The bot as it stands."""

    @abstractmethod
    def go_offline(self) -> None:
        """Send nothing more to Claude."""

    @abstractmethod
    def _begin(self) -> Workflow[_Result]: ...

    @abstractmethod
    def _go_on_from(self, state: Any) -> Workflow[_Result]: ...

    @abstractmethod
    def _state(self) -> Any:
        """A copy, as JSON values."""

    @abstractmethod
    def _title(self) -> str:
        """What to offer the talk as, if it is left unfinished. Empty if it is not kept."""

    @property
    def said(self) -> tuple[Said, ...]:
        """The conversation so far, also that from before an interruption."""
        return self._now.said

    @property
    def resumable(self) -> bool:
        return self._slot is not None

    def advance(self, reply: object, progress: Progress) -> Step | Finished[_Result]:
        if reply is Move.BACK and self._earlier and not self.over:
            state, said, pending = self._earlier.pop()
            self._workflow = self._go_on_from(state)
            self._now, self._shown = _Moment(state, said[: len(said) - pending], 0), None
            self._to_replay, earlier = list(said[len(said) - pending :]), list(self._earlier)
            step = self._replayed(self._take(None, progress), progress)
            self._earlier = earlier
        else:
            first = self._take(reply, progress)
            if (step := self._replayed(first, progress)) is not first:
                step = step._replace(notes=(*first.notes, *step.notes))
        if isinstance(step, Ask):
            return step._replace(may_go_back=bool(self._earlier))
        return step

    def settle(self) -> None:
        """Note that something was done which Back cannot take back."""
        self._earlier.clear()
        self._now = self._now._replace(state=self._state(), pending=0)
        self.save()

    def save(self) -> None:
        if not self._forgotten and (title := self._title()):
            from botsmith.workflows.saved import SavedTalk, Slot

            state = self._state()
            pending = self._now.pending if state == self._now.state else 0
            self._slot = self._slot or Slot.fresh(self._saved_in)
            self._slot.write(SavedTalk(title, state, list(self._now.said), pending))

    def forget(self) -> None:
        """Keep nothing of this talk from now on."""
        if self._slot:
            self._slot.forget()
        self._slot, self._forgotten = None, True
        self._earlier.clear()

    def close(self) -> None:
        """The replies stay, for the next Builder to offer."""
        self.over = True
        if self._slot:
            self._slot.release()

    def _offer_to_resume(self, *, unasked: bool) -> "Workflow[SavedTalk | None]":
        """The unfinished talk that the user takes up. The caller says what to `_resume` of it."""
        if not any(self._saved_in.glob("*.json")):
            return None
        from botsmith.workflows import saved

        waiting = {
            f"resume{n or ''}": each for n, each in enumerate(saved.unfinished(self._saved_in))
        }
        if not waiting:
            return None
        titles = {key: talk.title[:200] for key, (_, talk) in waiting.items()}
        if len(titles) == 1:
            question, them = f"You left this unfinished: {titles['resume']}", "it"
            choices = [Choice("resume", "Go on with it")]
        else:
            question, them = "You left these unfinished. Go on with one?", "them"
            choices = [Choice(key, title) for key, title in titles.items()]
        choices += [
            Choice("fresh", f"Drop {them} and start afresh"),
            Choice("new", f"Keep {them} for later, and start afresh"),
        ]
        chosen = (
            "resume"
            if unasked
            else (yield from self._dialogue.choose("resume", question, *choices))
        )
        self._now, self._earlier = _Moment(None, (), 0), []
        for slot, _ in waiting.values() if chosen == "fresh" else ():
            if slot.hold():
                slot.forget()
        if chosen not in waiting or not waiting[chosen][0].hold():
            return None
        self._slot, talk = waiting[chosen]
        return talk

    def _resume(self, said: list[Said], replay: int) -> None:
        """Take `said` as the conversation so far, and give its last `replay` replies again."""
        done = len(said) - replay
        self._now, self._to_replay = _Moment(None, tuple(said[:done]), 0), said[done:]

    def _take(self, reply: object, progress: Progress) -> Step | Finished[_Result]:
        was_over, before = self.over, self._now
        if (said := _said(self._shown, reply)) and not was_over:
            self._earlier.append(before)
            self._now = _Moment(before.state, (*before.said, said), before.pending + 1)
            self.save()
        try:
            step = super().advance(reply, progress)
        except BaseException:
            if not was_over:
                self.save()
            raise
        if isinstance(step, Finished):
            self.forget()
            return step
        if said and isinstance(step, Ask) and step.error:
            self._now, self._earlier[-1:] = before, []
        if isinstance(step, Approve) or _key(step) in _NOT_KEPT:
            self._earlier.clear()
        if (state := self._state()) != self._now.state:
            self._now = self._now._replace(state=state, pending=0)
        self._shown = step
        self.save()
        return step

    def _replayed(
        self, step: Step | Finished[_Result], progress: Progress
    ) -> Step | Finished[_Result]:
        """Give earlier replies for as long as they fit. An approval is put to the user again."""
        while self._to_replay and isinstance(step, Ask | Preview):
            if self._to_replay[0].key == _PREVIEW != _key(step):
                break  # The user answers for now, and the rest follows at the next preview.
            said = self._to_replay.pop(0)
            if said.key == _key(step) and (isinstance(step, Ask) or said.reply == "change"):
                step = self._take(Move.EMPTY if said.reply is None else said.reply, progress)
                if not (isinstance(step, Ask) and step.error):
                    continue
            self._to_replay = list(dropwhile(lambda each: each.key != _PREVIEW, self._to_replay))
            break
        return step


def _key(step: Ask | Preview) -> str:
    return step.key if isinstance(step, Ask) else _PREVIEW


def _said(step: Step | None, reply: object) -> Said | None:
    """A reply as it is kept. A yes is not: it must be given by the one who sees the bot."""
    if isinstance(step, Preview) and reply == "change":
        return Said(_key(step), step.question, "change", ("Change something",))
    if not isinstance(step, Ask) or step.key in _NOT_KEPT:
        return None
    # The talk may be taken up again from another folder.
    whole = _from_anywhere if step.key in _ASKS_FOR_A_PATH else str
    if isinstance(reply, list):
        values = [whole(str(each)) for each in reply]
        return Said(step.key, step.question, values, _labels(step, values))
    if isinstance(reply, str) or reply is None:
        value = whole(reply or "")
        return Said(step.key, step.question, value, _labels(step, [value or step.default]))
    return Said(step.key, step.question, None) if reply is Move.EMPTY else None


def _labels(step: Ask, values: list[str]) -> tuple[str, ...]:
    labels = {step.default: step.default} | {each.value: each.label for each in step.choices}
    return tuple(labels[each] for each in values if labels.get(each))


def _from_anywhere(text: str) -> str:
    found = paths.existing(text) if text.strip() else None
    return str(found.absolute()) if found else text
