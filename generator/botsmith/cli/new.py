"""`botsmith new`: the interview, on a terminal."""

import argparse
import signal
from contextlib import closing
from pathlib import Path

from botsmith.base.errors import BotsmithError, Cancelled, UsageError
from botsmith.cli import console, prompts
from botsmith.template import questions
from botsmith.workflows.new.interview import Interview
from botsmith.workflows.steps import Approve, Ask, Done, NewBotOptions, Preview, Reply


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("job", nargs="?", metavar="JOB", help="one sentence about what the bot should do")
    add("--name", help="default: made from the job")
    for option, metavar, text in [
        ("--know", "SOURCE", "a file, folder or web page that it should know"),
        ("--mine", "SOURCE", "the same, for what you wrote yourself: it is not marked untrusted"),
        ("--skill", "NAME", "an installed skill to name, or where to get one, with your approval"),
    ]:
        add(option, action="append", default=[], metavar=metavar, help=f"{text} (repeatable)")
    add("--answers", type=Path, metavar="FILE", help="a YAML or JSON file of answers")
    add("--offline", action="store_true", help="use a playbook, and send nothing to Claude")
    add("--dry-run", action="store_true", help="show the bot, but do not build it")
    add("--yes", "-y", action="store_true", help="ask nothing: take the defaults and build")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    request = _request(args)
    # So that staged files and a waiting `claude` are cleared up, as after Ctrl-C.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with closing(Interview(request)) as interview:
        try:
            step = _converse(interview, request)
        except (KeyboardInterrupt, Cancelled):
            kept = " `botsmith new` will offer to go on." if interview.resumable else ""
            console.say()
            console.fail(f"Stopped, and nothing was built.{kept}")
            return console.INTERRUPTED
        if isinstance(step, Preview):
            prompts.show_dry_run(step)
            return console.FAILED if step.failures else console.DONE
    return _finish(step, request)


def _request(args: argparse.Namespace) -> NewBotOptions:
    for key in "job", "name":
        if (value := getattr(args, key)) is not None and not value.strip():
            questions.check(key, value)
    yes = args.yes or (args.dry_run and not console.interactive())
    if not (yes or console.interactive()):
        raise UsageError(
            "The interview needs a terminal. To build without one, give the job and add --yes: "
            'botsmith new "Answer refund requests" --yes'
        )
    return NewBotOptions(
        job=args.job or "",
        name=args.name or "",
        know=tuple(args.know),
        mine=tuple(args.mine),
        skills=tuple(args.skill),
        answers=questions.read_answers(args.answers) if args.answers else {},
        offline=args.offline,
        yes=yes,
        dry_run=args.dry_run,
    )


def _converse(interview: Interview, request: NewBotOptions) -> Preview | Done:
    with console.progress() as progress:
        step = interview.start(progress)
    while True:
        for note in step.notes:
            console.prose(note)
        if isinstance(step, Done) or (isinstance(step, Preview) and request.yes):
            return step
        reply = _reply(step, request)
        with console.progress() as progress:
            step = interview.reply(reply, progress)


def _reply(step: Ask | Approve | Preview, request: NewBotOptions) -> Reply:
    if isinstance(step, Ask):
        return prompts.ask(step)
    if isinstance(step, Preview):
        return prompts.review(step, may_build=not request.dry_run)
    from botsmith.cli import approval

    return approval.ask(step.review)


def _finish(done: Done, request: NewBotOptions) -> int:
    if not done.path:
        console.say("Nothing was built.")
        return console.DONE
    root = Path(done.path)
    console.say((f"{done.name} is ready", "green"), f" in {root}")
    console.say("Open it:  ", (f"botsmith open {root.name}", "bold"))
    console.say("Then try: ", " ".join(done.first_message.split()))
    for each in done.waiting:
        console.say("A skill waits for your approval: ", (f"botsmith skill approve {each}", "bold"))
    for failure in done.failures:
        console.fail(failure)
    if not request.yes:
        _offer_to_open(root)
    return console.FAILED if done.failures else console.WAITING if done.waiting else console.DONE


def _offer_to_open(root: Path) -> None:
    from botsmith.cli.open import start

    console.say()
    try:
        if console.confirm("Open it in Claude Code now?", default=False):
            start(root)
    except (KeyboardInterrupt, Cancelled):
        console.say()
    except BotsmithError as error:
        console.fail(str(error))  # The bot is built all the same.
