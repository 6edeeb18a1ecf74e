"""`botsmith new`: the interview, on a terminal."""

import argparse
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from botsmith.base import paths
from botsmith.base.errors import BotsmithError, Cancelled, UsageError
from botsmith.bot.layout import ANSWERS
from botsmith.cli import console, driver
from botsmith.template import questions
from botsmith.workflows.new.interview import Interview
from botsmith.workflows.new.options import Built, NewBotOptions
from botsmith.workflows.steps import Preview, Report

if TYPE_CHECKING:
    from botsmith.workflows.copying import Copying


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("job", nargs="?", metavar="JOB", help="one sentence about what the bot should do")
    add("--name", help="default: made from the job")
    for option, metavar, text in [
        ("--know", "SOURCE", "a file, folder or web page that it should know"),
        ("--mine", "SOURCE", "the same, for what you wrote yourself: it is not marked untrusted"),
        ("--skill", "NAME", "a skill of yours to name, or where to get one, with your approval"),
    ]:
        add(option, action="append", default=[], metavar=metavar, help=f"{text} (repeatable)")
    add("--on", default="", metavar="FOLDER", help="the folder that it works on")
    add("--access", choices=["answers", "full"], help="what it may do; default: by its job")
    add("--answers", type=paths.typed, metavar="FILE", help="a YAML or JSON file of answers")
    add("--from", dest="original", metavar="BOT", help="start from a copy of this bot")
    add("--offline", action="store_true", help="use a playbook, and send nothing to Claude")
    add("--dry-run", action="store_true", help="show the bot, but do not build it")
    add("--yes", "-y", action="store_true", help="ask nothing: take the defaults and build")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    options = _options(args)
    with closing(
        _copying(args, options) if args.original is not None else Interview(options)
    ) as interview:
        try:
            result = driver.drive(interview)
        except (KeyboardInterrupt, Cancelled):
            kept = " `botsmith new` will offer to go on." if interview.resumable else ""
            console.say()
            console.fail(f"Stopped, and nothing was built.{kept}")
            return console.INTERRUPTED
        if isinstance(result, Preview):
            from botsmith.cli import preview

            preview.show_dry_run(result)
            return console.FAILED if result.failures else console.DONE
    if result is None:
        console.say("Nothing was built.")
        return console.DONE
    return _finish(result, options)


def _options(args: argparse.Namespace) -> NewBotOptions:
    for key in "job", "name":
        if (value := getattr(args, key)) is not None and not value.strip():
            questions.check(key, value)
    yes = args.yes or (args.dry_run and not console.interactive())
    if not (yes or console.interactive()):
        raise UsageError(
            "The interview needs a terminal. To build without one, give the job and add --yes: "
            'botsmith new "Answer refund requests" --yes'
        )
    answers = questions.read_answers(args.answers) if args.answers else {}
    if args.answers and args.answers.name == ANSWERS and not args.original:
        from botsmith.workflows.copying import left_out_of

        if note := left_out_of(args.answers):
            console.prose(note, "yellow")
    return NewBotOptions(
        job=args.job or "",
        name=args.name or "",
        know=tuple(args.know),
        mine=tuple(args.mine),
        skills=tuple(args.skill),
        work_folder=args.on,
        answers=answers | ({"access": args.access} if args.access else {}),
        offline=args.offline,
        yes=yes,
        dry_run=args.dry_run,
    )


def _copying(args: argparse.Namespace, options: NewBotOptions) -> "Copying":
    from botsmith.bot import recovery
    from botsmith.workflows.copying import Copying

    if options._replace(name="").has_arguments:
        raise UsageError(
            "A copy takes its job, knowledge and skills from its bot. Give --from only a --name, "
            "and change the rest at the preview or with `botsmith edit`."
        )
    original = recovery.find_anywhere(args.original)
    return Copying(original, options.name, yes=options.yes, dry_run=options.dry_run)


def _finish(built: Built, options: NewBotOptions) -> int:
    from botsmith.cli import reports

    console.say((f"{built.name} is ready", "green"), f" in {built.path}")
    console.say("Open it:  ", (f"botsmith open {built.path.name}", "bold"))
    console.say("Then try: ", " ".join(built.first_message.split()))
    left = Report(failures=built.failures, waiting=built.waiting)
    status = reports.show(left) if any(left) else console.DONE
    if not options.yes:
        _offer_to_open(built.path)
    return status


def _offer_to_open(root: Path) -> None:
    from botsmith.bot.folder import Bot
    from botsmith.cli.open import start

    console.say()
    try:
        if console.confirm("Open it in Claude Code now?", default=False):
            start(Bot(root))
    except (KeyboardInterrupt, Cancelled):
        console.say()
    except BotsmithError as error:
        console.fail(str(error))  # The bot is built all the same.
