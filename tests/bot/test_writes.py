import threading

from botsmith.bot import writes


def test_a_file_that_is_open_for_a_moment_is_still_replaced(home):
    writes.write(home / "a.md", "old")
    threading.Timer(0.3, (home / "a.md").open("rb").close).start()

    writes.write(home / "a.md", "new")

    assert (home / "a.md").read_text() == "new"
