"""How the end of a workflow looks on a terminal, and the exit status that goes with it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from botsmith.cli import console
from botsmith.knowledge.outcome import Outcome, by_cause, remarks, summary

if TYPE_CHECKING:
    from botsmith.bot.difference import FileDifference
    from botsmith.skills.install.waiting import Waiting
    from botsmith.workflows.steps import Report

_STATUS_STYLES: dict[str, console.Colouring] = {"failed": "red", "kept": "yellow"}
_LINE_STYLES: dict[str, console.Colouring] = {"added": "green", "removed": "red"}
_MANY = 12  # Past this many documents, those with nothing to say are only counted.


def show(report: "Report") -> int:
    for message in report.messages:
        console.say((message, "green"))
    for note in report.notes:
        console.say(f"  {note}" if report.messages else note)
    _outcomes(report.outcomes)
    waiting(report.waiting)
    for failure in report.failures:
        console.fail(failure)
    if not any(report):
        console.say("There was nothing to do.")
    return status(report)


def status(report: "Report") -> int:
    if report.failures or any(each.status == "failed" for each in report.outcomes):
        return console.FAILED
    return console.WAITING if report.waiting else console.DONE


def waiting(requests: Iterable["Waiting"]) -> None:
    for each in requests:
        step = f"In a terminal, run `botsmith skill approve {each.id}` to see it and decide."
        console.say(f"{each.name} waits for your approval. {step}")


def differences(files: Iterable["FileDifference"]) -> None:
    for path, _, lines in files:
        console.say((path, "cyan"))
        for line in lines:
            console.say((line.signed, _LINE_STYLES.get(line.kind, "dim")))


def _outcomes(outcomes: Sequence[Outcome]) -> None:
    """Failures come last, where they are seen."""
    totals, is_long = Counter(each.status for each in outcomes), len(outcomes) > _MANY

    def is_only_counted(outcome: Outcome) -> bool:
        routine = outcome.status in ("added", "moved", "removed") and not outcome.message
        many_alike = routine and totals[outcome.status] > _MANY
        return (
            outcome.status == "skipped" or many_alike or (is_long and outcome.status == "unchanged")
        )

    shown = by_cause(each for each in outcomes if not is_only_counted(each))
    for outcome in (each for each in shown if each.status != "failed"):
        _outcome(outcome)
    for remark in remarks(outcomes):
        console.say((remark, "yellow"))
    for outcome in (each for each in shown if each.status == "failed"):
        _outcome(outcome)
    if len(outcomes) > 1:
        console.say((f"{summary(outcomes)}.", "bold"))


def _outcome(outcome: Outcome) -> None:
    style = _STATUS_STYLES.get(outcome.status, "green")
    console.say((outcome.status.capitalize(), style), f" {outcome.account}")
