"""How the battle names things."""

from game.content.colours import Colour
from game.forces.ledger import Force
from game.match import Match
from game.phrases import name_from_id
from game.rules.types import BuildingType, TroopType
from game.ui import theme


def short_name(kind: TroopType | BuildingType) -> str:
    """One that fits under a button."""
    return kind.short_name or kind.name


def vivid(colour: Colour) -> Colour:
    """A team's colour, bright enough for a thin line on a panel."""
    red, green, blue = (round(max(part, 1) * max(210 / max(*colour, 1), 1)) for part in colour)
    return red, green, blue


def legible(colour: Colour) -> Colour:
    """A team's colour, light enough for text on a panel."""
    return theme.mix(vivid(colour), theme.PARCHMENT, 0.4)


def compact(amount: int) -> str:
    """At most four characters."""
    for least, unit, letter in ((10**9, 10**9, "B"), (10**6, 10**6, "M"), (10**4, 10**3, "k")):
        if amount >= least:
            return f"{amount // unit}{letter}"
    return str(amount)


def force_name(match: Match, force: Force) -> str:
    if force.zone is not None:
        return f"{name_from_id(force.zone)} rising {force.index + 1}"
    slot = match.view(None).slot_of(force.owner)
    owner = match.names[slot or 0]
    if force.source == "event":
        event = match.scenario.names.events[force.index]
        return f"{owner} {force.label or event.id or f'event {force.index + 1}'}" + f" ({force.firing + 1})" * (
            event.repeat > 1
        )
    return f"{owner} map troops" if force.source == "map" else f"{owner} {force.source} {force.index + 1}"


def gap_causes(forces: list[Force]) -> str:
    """Why what arrived differs from what was asked for; empty if it does not."""
    causes = (
        (sum(force.short_of_cap for force in forces), "over the cap"),
        (sum(force.short_of_ground for force in forces), "without ground"),
        (sum(force.spared for force in forces), "spared as last of a kind"),
        (sum(max(force.clamped, 0) for force in forces), "cut by the ×8 clamp"),
    )
    return ", ".join(f"{count} {cause}" for count, cause in causes if count)


def capitalised(words: str) -> str:
    """Unlike `str.capitalize`, it leaves later capitals alone."""
    return words[:1].upper() + words[1:]
