"""The preset in play, and what the ledger says it did."""

from collections.abc import Collection

from game.difficulty import Preset, effect_label
from game.forces.ledger import Force
from game.match import Match
from game.ui import theme
from game.ui.parts.labels import gap_causes
from game.ui.parts.presets import preset_colour, preset_label
from game.ui.widgets import Box, Tooltip, Ui

_CATEGORIES = (
    ("Starting troops", ("map", "group")),
    ("Waves", ("wave",)),
    ("Troops that events bring", ("event",)),
    ("Risings", ("rising",)),
)


def shared_preset(match: Match) -> Preset | None:
    """None if the seats differ."""
    presets = set(match.presets.values()) or {match.baseline}
    return presets.pop() if len(presets) == 1 else None


def draw_preset(ui: Ui, box: Box, match: Match, preset: Preset, owners: Collection[int]) -> None:
    """A badge whose tooltip tells what the preset did to these owners, by id."""
    colour = preset_colour(preset)
    ui.shape(box, theme.tinted(colour, 4, 0.18)._replace(border=theme.mix(colour, theme.INK, 0.4)))
    preset_label(ui, box.inset(3, 0), preset)
    ui.hint(box, lambda: preset_report(match, preset, owners))


def preset_report(match: Match, preset: Preset, owners: Collection[int]) -> Tooltip:
    reached = [force for force in match.ledger if force.owner in owners or (force.zone and preset == match.baseline)]
    seats = [seat for seat in match.seats if seat.id in owners]
    authored, given = sum(sum(seat.authored_stock) for seat in seats), sum(sum(seat.stock) for seat in seats)
    lines = [f"Starting resources: {authored:,} at Normal, {given:,} given ({effect_label(preset.resources)})"]
    for title, sources in _CATEGORIES:
        if forces := [force for force in reached if force.source in sources]:
            lines.append(f"{title}: {_account(forces)}")
    return Tooltip(f"What {preset.name} did", [*lines, "It changes no one's wits or weapons."])


def _account(forces: list[Force]) -> str:
    authored, asked = sum(force.authored for force in forces), sum(force.asked for force in forces)
    arrived = sum(force.arrived or 0 for force in forces)
    so_far = " so far" * any(force.arrived is None for force in forces)
    causes = gap_causes(forces)
    return f"{authored} at Normal, {asked} asked, {arrived} arrived{so_far}" + f" ({causes})" * bool(causes)
