"""What a message tells the user to do next: a command on a terminal, and a click in an editor.

All other wording that differs between the two is here as well.

Call a step where its message is made, not at import: the editor says what it is only later.
"""

from typing import NamedTuple

from botsmith.base.remedy import Remediable

_front_end = {"has buttons": False, "installs OCR": False}


class NextStep(NamedTuple):
    typed: str
    clicked: str

    def __call__(self, **values: object) -> str:
        return (self.clicked if _front_end["has buttons"] else self.typed).format(**values)


def speak_of_buttons(*, installs_ocr: bool = False) -> None:
    """For a process that serves an editor with the Bots view."""
    _front_end.update({"has buttons": True, "installs OCR": installs_ocr})


def read_scan() -> str:
    """An editor can add text recognition only to a copy of Botsmith that it has set up itself."""
    return Remediable(_CHOOSE_OCR, "getOcr") if _front_end["installs OCR"] else _GET_OCR()


LIST_BOTS = NextStep("`botsmith list` shows your bots.", "The Bots view shows your bots.")
LIST_SKILLS = NextStep("`botsmith skill list` shows them.", "The Bots view shows them.")
LIST_OWN_SKILLS = NextStep(
    "`botsmith skill list` shows those that it has.", "The Bots view shows those that it has."
)
LIST_REQUESTS = NextStep(
    "`botsmith skill list` shows those that are.", "The Bots view shows those that are."
)
LIST_SOURCES = NextStep(
    "`botsmith knowledge list` shows their names.", "The Bots view shows its documents."
)
LIST_DOCUMENTS = NextStep(
    "`botsmith show` lists those that it has.", "The Bots view shows those that it has."
)
FIND_SKILL = NextStep("Look for one with `botsmith skill find`.", "Look for one in the catalogs.")
NAME_SKILL = NextStep(
    "Name it with `botsmith skill name {name}`.",
    "Choose Use in This Bot beside it in the Bots view.",
)
REMOVE_SKILL = NextStep(
    "first run `botsmith skill remove {name}`", "first remove {name} in the Bots view"
)
ADD_KNOWLEDGE = NextStep("`botsmith knowledge add`", "Add Knowledge")
CONVERT = NextStep(
    "Add it with `botsmith knowledge add`.", "Choose Fix beside it in the Bots view to take it in."
)
REMOVE_SOURCE = NextStep(
    "run `botsmith knowledge remove {name}`", "remove the older one in the Bots view"
)
TAKE_LARGE_CHANGE = NextStep(
    "run `botsmith knowledge refresh {name} --yes`", "refresh again and take it"
)
REMOVE_EDITED = NextStep("add --discard-edits", "remove it again, and say that your edits can go")
OVERWRITE_EDITED = NextStep("add --discard-edits", "refresh again, and choose what the source says")
MORE_PAGES = NextStep(
    "Raise --max-pages to take them too.", "Add the other parts of it by their own links."
)
MEND = NextStep(
    "Run `botsmith check`, mend what it finds, and try again.",
    "Mend its problems in the Bots view, and try again.",
)
MEND_FIRST = NextStep(
    "Run `botsmith check`, and mend it first.", "Mend its problems in the Bots view first."
)
SEE_DAMAGE = NextStep(
    "`botsmith check` shows where; mend it first.",
    "Its problems in the Bots view show where; mend it first.",
)
FIX = NextStep("run `botsmith check --fix`", "use the fix that Botsmith offers")
RUN_FIX = NextStep("Run `botsmith check --fix`.", "Use the fix that Botsmith offers.")
FIXER = NextStep("`botsmith check --fix`", "Botsmith's fix")
UPGRADE_LATER = NextStep(
    "To do it later, run `botsmith check --fix` in its folder.",
    "To do it later, use the quick fix on the first line of its persona.",
)
UNDO = NextStep("`botsmith undo`", "its History")
UNDO_TAKES_BACK = NextStep("`botsmith undo` takes it back.", "You can take it back in its History.")
LIST_CHANGES = NextStep("`botsmith history {bot}` lists them.", "Its History lists them.")
REDO = NextStep(
    "To bring it back: botsmith undo {bot} --to {number}", "You can take this back in its History."
)
SEE_CHANGE = NextStep(
    "To see how: botsmith history {bot} {number}", "Its History shows how, as change {number}."
)
UNDO_CHANGE = NextStep("To {what}: botsmith undo {bot} --to {number}", "There you can {what}.")
OTHER_WORK_FOLDER = NextStep(
    "Plug it in, name another with --on, or edit the bot.",
    "Plug it in, or use Choose Its Work Folder.",
)
START_QUIZ = NextStep(
    "Start one with `botsmith quiz --ask QUESTION` or `botsmith quiz --suggest`.",
    "Start one with Try It or Suggest Quiz Questions.",
)
RAISE_BUDGET = NextStep("raise it with `botsmith quiz --budget`", "ask a smaller question")
LOG_IN = NextStep("run `claude` and log in", "open Claude Code and log in")
SEE_WHY = NextStep("run `claude` to see why", "open Claude Code to see why")
UPDATE_CLAUDE = NextStep("run `claude update`", "install its latest version")
ENABLE_PLUGIN = NextStep("`claude plugin enable {plugin}`", "/plugin in Claude Code")
SEE_LOG = NextStep(
    "the log from --verbose or from the editor's Output panel",
    "the log in the Output panel, under Botsmith",
)
WITHOUT_CLAUDE = NextStep("the offline playbook", "a ready-made persona for this kind of job")
COST = NextStep("It cost ${dollars:.2f}, at API prices.", "It cost about ${dollars:.2f}.")
ERASE_HISTORY = NextStep("`botsmith history --clear`", "Erase History, in the bot's menu")
BOT_NAME = NextStep("{folder}", "{title}")
DOCUMENT_NAME = NextStep("{path}", "{title}")
IN_TIER = {
    "always": NextStep("always on", "in Knowledge"),
    "reference": NextStep("reference", "in Reference"),
}
MOVED_TO_TIER = {
    "always": NextStep("Make {what} always on", "Move {what} to Knowledge"),
    "reference": NextStep("Make {what} reference", "Move {what} to Reference"),
}
MUCH_ALWAYS_ON = NextStep("Always-on knowledge", "Its Knowledge")
FETCH_LFS = NextStep(
    "Run `git lfs pull` in its repository, or download the file itself", "Download the file itself"
)
BOTH_TIERS = NextStep("always on and reference", "Knowledge and Reference")
ALWAYS_ON_TEXT = NextStep("Always-on text", "Knowledge")
ALWAYS_ON_KNOWLEDGE = NextStep("always-on knowledge", "knowledge")
WHAT_IS_ALWAYS_ON = NextStep("Which documents are always on", "Which documents it always reads")
PICK_SKILL = NextStep(
    "pick with `botsmith skill install SOURCE --skill NAME`", "pick later with Install Skill"
)
PULL_LFS = NextStep(
    "run `git lfs pull` in a clone, and install that folder",
    "ask its maker for a zip with the file itself, and install that",
)
OTHER_NAME = NextStep("Give this bot another name (--name).", "Give this bot another name.")
NAMED_SKILL = NextStep("Named {name} in {bot}'s CLAUDE.md.", "{bot} now uses {name}.")
WROTE_SKILL = NextStep("Wrote {path} in {bot}.", "Wrote the skill {name} for {bot}.")
FOLDER_RENAMED = NextStep("It is now in {root}", "Its folder has the new name too.")
FOLDER_RENAMED_BACK = NextStep("Its folder is {root} again.", "Its folder has its old name too.")
IMPORTED = NextStep("Imported {bot} to {root}", "Imported {bot}")
_CHOOSE_OCR = "To read scans and photos, choose Install Text Recognition, and then add it again."
_GET_OCR = NextStep(
    "To read scans and photos, run one of these in Botsmith's own folder, as you installed it, and "
    "add it again: python3 run.py install-ocr (on Windows, py run.py install-ocr), pipx install "
    '--force ".[ocr]" or uv tool install ".[ocr]".',
    "Use a copy whose text can be selected, such as a scanner's searchable PDF, and add that.",
)
