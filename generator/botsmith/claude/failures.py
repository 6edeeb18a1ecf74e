"""Why Claude Code gave no answer: one line with the next step, and its remedy if it has one."""

from typing import Any

from botsmith.base import next_steps
from botsmith.base.remedy import Remediable, remedy_of
from botsmith.claude.program import ClaudeUnavailable

_API_ERRORS = {
    429: "Your Claude usage limit is reached (429); try again later.",
    529: "Claude is overloaded (529); try again in a few minutes.",
}


def malformed(wanted: str = "draft") -> str:
    return f"Claude's {wanted} did not have the form that was asked for."


def not_started(error: ClaudeUnavailable | OSError) -> str:
    if isinstance(error, OSError):
        return _to_get(f"Claude Code could not be started ({error.strerror}); reinstall it.")
    return str(error)


def too_slow(seconds: float) -> str:
    return _to_open(f"Claude did not answer in {seconds:g} seconds; try later.")


def crash(output: bytes) -> str:
    """Why Claude Code ended with no result."""
    if b"unknown option" in output:
        return _to_get(f"Your Claude Code is too old for this; {next_steps.UPDATE_CLAUDE()}.")
    said = " ".join(output[:1000].decode(errors="replace").split())[:200]
    return _to_open(f"Claude Code failed ({said or 'no output'}); {next_steps.SEE_WHY()}.")


def refusal(result: dict[str, Any]) -> str:
    """Why a result is an error."""
    if result.get("api_error") == "no_credential":
        return _to_open(f"Claude Code is not logged in; {next_steps.LOG_IN()}.")
    if (status := result.get("api_error_status", 0)) == 401:
        return _to_open(f"Claude refused your login (401); {next_steps.LOG_IN()} again.")
    if status == 403:
        return _to_open(f"Claude refused your account (403); {next_steps.SEE_WHY()}.")
    if known := _API_ERRORS.get(status):
        return _to_open(known)
    if result.get("subtype") == "error_max_budget_usd":
        return f"Claude had no answer within the budget; {next_steps.RAISE_BUDGET()}."
    said = " ".join(str(result.get("result") or result.get("subtype")).split())[:200]
    return _to_open(f"Claude could not answer ({said}); {next_steps.SEE_WHY()}.")


def going_on(failure: str, how: str) -> str:
    """A note on work that goes on without Claude. It always has a remedy, which sets it apart."""
    return Remediable(f"{failure} {how}", remedy_of(failure) or "openClaude")


def _to_get(failure: str) -> str:
    return Remediable(failure, "getClaude")


def _to_open(failure: str) -> str:
    return Remediable(failure, "openClaude")
