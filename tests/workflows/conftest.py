import pytest

from tests.support.interview import User


@pytest.fixture
def user():
    """Start an interview."""
    started = []

    def start(**request):
        started.append(User(**request))
        return started[-1]

    yield start
    for each in started:
        each.interview.close()
