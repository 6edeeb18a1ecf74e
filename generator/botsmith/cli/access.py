"""What a bot may do, as the preview and `show` print it."""

import textwrap
from pathlib import Path

from botsmith.bot.access import WORDS, Access
from botsmith.cli import console


def show_access(access: Access, work_folder: Path | None) -> None:
    console.say()
    console.say(("Access", "bold"), (f"  {access}", "dim"))
    console.say(
        textwrap.fill(WORDS[access], console.width(), initial_indent="  ", subsequent_indent="  ")
    )
    if work_folder:
        console.say(f"  It works on {work_folder}")
