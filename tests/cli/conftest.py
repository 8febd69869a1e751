import json
import logging
from dataclasses import dataclass

import pytest

from game.cli import main


@dataclass
class Ran:
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def muster(capsys, monkeypatch):
    """Runs a command in this process, on a terminal 80 columns wide."""
    monkeypatch.setenv("COLUMNS", "80")
    root = logging.getLogger()
    handlers, level = list(root.handlers), root.level

    def run(*arguments):
        return Ran(main([str(argument) for argument in arguments]), *capsys.readouterr())

    yield run
    for handler in set(root.handlers) - set(handlers):
        root.removeHandler(handler)
        handler.close()
    root.setLevel(level)
