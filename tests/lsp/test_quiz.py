from tests.support.editor import make_bot

QUIZ = ".claude/quiz.yml"


async def test_mistakes_in_the_quiz_come_and_go_as_you_type(editor, desk):
    text = "- ask: Hi\n  says: x\n  uses: decide-refund\n"
    quiz = make_bot(desk, files={QUIZ: text}) / QUIZ
    assert await editor.open(quiz) == []

    [found] = await editor.replace(quiz, "says", "sais")
    assert (found.code, editor.covered(quiz, found.range)) == ("broken-quiz", "sais")
    await editor.replace(quiz, "sais", "says")

    [found] = await editor.replace(quiz, "refund", "refnud")
    assert found.code == "impossible-question" and "decide-refund" in found.message
