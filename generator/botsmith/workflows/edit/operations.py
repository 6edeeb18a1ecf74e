"""All that an edit can do. The list and the plain words both come from this one table."""

from collections.abc import Callable
from typing import NamedTuple

from botsmith.workflows.dialogue import Dialogue
from botsmith.workflows.edit import access_level, documents, renaming, skills, texts
from botsmith.workflows.edit.session import EditSession, Operation
from botsmith.workflows.steps import Choice, Workflow


class OperationKind(NamedTuple):
    label: str  # In the list, and in the history.
    run: Callable[[EditSession, Operation], Workflow[None]]
    fields: str  # For Claude: how to fill in the operation.
    # Its `text` is a path or an address, which the user must have typed.
    takes_a_place: bool = False


WHAT = "What should change?"
_FOUND = "`search` has words that tell which"
OPERATIONS = {
    "rename": OperationKind("Change its name", renaming.rename, "`text` is the name"),
    "set_job": OperationKind("Change its job", texts.set_job, "`text` is the job, in one sentence"),
    "add_rule": OperationKind(
        "Add something that it must never do", texts.add_rule, "`text` is a whole prohibition"
    ),
    "add_paragraph": OperationKind(
        "Add to how it works",
        texts.add_paragraph,
        "`text`, and the `heading` that it belongs under",
    ),
    "reword_passage": OperationKind(
        "Reword a rule or paragraph", texts.reword_passage, "its `number`, and the whole new `text`"
    ),
    "remove_passage": OperationKind(
        "Remove a rule or paragraph", texts.remove_passage, "its `number`"
    ),
    "add_note": OperationKind(
        "Add a note", texts.add_note, "`text` is a fact that it should always know"
    ),
    "reword_note": OperationKind(
        "Reword a note", texts.reword_note, f"{_FOUND}; `text` is the new note"
    ),
    "remove_note": OperationKind("Remove a note", texts.remove_note, _FOUND),
    "add_document": OperationKind(
        "Add documents or web pages", documents.add, "`text` is one path or address, as typed", True
    ),
    "reword_document": OperationKind(
        "Change some words in a document",
        documents.reword,
        f"{_FOUND}; `text` replaces the words in `old`",
    ),
    "move_document": OperationKind(
        "Change when a document is read: always, or when needed",
        documents.move,
        f'{_FOUND}; `text` is "always" or "reference"',
    ),
    "remove_document": OperationKind("Leave out a document", documents.remove, _FOUND),
    "refresh": OperationKind("Read its sources again", documents.refresh, "nothing else"),
    "add_skill": OperationKind(
        "Use a skill that I have, or install one",
        skills.add,
        "`text` is its name, path or address as typed, or else `search` says what it does; `when`",
        True,
    ),
    "find_skill": OperationKind(
        "Look for skills in the catalogs", skills.find, "`search`, in English"
    ),
    "write_skill": OperationKind(
        "Write a skill from my own steps", skills.write, "`text` is its name; `when`; `steps`"
    ),
    "reword_occasion": OperationKind(
        "Change when a skill is used", skills.reword_occasion, f"{_FOUND}; `when`"
    ),
    "add_step": OperationKind(
        "Add a step to a skill", skills.add_step, f"{_FOUND}; `text` is the step"
    ),
    "reword_step": OperationKind(
        "Reword or remove a step of a skill",
        skills.reword_step,
        f"{_FOUND} skill, and `old` which step; `text` is the new step",
    ),
    "remove_skill": OperationKind("Leave out a skill", skills.remove, _FOUND),
    "set_access": OperationKind(
        "Change what it may do",
        access_level.change_level,
        '`text` is "full" for the web, a shell or connectors, or "answers" for none of them',
    ),
    "set_work_folder": OperationKind(
        "Choose the folder that it works on",
        access_level.change_work_folder,
        "`text` is its path, as typed",
        True,
    ),
    "drop_work_folder": OperationKind(
        "Stop working on a folder", access_level.drop_work_folder, "nothing else"
    ),
}


def ask_which(dialogue: Dialogue) -> Workflow[Operation | None]:
    listed = [Choice(key, each.label) for key, each in OPERATIONS.items()]
    chosen = yield from dialogue.choose("change", WHAT, Choice("back", "Nothing"), *listed)
    return Operation(chosen) if chosen in OPERATIONS else None
