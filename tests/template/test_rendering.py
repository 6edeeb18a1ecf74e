import re

import pytest

from botsmith.base.errors import BotsmithError
from botsmith.template import questions

JOB = "Answer refund requests for our online bike shop"


def shown(files):
    return "\n".join(f"==> {name}\n{text}" for name, text in files.items())


@pytest.mark.parametrize("playbook", questions.playbooks())
def test_each_playbook(render, playbook, snapshot):
    persona = render(job="Look after the garden", playbook=playbook, detail="Ask me")["CLAUDE.md"]
    assert persona == snapshot
    assert len(persona.splitlines()) < 120
    assert not re.search(r"(?m)^#.*\n+(#|\Z)|\n\n\n", persona), "an empty section"


def test_only_the_job(render, snapshot):
    assert shown(render(job=JOB)) == snapshot


def test_every_question(render, snapshot):
    answers = {
        "job": JOB,
        "playbook": "general",
        "name": "Rückgabe",
        "detail": "A reply that I can send unread",
        "notes": "## Hours\n\nWe close at five.",
        "skills": {"pdf": "Use when an invoice comes as a PDF", "office:xlsx": None},
        "procedures": [
            {"name": "Rückgabe prüfen", "when": "money is wanted back", "steps": ["Look", "Pay"]},
            {"name": "Rückgabe prüfen!", "when": "it comes back twice", "steps": "Ask why."},
            {"name": "返品", "when": "返品の依頼が来た", "steps": ["確認する\n二行目"]},
            {"name": "con", "when": "on Windows", "steps": ["Go on"]},
        ],
        "memory": False,
        "access": "answers",
        "role": "A colleague pastes in a message.",
        "approach": "Read it twice.\n\nThen answer.",
        "done": "You are done when the reply is ready.",
        "limits": "- Never promise dates.\nNever guess.",
        "first_message": "My saddle is scratched.",
    }
    assert list(answers) == questions.keys()
    assert shown(render(**answers)) == snapshot


@pytest.mark.parametrize(
    ("job", "playbook", "name"),
    [
        (JOB, "support", "Refund Desk"),
        ("Answer questions about our coding style", "support", "Coding Style Desk"),
        ("Summarise new papers on battery chemistry", "research", "Papers Researcher"),
        ("Proofread my novel", "writing", "Novel Editor"),
        ("Review pull requests for our Python service", "code-review", "Python Service Reviewer"),
        ("Fix bugs in our billing code", "programming", "Billing Code Developer"),
        ("Analyse our monthly sales spreadsheet", "data", "Sales Spreadsheet Analyst"),
        ("Plan the staff rota", "planning", "Staff Rota Planner"),
        ("Help me learn Spanish", "tutoring", "Spanish Tutor"),
        ("Write LinkedIn posts", "sales", "LinkedIn Post Marketer"),
        ("Suggest dinner recipes", "general", "Dinner Recipe Assistant"),
        ("Beantworte Kundenanfragen für unseren Laden", "support", "Kundenanfragen Desk"),
        ("返品の問い合わせに答える", "support", "Help Desk"),
        ("Answer questions about our prices", "support", "Price Desk"),
        ("Be the game master for our D&D campaign", "general", "Game Master"),
        (
            "Fill in security questionnaires from our policies",
            "general",
            "Security Questionnaire Assistant",
        ),
        (
            "Check supplier contracts for risky clauses",
            "document-review",
            "Supplier Contract Reviewer",
        ),
        ("Explain our employee handbook to new hires", "staff-policies", "Employee Handbook Guide"),
        ("Grade my students' essays with my rubric", "document-review", "Essay Reviewer"),
        ("Triage incoming bug reports", "general", "Bug Report Assistant"),
        ("Categorise my expenses for the tax return", "data", "Expense Analyst"),
        ("Ayuda a mis clientes a elegir un seguro", "support", "Help Desk"),
        ("Answer developers' questions about our API", "product-docs", "API Guide"),
        ("Help me build an API", "programming", "API Developer"),
        ("Check NDAs against our rules", "document-review", "NDA Reviewer"),
        ("Draft wedding speeches", "writing", "Wedding Speech Writer"),
        ("Write bedtime stories", "writing", "Bedtime Story Writer"),
        ("Teach me physics", "tutoring", "Physics Tutor"),
        ("Teach me Rails", "tutoring", "Rails Tutor"),
        ("Analyse our sales", "data", "Sales Analyst"),
        ("Tell nurses how much annual leave they have", "staff-policies", "Staff Guide"),
        ("Listen when I have had a long day", "general", "Assistant"),
        ("🚲", "general", "Assistant"),
    ],
)
def test_the_sentence_chooses_the_playbook_and_the_name(job, playbook, name):
    answers = questions.completed({"job": job}, "playbook", "name")
    assert (answers["playbook"], answers["name"]) == (playbook, name)


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        ({"job": " \u200b"}, "The job is empty"),
        ({"job": "é" * 50_001}, "over 100 KB"),
        ({"notes": "x" * 100_001}, "over 100 KB"),
        ({"name": ""}, "Give the bot a name"),
        ({"playbook": "../../copier"}, "Invalid choice"),
        ({"skills": ["pdf"]}, "Write each skill as"),
        ({"skills": {"a` @.env `": "x"}}, "Check the names"),
        ({"procedures": {"name": "x"}}, "as a list"),
        ({"procedures": [{"name": "x", "steps": "y"}]}, "Say when"),
        ({"procedures": [{"name": "x", "when": "y"}]}, "its steps"),
        ({"procedures": [{"name": "x", "when": "y", "steps": [{"a": "b"}]}]}, "with a colon"),
        ({"procedure_names": ["../../x"]}, "Leave it out"),
    ],
)
def test_a_bad_answer_is_refused_and_nothing_is_written(render, tmp_path, answers, message):
    with pytest.raises(ValueError, match=message):
        render(**{"job": JOB, **answers})
    assert not (tmp_path / "bot").exists()


def test_a_procedure_can_name_its_folder(render):
    procedure = {"name": "返品", "when": "asked", "steps": "Look.", "skill": "returns"}
    files = render(job=JOB, procedures=[procedure, procedure])
    assert "name: returns\n" in files[".claude/skills/returns/SKILL.md"]
    assert "# 返品\n" in files[".claude/skills/returns-2/SKILL.md"]
    assert "- Use the `returns` skill when asked.\n" in files["CLAUDE.md"]


@pytest.mark.parametrize(
    "folder", ["../x", "a/b", "a\\b", "", "A", "a--b", "a\n", "é", "nul", "synced", "a" * 65, 7]
)
def test_a_procedures_folder_is_never_a_path_or_a_reserved_name(folder):
    with pytest.raises(BotsmithError, match="skill is its folder"):
        questions.check_procedure(skill=folder)
