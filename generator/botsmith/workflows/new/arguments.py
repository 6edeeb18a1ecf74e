"""What came with the request, checked before anything is written or spent."""

from botsmith.bot import staging
from botsmith.template import questions
from botsmith.workflows.new.session import Session, tidy


def take(session: Session) -> None:
    request, plan = session.request, session.plan
    typed = {key: value for key in ("job", "name") if (value := getattr(request, key))}
    answers = {**request.answers, **typed}
    for key, value in answers.items():
        questions.check(key, value)
    plan.given = {key: value for key, value in tidy(answers).items() if value}
    job = plan.given.pop("job", "")
    if name := plan.given.get("name"):
        staging.check_free(name)
    if request.know or request.mine:
        from botsmith.workflows.new import sources

        sources.want(session, request.know, mine=False)
        sources.want(session, request.mine, mine=True)
    if request.skills or "skills" in plan.given:
        from botsmith.workflows.new import naming, skills

        for name, when in plan.given.pop("skills", {}).items():
            naming.name(session, name, when or "")
        for text in request.skills:
            skills.want(session, text)
    plan.job = job  # Last, since a plan with a job is saved.
