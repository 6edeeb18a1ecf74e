"""What a site repeats on its pages."""

import pytest

from botsmith.knowledge.convert.formats import Converted
from botsmith.knowledge.convert.html.facts import MARGIN
from botsmith.knowledge.convert.html.repeats import prune

HOURS = "## Opening hours\n\nMonday to Friday, 9 to 18\n\nDock Road 1"
MENU = "- [Home](https://a.example/)\n- [Shop](https://a.example/shop)"
PITCH = "We are a family firm, and we have loved bicycles for as long as we can remember."


def site(text, pages=6):
    return {f"/{n}": Converted(text.replace("N", str(n))) for n in range(pages)}


def test_hours_menus_and_a_pitch_are_kept_once():
    pages, shared = prune(
        site(f"{MENU}\n\n# Mug N\n\nIt is blue.\n\n{PITCH}\n\n{MARGIN}\n\n{HOURS}")
    )
    assert pages == site("# Mug N\n\nIt is blue.")
    assert shared.text == f"{HOURS}\n\n{MENU}\n\n{PITCH}"


@pytest.mark.parametrize(
    "fact",
    [
        "$20",
        "[Buy for 20 EUR](https://a.example/buy)",
        "In stock",
        "It is sent within 3 days of your order, in a box that you can use to send it back.",
        f"## Care\n\n{PITCH}\n\nBlue",
        f"Who made mug N?\n\n{PITCH}",
        "| Size | Depth |\n| --- | --- |\n| S | 4 |",
        f"```\nrun\n\n\n{PITCH}\n```",
    ],
)
def test_a_fact_stays_on_its_page_though_every_page_has_it(fact):
    pages = site(f"# Mug N\n\n{fact}")
    assert prune(pages) == (pages, None)


def test_a_branch_keeps_its_own_hours():
    branch = Converted(f"# York\n\n{MARGIN}\n\n{HOURS.replace('Dock Road 1', 'Mill Lane 2')}")
    pages, shared = prune(site(f"# Mug N\n\n{MARGIN}\n\n{HOURS}") | {"/york": branch})
    assert (pages["/york"], shared.text) == (branch, HOURS)


def test_prose_that_a_page_lacks_is_not_said_of_that_page():
    shared = prune(site(f"Mug N\n\n{PITCH}", 12) | {"/other": Converted("# Other")}).shared
    assert shared.text == f"{PITCH}\n(Not on /other)"


def test_neither_order_nor_a_new_page_changes_the_others():
    text = f"{MENU}\n\n# Mug N\n\n{MARGIN}\n\n{HOURS}"
    before, after = prune(site(text)), prune(dict(reversed(site(text, 7).items())))
    assert after.shared == before.shared
    assert before.pages.items() <= after.pages.items()


def test_one_page_and_pages_without_text_are_left_alone():
    pages = {"/": Converted(f"# Shop\n\n{MARGIN}\n\n{HOURS}"), "/app": Converted("", problem="No.")}
    assert prune(pages) == (pages, None)
