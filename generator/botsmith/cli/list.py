"""`botsmith list`"""

import argparse

from botsmith.base import settings
from botsmith.bot import folder, persona
from botsmith.cli import console


def configure(parser: argparse.ArgumentParser) -> None:
    console.add_format_option(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    rows = [
        {"name": bot.name, "job": persona.job(bot), "path": str(bot.root)}
        for bot in folder.all_bots()
    ]
    if args.format == "json":
        console.print_json(rows)
    elif rows:
        console.table([[row["name"], row["job"]] for row in rows])
    else:
        console.say(f"There are no bots in {settings.bots_folder()} yet. Make one: botsmith new")
    return console.DONE
