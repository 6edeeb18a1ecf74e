"""A button belongs to a failure, wherever that was made, and never to words that look like it."""

import pytest
from pygls.exceptions import JsonRpcException

from tests.support import pdfs
from tests.support.interview import JOB
from tests.support.sandbox import stand_in, write_tree
from tests.support.web import Reply, Website

SCAN = pdfs.document(pdfs.picture())
PARTLY_A_SCAN = pdfs.document(pdfs.text(60, 700, "Typed"), pdfs.picture())
OFFER = "To read scans and photos, choose Install Text Recognition, and then add it again."
LOOK_ALIKES = [OFFER, "Claude Code was not found", "open Claude Code and log in"]
FRONT_ENDS = [
    ({"botsView": True, "installsOcr": True}, OFFER, "getOcr"),
    ({"botsView": True}, "such as a scanner's searchable PDF", ""),
    ({}, "run.py install-ocr", ""),
]


@pytest.fixture(autouse=True)
def _without_ocr(home, monkeypatch):
    """Also in the server and its workers."""
    hiding = {"sitecustomize.py": "import sys\nsys.modules['rapidocr'] = None\n"}
    monkeypatch.setenv("PYTHONPATH", str(write_tree(home / "python", hiding)))


def advice_in(text):
    return [advice for _, advice, _ in FRONT_ENDS if advice in text]


async def interview_with(person, path):
    await person.send("interview/start", offline=True)
    turn = await person.says(JOB)
    while turn["step"]["type"] == "ask" and not turn["step"]["error"]:
        turn = await person.says([str(path)] if turn["step"]["key"] == "know" else "")
    return turn


@pytest.mark.parametrize("is_online", [False, True])
async def test_a_scan_that_one_editor_has_read_gives_the_next_its_own_advice(
    start_person, desk, home, is_online
):
    files = {"a.md": "Open at 9.", "scan.pdf": SCAN, "part.pdf": PARTLY_A_SCAN}
    routes = {f"/{name}": Reply(files[name], type="application/pdf") for name in files}
    folder = write_tree(home / "papers", files)
    with Website(routes) as site:
        sources = [f"{site.url}/scan.pdf", f"{site.url}/part.pdf"] if is_online else [str(folder)]
        for options, advice, remedy in FRONT_ENDS[::-1]:
            person = await start_person(**options)

            added = await person.acts("addKnowledge", sources, *([] if is_online else ["outside"]))

            told = [each for each in added["warnings"] if ".pdf" in each]
            assert told and all(advice_in(each) == [advice] for each in told)
            assert added["remedy"] == remedy


@pytest.mark.parametrize(("options", "advice", "remedy"), FRONT_ENDS)
async def test_the_interview_has_the_button_wherever_it_speaks_of_a_scan(
    start_person, home, options, advice, remedy
):
    write_tree(home, {"scan.pdf": SCAN, "part.pdf": PARTLY_A_SCAN, "photo.jpg": b"\xff\xd8\xff"})
    person = await start_person(**options)

    refused = (await interview_with(person, home / "photo.jpg"))["step"]
    turn = await person.says([str(home / "scan.pdf"), str(home / "part.pdf")])
    while turn["step"]["type"] == "ask":
        turn = await person.says("")

    assert (advice_in(refused["error"]), refused["remedy"]) == ([advice], remedy)
    scan, _ = turn["sources"]
    assert (advice_in(scan["detail"]), scan["remedy"]) == ([advice], remedy)
    [note] = filter(advice_in, turn["step"]["notes"])
    assert ("part.pdf" in note, advice_in(note)) == (True, [advice])
    assert turn["step"]["warnings"] == ([{"text": note, "remedy": remedy}] if remedy else [])


@pytest.mark.parametrize("words", LOOK_ALIKES)
async def test_a_documents_name_chooses_no_button(start_person, desk, home, words):
    folder = write_tree(home / "papers", {"a.md": "Open at 9.", f"{words}.pdf": "%PDF-torn"})
    person = await start_person(botsView=True, installsOcr=True)

    added = await person.acts("addKnowledge", [str(folder)], "outside")
    previewed = (await interview_with(person, folder))["step"]

    assert (words in added["warnings"][0], added["remedy"]) == (True, "")
    assert (words in " ".join(previewed["notes"]), previewed["warnings"]) == (True, [])


async def test_a_bots_answer_chooses_no_button(start_person, desk, api):
    api.replies = ["\n".join(LOOK_ALIKES)]
    person = await start_person(botsView=True, installsOcr=True)
    await person.send("interview/start", bot="desk", startWith="add_rule")

    step = (await person.says("Never promise a date.", "try", "And a scan?"))["step"]

    assert (step["notes"][:3], step["warnings"]) == (LOOK_ALIKES, [])


async def test_a_failure_in_a_folder_is_told_though_another_source_has_its_cause(person, home):
    write_tree(home, {"torn.pdf": "%PDF-", "papers/a.md": "Open at 9.", "papers/b.pdf": "%PDF-"})
    await interview_with(person, home / "torn.pdf")

    turn = await person.says("change", "know", [str(home / "papers")])
    while turn["step"]["type"] == "ask":
        turn = await person.says("")

    [note] = [each for each in turn["step"]["notes"] if "damaged" in each]
    assert "papers/b.pdf" in note


async def remedy_in(request):
    """Of its result or of its error."""
    try:
        return (await request)["remedy"]
    except JsonRpcException as error:
        return error.data["remedy"]


async def quiz_after_an_edit(person):
    await person.send("interview/start", bot="desk", startWith="add_rule")
    return (await person.says("Never shout.", "build", "yes"))["step"]


@pytest.mark.parametrize(
    ("failure", "remedy"),
    [
        *((status, "openClaude") for status in (401, 429, 529)),
        pytest.param("echo error: unknown option >&2", "getClaude", marks=pytest.mark.unix),
        pytest.param("", "getClaude", marks=pytest.mark.unix, id="cannot be started"),
    ],
)
async def test_a_failure_of_claude_has_the_same_button_everywhere(
    start_person, desk, home, request, failure, remedy
):
    if isinstance(failure, int):
        request.getfixturevalue("api").replies = [failure]
    else:
        program = stand_in(home / "no-claude", failure)
        program.write_text(program.read_text() if failure else "#!/nowhere\n")
    write_tree(desk, {".claude/quiz.yml": "- ask: And a bell?\n"})
    person = await start_person(botsView=True)

    await person.send("interview/start")
    [drafting] = (await person.says(JOB))["step"]["warnings"]
    [after_an_edit] = (await quiz_after_an_edit(person))["warnings"]
    await person.send("quiz/run", bot="desk")

    assert {each["remedy"] for each in (drafting, after_an_edit, *person.results)} == {remedy}
    assert await remedy_in(person.acts("suggestQuiz")) == remedy


async def test_whatever_finds_no_claude_code_offers_to_get_it(start_person, desk):
    write_tree(desk, {".claude/quiz.yml": "- ask: And a bell?\n"})
    person = await start_person(botsView=True)

    done = await quiz_after_an_edit(person)

    assert done["notes"] == ["Changed Desk.", done["warnings"][0]["text"]]
    assert done["warnings"][0]["remedy"] == "getClaude"
    assert await remedy_in(person.acts("tryIt", "And a bell?")) == "getClaude"
    for method in "launch", "quiz/run":
        assert await remedy_in(person.send(method, bot="desk")) == "getClaude"
