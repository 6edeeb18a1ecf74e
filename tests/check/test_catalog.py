from pathlib import Path

from botsmith.check import catalog
from tests.support import rules_page


def test_the_page_of_rules_is_current():
    current = rules_page.PAGE.read_text("utf-8") == rules_page.render()
    assert current, "Run: python -m tests.support.rules_page"


def test_every_rule_is_seen_to_report_in_some_test():
    tests = "".join(
        path.read_text("utf-8") for path in Path(__file__).parent.glob("test_*_rules.py")
    )
    assert [name for name in catalog.rules() if name not in tests] == []
