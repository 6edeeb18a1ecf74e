"""The extension on a computer with no Python."""

import pytest
from playwright.sync_api import expect

from tests.support import mirror
from tests.support import vscode as real
from tests.support.main_job import do_main_job
from tests.support.web import Reply

MISSING = [name for name, path in real.PROGRAMS.items() if not path]
MISSING += [] if mirror.PYTHON.exists() else [str(mirror.PYTHON)]
pytestmark = pytest.mark.skipif(MISSING, reason=f"not installed: {', '.join(MISSING)}")


def test_it_refuses_a_changed_uv_and_sets_itself_up_with_the_real_one(tmp_path_factory, home):
    vsix, data = real.package(tmp_path_factory.mktemp("vsix")), tmp_path_factory.mktemp("code")
    name, wheel = mirror.pinned_uv(tmp_path_factory.mktemp("uv"))
    with (
        mirror.serving(name, wheel + b"\0") as (site, env),
        real.started(vsix, data, programs={}, env=env) as code,
    ):
        builder = code.new_bot()
        set_up = builder.get_by_role("button", name="Set up Botsmith", exact=True)
        set_up.click()
        expect(builder.locator(".notice")).to_contain_text("The set-up failed")
        expect(code.page.locator(".part.panel")).to_contain_text("so it was not run")
        [storage] = data.glob("User/globalStorage/*botsmith*")
        assert (site.paths, list(storage.iterdir())) == ([f"/{name}"], [])

        site.routes[f"/{name}"] = Reply(wheel)
        set_up.click()
        expect(builder.locator(".notice")).to_be_hidden(timeout=600_000)
        assert "/python.tar.gz" in site.paths

    [scripts] = storage.glob("*/bin")
    assert (scripts / "python").resolve().is_relative_to(storage / "python")
    assert {each.name for each in storage.iterdir()} == {"python", scripts.parent.name}
    assert not any(home.glob(".*/**/uv")), "It promises to change nothing else."
    do_main_job(scripts, home)
