"""A bot's documents and problems in the Bots view."""

import pytest
from pygls.exceptions import JsonRpcException

from tests.support import pdfs
from tests.support.editor import make_bot
from tests.support.sandbox import read_tree, write_tree
from tests.support.web import Website, page

PRICES = {"prices.md": "# Prices\n\nA bell is 9 euros.\n"}
CHAPTER = "## Chapter {0}\n\n" + "Oil the chain, then wipe it dry.\n\n" * 900


async def add(person, path, tier=""):
    await person.acts("addKnowledge", [str(path)], "outside", item=tier)


async def test_a_long_document_is_one_row_and_the_question_names_what_goes(person, home, desk):
    write_tree(home, {"manual.md": "# Manual\n\n" + "".join(map(CHAPTER.format, range(8)))})
    await add(person, home / "manual.md")
    parts = len(list(desk.glob(".claude/docs/rag/**/*part*.md")))
    [row] = (await person.rows("Reference")).values()
    assert parts > 1
    assert (row["label"], row["detail"]) == ("Manual", f"{parts} parts")
    assert [each["label"] for each in row["rows"]] == [f"Part {at + 1}" for at in range(parts)]
    assert "Chapter 7" in (desk / row["rows"][-1]["path"]).read_text()

    await person.acts("removeDocument", "document", item=row["item"])

    assert person.asked[-1]["question"] == "Remove manual.md from Desk?"
    assert person.asked[-1]["choices"][1]["detail"] == f"All {parts} of its parts go."
    assert await person.rows("Reference") == {}


async def test_an_edited_document_says_so_goes_and_can_be_restored(person, home, desk):
    await add(person, write_tree(home, PRICES) / "prices.md")
    stored = desk / ".claude/docs/prices.md"
    stored.write_text(edited := stored.read_text() + "\nAsk Maria first.\n")
    write_tree(home, {"prices.md": "# Prices\n\nA bell is 11 euros now.\n"})
    row = (await person.rows("Knowledge"))["Prices"]
    assert row["detail"] == "edited, source changed"

    await person.acts("removeDocument", "document", "yes", item=row["item"])
    assert not stored.exists()
    removal = (await person.send("history", bot="desk"))["entries"][0]
    files = await person.send("history/entry", bot="desk", number=removal["number"])
    lines = [line for file in files for line in file["lines"]]
    assert {"kind": "removed", "text": "Ask Maria first."} in lines
    await person.acts("restore", item=str(removal["number"] - 1))

    assert stored.read_text() == edited


async def test_a_change_in_a_folder_is_not_laid_to_each_of_its_documents(person, home, desk):
    await add(person, write_tree(home / "shop", PRICES | {"hours.md": "# Hours\n"}), "always")
    write_tree(home / "shop", {"hours.md": "# Hours\n\nNine to five.\n"})

    assert (await person.rows("Knowledge"))["Prices"]["detail"] == "its folder changed"


async def test_a_question_about_edits_names_the_document_as_its_row_does(start_person, home, desk):
    person = await start_person(botsView=True)
    await add(person, write_tree(home, PRICES) / "prices.md")
    stored = desk / ".claude/docs/prices.md"
    stored.write_text(stored.read_text() + "\nAsk Maria first.\n")
    write_tree(home, {"prices.md": "# Prices\n\nA bell is 11 euros now.\n"})

    await person.acts("refresh", "no")
    assert person.asked[-1]["question"].startswith("You edited Prices, and the source")
    await person.acts("removeDocument", "document", "yes", item=".claude/docs/prices.md")
    assert person.asked[-1]["question"] == "You edited Prices. Remove that too?"


@pytest.mark.parametrize("reply", ["no", "yes"])
async def test_long_additions_get_one_question_that_is_true(start_person, home, desk, reply):
    person = await start_person(botsView=True)
    await add(person, write_tree(home, PRICES) / "prices.md")
    stored = desk / ".claude/docs/prices.md"
    stored.write_text(stored.read_text().replace("euros.", "euros." + " Ask Maria first." * 20))
    write_tree(home, {"prices.md": "# Prices\n\nA bell is 11 euros now.\n"})

    result = await person.acts("refresh", reply)

    assert person.asked[-1]["question"] == (
        "You edited Prices, and the source has changed too. Taking it would leave little of your "
        'edited copy. It now says "Prices A bell is 11 euros now.". Which counts?'
    )
    assert ("11 euros" in stored.read_text()) == (reply == "yes")
    assert ("you edited Prices, so it stays" in str(result["warnings"])) == (reply == "no")


async def test_a_document_goes_where_it_was_added_and_can_be_moved(person, home, desk):
    write_tree(home, PRICES)

    await add(person, home / "prices.md", (await person.rows())["Reference"]["item"])
    await person.acts("moveDocument", item=(await person.rows("Reference"))["Prices"]["item"])
    assert await person.rows("Reference") == {}
    await person.acts("moveDocument", item=(await person.rows("Knowledge"))["Prices"]["item"])

    assert list(await person.rows("Reference")) == ["Prices"]


async def test_the_editor_calls_the_tiers_what_its_rows_do(start_person, home, desk):
    person, prices = await start_person(botsView=True), write_tree(home, PRICES) / "prices.md"

    added = await person.acts("addKnowledge", [str(prices)], "outside")
    await person.acts("moveDocument", item=".claude/docs/prices.md")

    assert added["message"] == "Documents: 1 added (1 in Knowledge)."
    latest = (await person.send("history", bot="desk"))["entries"][0]
    assert latest["title"] == "Move prices.md to Reference"


async def test_a_problem_is_fixed_from_its_row(person, bots):
    desk = make_bot(bots / "desk", "Use the `decide-refnud` skill.")
    [row] = (await person.rows("Problems")).values()
    before = read_tree(desk)
    with pytest.raises(JsonRpcException, match="Cancelled"):
        await person.acts("fix", "leave", item=row["item"])
    assert read_tree(desk) == before

    await person.acts("fix", "fix", item=row["item"])

    assert "`decide-refund`" in (desk / "CLAUDE.md").read_text()
    with pytest.raises(JsonRpcException, match="is gone"):
        await person.acts("fix", item=row["item"])


async def test_a_dropped_pdf_is_taken_in_by_its_one_fix(person, desk):
    pdf = pdfs.document(pdfs.text(60, 700, "A bell costs nine euros in our shop."))
    write_tree(desk, {".claude/docs/prices.pdf": pdf})
    [row] = (await person.rows("Problems")).values()

    await person.acts("fix", "outside", item=row["item"])

    assert "Problems" not in await person.rows()
    assert any("nine euros" in each.read_text() for each in desk.glob(".claude/docs/*.md"))


@pytest.mark.parametrize("author", ["mine", "outside"])
@pytest.mark.parametrize(("folder", "tier"), [("docs", "Knowledge"), ("docs/rag", "Reference")])
async def test_a_file_dropped_among_the_documents_is_taken_in(person, desk, folder, tier, author):
    write_tree(desk, {f".claude/{folder}/prices.csv": "Part,Price\nBell,9\n"})
    [row] = (await person.rows("Problems")).values()
    assert (row["label"], row["kind"]) == ("prices.csv", "fixableProblem")

    await person.acts("fix", author, item=row["item"])

    assert "Problems" not in await person.rows()
    [stored] = [each for each in (await person.rows(tier)).values() if each["kind"] == "document"]
    assert "Bell" in (desk / stored["path"]).read_text()


async def test_what_is_saved_during_a_refresh_is_kept(person, desk):
    def edit_meanwhile(_):
        stored.write_text(stored.read_text().replace("9 euros.", "9 euros. Ask Maria first."))
        return page("Prices", "<p>A bell is 11 euros.</p>")

    with Website({"/": [page("Prices", "<p>A bell is 9 euros.</p>")]}) as site:
        await person.acts("addKnowledge", [site.url], "page", item="always")
        stored = desk / (await person.rows("Knowledge"))["Prices"]["path"]
        site.routes["/"] = edit_meanwhile
        refreshed = await person.acts("refresh", "no")

    assert "Which counts?" in person.asked[-1]["question"]
    assert refreshed["message"] == "Documents: 1 kept."
    assert "Ask Maria first." in stored.read_text()
