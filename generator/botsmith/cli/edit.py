"""`botsmith edit`: the Builder on a finished bot."""

import argparse
from contextlib import closing

from botsmith.base.errors import Cancelled, UsageError
from botsmith.bot import recovery
from botsmith.cli import console


def configure(parser: argparse.ArgumentParser) -> None:
    console.add_bot_argument(parser)
    add = parser.add_argument
    add("--change", default="", metavar="WORDS", help="what should change, in plain words")
    add("--offline", action="store_true", help="choose from a list, and send nothing to Claude")
    add("--dry-run", action="store_true", help="show the difference, but do not apply it")
    add("--yes", "-y", action="store_true", help="apply it, unless it deletes or widens access")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from botsmith.cli import driver, preview, reports
    from botsmith.workflows.edit.editing import Editing, NeedsYes
    from botsmith.workflows.edit.session import EditOptions
    from botsmith.workflows.steps import Preview

    bot, wish = recovery.find(args.bot or args.named), args.change.strip()
    if not (wish and (args.yes or args.dry_run)) and (args.yes or not console.interactive()):
        raise UsageError('To edit without questions, give --change "..." with --yes or --dry-run.')
    options = EditOptions(wish, offline=args.offline, yes=args.yes, dry_run=args.dry_run)
    with closing(Editing(bot, options, attended=console.interactive())) as editing:
        try:
            if not wish and (as_it_is := editing.glance()):
                preview.show_bot(as_it_is)
            result = driver.drive(editing)
            if isinstance(result, Preview):
                preview.show_dry_run(result)
                return console.FAILED if result.failures else console.DONE
        except NeedsYes as error:
            console.fail(str(error))
            return console.WAITING
        except (KeyboardInterrupt, Cancelled):
            kept = " `botsmith edit` will offer to go on." if editing.resumable else ""
            console.say()
            console.fail(f"Stopped, and nothing was changed.{kept}")
            return console.INTERRUPTED
    if result is None:
        console.say("Nothing was changed.")
        return console.FAILED if wish and args.yes else console.DONE
    return reports.show(result.told(result.bot.name))
