import pytest

from tests.support.stored import start, write_watch


@pytest.fixture
def watch(tmp_path):
    return write_watch(tmp_path)


@pytest.fixture
def match(watch):
    """Three seconds into a fight, on Brutal."""
    match = start(watch)
    match.run(3)
    return match
