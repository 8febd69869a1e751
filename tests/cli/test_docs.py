import re

import pytest

from game.paths import bundled_root
from tests.support.sorties import sortie

DOCS = bundled_root() / "docs"
SHARED = "Options that commands share"


def options_in(text):
    return set(re.findall(r"(?<![\w-])--\w+(?:-\w+)*", text))


def undocumented(page, command, help_text):
    """The command's options that neither its own section nor the shared one names."""
    sections = dict(re.findall(r"^## (.+)\n((?s:.*?))(?=^## |\Z)", page, re.MULTILINE))
    return options_in(help_text) - options_in(sections[SHARED] + sections[command]) - {"--help"}


def test_the_reference_names_every_option_of_each_command(muster, monkeypatch):
    monkeypatch.setenv("COLUMNS", "1000")  # or the help may break an option at its hyphen
    page = (DOCS / "command-line.md").read_text(encoding="utf-8")
    commands = re.findall(r"^    ([\w-]+)  +\w", muster("--help").out, re.MULTILINE)
    gaps = {command: undocumented(page, command, muster(command, "--help").out) for command in commands}
    assert len(commands) == 8 and gaps == {command: set() for command in commands}


@pytest.mark.parametrize(
    ("option", "missed"),
    [
        ("--json", False),
        ("--seeds", False),
        ("--dry-run", False),
        ("--seed", True),
        ("--dry", True),
        ("--json-lines", True),
        ("--idle", True),
    ],
)
def test_only_the_whole_option_in_the_right_section_counts(option, missed):
    page = f"## {SHARED}\n`--json`\n## ladder\n`--seeds N`, `--dry-run`\n## simulate\n`--idle`\n"
    assert undocumented(page, "ladder", f"usage: muster ladder [{option} N]") == ({option} if missed else set())


def test_the_reference_names_every_report_key(muster, tmp_path):
    page = (DOCS / "command-line.md").read_text(encoding="utf-8")
    report = muster("forces", sortie(tmp_path), "--json").json
    keys = {*report, *report["owners"][0], *report["ledger"][-1], *report["units"][0]}
    assert [key for key in keys if f"`{key}`" not in page] == []


def test_the_tuning_example_is_sound_and_prints_what_the_page_shows(muster, tmp_path):
    blocks = dict(re.findall(r"```(json|text)\n(.*?)```", (DOCS / "tuning.md").read_text(encoding="utf-8"), re.DOTALL))
    path = tmp_path / "meadow_watch.json"
    path.write_text(blocks["json"], encoding="utf-8")
    assert muster("check", "--strict", path).code == 0
    assert set(blocks["text"].splitlines()) <= set(muster("forces", path).out.splitlines())
