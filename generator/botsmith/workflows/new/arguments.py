"""What came with the command, checked before anything is written or spent."""

from botsmith.bot import staging, work_folder
from botsmith.template import questions
from botsmith.workflows.dialogue import tidy
from botsmith.workflows.new.session import Session


def take(session: Session) -> None:
    options, plan = session.options, session.plan
    typed = {key: value for key in ("job", "name") if (value := getattr(options, key))}
    answers = {**options.answers, **typed}
    for key, value in answers.items():
        questions.check(key, value)
    plan.given = {key: value for key, value in tidy(answers).items() if value}
    plan.given.pop("memory", None)  # Only a bot that has always had it keeps it.
    plan.work_folder = options.work_folder and str(work_folder.parse(options.work_folder))
    job = plan.given.pop("job", "")
    if name := plan.given.get("name"):
        staging.check_free(name)
    if options.know or options.mine:
        from botsmith.workflows.new import sources

        sources.want_typed(session, options.know, mine=False)
        sources.want_typed(session, options.mine, mine=True)
    if options.skills or "skills" in plan.given:
        from botsmith.workflows.new import skills

        for name, when in plan.given.pop("skills", {}).items():
            skills.want_named(plan, name, when or "")
        for text in options.skills:
            skills.want(plan, text)
    plan.job = job  # Last, since a plan with a job is saved.
