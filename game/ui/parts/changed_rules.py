"""The changed rules, for screens that have room only for their count."""

from game.rules.hints import describe_changes
from game.rules.ruleset import Ruleset
from game.ui.widgets import Tooltip

_MOST_SHOWN = 12


def changes_tooltip(rules: Ruleset) -> Tooltip:
    lines = describe_changes(rules)
    if len(lines) > _MOST_SHOWN:
        lines[_MOST_SHOWN - 1 :] = [f"and {len(lines) - _MOST_SHOWN + 1} more"]
    return Tooltip("Changed rules", lines)
