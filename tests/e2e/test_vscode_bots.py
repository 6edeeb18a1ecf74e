"""The Bots view in real VS Code, by mouse."""

import os
import shutil
import threading

from playwright.sync_api import expect

from botsmith.bot import lock
from botsmith.bot.folder import Bot
from tests.support import vscode as real
from tests.support.editor import make_bot, skill
from tests.support.interview import JOB
from tests.support.sandbox import REPOSITORY, write_tree
from tests.support.vscode import OFFLINE, SOURCES_QUESTION, button, script
from tests.support.web import Website, page, silence

pytestmark = real.INSTALLED


def test_the_view_follows_the_disk_and_its_actions_change_the_bot(start, home, bots, botsmith):
    write_tree(home, {"prices.md": "# Prices\n\nA bell is 9 euros.\n"})
    write_tree(home, {f"{name}/SKILL.md": skill(name) for name in ("gift-wrap", "upsell")})
    write_tree(home, {".claude/skills/tone/SKILL.md": skill("tone", "Keeps replies friendly.")})
    os.environ["BOTSMITH_CLAUDE"] = str(script(home / "stand-in", 'echo "in ${PWD##*/}"; exit 1'))
    code = start()
    code.bots_tab.click()
    expect(code.sidebar).to_contain_text("A bot is a folder")
    expect(button(code.sidebar, "New Bot")).to_be_visible()

    desk = make_bot(bots / "desk", "Use the `decide-refnud` skill.")
    code.click_row("Desk")
    expect(code.sidebar.get_by_role("treeitem").first).to_have_text("New Bot")
    code.row_action("Knowledge", "Add Knowledge")
    code.pick("Choose files")
    code.choose_path(home / "prices.md")
    code.pick("Someone else")
    expect(code.row("Prices")).to_have_accessible_name("Prices")
    code.click_row("CLAUDE.md, line 3")
    expect(code.status_bar).to_contain_text("Ln 3,")
    code.row_action("CLAUDE.md, line 3", "Fix")
    code.pick("decide-refund")
    expect(code.text).to_contain_text("Use the `decide-refund` skill.")
    expect(code.row("Problems")).to_have_count(0)
    (home / "prices.md").write_text("# Prices\n\nA bell is 11 euros.\n")
    code.row_action("Knowledge", "Refresh Knowledge")
    expect(code.toasts).to_contain_text("1 updated")
    assert "11 euros" in (desk / ".claude/docs/prices.md").read_text()
    code.row_action("Prices", "Remove")
    code.pick("Remove it")
    expect(code.row("Prices")).to_have_count(0)
    expect(button(code.toasts, "Cancel")).to_have_count(0)  # Each progress bar has ended.
    code.click_row("History")
    history = code.web_page(".entry")
    history.get_by_text("Remove prices.md").click()
    expect(history.locator(".removed").filter(has_text="11 euros")).to_be_visible()
    button(history, "Restore to before this").click()
    expect(code.row("Prices")).to_be_visible()
    restored = code.toasts.locator(".notification-list-item", has_text="Desk is as it was")
    expect(restored.locator(".codicon-info")).to_be_visible()

    with Website({"/slow.pdf": silence}) as site:
        code.row_action("Knowledge", "Add Knowledge")
        code.pick("Paste a link")
        code.type_answer(SOURCES_QUESTION, f"{site.url}/slow.pdf")
        button(code.toasts, "Cancel").click()
        expect(code.toasts.get_by_text("Adding knowledge")).to_have_count(0)

    when = "a [bike](command:workbench.action.quit) is sent"
    botsmith("skill", "new", "Pack a bike", "--when", when, "--step", "Tape it.", "--bot", "desk")
    code.row_action("pack-a-bike", "Remove")
    code.pick("Remove it")
    expect(code.row("pack-a-bike")).to_have_count(0)
    expect(code.toasts).to_contain_text("workbench.action.quit")
    assert code.toasts.locator("a", has_text="bike").count() == 0

    code.row_action("Skills", "Install Skill")
    which = code.web_page(".suggestions")
    expect(button(which, "tone")).to_be_visible()
    code.fill(which, "Which skill", "tome")
    which = code.web_page(".error")
    expect(which.locator(".error")).to_contain_text("Did you mean tone?")
    button(which, "Choose a folder…").click()
    code.choose_folder(home / "upsell")
    expect(which.locator("textarea")).to_have_value(str(home / "upsell"))
    button(which, "Continue").click()
    button(code.web_page(".review"), "Don't install").click()
    expect(code.toasts).to_contain_text("upsell was not installed.")
    botsmith("skill", "install", home / "gift-wrap", "--bot", "desk", status=3)
    code.click_row("Review gift-wrap")
    button(code.web_page("h1:has-text('gift-wrap')"), "Install…").click()
    button(code.dialog, "Install").click()
    code.type_answer("When should it use gift-wrap?", "an order is a present")
    expect(code.row("gift-wrap")).to_be_visible()
    expect(code.row("Review gift-wrap")).to_have_count(0)
    assert list(lock.read(Bot(desk)).skills) == ["gift-wrap"]

    code.row_action("Desk", "Start Claude Code Here")
    expect(code.page.locator(".xterm-rows")).to_contain_text("Press Enter to close")
    expect(code.page.locator(".xterm-rows")).to_contain_text("in desk")


def test_a_bot_is_edited_tried_copied_shared_and_deleted(start, home, bots, botsmith, api):
    botsmith("new", JOB, "--name", "Desk", "--offline", "--yes")
    api.replies = ["You have 14 days."] * 4
    code = start(settings=OFFLINE)
    code.bots_tab.click()

    code.row_action("Desk", "Edit Bot")
    builder = code.web_page("[type=radio]")
    code.choose(builder, "Add something that it must never do")
    code.fill(builder, "never", "Never promise a date.")
    expect(builder.locator(".added")).to_contain_text("Never promise a date.")
    button(builder, "Apply").click()
    expect(builder.locator(".built")).to_contain_text("Desk is changed.")
    code.row_action("Desk", "Change What It May Do", menu=True)
    builder = code.web_page("h2:has-text('What may it do?')")
    code.choose(builder, "Anything")
    button(builder, "Apply").click()
    expect(builder.locator(".built")).to_be_visible()

    code.row_action("Desk", "Try It")
    code.type_answer("What do you want to ask", "How long do I have?")
    answer = code.web_page(".single:has-text('You have 14 days.')")
    code.choose(answer, "Save it")
    code.fill(code.web_page("textarea.text"), "What must the answer say?", "30 days")
    expect(code.text).to_contain_text("30 days")
    code.row_action("Desk", "Run Quiz", menu=True)
    expect(code.toasts).to_contain_text("0 of 1 question passed")
    expect(code.sidebar.get_by_role("treeitem", name="(Failed)").first).to_be_visible()
    code.bots_tab.click()

    code.row_action("Desk", "Duplicate Bot", menu=True)
    builder = code.web_page("h1:has-text('Duplicate Desk')")
    code.fill(builder, "the new bot called", "Twin")
    button(builder, "Build").click()
    expect(code.row("Twin")).to_be_visible()
    code.row_action("Desk", "Export Bot", menu=True)
    button(code.web_page("h2:has-text('Where shall')"), "Continue").click()
    expect(code.toasts).to_contain_text("Exported Desk")
    code.row_action("Desk", "Delete Bot", menu=True)
    asking = code.web_page("[value=delete]")
    code.choose(asking, "Delete Desk")
    expect(code.row("Desk")).to_have_count(0)
    expect(code.page.get_by_role("tab", name="quiz.yml")).to_have_count(0)
    button(code.sidebar, "Import Bot…").click()
    asking = code.web_page("h2:has-text('Which bot?')")
    button(asking, "Choose a file…").click()
    code.choose_path(home / "desk.zip")
    expect(asking.locator("textarea")).to_have_value(str(home / "desk.zip"))
    button(asking, "Continue").click()
    review = code.web_page(".review")
    button(review, "Import…").click()
    button(code.dialog, "Import").click()

    expect(code.row("Desk")).to_be_visible()
    assert "Never promise a date." in (bots / "desk/CLAUDE.md").read_text()


def test_no_refresh_or_rename_leaves_a_tab_at_odds_with_the_disk(start, bots, botsmith):
    desk, typed = make_bot(bots / "desk", "Use the `decide-refund` skill."), threading.Event()
    with Website({"/prices": page("Prices", "<p>A bell is 9 euros.</p>")}) as site:
        botsmith("knowledge", "add", f"{site.url}/prices", "--always", "--bot", "desk")
        [stored] = [
            each for each in desk.glob(".claude/docs/*.md") if "9 euros" in each.read_text()
        ]

        def once_typing_has_begun(price):
            typed.clear()
            changed = page("Prices", f"<p>A bell is {price} euros.</p>")
            site.routes["/prices"] = lambda _: typed.wait() and changed

        once_typing_has_begun(11)
        saving = {"files.autoSave": "off"}
        code = start(folder=desk, settings={"files.trimTrailingWhitespace": True, **saving})
        code.bots_tab.click()
        code.click_row("Desk")
        code.click_row("Prices")
        expect(code.text).to_contain_text("9 euros")
        code.row_action("Knowledge", "Refresh Knowledge")
        expect(code.toasts).to_contain_text("Refreshing")
        code.text.get_by_text("9 euros").click()
        code.keys.press("End")
        code.keys.type(" Ask")
        typed.set()
        words = " Ask"
        while "11 euros" not in stored.read_text():  # So that keys come on both sides of the write.
            assert len(words) < 1_000
            code.keys.type(" on", delay=40)
            words += " on"
        code.keys.type(" and ", delay=40)
        expect(code.text).to_contain_text("11 euros")
        code.keys.type("on.")
        expect(code.toasts).to_contain_text("1 updated")
        expect(code.toasts).to_contain_text("It has both: keep one.")
        expect(code.row("Prices")).to_have_accessible_name("Prices, edited")

        once_typing_has_begun(12)
        code.row_action("Knowledge", "Refresh Knowledge")
        code.text.get_by_text("11 euros").click()
        code.keys.press("End")
        code.keys.type(" So")
        typed.set()
        code.keys.type(more := " and so on" * 8, delay=50)  # Meanwhile a question comes up.
        button(code.web_page("[value=no]:checked"), "Continue").click()
        expect(code.page.get_by_role("tab", name="Botsmith asks")).to_have_count(0)
    expect(code.page.locator(".tab.dirty")).to_have_count(0)
    assert (
        f"\nA bell is 11 euros. So{more}\nA bell is 9 euros.{words} and on.\n`"
        in stored.read_text()
    )
    expect(code.toasts.get_by_text("Failed to save")).to_have_count(0)
    expect(code.status_bar).to_contain_text("B at the start")

    code.click_row("decide-refund")
    old = code.page.get_by_role("tab", name="SKILL.md")
    old.dblclick()  # So that it stays open.
    code.click_row("Persona")
    expect(code.text).to_contain_text("Use the")
    expect(old).to_be_visible()
    code.text.get_by_text("decide-refund").click()
    code.keys.press("F2")
    code.text.locator(".rename-input").fill("judge-refund")
    code.keys.press("Enter")
    expect(code.text).to_contain_text("Use the `judge-refund` skill.")
    expect(old).to_have_count(0)

    code.keys.press("ControlOrMeta+Z")
    expect(code.text).to_contain_text("Use the `decide-refund` skill.")
    expect(code.text.locator(".squiggly-warning")).to_have_count(1)


def test_a_quick_fix_that_writes_to_the_disk_keeps_unsaved_text(start, bots):
    desk = shutil.copytree(REPOSITORY / "tests/fixtures/format-1", bots / "desk")
    before = (desk / "CLAUDE.md").read_text()
    code = start(folder=desk, settings={"files.autoSave": "off"})
    code.open_file("CLAUDE.md")
    expect(code.status_bar).to_contain_text("at the start")
    code.keys.press("End")
    code.keys.insert_text(typed := " of mine\n\nUse the `no-such` skill.\n\nAsk me.")
    expect(code.text.locator(".squiggly-warning")).to_have_count(1)  # No more diagnostics come.
    expect(code.page.locator(".tab.dirty")).to_have_count(1)
    expect(code.light_bulb).to_have_count(0)

    code.keys.press("ControlOrMeta+Home")
    code.quick_fix("up to date")

    expect(code.page.locator(".tab.dirty")).to_have_count(0)
    after = (desk / "CLAUDE.md").read_text()
    assert typed in after
    assert after.replace(typed, "") != before


def test_the_view_follows_the_inside_of_a_bot_that_came_by_a_rename(start, bots):
    make_bot(bots / "shop")
    days = {f".claude/docs/rag/hours/{day}.md": "# Hours\n" for day in ("monday", "friday")}
    staged = make_bot(bots / ".staged/bot", files=days)
    code = start()
    code.bots_tab.click()
    code.click_row("shop")
    expect(code.row("Persona")).to_be_visible()
    code.click_row("shop")

    desk = staged.rename(bots / "desk")
    code.click_row("Desk")

    # The view reads a new bot more than once, which could show the first files by chance.
    for name in "bells.md", "chains.md", "saddles.md", "tyres.md":
        write_tree(desk, {f".claude/docs/rag/{name}": "# Parts\n"})
        expect(code.row(name)).to_be_visible()
    left = "label => label.getBoundingClientRect().left"
    folder, inside = (
        code.row(n).locator(".label-name").evaluate(left) for n in ("hours", "monday.md")
    )
    assert inside > folder
