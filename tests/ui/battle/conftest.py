import pytest

from tests.ui.battle.field import Field, skirmish


@pytest.fixture
def open_field():
    opened = []

    def open_one(*arguments, **keys):
        opened.append(Field(*arguments, **keys))
        return opened[-1]

    yield open_one
    for field in opened:
        field.app.close()


@pytest.fixture
def field(open_field, tmp_path):
    return open_field(skirmish(tmp_path))
