"""What is taken from a folder or a zip file, and what is not."""

import io
import json
import zipfile

import pytest

from botsmith.fetch import files, limits
from botsmith.knowledge import listing
from botsmith.knowledge.convert import formats
from tests.support.changing import add, refresh, statuses
from tests.support.sandbox import read_tree, write_tree

SECRETS = {
    "Chrome Passwords.csv": "name,url,username,password\nbank,https://bank.example,me,CANARY\n",
    "export.csv": "folder,name,login_username,login_password\n,bank,me,CANARY1!\n",
    "Zugänge.csv": "Dienst;Benutzer;Passwort\na;x;CANARYone\nb;y;CANARYtwo\nc;z;CANARYsix\n",
    "keys.csv": "User name,Access key ID,Secret access key\nme,AKIA,CANARY7\n",
    "token.json": '{"refresh_token":"CANARY2","client_secret":"x"}',
    "secrets/prod.json": '{"db":"CANARY"}',
    "credentials (1).json": '{"k":"CANARY"}',
    "secrets.prod.json": '{"k":"CANARY"}',
    "passwords.txt": "CANARY",
    "wifi.txt": "Network: Office\nPassword: CANARY-2027\n",
    "runbook.md": "CANARY\n" * 900 + "-----BEGIN PRIVATE" + " KEY-----\n" + "MIIEvQIB" * 8,
    "aws.txt": "CANARY uses AKIA" + "PFXHGVDI5RNFO4AQ with " + "q7Lr0Zk2/B" * 4 + " for backups.",
    "deploy.md": "CANARY: push with gh" + "p_" + "aB3dE5fG7hI9jK1lM2nO4pQ6rS8tU0vW1xYz to deploy.",
}
GUIDES = {
    "passwords.md": "# Passwords\n\nChoose a long password, and never share it with anyone.\n",
    "password-policy.txt": "Passwords need 12 characters.\nPassword: changed every 90 days\n",
    "secrets/how-we-rotate.md": "We rotate every secret once a year, and after each leak.",
    "api.md": "Send your key.\n\n    api_key=YOUR_KEY_1\n    id=AKIA" + "IOSFODNN7EXAMPLE\n",
    "tls.md": "Import it.\n" * 400 + "-----BEGIN PRIVATE" + " KEY-----\n" + "AAAB3Nza" * 8,
    "signing.md": "A signed address has X-Amz-Credential=AKIA" + "PFXHGVDI5RNFO4AQ in it.",
    "rules.csv": "Account,Password\nMail,12 characters\nVPN,required\nWiki,required\nHR,none\n",
    "labels.json": json.dumps({"password": "Mot de passe", "token": "Jeton"}),
    "design-tokens.json": json.dumps({"token": "primary", "value": "#0055ff"}),
}


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.mark.parametrize("source", ["f", "f.zip"])
def test_secrets_are_left_out_and_named_and_guides_are_kept(bot, home, source):
    write_tree(home / "f", SECRETS | GUIDES)
    write_tree(home, {"f.zip": zipped(SECRETS | GUIDES)})
    assert statuses(add(bot, [source])) == {
        f"{source}/{name}": "skipped" if name in SECRETS else "added" for name in SECRETS | GUIDES
    }
    assert "CANARY" not in str(read_tree(bot.root))


def test_a_secret_that_is_pasted_into_a_stored_document_does_not_follow(bot, home, stored):
    write_tree(home, {"f/wifi.txt": "Ask at the desk.", "f/b.md": "B"})
    add(bot, ["f"])
    write_tree(home, {"f/wifi.txt": SECRETS["wifi.txt"]})
    assert statuses(refresh(bot))["f/wifi.txt"] == "failed"
    assert "CANARY" not in str(stored())
    assert add(bot, ["f/b.md"])[0].status == "unchanged"


def test_a_folder_that_is_named_by_a_link_keeps_the_rules_of_its_real_place(bot, home, stored):
    files = {"repo/.git/HEAD": "", "repo/.gitignore": "pay.md\n", ".aws/cache.json": '"CANARY"'}
    write_tree(home, files | {"repo/docs/a.md": "A", "repo/docs/pay.md": "CANARY"})
    (home / "docs").symlink_to("repo/docs")
    (home / "cloud").symlink_to(".aws")
    add(bot, ["docs", "cloud"])
    assert list(stored()) == ["docs-1.md"]
    assert listing.sources(bot)[0].stale == ""


def test_a_shortcut_is_not_stored_as_content(bot, home, stored):
    files = {"f/plan.gdoc": '{"doc_id": "1"}', "f/shop.url": "[InternetShortcut]", "f/a.md": "A"}
    write_tree(home, files)
    outcomes = add(bot, ["f", "f/plan.gdoc"])
    assert sum("only a shortcut" in each.message for each in outcomes) == 3
    assert len(stored()) == 1


def test_a_notion_export_is_a_folder_and_the_next_one_updates_it(bot, home, stored):
    def export(id, leave):
        pages = {f"Export-{id}/Team {'a' * 32}/Leave {'b' * 32}.md": leave, "__MACOSX/._a.md": "x"}
        more = {f"Export-{id}/Prices.csv": "Item,Price\nBell,5", f"Export-{id}/logo.png": "x"}
        parts = {f"Export-{id}-Part-{n}.zip": zipped(p) for n, p in enumerate((pages, more), 1)}
        write_tree(home, {"wiki.zip": zipped(parts)})

    export("1f", "25 days")
    add(bot, ["wiki.zip"], tier="reference")
    assert list(stored()) == ["rag/wiki/prices.md", "rag/wiki/team-leave.md"]
    export("2e", "30 days")
    assert listing.sources(bot)[0].stale == "changed"
    assert [each.status for each in refresh(bot)] == ["unchanged", "updated", "skipped"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"PK\x03\x04 cut off", "damaged"),
        (zipped({"../a.md": "A"}), "Unpack it"),
        (zipped({"a.md": "A" * 2_000}), "over the limit"),
        (
            zipped({"1.zip": zipped({"a.md": "A" * 600}), "2.zip": zipped({"b.md": "B" * 600})}),
            "over",
        ),
        (zipped({"1.zip": zipped({"2.zip": zipped({"a.md": "A"})})}), "no documents"),
    ],
    ids=["damaged", "leads out", "large", "large in parts", "nested deeply"],
)
def test_a_bad_zip_file_is_refused_and_its_stored_text_kept(bot, home, monkeypatch, data, cause):
    write_tree(home, {"f.zip": zipped({"old.md": "Old"})})
    add(bot, ["f.zip"])
    before = read_tree(bot.root)
    monkeypatch.setattr(limits, "MAX_UNPACKED", 1_000)
    write_tree(home, {"f.zip": data})
    failed = refresh(bot)[0]
    assert (failed.status, cause in failed.message) == ("failed", True)
    assert read_tree(bot.root) == before


def test_forty_failures_of_one_cause_are_one_line(bot, home, botsmith):
    write_tree(home, {f"f/{n}.md": "" for n in range(40)})
    first, total = botsmith("knowledge", "add", "f", "--bot", "desk", status=1).stdout.splitlines()
    assert "and 35 more: It holds no text" in first
    assert total == "40 failed."


@pytest.mark.parametrize(
    ("name", "text", "is_secret"),
    [
        ("a.json", '{"items": [{"login": {"username": "me", "password": "horse battery"}}]}', True),
        ("a.csv", "url,username,password\nhttps://a.example,me,sunshine\n", True),
        ("a.txt", "postgres://app:Zx81kqPw93@db.internal:5432/app\n", True),
        ("a.txt", "machine files.internal login me password Zx81kqPw93\n", True),
        ("a.txt", "AIza" + "SyD4k9Qm2Lx7Vb1NcR5tYw8Hj3Fp6Zs0AeU\n", True),
        ("a.json", '{"login": {"username": "Name", "password": "Passwort eingeben"}}', False),
        ("a.csv", "url,username,password\nhttps://a.example,required,required\n", False),
        ("a.txt", "postgres://user:password@localhost:5432/app\n", False),
    ],
)
def test_a_login_is_told_from_a_form_for_one(bot, home, name, text, is_secret):
    write_tree(home, {f"f/{name}": text, "f/readme.md": "Hello"})
    assert statuses(add(bot, ["f"]))[f"f/{name}"] == ("skipped" if is_secret else "added")


def test_a_keynote_presentation_is_not_called_a_secret(bot, home):
    write_tree(home, {"f/talk.key": zipped({"Index/Document.iwa": "x"}), "f/a.md": "A"})
    [inside] = [each for each in add(bot, ["f"]) if each.status == "skipped"]
    [named] = add(bot, ["f/talk.key"])
    assert "Keynote presentation" in inside.message
    assert (named.status, named.message) == ("failed", formats.UNREADABLE)


def test_a_junction_is_not_entered_any_more_than_a_link(bot, home, monkeypatch):
    """Only Windows has real ones, and Wine has none."""
    write_tree(home, {"f/a.md": "A", "f/elsewhere/b.md": "CANARY"})
    monkeypatch.setattr(files, "is_junction", lambda entry: entry.name == "elsewhere")
    assert files.A_LINK in [each.message for each in add(bot, ["f"])]
    assert "CANARY" not in str(read_tree(bot.root))
