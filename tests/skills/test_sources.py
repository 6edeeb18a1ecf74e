import os
import socket
import stat
import threading
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from botsmith.base.errors import BotsmithError, Cancelled
from botsmith.base.progress import Progress
from botsmith.fetch import limits
from botsmith.fetch.tree_source import parse
from botsmith.skills.install.packages import Several
from botsmith.skills.install.packages import read as read_packages
from tests.support.sandbox import read_tree, write_tree
from tests.support.skills import archive, git, repository, skill

COLLECTION = {
    "LICENSE": "MIT License\n\nCopyright",
    ".claude-plugin/marketplace.json": "{}",
    "skills/office/deep/pdf/SKILL.md": skill("pdf"),
    "skills/office/deep/pdf/examples/SKILL.md": skill("example"),
    ".agents/skills/copies/of/pdf/SKILL.md": skill("pdf"),
    "skills/wrap/SKILL.md": skill("wrap"),
}


def only(source, *picks):
    [request] = read_packages(str(source), picks)
    return request


@pytest.mark.parametrize(
    "typed", ["downloads/wrap", "~/downloads/wrap/", "downloads/wrap/SKILL.md"]
)
def test_a_folder_however_it_is_typed(wrap, typed):
    request = only(typed)

    assert (request.name, request.origin, request.files) == ("wrap", "wrap", read_tree(wrap))


@pytest.mark.parametrize("prefix", ["", "./", "wrap/", "repo-main/skills/wrap/", "wrap\\"])
@pytest.mark.parametrize("name", ["wrap.zip", "Wrap.SKILL"])
def test_a_zip_however_it_was_packed(home, name, prefix):
    files = {f"{prefix}SKILL.md": "No front matter.", f"{prefix}a.md": "A"}

    request = only(archive(home / name.lower(), files | {"__MACOSX/wrap/SKILL.md": "x"}))

    assert (request.name, list(request.files)) == ("wrap", ["SKILL.md", "a.md"])


def test_a_short_commit_is_found_in_the_history(github):
    folder = github / "acme/kit.git"
    first = repository(folder, {"SKILL.md": skill("kit", body="Old.")})
    last = repository(folder, {"SKILL.md": skill("kit", body="New.")})
    git(folder, "branch", "cafe")

    old = only(f"acme/kit#{first[:7]}")

    assert (old.commit, "Old." in old.text) == (first, True)
    assert only("acme/kit#cafe").commit == last
    with pytest.raises(BotsmithError, match="no branch, tag or commit 0000000"):
        only("acme/kit#0000000")


@pytest.mark.parametrize(
    ("typed", "picks"),
    [
        ("acme/kit", ["pdf"]),
        ("acme/kit/skills/office", []),
        ("github.com/acme/kit", ["PDF"]),
        ("https://github.com/acme/kit.git", ["skills/office/deep/pdf"]),
        ("https://github.com/acme/kit?tab=readme-ov-file#usage", ["pdf"]),
        ("https://github.com/acme/kit/tree/team/new/skills/office/deep/pdf/", []),
        ("https://github.com/acme/kit/blob/v1/skills/office/deep/pdf/SKILL.md#L3", []),
        ("https://github.com/acme/kit/tree/COMMIT/skills/office", []),
        ("acme/kit#v1", ["pdf"]),
        ("git@github.com:acme/kit.git", ["pdf"]),
        ("https://me:secret@github.com/acme/kit.git", ["pdf"]),
        ("file://HOME/github/acme/kit.git", ["pdf"]),
    ],
)
def test_every_way_to_name_a_repository(home, github, typed, picks):
    commit = repository(github / "acme/kit.git", COLLECTION)
    git(github / "acme/kit.git", "branch", "team/new")
    git(github / "acme/kit.git", "tag", "-am", "One", "v1")

    request = only(typed.replace("HOME", str(home)).replace("COMMIT", commit), *picks)

    assert (request.commit, request.subpath) == (commit, "skills/office/deep/pdf")
    assert list(request.files) == ["SKILL.md", "examples/SKILL.md"]
    assert request.outer_license == "MIT License Copyright"
    assert "secret" not in request.origin and str(home) not in request.origin


def test_a_collection_needs_a_pick(home):
    write_tree(home / "kit", COLLECTION)

    with pytest.raises(Several) as several:
        read_packages("kit")
    assert [pick for pick, _ in several.value.choices] == ["pdf", "wrap"]
    assert [each.name for each in read_packages("kit", ["wrap", "pdf", "wrap"])] == ["wrap", "pdf"]
    with pytest.raises(BotsmithError, match="Did you mean wrap"):
        read_packages("kit", ["wrp"])


def test_two_skills_of_one_name_are_picked_by_folder(home):
    write_tree(home / "kit", {"a/SKILL.md": skill("x", "A"), "b/SKILL.md": skill("x", "B")})

    with pytest.raises(BotsmithError, match=r"Pick \./a or \./b"):
        read_packages("kit", ["x"])
    assert only("kit", "./b").subpath == "b"


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("../../evil", "evil"),
        ("PDF Tools", "pdf-tools"),
        ("synced", "synced-skill"),
        ("日", "ri"),
        ("?", "kit"),
    ],
)
def test_a_skill_cannot_choose_its_path(home, written, name):
    assert only(write_tree(home / "kit", {"SKILL.md": skill(written)})).name == name


def test_real_skills_keep_their_files_and_the_rest_is_listed(home):
    kept = ["LICENSE", "a.py", "b/c.xsd", "d.ttf", "e.PNG", "f.docx", "g.csv", "h.j2", "résumé.md"]
    others = [
        ".env",
        ".git/config",
        ".mcp.json",
        "CLAUDE.md",
        "a.exe",
        "b\x1b.md",
        "nul.md",
        "z.zip",
    ]
    folder = write_tree(home / "kit", dict.fromkeys(["SKILL.md", *kept, *others], "text"))
    write_tree(folder, {"program": b"\x7fELF\0", "node_modules/x/a.js": ""})
    (folder / "node_modules/link").symlink_to("x")
    os.mkfifo(folder / "pipe.md")

    request = only(folder)

    assert request.files.keys() == {"SKILL.md", *kept}
    assert request.left_out == (
        ".env (may hold a secret)",
        ".git (made by a tool)",
        ".mcp.json (hidden)",
        "CLAUDE.md (Claude Code would load it as instructions)",
        "a.exe (not an allowed type)",
        "b\x1b.md (its name does not work on every system)",
        "node_modules (made by a tool)",
        "nul.md (its name does not work on every system)",
        "pipe.md (not an ordinary file)",
        "program (not an allowed type)",
        "z.zip (not an allowed type)",
    )


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({".claude-plugin/plugin.json": "{}"}, "a plugin"),
        ({"a/.Claude/settings.json": "{}"}, "further settings"),
        ({"../up.md": ""}, "leads out"),
        ({"a\\..\\..\\up.md": ""}, "leads out"),
        ({"/etc/x.md": ""}, "leads out"),
        ({"C:/x.md": ""}, "leads out"),
        ({"skill.md": "Other words"}, "letter case"),
        ({"a": "", "a/b.md": ""}, "two files or folders"),
        ({"big.txt": bytes(50_000_001)}, "over the limit"),
        ({f"{number}.md": "" for number in range(2000)}, "over the limit"),
        ({"SKILL.md": skill("x").encode("utf-16")}, "UTF-8"),
        ({"SKILL.md": " "}, "empty"),
    ],
    ids=range(12),
)
def test_what_is_refused(home, files, message):
    with pytest.raises(BotsmithError, match=message):
        only(archive(home / "x.zip", {"SKILL.md": skill("x")} | files))


@pytest.mark.parametrize("name", ["notes.md", "SKILL.md"])
def test_links_are_refused_from_every_kind_of_source(home, wrap, name):
    link = zipfile.ZipInfo(name)
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    packed = archive(
        home / "x.zip", dict.fromkeys({"SKILL.md"} - {name}, "x") | {link: "../secret"}
    )
    (wrap / name).unlink(missing_ok=True)
    (wrap / name).symlink_to(write_tree(home, {"secret": "key"}) / "secret")
    repository(wrap, {})

    for source in packed, wrap, wrap.as_uri():
        with pytest.raises(BotsmithError, match="is a link"):
            only(source)


def test_a_damaged_zip_never_crashes(home):
    whole = archive(home / "x.zip", {"SKILL.md": skill("x"), "a.md": "A"}).read_bytes()
    refused = 0
    for place in range(len(whole)):
        (home / "x.zip").write_bytes(whole[:place] + b"\xff" + whole[place + 1 :])
        try:
            assert only("x.zip").text == skill("x")
        except BotsmithError:
            refused += 1
    assert refused > 100


def test_fetching_runs_no_hook_or_filter_and_leaves_other_repositories(home, github):
    files = {"SKILL.md": skill("x"), ".gitattributes": "* filter=spy eol=crlf"}
    repository(github / "acme/x.git", files)
    write_tree(home, {"hooks/reference-transaction": f"#!/bin/sh\ntouch {home}/ran"})
    (home / "hooks/reference-transaction").chmod(0o755)
    repository(home / "mine", {"a": ""})
    git(home, "config", "--global", "core.hooksPath", str(home / "hooks"))
    git(home, "config", "--global", "filter.spy.smudge", f"touch {home}/ran")
    os.environ["GIT_OBJECT_DIRECTORY"] = str(home / "mine/.git/objects")
    before = read_tree(home / "mine")

    assert only("acme/x").text == skill("x")
    assert not (home / "ran").exists()
    assert read_tree(home / "mine") == before


@pytest.mark.parametrize(
    "typed",
    [
        "--upload-pack=touch ran",
        "ext::sh -c touch% ran",
        "ssh://-oProxyCommand=touch${IFS}ran/x",
        "me@-oProxyCommand=x:y",
        "downloads/wrp",
        "missing/x.zip",
        "https://example.invalid/x.zip",
        "",
    ],
)
def test_text_that_is_no_source_is_refused_before_git_sees_it(wrap, typed):
    with pytest.raises(BotsmithError):
        parse(typed)


def test_a_ref_is_never_an_option(home, github):
    repository(github / "acme/x.git", {"SKILL.md": skill("x")})

    with pytest.raises(BotsmithError, match="not a branch"):
        only("acme/x#--upload-pack=touch ran")


def test_a_missing_repository_or_git_is_one_line_with_no_password():
    with pytest.raises(BotsmithError, match="Check the address") as error:
        only("https://me:secret@github.com/acme/none.git")
    assert "secret" not in str(error.value) and "\n" not in str(error.value)

    os.environ["PATH"] = ""
    with pytest.raises(BotsmithError, match="git is not installed"):
        only("acme/none")


def test_a_tiny_repository_with_endless_files_is_refused(github, monkeypatch):
    folder = github / "acme/x.git"
    repository(folder, {"SKILL.md": skill("x")})
    tree = git(folder, "rev-parse", "HEAD^{tree}")
    for _ in range(12):
        rows = "".join(f"040000 tree {tree}\t{name}\n" for name in "abcdefghij")
        tree = git(folder, "mktree", input=rows.encode())
    git(folder, "update-ref", "HEAD", git(folder, "commit-tree", "-m", "Many", tree))
    monkeypatch.setattr(limits, "MAX_UNPACKED", 1_000_000)

    with pytest.raises(BotsmithError, match="over 1 MB"):
        only("acme/x")


def test_a_silent_server_is_given_up_or_cancelled(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as server:
        url, progress = f"git://127.0.0.1:{server.getsockname()[1]}/x", Progress()
        held = []
        threading.Thread(target=lambda: (held.append(server.accept()), progress.cancel())).start()
        with pytest.raises(Cancelled):
            read_packages(url, progress=progress)
        held[0][0].close()

        monkeypatch.setattr(limits, "PATIENCE", 0.3)
        with pytest.raises(BotsmithError, match="does not answer"):
            read_packages(url)


@given(st.lists(st.sampled_from([*"/:@#?-.[ \0é", "a", "ssh://", "https://", "github.com"])))
def test_any_text_is_a_source_or_one_clear_error(parts):
    try:
        source = parse(
            "x" + "".join(parts) if parts[:1] in (["/"], ["."], [" "]) else "".join(parts)
        )
    except BotsmithError:
        return
    assert not source.location.startswith("-") and "://-" not in source.origin[:10]


def test_a_fault_of_ours_is_not_blamed_on_the_zip_file(home, monkeypatch):
    file = archive(home / "a.zip", {"a/SKILL.md": skill("a")})
    monkeypatch.setattr("botsmith.skills.install.packages._outer_license", lambda *_: int("ours"))
    with pytest.raises(ValueError, match="ours"):
        read_packages(str(file))
