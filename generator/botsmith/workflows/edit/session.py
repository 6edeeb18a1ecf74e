"""What the parts of one edit share."""

import zlib
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from msgspec import Struct

from botsmith.base.errors import BotsmithError, Cancelled
from botsmith.bot import access
from botsmith.bot.change import Change
from botsmith.bot.folder import Bot
from botsmith.bot.transaction import changing
from botsmith.bot.working_copy import WorkingCopy
from botsmith.knowledge.outcome import Outcome
from botsmith.skills.install.packages import SkillPackage
from botsmith.template import questions
from botsmith.workflows.dialogue import Dialogue
from botsmith.workflows.steps import Ask, Choice, Report, Workflow

_Item = TypeVar("_Item")
_NONE = Choice("none", "None of these")


class EditOptions(NamedTuple):
    wish: str = ""  # A change in plain words.
    start_with: str = ""  # The key of an operation to go straight to.
    offline: bool = False
    yes: bool = False  # Apply without showing, unless something is deleted or access widened.
    dry_run: bool = False
    resume: bool = False  # Go on with an unfinished edit without asking.

    @property
    def is_one_request(self) -> bool:
        """Whether the edit is about one thing, and ends if that changes nothing."""
        return bool(self.wish or self.start_with)


class Operation(Struct):
    """One thing to do. Claude fills in what the user's words say, and the rest is asked."""

    do: str
    text: str = ""
    passage: str = ""  # The persona's words that are meant.
    heading: str = ""
    search: str = ""  # Words that tell which note, document or skill is meant.
    when: str = ""
    steps: list[str] = []


class EditSession:
    def __init__(self, dialogue: Dialogue, options: EditOptions, copy: WorkingCopy) -> None:
        self.dialogue, self.options, self.copy = dialogue, options, copy
        self.earlier_access = access.read(Change(copy.bot))
        self.queue: list[Operation] = []
        self.wishes: list[str] = []
        self.done: list[str] = []  # A few words on each operation, for the history.
        self.name = ""  # The new one, if there is one.
        self.needs_yes: list[str] = []  # What deletes or widens, which no flag may agree to.
        self.outcomes: list[Outcome] = []
        self.undecided: dict[str, SkillPackage] = {}  # They will wait once the edit is applied.

    @property
    def bot(self) -> Bot:
        """The working copy, which every operation changes."""
        return self.copy.bot

    def text(self, path: str) -> str:
        return Change(self.bot).text(path)

    def revise(self, path: str, revised: Callable[[str], str]) -> None:
        with changing(self.bot, "Revise") as change:
            change.write(path, revised(change.text(path)))

    def words(self, given: str, question: Ask, rules: str = "detail") -> Workflow[str]:
        """`given`, or else the user's reply. Both must pass a validator of copier.yml."""
        check = partial(questions.check, rules)
        if given:
            check(given)
        return given or str((yield from self.dialogue.ask(question, check)))

    def pick(
        self, question: str, items: Sequence[tuple[_Item, str, str]], search: str = ""
    ) -> Workflow[_Item]:
        """One of some `(item, label, detail)`. Those that `search` fits are offered first."""
        if not items:
            raise BotsmithError("It has nothing of that kind yet.")
        fitting = _fitting(search, [each[1:] for each in items]) if search else []
        if search and not fitting:
            if not self.dialogue.attended:
                raise BotsmithError(f"Nothing in the bot fits {search!r}. Say which you mean.")
            self.dialogue.say(f"Nothing in the bot plainly fits {search!r}.")
        values = _lasting_values([label for _, label, _ in items])
        order = dict.fromkeys([*fitting, *range(len(items))])
        choices = (*(Choice(values[place], *items[place][1:]) for place in order), _NONE)
        default = choices[0 if fitting else -1].value
        chosen = yield from self.dialogue.ask(
            Ask("which", question, "choice", "", default, choices)
        )
        if chosen == _NONE.value:
            raise Cancelled
        return items[values.index(chosen)][0]

    def take(self, report: Report) -> None:
        self.outcomes += report.outcomes
        self.dialogue.relay(report)


def _fitting(search: str, items: list[tuple[str, str]]) -> list[int]:
    from botsmith.skills.find.matching import rank  # It loads the word vectors.

    return [score.place for score in rank(search, items) if score.fits]


def _lasting_values(labels: list[str]) -> list[str]:
    """A saved reply must mean the same item after others have come or gone."""
    seen, values = Counter[str](), []
    for label in labels:
        seen[label] += 1
        values.append(f"{zlib.crc32(ascii(label).encode()):08x}-{seen[label]}")
    return values
