"""In the interview: what the bot may do, and the folder that it works on."""

import re
from pathlib import Path

from botsmith.template import questions
from botsmith.workflows import access
from botsmith.workflows.new.session import Session
from botsmith.workflows.steps import Workflow

_FILES_ELSEWHERE = re.compile(
    r"(?i)\b(repo(sitory|sitories|s)?|code ?base|monorepo|folders?|director(y|ies)|vault"
    r"|(my|our|the|project) files|ordner|dossiers?|carpetas?)\b|フォルダ|リポジトリ"
)


def suggest_work_folder(session: Session) -> Workflow[None]:
    """Ask for it if the job is about code or files that lie elsewhere."""
    by_kind = questions.playbook(session.playbook()).get("works_on_files")
    if not session.plan.work_folder and (by_kind or _FILES_ELSEWHERE.search(session.plan.job)):
        yield from ask_work_folder(session)


def ask_work_folder(session: Session) -> Workflow[None]:
    now = Path(session.plan.work_folder) if session.plan.work_folder else None
    session.plan.work_folder = str((yield from access.ask_work_folder(session.dialogue, now)) or "")


def ask_level(session: Session) -> Workflow[None]:
    now = session.staged.answers["access"]
    session.plan.given["access"] = yield from access.ask_level(session.dialogue, now)


def fit_skills(session: Session) -> Workflow[None]:
    """If the user chose that it only answers, offer more once for each skill that needs it."""
    plan = session.plan
    for skill, need in session.staged.needs().items():
        if plan.given.get("access") == "answers" and skill not in plan.weighed:
            if (yield from access.ask_to_widen(session.dialogue, skill, need)):
                plan.given["access"] = "full"
            plan.weighed.append(skill)
