"""A mission's briefing: its story and objectives beside its map, and what the chosen preset puts against you."""

from typing import NamedTuple

from game.content.colours import Colour
from game.content.conditions import Condition
from game.content.fields import HUMAN
from game.content.launch import Launch
from game.content.missions import MissionFile
from game.content.phases import phase_count
from game.content.scenario import Scenario
from game.documents.errors import Problem
from game.mission.objective_text import describe, ways_to_lose
from game.phrases import counted
from game.playtest.opening import Opening
from game.playtest.slips import all_warnings
from game.rules.hints import describe_changes
from game.ui import theme
from game.ui.browsing.map_preview import draw_legend, legend_height, map_preview
from game.ui.browsing.previews import Previews
from game.ui.widgets import Box, Ui
from game.ui.widgets.lists import SCROLLBAR_WIDTH

_STORY = theme.BODY._replace(size=15.5)
_INTRO = theme.SUBHEADING._replace(size=17)
_POINT = theme.BODY._replace(size=15)
_WARNING = theme.SMALL._replace(colour=theme.WARNING)
_RULE = theme.SMALL._replace(colour=theme.PARCHMENT)
_SKIRMISH = "This is a skirmish. Its objective is shown at the top left once it begins."
_MOST_WARNINGS = 20
_INDENT, _HEADING_HEIGHT, _FACT_HEIGHT = 24, 28, 20


class Passage(NamedTuple):
    text: str
    style: theme.TextStyle | None
    """None for a heading."""
    icon: str = ""
    colour: Colour = theme.GOLD


class Fact(NamedTuple):
    icon: str
    name: str
    amount: str
    shortfall: str = ""


def draw_briefing(ui: Ui, box: Box, previews: Previews, scenario: Scenario, launch: Launch, intro: str = "") -> None:
    opening = previews.opening(scenario, launch)
    _draw_field(ui, box.cut_right(box.width * 0.43, gap=16), previews, scenario, opening)
    ground = previews.ground(scenario)
    warnings = None
    if ground and not scenario.blind:
        warnings = previews.later(("warnings", scenario.files), lambda: all_warnings(scenario, ground))
    heading = box.cut_top(32, gap=4)
    if warnings:
        note = counted(len(warnings), "warning")
        cell = heading.cut_right(ui.text_width(note, theme.SMALL_STRONG) + 24, gap=8)
        ui.labelled(cell, note, "alert", theme.SMALL_STRONG, theme.WARNING)
        ui.hint(cell, "They are listed below, after the objectives.")
    ui.text(heading, scenario.title, theme.HEADING)
    if scenario.mission:
        _draw_passages(ui, box, _passages(scenario, scenario.mission, intro, warnings or []))
    else:
        _draw_passages(ui, box, [Passage(scenario.map.description.strip(), _STORY), Passage(_SKIRMISH, _POINT)])


def _draw_field(ui: Ui, box: Box, previews: Previews, scenario: Scenario, opening: Opening | None) -> None:
    """The map, and under it its legend and the forces, which scroll if they would leave the map too small."""
    facts = _opposition(opening) if opening and not scenario.blind else []
    key_height = legend_height(ui, box.width - SCROLLBAR_WIDTH, opening) + 6 if opening else 0
    below = key_height + len(facts) * _FACT_HEIGHT
    tallest = box.width * scenario.map.height / scenario.map.width
    height = min(tallest, max(box.height - below - 8, box.height * 0.5))
    map_preview(ui, box.cut_top(height, gap=7), previews, scenario, opening)
    if opening is None:
        return
    width = box.width - SCROLLBAR_WIDTH
    with ui.scrolling(box, "Legend", below, focusable=True) as page:
        draw_legend(ui, page.cut_top(key_height).cut_left(width), opening)
        for icon, name, amount, short in facts:
            row = page.cut_top(_FACT_HEIGHT)
            ui.icon(row.cut_left(15, gap=6), icon, theme.MUTED)
            row.cut_right(ui.text(row, amount, theme.SMALL_STRONG, theme.WARNING if short else None, "right"), gap=6)
            ui.text(row, name, theme.SMALL)
            if short:
                ui.hint(row, short)


def draw_opposition(ui: Ui, row: Box, opening: Opening) -> None:
    """The same facts in one line, as far as it goes."""
    for fact in _opposition(opening)[1:]:
        words = f"{fact.name}: {fact.amount}"
        width = 20 + ui.text_width(words, theme.SMALL_STRONG)
        if width <= row.width:
            cell = row.cut_left(width, gap=14)
            ui.hint(cell, fact.shortfall or None)
            ui.icon(cell.cut_left(15, gap=5), fact.icon, theme.GOLD)
            ui.text(cell, words, theme.SMALL_STRONG, theme.WARNING if fact.shortfall else None)


def _opposition(opening: Opening) -> list[Fact]:
    human = opening.seats[HUMAN]
    enemies = {owner: start for owner, start in opening.seats.items() if start.seat.side != human.seat.side}
    facts = [Fact("human", "Your troops", str(human.arrived))]
    if enemies:
        arrived = sum(start.arrived for start in enemies.values())
        lost = sum(start.short_of_cap + start.short_of_ground for start in enemies.values())
        short = "; ".join(f"{start.seat.name}: {start.shortfall}" for start in enemies.values() if start.shortfall)
        facts.append(Fact("army", "Enemy troops", f"{arrived} of {arrived + lost}" if lost else str(arrived), short))
    waves = [force for force in opening.plan.forces if force.source == "wave" and force.owner in enemies]
    spawns = [force for force in opening.plan.forces if force.source == "event" and force.owner in enemies]
    risings = [force for force in opening.plan.forces if force.source == "rising"]
    mission = opening.plan.scenario.mission
    for icon, name, forces in (
        ("wave", counted(phase_count(mission) if mission else 0, "assault"), waves),
        ("flag", "Enemy reserves", spawns),
        ("skull", counted(len(risings), "rising"), risings),
    ):
        if forces:
            facts.append(Fact(icon, name, counted(sum(force.asked for force in forces), "troop")))
    return facts


def _passages(scenario: Scenario, mission: MissionFile, intro: str, warnings: list[Problem]) -> list[Passage]:
    def points(conditions: tuple[Condition, ...], icon: str, colour: Colour) -> list[Passage]:
        return [Passage(describe(condition, scenario), _POINT, icon, colour) for condition in conditions]

    passages = [Passage(intro.strip(), _INTRO), Passage(mission.summary.strip(), _STORY)]
    how_many = "" if len(mission.wins) == 1 else ": all of these" if mission.victory_mode == "all" else ": any of these"
    passages += [Passage(f"To win{how_many}", None), *points(mission.wins, "objective", theme.GOLD)]
    if mission.optional_objectives:
        passages += [Passage("Optional", None), *points(mission.optional_objectives, "star_empty", theme.MUTED)]
    passages += [
        Passage("Defeat", None),
        *(Passage(words, _POINT, "skull", theme.BAD) for words in ways_to_lose(scenario)),
    ]
    if (changes := describe_changes(scenario.rules)) and not scenario.blind:
        passages += [
            Passage("Changed rules", None),
            *(Passage(each, _RULE, "settings", theme.WARNING) for each in changes),
        ]
    if warnings:
        passages.append(Passage(f"{counted(len(warnings), 'warning')} about this file", None))
        passages += [
            Passage(": ".join(filter(None, [each.where, each.cause])), _WARNING, "alert", theme.WARNING)
            for each in warnings[:_MOST_WARNINGS]
        ]
    notes = (mission.teaching_goal, mission.theme, mission.narrative_intent, mission.historical_context)
    if any(note.strip() for note in notes):
        muted = _POINT._replace(colour=theme.MUTED)
        passages += [Passage("Background", None), *(Passage(note.strip(), muted) for note in notes)]
    return [passage for passage in passages if passage.text]


def _draw_passages(ui: Ui, box: Box, passages: list[Passage]) -> None:
    width = box.width - SCROLLBAR_WIDTH

    def height_of(passage: Passage) -> float:
        if passage.style is None:
            return _HEADING_HEIGHT
        return ui.text_height(passage.text, width - _INDENT * bool(passage.icon), passage.style) + 5

    with ui.scrolling(box, "Briefing", sum(map(height_of, passages)), focusable=True) as content:
        content.width = width
        for passage in passages:
            row = content.cut_top(height_of(passage))
            if passage.style is None:
                ui.section(row.cut_bottom(22), passage.text)
                continue
            if passage.icon:
                ui.icon(row.cut_left(16, gap=_INDENT - 16).cut_top(21), passage.icon, passage.colour)
            ui.paragraph(row, passage.text, passage.style)
