"""Passes about what the presets field."""

from itertools import groupby

from game.playtest.compare import Comparison, Row, Section
from game.playtest.slips.meaning import Findings


def same_as_neighbour(comparison: Comparison) -> Findings:
    scenario = comparison.scenario
    if scenario.tutorial or (not scenario.mission and len(scenario.seats) == 1):
        return
    rows = [row for section in comparison.sections if not section.exempt for row in section.rows]
    # Where the opponents start with nothing but stock, the stock is all that can differ.
    forces = [row for row in rows if row.source != "stock" and (scenario.mission or row.source != "rising")]
    what = "field the same troops" if forces else "field the same"
    for names in _alike(comparison, forces or rows):
        yield "", f"{names} {what}. Give an opponent that scales a force of 3 or more, and room for its extras."


def same_waves(comparison: Comparison) -> Findings:
    """Starting troops may differ while the waves, which decide most missions, do not."""
    rows = [row for section in comparison.sections if not section.exempt for row in section.rows]
    waves = [row for row in rows if row.source == "wave" and not any(g.cause == "exempt" for g in row.cells[0].gaps)]
    roles = (role for force in comparison.deployments[0].plan.forces if force.source == "wave" for role in force.roles)
    if (
        comparison.scenario.tutorial
        or not waves
        or not any(comparison.scenario.rules.is_ordinary_troop(role.type) for role in roles)
    ):
        return
    for names in _alike(comparison, waves):
        if names not in _alike(comparison, [row for row in rows if row.source != "stock"]):
            yield "ai_setups", f"{names} send the same waves. Give a wave a role of 3 or more, and room for its extras."


def _alike(comparison: Comparison, rows: list[Row]) -> list[str]:
    """Each run of neighbouring presets that field the same in all these rows, such as `Easy and Normal`."""
    runs = groupby(comparison.presets, key=lambda preset: [row.cells[preset.rank].expected for row in rows])
    names = ([preset.name for preset in run] for _, run in runs)
    return [f"{', '.join(others)} and {last}" for *others, last in names if others]


def eaten_bonus(comparison: Comparison) -> Findings:
    remedies = {
        "cap": (
            f"the cap of {comparison.scenario.map.max_troops_per_player} troops",
            "Raise the map's max_troops_per_player, or write fewer troops.",
        ),
        "clamp": ("the ×8 clamp on multipliers", "Write larger counts, and lower strength or wave_escalation."),
        "ground": ("lack of ground", "Move the force to open ground, or clear more room around it."),
    }
    for section in comparison.sections:
        for cause, (culprit, remedy) in remedies.items():
            if eaten := [words for row in section.rows if (words := _shortfalls(comparison, row, cause))]:
                more = f"; and {len(eaten) - 3} more" if len(eaten) > 3 else ""
                listed = "; ".join(eaten[:3]) + more
                yield _path(comparison, section), f"{culprit} eats the bonus of {section.title} ({listed}). {remedy}"


def _shortfalls(comparison: Comparison, row: Row, cause: str) -> str:
    short = [
        f"{cell.expected} of {cell.asked + cell.clamped} on {preset.name}"
        for preset, cell in zip(comparison.presets, row.cells, strict=True)
        if any(gap.cause == cause for gap in cell.gaps)
    ]
    return f"{row.title} gets {', '.join(short)}" if short else ""


def _path(comparison: Comparison, section: Section) -> str:
    is_seat = section.owner in comparison.scenario.seats
    return f"ai_setups[{section.owner - 2}]" if comparison.scenario.mission and is_seat else ""


def opponents_without_a_team(comparison: Comparison) -> Findings:
    """A skirmish with no teams is a free-for-all, which is meant."""
    if not comparison.scenario.mission:
        return
    human, *others = comparison.deployments[0].plan.seats
    opponents = [seat for seat in others if seat.side != human.side]
    if len(opponents) > 1 and (loners := [seat for seat in opponents if seat.team is None]):
        who = "this opponent has" if len(loners) == 1 else f"{len(loners)} opponents have"
        yield (
            f"ai_setups[{loners[0].id - 2}].team_id",
            f"{who} no team, so the opponents will fight each other. "
            "Give them the same team_id, or different ones if that is meant.",
        )


def unset_dials(comparison: Comparison) -> Findings:
    """An unknown spelling is warned of on load. A missing one is ordinary enough to wait for the lint."""
    mission = comparison.scenario.mission
    for index, setup in enumerate(mission.ai_setups if mission else ()):
        if "difficulty" not in setup.model_fields_set:
            yield f"ai_setups[{index}].difficulty", 'is missing, so Normal is used. Write "normal" if that is meant.'
