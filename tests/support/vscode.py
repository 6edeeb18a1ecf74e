"""Real VS Code (code-server, on loopback) with the packaged extension, driven through Chromium."""

import json
import os
import re
import shutil
import signal
import subprocess
import threading
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

import pytest
from filelock import FileLock
from playwright.sync_api import Error, expect, sync_playwright
from playwright.sync_api import TimeoutError as PlaywrightTimeout

from tests.support.sandbox import MACHINE_ENVIRONMENT, REPOSITORY, SCRIPTS, environment, write_tree

EXTENSION = REPOSITORY / "lsp" / "vscode"
PROGRAMS = {
    name: shutil.which(name, path=MACHINE_ENVIRONMENT["PATH"])
    for name in ("npm", "code-server", "chromium")
}
_MISSING = [name for name, path in PROGRAMS.items() if not path]
INSTALLED = pytest.mark.skipif(_MISSING, reason=f"not installed: {', '.join(_MISSING)}")
PATIENCE = 90_000
_HOVER = 3_000
_ROW_GUARD = Path(__file__).with_name("row_guard.js").read_text(encoding="utf-8")
WINDOW = {"width": 1280, "height": 800}
OFFLINE = {"botsmith.draftWithClaude": False}
FIRST_QUESTION = "What should your bot do?"
SOURCES_QUESTION = "Which documents or web pages should it know?"
_QUIET_CHROMIUM = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
_QUIET_EDITOR = {
    "workbench.startupEditor": "none",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "chat.disableAIFeatures": True,
    "git.enabled": False,
    "editor.quickSuggestions": {"other": "off"},
    "security.workspace.trust.startupPrompt": "never",
    "terminal.integrated.gpuAcceleration": "off",
}


def script(path, text):
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return path


def button(place, name):
    return place.get_by_role("button", name=name, exact=True)


def installer_settings():
    """This machine's settings for pip and for certificates, and nothing else of it."""
    wanted = re.compile(r"PIP_\w+|SSL_CERT_(FILE|DIR)|REQUESTS_CA_BUNDLE")
    return {key: value for key, value in MACHINE_ENVIRONMENT.items() if wanted.fullmatch(key)}


def package(folder):
    """Build the .vsix with the documented command."""
    npm, vsix = PROGRAMS["npm"], folder / "botsmith.vsix"
    with FileLock(folder.parents[1] / "botsmith-npm.lock"):
        if not (EXTENSION / "node_modules").exists():
            subprocess.run([npm, "ci"], cwd=EXTENSION, env=MACHINE_ENVIRONMENT, check=True)
    path = {"PATH": f"{SCRIPTS}:{MACHINE_ENVIRONMENT['PATH']}", "NO_UPDATE_NOTIFIER": "1"}
    env = environment(folder) | installer_settings() | path
    subprocess.run([npm, "run", "package", "--", vsix], cwd=EXTENSION, env=env, check=True)
    return vsix


def _tools(folder, programs):
    """A folder for PATH with what code-server needs and `programs`, and so no Python of its own."""
    beside = f"{Path(PROGRAMS['code-server']).parent}:{MACHINE_ENVIRONMENT['PATH']}"
    needed = ("node", "bash", "sh", "uname", "readlink", "dirname")
    folder.mkdir()
    for name, path in ({n: shutil.which(n, path=beside) for n in needed} | programs).items():
        (folder / name).symlink_to(path)
    return folder


@contextmanager
def _serving(vsix, data, env, trust):
    command = [PROGRAMS["code-server"], "--user-data-dir", data, "--extensions-dir", data / "ext"]
    subprocess.run([*command, "--install-extension", vsix], env=env, check=True)
    command += ["--bind-addr", "127.0.0.1:0", "--auth", "none", "--ignore-last-opened"]
    command += ["--disable-telemetry", "--disable-update-check"]
    command += [] if trust else ["--disable-workspace-trust"]
    options = {"stdout": subprocess.PIPE, "encoding": "utf-8", "start_new_session": True}
    with subprocess.Popen(command, env=env, **options) as server:
        try:
            addresses = (re.search(r"http://127\.0\.0\.1:\d+", line) for line in server.stdout)
            url = next(filter(None, addresses))[0]
            threading.Thread(target=server.stdout.read, daemon=True).start()
            yield url
        finally:
            os.killpg(server.pid, signal.SIGKILL)


@contextmanager
def started(vsix, data, *, folder=None, programs=None, settings=None, trust=False, env=None):
    """An editor in the sandbox as it is now. `programs` are on PATH; by default, the server is."""
    if programs is None:
        programs = {"botsmith-lsp": SCRIPTS / "botsmith-lsp"}
    values = json.dumps(_QUIET_EDITOR | (settings or {}))
    write_tree(data, {"User/settings.json": values, "Machine/settings.json": values})
    own = {
        "PATH": str(_tools(data / "bin", programs)),
        "EXTENSIONS_GALLERY": "{}",
        "VSCODE_CLI": "1",  # Or it would take PATH from a login shell.
    }
    with (
        _serving(vsix, data, {**os.environ, **own, **(env or {})}, trust) as url,
        sync_playwright() as playwright,
    ):
        chromium = playwright.chromium
        browser = chromium.launch(executable_path=PROGRAMS["chromium"], args=_QUIET_CHROMIUM)
        page = browser.new_page(viewport=WINDOW)
        page.set_default_timeout(PATIENCE)
        expect.set_options(timeout=PATIENCE)
        page.goto(f"{url}/?folder={quote(str(folder))}" if folder else f"{url}/?ew=true")
        editor = VSCode(page, data)
        editor.bots_tab.wait_for()
        try:
            yield editor
        finally:
            page.screenshot(path=data / "last.png")
            browser.close()


class VSCode:
    def __init__(self, page, data):
        self.page, self.keys, self._data = page, page.keyboard, data
        self.text = page.locator(".editor-instance .monaco-editor[role=code]")
        self.light_bulb = self.text.locator(".lightBulbWidget:visible, [class*=gutter-lightbulb]")
        self._changes = 0
        self.bots_tab = page.locator(".activitybar").get_by_role("tab", name="Bots")
        self.picker = page.locator(".quick-input-widget")
        self.dialog = page.locator(".monaco-dialog-box")
        self.toasts = page.locator(".notifications-toasts")
        self.status_bar = page.locator(".statusbar")
        self.sidebar = page.locator(".part.sidebar")

    def set(self, name, value):
        """Change a setting, and wait until the window has it."""
        self._changes += 1
        marked = {name: value, "window.title": (title := f"Change {self._changes}")}
        for file in self._data / "Machine/settings.json", self._data / "User/settings.json":
            file.write_text(json.dumps(json.loads(file.read_text()) | marked))
        expect(self.page).to_have_title(title)

    def reload(self):
        with self.page.expect_navigation():
            self.command("Developer: Reload Window")

    def palette(self, text):
        self.page.locator(".statusbar").focus()
        self.keys.press("F1")
        self.picker.locator("input[type=text]").fill(f">{text}")

    def command(self, title):
        self.palette(title)
        self.pick(title)

    def pick(self, label):
        self.picker.locator(".monaco-list-row").filter(has_text=label).first.click()

    def type_answer(self, question, text):
        expect(self.picker.locator(".quick-input-title")).to_contain_text(question)
        expect(self.picker.locator(".quick-input-message")).to_be_visible()
        self.picker.locator("input[type=text]").fill(text)
        self.keys.press("Enter")

    def choose_path(self, path):
        """In the file dialog."""
        box = self.picker.locator("input[type=text]")
        expect(box).to_have_value(re.compile("^/"))
        expect(self.picker.locator(".monaco-list-row").first).to_be_visible()
        box.fill(f"{path.parent}/")
        self.pick(path.name)

    def choose_folder(self, path):
        box = self.picker.locator("input[type=text]")
        expect(box).to_have_value(re.compile("^/"))
        expect(self.picker.locator(".monaco-list-row").first).to_be_visible()
        box.fill(str(path))
        button(self.picker, "Choose").click()

    def web_page(self, selector):
        """The one of our pages that has `selector`."""
        for _ in range(PATIENCE // 100):
            for frame in self.page.frames:
                if frame.name in ("active-frame", "pending-frame") and _has(frame, selector):
                    return frame
            self.page.wait_for_timeout(100)
        raise AssertionError(f"No page has {selector}.")

    def new_bot(self):
        self.command("Botsmith: New Bot")
        return self.web_page(".builder")

    def answer(self, builder, question, text=""):
        """By keyboard alone: the form must have the focus by itself."""
        expect(builder.locator("form h2")).to_contain_text(question)
        expect(builder.locator("form :focus")).to_have_count(1)
        self.keys.insert_text(text)
        self.keys.press("Enter")

    def fill(self, page, question, text):
        expect(page.locator("form h2")).to_contain_text(question)
        page.locator("form textarea").fill(text)
        button(page, "Continue").click()

    def choose(self, page, label):
        page.get_by_label(label).check()
        button(page, "Continue").click()

    def menu(self, title):
        item = self.page.get_by_role("menuitem", name=title)
        item.hover()
        item.click(delay=150)  # A menu ignores a release that comes just after it has opened.

    def row(self, label):
        name = self.page.locator(".label-name").get_by_text(label, exact=True)
        return self.sidebar.get_by_role("treeitem").filter(has=name)

    def click_row(self, label, action=None, **how):
        """On the row or one of its buttons, once. A click that a redraw gets in the way of is
        held back, and made again."""
        row = self.row(label)
        target = row.get_by_role("button", name=action) if action else row
        expect(row).to_be_visible()
        self.sidebar.evaluate(_ROW_GUARD, label)
        for _ in range(PATIENCE // _HOVER):
            self.page.wait_for_function("aim.isAtRest()")
            with suppress(PlaywrightTimeout):
                row.hover(timeout=_HOVER)  # Its buttons show only under the mouse.
                target.click(timeout=_HOVER, **how)
            if self.page.evaluate("aim.label === undefined"):
                return
        raise AssertionError(f"No click reached {label}.")

    def row_action(self, label, action, *, menu=False):
        if menu:
            self.click_row(label, button="right")
            self.menu(action)
        else:
            self.click_row(label, action)

    def quick_fix(self, title):
        """The first one at the cursor, which has just come from a place with none.

        VS Code looks for fixes after each move, and that withdraws a list that is on its way.
        """
        expect(self.light_bulb).to_be_visible()
        self.keys.press("ControlOrMeta+.")
        expect(self.page.locator(".action-widget .focused")).to_contain_text(title)
        self.keys.press("Enter")

    def open_file(self, name):
        self.palette("")
        self.picker.locator("input[type=text]").fill(name)
        self.pick(name.rpartition("/")[2])
        return self.text


def _has(frame, selector):
    try:
        return frame.locator(selector).count() > 0
    except Error:  # The frame has just gone.
        return False
