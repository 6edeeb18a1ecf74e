import json

from tests.support.checking import PERSONA, bot, found, messages, skills

QUIZ = ".claude/quiz.yml"


def test_documents_and_skills_that_the_bot_has_and_lacks():
    part = ".claude/docs/rag/shop/returns-part-2.md"
    lock = {"format": 2, "documents": {part: {"origin": "Shop/Return Policy.pdf", "mine": True}}}
    names = "returns.md, Shop/Returns, returns-part-2.md, return policy.pdf, CLAUDE.md, retruns.md"
    quiz = f"- ask: Hi\n  reads: [{names}]\n  uses: [decide, /decide, decdie]\n"
    files = {part: "Text.", QUIZ: quiz, ".claude/botsmith.lock": json.dumps(lock)}
    root = bot(files | skills("decide"))
    assert [each for each in found(root) if "question" in each] == [
        "warning impossible-question: retruns.md",
        "warning impossible-question: decdie",
    ]
    assert "The bot has no document called retruns.md. Did you mean returns.md?" in messages(root)


def test_a_quiz_is_read_however_it_was_saved():
    for encoding in "utf-8", "utf-8-sig", "utf-16":
        quiz = "- ask: Größe?\r\n  nevr: x\r\n".encode(encoding)
        assert found(bot({QUIZ: quiz})) == ["error broken-quiz: nevr"]


def test_an_import_of_the_quiz():
    root = bot({"CLAUDE.md": f"{PERSONA}\nSee @{QUIZ} too.\n", QUIZ: "- ask: Hi\n"})
    assert found(root) == [f"warning imported-quiz: @{QUIZ}"]
