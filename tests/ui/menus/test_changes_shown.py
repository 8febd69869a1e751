"""Changed rules and trials, outside the battle."""

import pytest

from game import Launch, Match, load_scenario
from game.difficulty import NORMAL
from game.storage.saves import save_match
from game.storage.settings import load_settings
from game.ui.parts.rematch import RematchDialog
from game.ui.saves.screen import LoadScreen
from tests.support.menus import write_skirmish, write_sortie

RULES = {"troops": {"spearman": {"health": 1200, "cost": {"gold": 60}}}}
TRIAL = "x1.5/1/1.25"


def test_the_roster_counts_the_changed_rules(content, open_menu):
    write_skirmish(content, "Altered", rules=RULES)
    write_skirmish(content, "Plain")
    menu = open_menu().go("Skirmish", "Altered")
    assert menu.shows("2 changed rules") and menu.layout_faults() == []
    assert not menu.go("Plain").shows("changed rule")


@pytest.mark.parametrize("rules", [RULES, {}])
def test_a_save_says_whether_its_rules_were_changed(content, open_menu, rules):
    scenario = load_scenario(write_sortie(content, "Altered", rules=rules))
    save_match(Match.start(scenario, Launch.of(scenario, TRIAL)), "Mine")
    menu = open_menu()
    menu.app.push(LoadScreen())
    menu.step()
    assert menu.shows("Changed rules") == menu.shows("Rules 2 changes") == bool(rules)
    assert menu.shows(TRIAL) and menu.layout_faults() == []


@pytest.mark.parametrize("write", [write_skirmish, write_sortie])
def test_a_rematch_keeps_a_trial_and_never_makes_it_the_default(content, open_menu, write):
    scenario, started = load_scenario(write(content, "Tried")), []
    launch, menu = Launch.of(scenario, TRIAL), open_menu()
    menu.app.push(RematchDialog(scenario, launch, started.append))
    menu.step()
    menu.go("Start rematch")
    assert started == [launch] and menu.app.settings.difficulty is load_settings()[0].difficulty is NORMAL
