"""The Bot Builder in real VS Code: reloads, slips of the mouse, and Claude's absence."""

import os

from playwright.sync_api import expect

from tests.support import vscode as real
from tests.support.editor import make_bot
from tests.support.interview import JOB, draft
from tests.support.vscode import FIRST_QUESTION, SOURCES_QUESTION, button, script
from tests.support.web import Website

pytestmark = real.INSTALLED


def test_no_slip_of_the_mouse_and_no_reload_loses_an_answer_or_builds(start, bots, api):
    api.replies = [draft(["Who may approve large refunds?"]), draft()]
    code = start()
    builder = code.new_bot()
    code.fill(builder, FIRST_QUESTION, JOB)
    expect(builder.locator("form h2")).to_contain_text("Who may approve")
    sent = len(api.requests)

    code.set("botsmith.draftWithClaude", False)
    code.fill(builder, "Who may approve", "Maria")
    with Website({}) as site:
        links = [f"{site.url}/1", f"{site.url}/2"]
    builder.locator("form input").fill(", ".join(links))
    code.keys.press("Enter")
    expect(builder.locator(".added-sources .label")).to_have_text(links)
    button(builder, "Back").click()
    code.fill(builder, "Who may approve", "Jonas")
    expect(builder.locator("form h2")).to_contain_text(SOURCES_QUESTION)
    for link in links:
        button(builder, f"Remove {link}").click()
    button(builder, "Skip").click()
    expect(button(builder, "Build")).to_be_visible()
    assert len(api.requests) == sent

    box = button(builder, "Build").bounding_box()
    code.page.mouse.move(box["x"] + 5, box["y"] + 5)
    code.page.mouse.down(click_count=2)  # The second click of a double click.
    code.page.mouse.up(click_count=2)
    button(builder, "Change something").click()
    code.page.set_viewport_size({"width": 700, "height": 650})
    expect(builder.get_by_label("Its name")).to_be_in_viewport()
    expect(button(builder, "Continue")).to_be_in_viewport(ratio=1)
    code.page.set_viewport_size(real.WINDOW)
    assert list(bots.glob("[!.]*")) == []

    code.choose(builder, "Write a skill from my own steps")
    code.fill(builder, "the skill called", "Pack a bike")
    code.fill(builder, "When should", "a bike is sent")
    expect(builder.locator("form h2")).to_contain_text("steps")
    builder.locator("textarea").fill("Tape the box.")
    button(builder, "Cancel").click()
    button(code.dialog, "Go On").click()
    code.reload()
    builder = code.web_page(".builder")
    expect(builder.locator("textarea")).to_have_value("Tape the box.")
    expect(builder.locator(".history")).to_contain_text("Jonas")
    expect(builder.locator(".history")).to_contain_text("a bike is sent")
    button(builder, "Continue").click()
    expect(button(builder, "Build")).to_be_visible()
    button(builder, "Build").click()
    expect(code.row("Persona")).to_be_visible()  # The view opens, and moves the page.
    button(builder, "Open bot").click()
    expect(code.text).to_contain_text("Bike Refunds")
    expect(code.page.get_by_role("tab", name="Bot Builder")).to_be_visible()

    code.set("botsmith.draftWithClaude", True)
    api.replies = [401] * 5
    builder = code.new_bot()
    code.fill(builder, FIRST_QUESTION, JOB)
    expect(builder.locator(".notice")).to_contain_text("Claude refused your login")
    expect(button(builder, "Open Claude Code")).to_be_visible()
    assert "`" not in builder.locator(".notice").inner_text()


def test_new_skill_outlives_a_reload_and_keeps_unsaved_text(start, bots, botsmith):
    botsmith("new", JOB, "--name", "Desk", "--offline", "--yes")
    code = start()
    code.bots_tab.click()
    code.row_action("Desk", "New Skill", menu=True)
    builder = code.web_page("h1:has-text('New Skill for Desk')")
    code.fill(builder, "the skill called", "Pack a bike")
    expect(builder.locator("form h2")).to_contain_text("When should")
    code.reload()
    code.fill(builder := code.web_page(".builder"), "When should", "a bike is sent")
    expect(builder.locator("form h2")).to_contain_text("steps")
    builder.locator("textarea").fill("Tape the box.")

    code.reload()

    builder = code.web_page("h1:has-text('New Skill for Desk')")
    expect(builder.locator("textarea")).to_have_value("Tape the box.")
    code.row_action("Desk", "Open Bot", menu=True)
    expect(code.text).to_contain_text("Desk")
    code.reload()  # This time behind another tab.
    code.row_action("Desk", "New Skill", menu=True)
    code.choose(builder := code.web_page("[type=radio]"), "Go on with it")
    expect(builder.locator("textarea")).to_have_value("Tape the box.")
    expect(code.page.get_by_role("tab", name="New Skill for Desk")).to_have_count(1)
    expect(builder.locator(".history .user")).to_have_text(["Pack a bike", "a bike is sent"])
    button(builder, "Continue").click()
    expect(button(builder, "Apply")).to_be_visible()
    code.row_action("Desk", "Open Bot", menu=True)
    code.text.get_by_text("Desk").first.click()
    code.keys.press("End")
    code.keys.insert_text("\n\nUnsaved words.")
    code.page.get_by_role("tab", name="New Skill for Desk").click()
    button(builder, "Apply").click()
    expect(builder.locator(".talk")).to_contain_text("was changed meanwhile")
    button(builder, "Apply").click()
    expect(builder.locator(".built")).to_contain_text("Desk is changed.")
    persona = (bots / "desk/CLAUDE.md").read_text()
    assert "Unsaved words." in persona
    assert "`pack-a-bike` skill when a bike is sent" in persona
    assert "Tape the box." in (bots / "desk/.claude/skills/pack-a-bike/SKILL.md").read_text()


def test_an_edit_mixes_up_no_answers_and_leaves_no_tab_in_a_folder_that_has_gone(start, botsmith):
    for name in "Desk", "Twin":
        botsmith("new", JOB, "--name", name, "--offline", "--yes")
    code = start()
    code.bots_tab.click()
    code.click_row("Desk")
    code.click_row("Persona")
    expect(code.text).to_contain_text("Desk")
    code.row_action("Desk", "Edit Bot")
    button(builder := code.web_page(".builder"), "Choose from a list").click()
    builder.get_by_label("Change its job").check()

    button(builder, "Back").click()
    expect(builder.locator("textarea")).to_have_value("")
    button(builder, "Choose from a list").click()
    code.choose(builder, "Change its name")
    code.fill(builder, "called", "Twin")
    expect(builder.locator(".error")).to_be_visible()
    code.command("Botsmith: Set Up or Restart")  # As after installing text recognition.
    expect(builder.locator(".error")).to_have_count(0)
    expect(builder.locator("textarea")).to_have_value("Twin")
    code.fill(builder, "called", "Counter")
    button(builder, "Apply").click()

    expect(code.row("Counter")).to_be_visible()
    expect(code.page.get_by_role("tab", name="CLAUDE.md")).to_have_count(0)


def test_the_button_beside_claudes_failure_gets_or_opens_claude_code(start, home):
    os.environ["BOTSMITH_CLAUDE"] = str(home / "stand-in")
    code = start(settings={"workbench.trustedDomains.promptInTrustedWorkspace": True})
    code.page.context.route("https://claude.com/**", lambda route: route.abort())
    code.page.evaluate("() => { window.open = () => null; }")  # The link must never be opened.
    builder = code.new_bot()
    code.fill(builder, FIRST_QUESTION, JOB)

    button(builder, "Get Claude Code").click()
    expect(code.dialog).to_contain_text("https://claude.com/claude-code")
    button(code.dialog, "Cancel").click()

    button(builder, "Cancel").click()
    button(code.dialog, "Drop My Answers").click()
    script(home / "stand-in", 'echo "Not logged in, in ${PWD##*/}"; exit 1')
    button(builder, "Start again").click()
    code.fill(builder, FIRST_QUESTION, JOB)
    button(builder, "Open Claude Code").click()
    expect(code.page.locator(".xterm-rows")).to_contain_text(f"Not logged in, in {home.name}")


def test_starting_a_bot_and_its_quiz_have_a_button_when_claude_fails(start, home, bots):
    os.environ["BOTSMITH_CLAUDE"] = str(home / "stand-in")
    make_bot(bots / "desk", files={".claude/quiz.yml": "- ask: And a bell?\n"})
    code = start()
    code.bots_tab.click()

    code.row_action("Desk", "Start Claude Code Here")
    expect(button(code.toasts, "Get Claude Code")).to_be_visible()

    script(home / "stand-in", 'echo "Not logged in, in ${PWD##*/}"; exit 1')
    code.row_action("Desk", "Run Quiz", menu=True)
    expect(code.toasts).to_contain_text("open Claude Code to see why")
    button(code.toasts, "Open Claude Code").click()
    expect(code.page.locator(".xterm-rows")).to_contain_text(f"Not logged in, in {home.name}")
