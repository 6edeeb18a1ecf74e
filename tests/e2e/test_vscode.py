"""The packaged extension in real VS Code, used as someone who never opens a terminal would."""

import json
import os
import re
import signal
import sys
import threading

from playwright.sync_api import expect

from tests.support import pdfs
from tests.support import vscode as real
from tests.support.editor import make_bot, skill
from tests.support.interview import JOB, draft
from tests.support.sandbox import SCRIPTS, write_tree
from tests.support.vscode import FIRST_QUESTION, OFFLINE, SOURCES_QUESTION, button, script
from tests.support.web import Website, page, silence

pytestmark = real.INSTALLED

FOLLOW_UP = "who should it hand the question to?"


def press_by_keyboard(code, builder, name):
    expect(builder.locator("h2:focus, .notice p:focus")).to_be_visible()
    code.keys.press("Enter")  # One too many must do nothing.
    code.keys.press("Tab")
    expect(button(builder, name)).to_be_focused()
    code.keys.press("Enter")


def choose(code, builder, label):
    builder.get_by_label(label).check()
    code.keys.press("Enter")


def test_from_one_sentence_to_a_bot_and_on_to_mending_a_typo_in_it(start, home, bots, api, sent):
    api.replies = [draft(["Who may approve large refunds?"]), draft(), "ok"]
    files = {
        "policy.md": "# Policy\n\nRefunds within 30 days. <img src=x onerror=alert(1)>\n",
        "shop/gift-wrap/SKILL.md": skill("gift-wrap") + "Run !`date` first.\n",
        "shop/gift-wrap/paper.md": "<b>Red</b> paper.\n",
        "shop/upsell/SKILL.md": skill("upsell"),
    }
    write_tree(home, files)
    code = start()

    builder = code.new_bot()
    expect(builder.locator(".talk")).to_contain_text("Your replies will go to Claude")
    assert api.requests == []
    code.answer(builder, FIRST_QUESTION, JOB)
    expect(builder.locator(".side")).to_contain_text("Bike Refunds")
    code.answer(builder, "Who may approve large refunds?")
    with Website({"/help": page("Returns")}) as site:
        code.answer(builder, SOURCES_QUESTION, f"{site.url}/help {site.url}/gone.pdf")
        button(builder, "Choose files…").click()
        code.choose_path(home / "policy.md")
        expect(builder.locator(".added-sources li")).to_have_count(3)
        button(builder, "Continue").click()
        code.answer(builder, "this page, or the whole site?")
        code.answer(builder, "Who wrote policy.md?")
        expect(button(builder, "Build")).to_be_visible()
    expect(builder.locator(".sources .stored")).to_have_count(2)
    expect(builder.locator(".sources .failed")).to_contain_text("404")
    builder.locator(".side summary").get_by_text("Policy").click()
    expect(builder.locator(".side")).to_contain_text("<img src=x onerror=alert(1)>")
    assert builder.locator("img").count() == 0
    policy = builder.locator("meta[http-equiv=Content-Security-Policy]").get_attribute("content")
    assert policy.startswith("default-src 'none';")
    assert "unsafe" not in policy

    button(builder, "Change something").click()
    code.answer(builder, "What should change?")
    choose(code, builder, "Use a skill that I have, or install one")
    code.answer(builder, "Which skill?", str(home / "shop"))
    builder.get_by_label("gift-wrap").check()
    choose(code, builder, "upsell")
    review = code.web_page("h1:has-text('Install gift-wrap into Bike Refunds?')")
    expect(review.locator(".notice")).to_contain_text("date")
    review.locator("summary").get_by_text("paper.md").click()
    expect(review.locator("main")).to_contain_text("<b>Red</b> paper.")
    button(review, "Install…").click()
    button(code.dialog, "Install").click()
    code.answer(builder, "When should", "an order is a present")
    review = code.web_page("h1:has-text('Install upsell into Bike Refunds?')")
    button(review, "Install…").click()
    expect(button(code.dialog, "Don't install")).to_be_focused()
    code.keys.press("Enter")
    expect(builder.locator(".talk")).to_contain_text("upsell was not installed.")
    expect(builder.locator(".side")).to_contain_text("installed from outside")
    assert not (bots / "bike-refunds").exists()

    button(builder, "Build").click()
    expect(builder.locator(".talk")).to_contain_text("Bike Refunds is ready.")
    expect(code.row("gift-wrap")).to_be_visible()
    assert os.listdir(bots / "bike-refunds/.claude/skills") == ["gift-wrap"]
    loaded = sent(bots / "bike-refunds")
    assert "Refunds within 30 days" in loaded
    assert "`gift-wrap` skill when an order is a present" in loaded

    code.click_row("Policy")
    expect(
        code.page.locator(".view-overlays [class*=TextEditorDecorationType]").first
    ).to_be_visible()
    expect(code.status_bar).to_contain_text("KB at the start")
    code.click_row("Persona", click_count=2)
    text = code.page.locator(".editor-instance .monaco-editor[role=code]")
    expect(text).to_contain_text("Bike Refunds")
    code.keys.press("ArrowDown")
    code.keys.insert_text("\nUse the `gift-warp` skill.\n")
    expect(text.locator(".squiggly-warning")).to_have_count(1)
    code.keys.press("Control+S")
    expect(code.row("Bike Refunds")).to_contain_text("1 problem")
    code.keys.press("F8")
    code.quick_fix("gift-wrap")
    expect(text).to_contain_text("Use the `gift-wrap` skill.")
    expect(text.locator(".squiggly-warning")).to_have_count(0)


def test_it_installs_its_own_server_builds_by_keyboard_alone_and_adds_ocr(start, home, bots):
    programs = {"python3": os.path.realpath(sys.executable)}
    code = start(programs=programs, settings=OFFLINE, env=real.installer_settings())

    builder = code.new_bot()
    expect(builder.locator(".notice")).to_contain_text("Botsmith has to be set up once.")
    code.answer(builder, FIRST_QUESTION, JOB)
    press_by_keyboard(code, builder, "Set up Botsmith")
    expect(builder.get_by_role("document", name="CLAUDE.md")).to_contain_text(
        "refund", timeout=600_000
    )
    code.answer(builder, FOLLOW_UP)
    code.answer(builder, SOURCES_QUESTION)
    press_by_keyboard(code, builder, "Build")

    expect(button(builder, "Start Claude Code here")).to_be_visible()
    expect(code.row("Persona")).to_be_visible()  # The view opens, and moves the page.
    button(builder, "Open bot").click()
    expect(code.status_bar).to_contain_text("at the start")

    scan = pdfs.photographed(pdfs.text(60, 700, "A bell costs nine euros in our shop", size=16))
    write_tree(home, {"scan.png": scan})

    def add_the_scan():
        code.row_action("Knowledge", "Add Knowledge")
        code.pick("Choose files")
        code.choose_path(home / "scan.png")

    add_the_scan()
    button(code.web_page(".single .error"), "Install Text Recognition").click()
    expect(code.toasts).to_contain_text("Text recognition is installed.", timeout=600_000)
    add_the_scan()
    code.pick("Someone else")
    expect(code.toasts).to_contain_text("It was read by text recognition")
    assert any("nine euros" in each.read_text() for each in bots.glob("*/.claude/docs/*.md"))


def test_the_first_question_comes_before_the_server_and_answers_outlive_a_crash(start, home, bots):
    os.mkfifo(home / "gate")
    server = f'read _ < {home}/gate; echo $$ > {home}/pid; exec "{SCRIPTS}/botsmith-lsp" "$@"'
    named = {"botsmith.serverPath": str(script(home / "server", server))}
    code = start(settings=OFFLINE | named)

    builder = code.new_bot()
    expect(builder.locator(".talk")).to_contain_text("Hello, I'm the Bot Builder.")
    code.answer(builder, FIRST_QUESTION, JOB)
    (home / "gate").write_text("\n")
    code.answer(builder, FOLLOW_UP, "Refunds over 200 euros go to Maria.")
    expect(builder.locator("form h2")).to_contain_text(SOURCES_QUESTION)
    code.keys.insert_text("half a link")
    code.command("File: New Untitled Text File")
    code.command("Botsmith: New Bot")
    expect(builder.locator("form input")).to_have_value("half a link")

    fetches = threading.Semaphore(0)
    with Website({"/slow.pdf": lambda asked: fetches.release() or silence(asked)}) as site:
        builder.locator("form input").fill(f"{site.url}/slow.pdf")
        button(builder, "Continue").click()
        expect(builder.locator(".sources .working")).to_contain_text("slow.pdf")
        assert fetches.acquire(timeout=90)
        first = (home / "pid").read_text()
        os.kill(int(first), signal.SIGKILL)
        (home / "gate").write_text("\n")
        assert fetches.acquire(timeout=90)
        button(builder, "Stop").click()
        expect(builder.locator(".sources .failed")).to_contain_text("Stopped before the end.")
    button(builder, "Build").click()

    expect(builder.locator(".talk")).to_contain_text("is ready.")
    assert builder.get_by_text("Hello, I'm the Bot Builder.").count() == 1
    assert (home / "pid").read_text() != first
    [persona] = bots.glob("[!.]*/CLAUDE.md")
    assert "Refunds over 200 euros go to Maria." in persona.read_text()


def test_a_refused_answer_stays_in_the_form_and_a_closed_panel_offers_to_go_on(start, bots):
    code = start(settings=OFFLINE)
    builder = code.new_bot()
    code.answer(builder, FIRST_QUESTION, JOB)
    code.answer(builder, FOLLOW_UP, "Maria")
    code.answer(builder, SOURCES_QUESTION, "/nowhere/policy.md")
    code.keys.press("Enter")
    expect(builder.locator(".error")).to_contain_text("policy.md")
    button(builder, "Remove /nowhere/policy.md").click()
    code.command("View: Close Editor")

    builder = code.new_bot()
    code.answer(builder, f"You left this unfinished: {JOB}")
    code.answer(builder, SOURCES_QUESTION)
    persona = builder.get_by_role("document", name="CLAUDE.md")
    expect(persona).to_contain_text("Maria")
    button(builder, "Change something").click()
    choose(code, builder, "My answer about the job")
    code.answer(builder, FOLLOW_UP, "Jonas")
    expect(persona).to_contain_text("Jonas")
    expect(builder.locator(".removed")).to_contain_text("Maria")
    button(builder, "Cancel").click()
    button(code.dialog, "Drop My Answers").click()

    expect(builder.locator(".talk")).to_contain_text("Nothing was built.")
    assert list(bots.glob("[!.]*")) == []


def test_a_server_that_does_not_start_is_named_and_can_be_tried_again(start, home):
    server = script(home / "server", "exit 1")
    code = start(settings=OFFLINE | {"botsmith.serverPath": str(server)})
    builder = code.new_bot()
    code.answer(builder, FIRST_QUESTION, JOB)
    expect(builder.locator(".notice")).to_contain_text(f"{server} did not start.")

    script(server, f'exec "{SCRIPTS}/botsmith-lsp"')
    button(builder, "Try again").click()

    expect(builder.locator("form h2")).to_contain_text(FOLLOW_UP)


def test_a_fault_of_ours_says_so_and_its_cause_is_in_the_output_panel(start, home):
    faulty = "from botsmith_lsp import main, builder as b; import botsmith_lsp.builder.bots; "
    faulty += "b.bots._listing = lambda: 1 / 0; main.run()"
    server = script(home / "server", f'exec "{sys.executable}" -c "{faulty}"')
    code = start(settings={"botsmith.serverPath": str(server)})

    code.bots_tab.click()
    expect(code.sidebar).to_contain_text("Botsmith itself went wrong (ZeroDivisionError)")
    code.command("Output: Show Output Channels")
    code.pick("Botsmith")

    expect(code.page.locator(".part.panel")).to_contain_text("ZeroDivisionError: division by zero")


def test_no_notification_cuts_a_message_off_before_its_next_step(start, home, bots):
    faulty = "from botsmith.base.errors import BotsmithError; "
    faulty += "from botsmith_lsp import main, checking; "
    faulty += "failure = BotsmithError('Many words. ' * 100 + 'Do this next.'); "
    faulty += "checking.check = lambda *_, **__: (_ for _ in ()).throw(failure); main.run()"
    server = script(home / "server", f'exec "{sys.executable}" -c "{faulty}"')
    code = start(folder=make_bot(bots / "desk"), settings={"botsmith.serverPath": str(server)})

    code.open_file("CLAUDE.md")
    button(code.toasts, "Show All").click()

    expect(code.dialog).to_contain_text("Do this next.")


def test_an_untrusted_workspace_is_checked_but_builds_nothing_until_it_is_trusted(start, bots):
    desk = make_bot(bots / "desk", "Use the `decide-refnud` skill.")
    code = start(folder=desk, trust=True, settings=OFFLINE)

    expect(code.open_file("CLAUDE.md").locator(".squiggly-warning")).to_have_count(1)
    code.bots_tab.click()
    code.row_action("Desk", "Start Claude Code Here")
    expect(code.toasts).to_contain_text("builds and installs nothing in Restricted Mode")
    builder = code.new_bot()
    code.answer(builder, FIRST_QUESTION, JOB)
    expect(builder.locator(".notice")).to_contain_text("Restricted Mode")
    assert [each.name for each in bots.iterdir()] == ["desk"]

    button(builder, "Manage trust").click()
    code.page.get_by_role("button", name=re.compile("^Trust")).first.click()
    expect(code.status_bar).not_to_contain_text("Restricted Mode")
    expect(builder.get_by_role("document", name="CLAUDE.md")).to_contain_text("refund")


def test_a_workspace_cannot_choose_the_program_even_when_trusted(start, home, bots):
    chosen = script(home / "chosen", f"echo > {home}/ran")
    settings = {".vscode/settings.json": json.dumps({"botsmith.serverPath": str(chosen)})}
    desk = make_bot(bots / "desk", "Use the `decide-refnud` skill.", settings)

    text = start(folder=desk).open_file("CLAUDE.md")

    expect(text.locator(".squiggly-warning")).to_have_count(1)
    assert not (home / "ran").exists()


def test_without_bot_creation_mode_there_is_no_new_bot_but_files_are_checked(start, bots):
    desk = make_bot(bots / "desk", "Use the `decide-refnud` skill.")
    code = start(folder=desk, settings={"botsmith.botCreationMode": False})

    text = code.open_file("CLAUDE.md")
    expect(text.locator(".squiggly-warning")).to_have_count(1)
    code.bots_tab.click()
    expect(code.row("Desk")).to_contain_text("1 problem")
    assert code.row("New Bot").count() == 0
    code.palette("Botsmith: New")
    expect(code.picker).to_contain_text("New Skill")
    assert "New Bot" not in code.picker.inner_text()


def test_hover_completion_rename_and_marking_work_in_the_editor(start, bots):
    desk = make_bot(bots / "desk", "Use the `decide-refund` skill.")
    code = start(folder=desk)
    text = code.open_file("CLAUDE.md")
    expect(code.status_bar).to_contain_text("at the start")

    for key in ["ArrowDown"] * 2 + ["ArrowRight"] * 11:
        code.keys.press(key)
    code.command("Show or Focus Hover")
    expect(text.locator(".monaco-hover").first).to_contain_text("Decides refunds.")
    code.keys.press("Escape")
    code.command("Trigger Suggest")
    expect(text.locator(".suggest-widget")).to_contain_text("decide-refund")
    code.keys.press("Escape")
    code.keys.press("F2")
    text.locator(".rename-input").fill("judge-refund")
    code.keys.press("Enter")

    expect(text).to_contain_text("Use the `judge-refund` skill.")
    code.bots_tab.click()
    code.click_row("Desk")
    expect(code.row("judge-refund")).to_be_visible()
    assert "judge-refund" in (desk / "CLAUDE.md").read_text()
    assert "name: judge-refund" in (desk / ".claude/skills/judge-refund/SKILL.md").read_text()

    code.palette("Botsmith: Mark")
    expect(code.picker).to_contain_text("Mark Selection as Untrusted")
    code.keys.press("Escape")
    text.get_by_text("Use the").click(click_count=3)
    text.get_by_text("Use the").click(button="right")
    code.menu("Mark Selection as Untrusted")
    expect(text).to_contain_text("untrusted-reference")
