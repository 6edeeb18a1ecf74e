import subprocess

from botsmith import __version__
from tests.support import sandbox


def run(*arguments):
    command = [sandbox.SCRIPTS / "botsmith-lsp", *arguments]
    return subprocess.run(
        command, input="", capture_output=True, text=True, timeout=60, check=False
    )


def test_it_tells_its_version_and_what_it_is_for():
    assert run("--version").stdout == f"botsmith-lsp {__version__}\n"
    assert "Your editor starts it" in run("--help").stdout


def test_it_ends_quietly_when_the_editor_is_gone():
    done = run("--stdio", "--clientProcessId=1")

    assert (done.returncode, done.stdout, done.stderr) == (1, "", "")


async def test_it_exits_with_0_after_a_shutdown(client):
    await client.shutdown_session()

    assert client._server.returncode == 0
    await client.stop()
