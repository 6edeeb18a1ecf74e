"""What Claude is asked to fill in for a draft. It reads each description."""

from typing import Annotated, Literal

from msgspec import Meta

from botsmith.claude.asking import Form
from botsmith.template import questions

_WHEN = (
    "In English it completes: Use this skill when ... "
    "In another language it is a whole sentence that says when to use the skill."
)
_Step = Literal[
    "notes", "know", "tier", "forget", "skill", "catalogs", "unskill", "access", "work_folder"
]


def _needed(most: int, description: str | None = None) -> Meta:
    """For a text or a list that must not be empty."""
    return Meta(min_length=1, max_length=most, description=description)


class _NamedSkill(Form):
    name: Annotated[str, Meta(max_length=128, description="Exactly as in available_skills.")]
    when: Annotated[str, Meta(max_length=300, description=_WHEN)]


class _Procedure(Form):
    name: Annotated[str, _needed(60, "A verb and its object.")]
    when: Annotated[
        str, _needed(500, f"{_WHEN} Name the situations in the words that people would use.")
    ]
    steps: Annotated[
        list[Annotated[str, _needed(1500)]],
        _needed(
            15,
            "In order, without numbers. Each says what to do and how to decide; "
            "the last checks the result.",
        ),
    ]


class _Answers(Form):
    name: Annotated[
        str, _needed(60, "Two or three words that say what the bot is, as on an office door.")
    ]
    job: Annotated[str, _needed(600, "The job as one instruction, close to the user's own words.")]
    playbook: Annotated[
        str,
        Meta(
            description="The nearest kind of job.",
            extra_json_schema={"enum": list(questions.playbooks())},
        ),
    ]
    role: Annotated[
        str,
        _needed(
            1500,
            "One paragraph: who comes to the bot, with what, and what they do with the result.",
        ),
    ]
    approach: Annotated[
        str,
        _needed(
            4000,
            "Two or three paragraphs: the judgement that this job takes, when to ask and when to "
            "go ahead, and the voice.",
        ),
    ]
    done: Annotated[
        str,
        _needed(
            1000,
            "A test that the bot can apply to its own work. Begin with 'You are done when', "
            "in the draft's language.",
        ),
    ]
    limits: Annotated[
        list[Annotated[str, _needed(600)]],
        _needed(
            10,
            "Three to six prohibitions for this job. Each is a whole sentence that says 'never', "
            "in the draft's language, with the reason or what to do instead.",
        ),
    ]
    skills: Annotated[list[_NamedSkill], Meta(max_length=8)]
    procedures: Annotated[list[_Procedure], Meta(max_length=3)]
    first_message: Annotated[
        str,
        _needed(
            500, "A realistic message that the user can send as it stands to see the bot at work."
        ),
    ]


class _Question(Form):
    question: Annotated[str, _needed(300)]
    suggestion: Annotated[str, _needed(300)]


class DraftForm(Form, kw_only=True):
    answers: _Answers
    questions: Annotated[list[_Question], Meta(max_length=3)]
    then: Annotated[
        tuple[_Step, ...],
        Meta(
            max_length=5,
            description="Only when the last reply asks for what a draft cannot do. The user is "
            "then taken to that step: notes to change, documents to add (know), move (tier) or "
            "leave out (forget), a skill to add (skill), look for (catalogs) or leave out "
            "(unskill), the web or a shell (access), or its work folder.",
        ),
    ] = ()
    search: Annotated[
        str,
        Meta(
            max_length=200,
            description="A few words with which to search public catalogs for a skill that the "
            "job needs and that is not available. Empty if there is none.",
        ),
    ]
    knowledge: Annotated[
        str,
        Meta(
            max_length=300,
            description="One sentence to the user that names the documents that would help this "
            "bot most.",
        ),
    ]
