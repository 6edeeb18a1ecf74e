"""What every installed copy must do: make a bot from documents, check it, and serve an editor."""

import json
import subprocess

from tests.support import documents
from tests.support.interview import JOB
from tests.support.sandbox import read_tree, write_tree

FACTS = {
    "a.html": ("Thirty days.", "<h1>Policy</h1><p>Thirty days.</p>"),
    "b.csv": ("| lock | 9 |", "item;price\nlock;9"),
    "Größe 尺寸.pdf": ("Frames last ten years.", documents.pdf("Frames last ten years.")),
    "d.docx": (
        "Helmets stay.",
        documents.docx(documents.paragraph(documents.run("Helmets stay."))),
    ),
}


def _message(number, method, **more):
    body = json.dumps({"jsonrpc": "2.0", "id": number, "method": method, **more}).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


def do_main_job(scripts, home):
    """With the commands in `scripts`. Returns the bot's folder."""

    def run(program, *arguments, given=b""):
        return subprocess.check_output([scripts / program, *arguments], input=given, timeout=180)

    write_tree(home, {name: content for name, (_, content) in FACTS.items()})
    run("botsmith", "new", JOB, *(f"--know={name}" for name in FACTS), "--offline", "--yes")
    bot = home / "Projects/Bots/refund-desk"
    built = read_tree(bot)
    stored = b"".join(built.values()).decode()
    assert [fact for fact, _ in FACTS.values() if fact not in stored] == []
    assert json.loads(run("botsmith", "check", bot, "--format", "json")) == []

    found = run("botsmith", "skill", "find", "draw a chart", "--offline", "--format", "json")
    assert json.loads(found)[0]["name"] == "dataviz"

    run("botsmith", "knowledge", "remove", "d.docx", "--bot", bot.name)
    assert read_tree(bot) != built
    run("botsmith", "undo", "--bot", bot.name)
    assert read_tree(bot) == built

    session = _message(1, "initialize", params={"capabilities": {}}) + _message(2, "shutdown")
    assert b"botsmith.newBot" in run("botsmith-lsp", given=session)
    return bot
