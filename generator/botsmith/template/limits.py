"""What a bot never does: its playbook's limits, a draft's, and those that the user adds."""

from botsmith.template import engine, questions
from botsmith.template.questions import Answers


def with_safeguards(answers: Answers) -> str:
    """The `limits`, then the playbook's on privacy and harm, in the persona's language."""
    ours, kept = _safeguards(answers), questions.playbook(answers["playbook"])["safeguards"]
    return "\n".join([*without_safeguards(answers).splitlines(), *(ours[key] for key in kept)])


def without_safeguards(answers: Answers) -> str:
    """The `limits` that are not ours."""
    ours = _safeguards(answers).values()
    return "\n".join(each for each in answers["limits"].splitlines() if each not in ours)


def with_rule(answers: Answers, typed: str) -> str:
    """The bot's limits, and a reply to "What must it never do?" as one more prohibition."""
    playbook = questions.playbook(answers["playbook"])
    before = answers.get("limits") or with_safeguards(answers | {"limits": playbook["limits"]})
    return "\n".join([before.strip(), *prohibitions(typed, _language(answers))])


def prohibitions(typed: str, language: str) -> list[str]:
    """Each line of a reply to "What must it never do?", worded so that it forbids."""
    rules = filter(None, (line.lstrip("-*• \t").strip() for line in typed.splitlines()))
    return [str(engine.macros("languages").prohibition(rule, language)) for rule in rules]


def _language(answers: Answers) -> str:
    texts = (answers.get(key, "") for key in ("job", "role", "approach"))
    return str(engine.macros("languages").of_persona(*texts))


def _safeguards(answers: Answers) -> dict[str, str]:
    phrases = engine.load_yaml(str(engine.macros("languages").source(_language(answers))))
    return dict(phrases["safeguards"])
