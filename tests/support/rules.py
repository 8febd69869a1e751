"""The bundled rules, under short names."""

from game.rules.ruleset import bundled_rules
from game.sim.stats import stats_of

RULES = bundled_rules()
TROOPS, BUILDINGS, NATIONS, TUNING = RULES.troops, RULES.buildings, tuple(RULES.nations), RULES.tuning
ROME, CARTHAGE, UNDEAD, *_ = NATIONS
STATS = stats_of(RULES)
