import re

from game.content.paths import bundled_root
from tests.support.sorties import sortie

DOCS = bundled_root() / "docs"


def test_the_reference_names_every_option_and_report_key(muster, tmp_path):
    page = (DOCS / "command-line.md").read_text(encoding="utf-8")
    commands = re.findall(r"^    (\w+)  +\w", muster("--help").out, re.MULTILINE)
    options = {option for command in commands for option in re.findall(r"--\w+", muster(command, "--help").out)}
    assert len(commands) == 8 and [option for option in options if option not in page] == []
    report = muster("forces", sortie(tmp_path), "--json").json
    keys = {*report, *report["owners"][0], *report["ledger"][-1], *report["units"][0]}
    assert [key for key in keys if f"`{key}`" not in page] == []


def test_the_tuning_example_is_sound_and_prints_what_the_page_shows(muster, tmp_path):
    blocks = dict(re.findall(r"```(json|text)\n(.*?)```", (DOCS / "tuning.md").read_text(encoding="utf-8"), re.DOTALL))
    path = tmp_path / "meadow_watch.json"
    path.write_text(blocks["json"], encoding="utf-8")
    assert muster("check", "--strict", path).code == 0
    assert set(blocks["text"].splitlines()) <= set(muster("forces", path).out.splitlines())
