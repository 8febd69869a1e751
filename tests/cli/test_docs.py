import re
from typing import get_args

import pytest

import game
from game.content.actions import ACTIONS
from game.content.triggers import TRIGGERS
from game.paths import bundled_root
from game.rules.battle_tuning import BattleTuning
from game.sim.orders.order import OrderKind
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
    assert len(commands) >= 10 and gaps == {command: set() for command in commands}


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
    building = muster("forces", "two_fords", "--json").json["buildings"][0]
    keys = {*report, *report["owners"][0], *report["ledger"][-1], *report["units"][0], *building}
    assert [key for key in keys if f"`{key}`" not in page] == []


def test_the_tuning_example_is_sound_and_prints_what_the_page_shows(muster, tmp_path):
    blocks = dict(re.findall(r"```(json|text)\n(.*?)```", (DOCS / "tuning.md").read_text(encoding="utf-8"), re.DOTALL))
    path = tmp_path / "meadow_watch.json"
    path.write_text(blocks["json"], encoding="utf-8")
    assert muster("check", "--strict", path).code == 0
    assert set(blocks["text"].splitlines()) <= set(muster("forces", path).out.splitlines())


def blocks_of(page):
    """The first in each language."""
    return dict(re.findall(r"```(\w+)\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)[::-1])


def test_the_scripting_example_recruits_and_marches():
    names = {}
    exec(blocks_of("scripting.md")["python"], names)
    before, after = names["report"], names["match"].report()
    assert after["seconds"] == 30 and after["owners"][0]["troops"] == before["owners"][0]["troops"] + 1
    camp, army = names["camp"], [unit for unit in after["units"] if unit["id"] in names["army"]]
    assert army and all(abs(unit["x"] - camp["x"] - 8) + abs(unit["z"] - camp["z"]) < 8 for unit in army)


def test_the_scripting_page_names_every_export_and_kind_of_order():
    page = (DOCS / "scripting.md").read_text(encoding="utf-8")
    assert [name for name in (*game.__all__, *get_args(OrderKind)) if f"`{name}`" not in page] == []


def test_the_rules_example_is_sound_and_its_warning_is_a_real_one(muster, tmp_path):
    blocks, path = blocks_of("changing-rules.md"), tmp_path / "mine.json"
    path.write_text(blocks["json"], encoding="utf-8")
    assert muster("check", "--strict", path).code == 0
    path.write_text(blocks["json"].replace("health", "helth", 1), encoding="utf-8")
    assert blocks["text"] in muster("check", path).err


def test_the_rules_page_names_every_figure_of_battle():
    page = (DOCS / "rules.md").read_text(encoding="utf-8")
    assert [key for key in BattleTuning.model_fields if f"`{key}`" not in page] == []


@pytest.mark.parametrize("page", [DOCS.parent / "README.md", *sorted(DOCS.glob("*.md"))], ids=lambda page: page.name)
def test_every_path_and_link_exists(page):
    text = page.read_text(encoding="utf-8")
    paths = [DOCS.parent / path for path in re.findall(r"`((?:game|tests|assets|\.ci)/[\w./]*)`", text)]
    paths += [page.parent / link for link in re.findall(r"\]\(([\w./-]+)[#)]", text)]
    for folder, rows in re.findall(r"^\| In `(game/\S*)` .*\n((?:\|.*\n)+)", text, re.MULTILINE):
        cells = " ".join(row.split("|")[1] for row in rows.splitlines())
        paths += [DOCS.parent / folder / name for name in re.findall(r"`(.+?)`", cells)]
    assert [path for path in paths if not path.exists()] == []


def test_the_events_example_is_sound_and_the_page_names_every_trigger_and_action(muster, tmp_path):
    path = tmp_path / "horns.json"
    path.write_text(blocks_of("events.md")["json"], encoding="utf-8")
    assert muster("check", "--strict", path).code == 0
    page = (DOCS / "events.md").read_text(encoding="utf-8")
    assert [name for name in (*TRIGGERS, *ACTIONS) if f"`{name}`" not in page] == []
