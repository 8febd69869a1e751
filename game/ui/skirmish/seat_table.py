"""The roster's table: a row of choices for each seat, and what it will start with."""

from typing import NamedTuple

from game.content.colours import name_of_colour
from game.content.launch import Control
from game.content.scenario import Scenario
from game.forces.seating import SeatPlan, plan_seats
from game.phrases import counted
from game.playtest.opening import Opening, SeatOpening
from game.render.art.soldier_sprites import SoldierSprites
from game.rules.hints import troop_hint
from game.rules.stock import RESOURCES
from game.ui import theme
from game.ui.browsing.roster import Roster
from game.ui.parts.presets import difficulty_chip, preset_colour
from game.ui.parts.seats import seat_disc
from game.ui.skirmish.troop_lineup import TroopLineup
from game.ui.widgets import Box, Tooltip, Ui
from game.ui.widgets.lists import SCROLLBAR_WIDTH

HEADER_HEIGHT = 22
LEAST_ROW_HEIGHT, LINEUP_ROW_HEIGHT, MOST_ROW_HEIGHT = 35, 78, 132
_CONTROLS: dict[Control, str] = {"human": "You", "ai": "Computer", "closed": "Closed"}
_LONGEST_NATION = 10
"""A longer name is cut to its last word, for the narrowest column."""
_ROOMY_WIDTH = 820
_NOTE = theme.SMALL._replace(size=12)


class Cells(NamedTuple):
    seat: Box
    nation: Box
    commander: Box
    team: Box
    difficulty: Box
    start: Box

    @classmethod
    def of(cls, row: Box) -> "Cells":
        roomy = row.width >= _ROOMY_WIDTH
        weights = (150, 108, 164, 76, 116, 180) if roomy else (132, 94, 100, 66, 94, 160)
        return cls(*row.inset(6, 0).columns(weights, gap=10 if roomy else 5))


class SeatTable:
    def __init__(self, roster: Roster) -> None:
        self.roster = roster
        self._sprites = SoldierSprites()
        self._lineup = TroopLineup(self._sprites)

    def draw(self, ui: Ui, box: Box, scenario: Scenario, opening: Opening | None) -> None:
        header, count = box.cut_top(HEADER_HEIGHT), len(scenario.seats)
        height = min(max(box.height // max(count, 1), LEAST_ROW_HEIGHT), MOST_ROW_HEIGHT)
        header.cut_right(SCROLLBAR_WIDTH if height * count > box.height else 0)
        titles = ("Seat", "Nation", "Commander", "Team", "Difficulty", "Starts with")
        for cell, title in zip(Cells.of(header), titles, strict=True):
            ui.text(cell.inset(3, 0), title.upper(), theme.CAPTION)
        planned = {seat.id: seat for seat in plan_seats(scenario, self.roster.launch(scenario))}
        with ui.scrolling(box, "Seats", height * count) as rows:
            for place, owner in enumerate(scenario.seats):
                row, seat = rows.cut_top(height).inset(0, 1 if height < 44 else 2), planned.get(owner)
                tint = theme.mix(theme.ROW.top, seat.colour, 0.1) if seat else theme.INK
                ui.shape(row, theme.ROW._replace(top=tint) if seat else theme.WELL)
                strip = row.cut_bottom(min(max(height * 0.42, 32), 52)) if height >= LINEUP_ROW_HEIGHT else None
                self._row(ui, row, scenario, place, seat)
                if opening and (start := opening.seats.get(owner)):
                    _starts_with(ui, Cells.of(row).start, start, scenario)
                    if strip:
                        strip.cut_left(33)
                        self._lineup.draw(ui, strip.inset(6, 2).moved(0, -3), start)

    def _row(self, ui: Ui, row: Box, scenario: Scenario, place: int, seat: SeatPlan | None) -> None:
        owner = scenario.seats[place]
        cells = Cells.of(row.centred(height=min(row.height - 6, 32)))
        self._colour(ui, cells.seat.cut_left(27, gap=6).centred(height=27), scenario, place, seat)
        controls = list(_CONTROLS)
        before = controls.index(self.roster.control(scenario, place))
        after = ui.dropdown(cells.seat, f"Seat {owner} player", list(_CONTROLS.values()), before)
        if after != before:
            self.roster.set_control(scenario, place, controls[after])
        if seat is None:
            ui.text(cells.nation.inset(8, 0), "Left out", theme.SMALL, theme.FAINT)
            return
        self._nation(ui, cells.nation, place, seat)
        if row.width >= _ROOMY_WIDTH:
            self._portrait(ui, cells.commander.cut_left(40, gap=4).centred(height=min(row.height - 2, 40)), seat)
        self._commander(ui, cells.commander, place, seat)
        self._team(ui, cells.team, scenario, place, seat)
        if seat.control == "human":
            ui.text(cells.difficulty, "Never scaled", theme.SMALL, theme.FAINT, "centre")
        else:
            choices = self.roster.choices[place]
            choices.preset = difficulty_chip(ui, cells.difficulty, choices.preset, f"Seat {owner} difficulty")

    def _colour(self, ui: Ui, box: Box, scenario: Scenario, place: int, seat: SeatPlan | None) -> None:
        owner = scenario.seats[place]
        if seat is None:
            seat_disc(ui, box, owner, theme.DISABLED.top, theme.FAINT)
            return
        hint = Tooltip(seat.name, [f"In {name_of_colour(seat.colour)}. Click for another colour."])
        response = ui.control(box, f"Seat {owner} colour", tooltip=hint)
        if step := response.clicked - response.right_clicked:
            self.roster.step_colour(scenario, place, step)
        rim = theme.GOLD if response.hovered else theme.PARCHMENT
        seat_disc(ui, box, owner, seat.colour, rim)

    def _nation(self, ui: Ui, box: Box, place: int, seat: SeatPlan) -> None:
        nations = [nation for nation in seat.rules.nation_types if nation.on_the_roster or nation.id == seat.nation]
        names = [each.name if len(each.name) <= _LONGEST_NATION else each.name.split()[-1] for each in nations]
        nation = nations[ui.dropdown(box, f"Seat {seat.id} nation", names, nations.index(seat.nation_type))]
        if nation.id != seat.nation:
            self.roster.set_nation(place, nation.id, seat.rules.default_commander(nation.id))

    def _portrait(self, ui: Ui, box: Box, seat: SeatPlan) -> None:
        if ui.painting and seat.commander:
            ui.image(
                box,
                self._sprites.portrait(
                    seat.rules.troops[seat.commander].looks, seat.nation_type.looks, seat.colour, ui.pixels(box).height
                ),
            )

    def _commander(self, ui: Ui, box: Box, place: int, seat: SeatPlan) -> None:
        leader = seat.rules.troops[seat.commander or ""]
        leaders = seat.rules.commanders_of(seat.nation)
        leaders += [leader] * (leader not in leaders)
        names, hint = [kind.name for kind in leaders], Tooltip(leader.name, [troop_hint(seat.rules, leader)])
        chosen = leaders[ui.dropdown(box, f"Seat {seat.id} commander", names, leaders.index(leader), tooltip=hint)]
        if chosen is not leader:
            self.roster.set_nation(place, seat.nation, chosen.id)

    def _team(self, ui: Ui, box: Box, scenario: Scenario, place: int, seat: SeatPlan) -> None:
        own = seat.team or 0
        written = {max(thing.team_id, 0) for thing in scenario.map.things}
        teams = sorted({*range(len(scenario.seats) + 1), own, *written})
        names, hint = [str(team or "None") for team in teams], "Seats on the same team are allies."
        team = teams[ui.dropdown(box, f"Seat {seat.id} team", names, teams.index(own), tooltip=hint)]
        if team != own:
            self.roster.set_team(scenario, place, team)


def _starts_with(ui: Ui, cell: Box, start: SeatOpening, scenario: Scenario) -> None:
    cell = cell.inset(3, 0)
    ui.hint(cell, _start_tooltip(start, scenario))
    lines = cell.copy().cut_left(168).centred(height=min(cell.height, 36))
    top, bottom = lines.rows([18, 15])
    gold, *materials = zip(RESOURCES, start.seat.stock, strict=True)
    if start.shortfall:
        words = f"{start.arrived} of {counted(start.asked, 'troop')}"
        top.cut_left(ui.text(top, words, theme.SMALL_STRONG, theme.WARNING), gap=4)
        ui.icon(bottom.cut_left(12, gap=4), "alert", theme.WARNING)
        ui.text(bottom, start.shortfall, _NOTE, theme.WARNING)
        materials = []
    else:
        top.cut_left(ui.text(top, counted(start.arrived, "troop"), theme.SMALL_STRONG), gap=5)
        if start.seat.preset and (change := start.arrived - start.authored):
            words = f"{change:+}".replace("-", "−")
            top.cut_left(ui.text(top, words, theme.CAPTION, preset_colour(start.seat.preset)), gap=4)
    # What there is no room for is left to the tooltip.
    gold_width = 15 + ui.text_width(str(gold[1]), theme.SMALL_STRONG)
    if gold_width <= top.width:
        _amount(ui, top.cut_right(gold_width), *gold, theme.SMALL_STRONG)
    for resource, amount in materials:
        width = 15 + ui.text_width(str(amount), _NOTE)
        if amount and width <= bottom.width:
            _amount(ui, bottom.cut_left(width, gap=4), resource, amount, _NOTE)


def _amount(ui: Ui, box: Box, resource: str, amount: int, style: theme.TextStyle) -> None:
    ui.icon(box.cut_left(13, gap=1), resource)
    ui.text(box, str(amount), style, align="right")


def _start_tooltip(start: SeatOpening, scenario: Scenario) -> Tooltip:
    lines = [f"{counted(start.arrived, 'troop')} and a commander."]
    if start.seat.preset and start.asked != start.authored:
        lines.append(f"The map lists {start.authored}, and {start.seat.preset.name} asks for {start.asked}.")
    if start.short_of_cap:
        cap = scenario.map.max_troops_per_player
        lines.append(f"{start.short_of_cap} would pass this map's cap of {cap}, and will not come.")
    if start.short_of_ground:
        lines.append(f"{start.short_of_ground} found no ground to stand on, and will not come.")
    if start.arrived > start.asked:
        lines.append("The last of a kind is never withdrawn.")
    stock = {resource: amount for resource, amount in zip(RESOURCES, start.seat.stock, strict=True) if amount}
    return Tooltip(f"{start.seat.name} starts with", lines, cost=stock)
