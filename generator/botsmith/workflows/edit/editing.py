"""An edit from the first question to the yes. It works on a copy, and applies one change."""

from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from botsmith.base import next_steps, settings
from botsmith.base.errors import BotsmithError, Cancelled, UsageError, explain
from botsmith.bot import approvals, lock, writes
from botsmith.bot.change import Change
from botsmith.bot.folder import Bot, gone, is_bot
from botsmith.bot.history import identity
from botsmith.bot.layout import PERSONA
from botsmith.bot.staging import Staging, scratch
from botsmith.bot.transaction import apply, recover
from botsmith.bot.working_copy import WorkingCopy
from botsmith.claude.failures import going_on
from botsmith.knowledge.outcome import remarks
from botsmith.skills.install import waiting
from botsmith.template import questions
from botsmith.workflows import quiz, upgrade
from botsmith.workflows.builder import Builder
from botsmith.workflows.dialogue import Dialogue
from botsmith.workflows.edit import previewing, renaming, wishes
from botsmith.workflows.edit.operations import OPERATIONS, WHAT, ask_which
from botsmith.workflows.edit.session import EditOptions, EditSession, Operation
from botsmith.workflows.edit.wishes import Understood
from botsmith.workflows.steps import Ask, Preview, Report, Workflow, failures

_LONGEST_TITLE = 120


class Edited(NamedTuple):
    bot: Bot  # Under its new name, if it has one.
    report: Report

    def told(self, name: str) -> Report:
        """The whole report. `name` is what the front end calls the bot."""
        return self.report._replace(messages=(f"Changed {name}.", *self.report.messages))


class NeedsYes(BotsmithError):
    """The edit deletes something or widens access, and there is nobody to ask."""


class _State(msgspec.Struct):
    queue: list[Operation]
    understood: dict[str, Understood]  # By wish, so that going on again costs nothing.


# What was applied; or the preview, after a dry run that asked nothing; or None, if nothing was.
EditResult = Edited | Preview | None


def unfinished_in(bot: Bot) -> Path:
    """The folder that keeps a bot's unfinished edits."""
    return settings.state_folder() / "edits" / identity.of(bot.root)


class Editing(Builder[EditResult]):
    def __init__(self, bot: Bot, options: EditOptions, *, attended: bool = True) -> None:
        self._bot, self._options = bot, options
        self._staging: Staging | None = None
        self._started: EditSession | None = None
        self._understood: dict[str, Understood] = {}
        self._cost = 0.0
        self._has_begun = False  # The replies to the opening offers are not worth keeping.
        # An edit that goes straight to one change is offered again only for that change.
        super().__init__(Dialogue(attended=attended), unfinished_in(bot) / options.start_with)

    def glance(self) -> Preview | None:
        return None if self.over else previewing.preview(self._session, self._cost)

    def go_offline(self) -> None:
        self._options = self._options._replace(offline=True)
        if self._started:
            self._started.options = self._options

    def close(self) -> None:
        super().close()
        self._drop_copy()

    @property
    def _session(self) -> EditSession:
        if self._started is None:
            self._staging = Staging(scratch())
            with writes.exclusive():
                recover(self._bot)
                lock.refuse_newer_format(self._bot, lock.read(self._bot))
                copy = WorkingCopy(self._bot, self._staging.bot.root)
            copy.bot = copy.bot._replace(original=self._bot.root)
            self._started = EditSession(self._dialogue, self._options, copy)
        return self._started

    def _drop_copy(self) -> None:
        if self._staging:
            self._staging.close()
        self._staging = self._started = None

    def _state(self) -> Any:
        queue = self._started.queue if self._started else []
        return msgspec.to_builtins(_State(queue, self._understood))

    def _title(self) -> str:
        options, said = self._options, self.said
        has_replies = self._has_begun and any(each.reply for each in said)
        if options.wish or options.dry_run or not has_replies:
            return ""
        done = self._started.done if self._started else []
        begun = OPERATIONS[options.start_with].label if options.start_with else "a change"
        return f"{self._bot.label}: {'; '.join(done) or begun}"

    def _begin(self) -> Workflow[EditResult]:
        options = self._options
        if options.wish and options.offline:
            raise UsageError(
                "Plain words need Claude. Leave out --offline, or choose from the list."
            )
        if not (options.yes or options.dry_run):
            yield from self._offer_upgrade()
        if not options.wish and (
            talk := (yield from self._offer_to_resume(unasked=options.resume))
        ):
            # Every reply is given again, to the bot as it is now.
            self._understood = msgspec.convert(talk.state, _State).understood
            self._resume(talk.said, len(talk.said))
        return (yield from self._from_the_start())

    def _offer_upgrade(self) -> Workflow[None]:
        """It is a change of its own, so its replies are neither replayed nor gone back to."""
        report = yield from upgrade.offer(self._dialogue, self._bot)
        self._dialogue.say(*report.messages, *report.notes)
        if report.messages:
            self._drop_copy()
        self._resume([], 0)
        self._earlier.clear()

    def _go_on_from(self, state: Any) -> Workflow[EditResult]:
        if not self._has_begun:
            return (yield from self._begin())
        self._session.queue = msgspec.convert(state, _State).queue
        return (yield from self._review())

    def _from_the_start(self) -> Workflow[EditResult]:
        self._has_begun = True
        if self._options.wish:
            self._understand(self._options.wish)
        elif self._options.start_with:
            self._session.queue.append(Operation(self._options.start_with))
        return (yield from self._review())

    def _review(self) -> Workflow[EditResult]:
        session, dialogue, options = self._session, self._dialogue, self._options
        while True:
            yield from self._work_off_queue()
            preview = previewing.preview(session, self._cost)
            if previewing.is_unchanged(session, preview):
                self._tell_outcomes()
                if options.is_one_request or not (yield from self._ask_what()):
                    return None
                continue
            if options.dry_run and (options.yes or not dialogue.attended):
                return preview
            if session.needs_yes and not dialogue.attended:
                raise NeedsYes(
                    f"Nothing was changed: that {' and '.join(session.needs_yes)}, which needs "
                    "your own yes. Run the command in a terminal, or edit the bot in VS Code."
                )
            is_agreed = options.yes and not session.needs_yes
            reply = "build" if is_agreed else (yield preview._replace(notes=dialogue.take_notes()))
            if reply == "cancel" or (reply == "build" and not preview.may_build):
                return None
            if reply == "change":
                yield from self._ask_what()
            elif reply == "try" and preview.may_try:
                self._cost += yield from quiz.try_it(
                    dialogue, session.bot, lambda: session.options.offline
                )
            elif reply != "build":
                dialogue.say("Reply with build, change or cancel.")
            elif not is_bot(self._bot.root):
                with dialogue.surviving():
                    raise gone(self._bot)
            elif stale := session.copy.changed_meanwhile():
                dialogue.say(f"{stale[0]} was changed meanwhile, so your changes are made anew.")
                self._drop_copy()
                self._resume(list(self.said), len(self.said))
                return (yield from self._from_the_start())
            else:
                with dialogue.surviving():
                    return (yield from self._with_quiz(self._apply()))

    def _tell_outcomes(self) -> None:
        """Why no document changed. Only a preview would show it, and none comes."""
        outcomes, self._session.outcomes = self._session.outcomes, []
        with self._dialogue.surviving():
            self._dialogue.relay(Report((), tuple(remarks(outcomes)), failures(outcomes)))

    def _ask_what(self) -> Workflow[bool]:
        """Queue what the user asks for. False if that is nothing."""
        dialogue = self._dialogue
        if not self._options.offline:
            example = 'Say it in plain words, such as "friendlier, and leave out the old prices".'
            sent = "Claude gets your words and the persona."
            question = Ask("wish", WHAT, help=f"{example} {sent} Leave it empty for a list.")
            if wish := (yield from dialogue.ask(question, lambda w: questions.check("detail", w))):
                with dialogue.surviving():
                    self._understand(wish)
                return True
        chosen = yield from ask_which(dialogue)
        self._session.queue += [chosen] if chosen else []
        return chosen is not None

    def _understand(self, wish: str) -> None:
        session = self._session
        if wish in session.wishes or wish not in self._understood:
            if self._options.offline:
                raise BotsmithError("Plain words need Claude, which is now off. Use the list.")
            reply = wishes.understand(wish, session.text(PERSONA), self._dialogue.progress)
            self._cost += reply.cost
            if not reply.understood:
                raise BotsmithError(going_on(reply.failure, "Nothing was changed."))
            self._understood[wish] = reply.understood
        operations, not_done = self._understood[wish].operations, self._understood[wish].not_done
        if not_done or not operations:
            self._dialogue.say(f"Not done: {not_done or 'Claude found nothing to change.'}")
        session.queue += operations
        session.wishes.append(wish)

    def _work_off_queue(self) -> Workflow[None]:
        session, dialogue = self._session, self._dialogue
        while session.queue:
            kind, before = OPERATIONS[session.queue[0].do], previewing.fingerprint(session)
            try:
                yield from kind.run(session, session.queue[0])
            except (BotsmithError, Cancelled, OSError) as error:
                if not dialogue.attended:
                    raise
                dialogue.progress.resume()
                dialogue.say(*([] if isinstance(error, Cancelled) else [explain(error)]))
            if previewing.fingerprint(session) == before:
                dialogue.say(f"{kind.label}: that changed nothing.")
            else:
                session.done.append(kind.label)
            del session.queue[0]
            self.settle()

    def _with_quiz(self, edited: Edited) -> Workflow[Edited]:
        self.forget()  # It is applied, so there is nothing to go on with, whatever happens now.
        if self._options.yes or not quiz.questions(edited.bot):
            return edited
        self._dialogue.say("The changes are made.")
        run = yield from quiz.offer_run(self._dialogue, edited.bot)
        return edited._replace(report=Report.of_all([edited.report, run]))

    def _apply(self) -> Edited:
        session, bot = self._session, self._bot
        title = "; ".join(session.wishes or dict.fromkeys(session.done))[:_LONGEST_TITLE]
        with writes.exclusive():
            if (root := renaming.destination(bot, session.name)) != bot.root:
                bot = renaming.moved(bot, root)
            change = Change(bot, f"Edit: {title}")
            change.renamed_from = self._bot.name if bot != self._bot else ""
            try:
                apply(session.copy.as_change(change))
            except BaseException:
                if bot != self._bot:
                    renaming.moved(bot, self._bot.root)
                raise
        approvals.hand_over(session.copy.bot, bot)
        waits = tuple(waiting.add(bot, package) for package in session.undecided.values())
        moved = (next_steps.FOLDER_RENAMED(root=root),) if bot != self._bot else ()
        return Edited(bot, Report(moved, failures=failures(session.outcomes), waiting=waits))
