import pytest

from tests.support.pdfs import document


@pytest.fixture
def read(convert):
    """The stored text of one page, and the notices."""

    def run(*content, **how):
        converted = convert("a.pdf", document("".join(content), **how))
        return converted.text.removeprefix("[Page 1]\n\n"), converted.notices

    return run


@pytest.fixture
def shown(read):
    """The stored text of one page, about which there is nothing to tell."""

    def run(*content, **how):
        text, notices = read(*content, **how)
        assert notices == ()
        return text

    return run
