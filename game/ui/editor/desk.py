"""What the editor's panels share."""

from dataclasses import dataclass

from game.content.colours import NAMED_COLOURS, NEUTRAL_COLOUR, SEAT_COLOURS, Colour
from game.content.fields import HUMAN
from game.content.landforms import Spot
from game.difficulty import NORMAL, Preset
from game.documents.errors import Problem
from game.editing.appraisal import Findings
from game.editing.chart import Chart
from game.editing.forms import kind_at
from game.editing.places import address_of, remedy_of, spot_of
from game.editing.seats import camps_of, nation_of
from game.editing.session import Session
from game.editing.sheets import Home, Sheet
from game.editing.starters import Setting, new_mission
from game.editing.work import MISSION, Address, Work, within
from game.ui import theme
from game.ui.editor.field import Field
from game.ui.editor.tools import CAMP, SELECT, Options, Tool
from game.ui.shell.screen import Shell

MOST_FAULTS_MARKED = 30


@dataclass(frozen=True)
class Picking:
    """A form is waiting for a click on the map."""

    addresses: tuple[Address, ...]
    """Of points, or with `more`, of lists that each click adds a point to."""
    asks: str
    more: bool = False


class Desk:
    def __init__(self, app: Shell, work: Work) -> None:
        self.app, self.session = app, Session(work)
        self.field = Field(
            app, work, camps_of(self.session.chart).get(HUMAN) or (work.frame.width / 2, work.frame.height / 2)
        )
        self.preset: Preset = NORMAL
        self.tool: Tool = SELECT
        self.options = Options()
        self.picking: Picking | None = None
        self.shows_ways = self.shows_problems = False
        self.marked: Address | None = None
        """The key that a warning led to."""
        self.faulty: tuple[tuple[Address, bool], ...] = ()
        """Where the first `problems` are, and whether each is an error."""
        self._page, self._paged_for = work.root, self.session.selection
        self._problems: tuple[object, list[Problem]] = (), []

    @property
    def work(self) -> Work:
        return self.session.work

    @property
    def chart(self) -> Chart:
        return self.session.chart

    @property
    def findings(self) -> Findings | None:
        return self.field.findings

    @property
    def problems(self) -> list[Problem]:
        """Errors first."""
        battlefield, failure = self.work.map, self.field.appraiser.failure
        lacking = battlefield.trouble if not battlefield.unsaved else ""
        if self._problems[0] != (known := (self.findings, lacking, failure)):
            found = sorted(self.findings.problems if self.findings else (), key=lambda problem: not problem.fatal)
            if lacking:
                found = [Problem("", "map_path", f"{lacking}. Choose a map for it.")]
            self.faulty = tuple((address_of(each, self.work), each.fatal) for each in found[:MOST_FAULTS_MARKED])
            self._problems = known, [Problem("", "", f"It cannot be shown: {failure}")] * bool(failure) + found
        return self._problems[1]

    @property
    def moment(self) -> tuple[object, ...]:
        """For `ui.keep`: it changes with all that the panels show of the work."""
        return self.work, self.session.selection, self.session.rules, self.findings, self.field.showing, self.preset

    @property
    def page(self) -> Address:
        """Whose form is on show. It follows the selection, and falls back on what holds a thing that is gone."""
        if self._paged_for != (selection := self.session.selection):
            self._page, self._paged_for = selection[0] if selection else self.work.root, selection
            self.marked = None
        work, page = self.work, self._page if self._page.file in self.work.sheets else self.work.root
        gone = [each for each in page.outwards[:-1] if isinstance(each.path[-1], int) and work.at(each) is None]
        self._page = gone[-1].parent.parent if gone else page
        return self._page

    def open(self, page: Address) -> None:
        """Shows its form, and selects it if it is on the map."""
        holder = self.chart.holder_of(page)
        if holder not in self.session.selection:
            self.session.selection = (holder,) if holder else ()
        self._page, self._paged_for, self.marked = page, self.session.selection, None
        if holder and (figure := self.chart.figure(holder)) and not self.field.shows(figure.centre):
            self.field.look_at(figure.centre)

    def go_to(self, problem: Problem) -> None:
        self.take(SELECT)
        address = remedy_of(problem, self.work)
        held = (each for each in address.outwards if isinstance(self.work.at(each), dict) and not self._is_inline(each))
        self.open(page := next(held, self.work.root))
        self.marked = Address(address.file, address.path[: len(page.path) + 1])
        if spot := spot_of(problem, self.chart):
            self.field.look_at(spot, closely=address == address_of(problem, self.work))

    def take(self, tool: Tool) -> None:
        if tool is CAMP:
            camps, seats = camps_of(self.chart), self.chart.seats
            spare = [] if self.work.mission else range(1, len(seats) + 2)
            self.options.owner = next((seat for seat in (*seats, *spare) if seat not in camps), self.options.owner)
        elif self.tool is CAMP and self.options.owner not in self.chart.seats:
            self.options.owner = HUMAN
        self.tool, self.picking = tool, None

    def make_mission(self) -> None:
        work = self.work.with_sheet("mission", Sheet(Home(), new_mission(self.setting())))
        self.session.commit("Make a mission", work, ())
        self.open(MISSION)
        self.app.toast("This map now has a mission. Each is saved in a file of its own.", theme.GOOD)

    def setting(self, spot: Spot | None = None) -> Setting:
        """For something new: at `spot`, or else in the middle of the view."""
        x, z = spot or within(self.work.frame, self.field.spot(self.field.rect.center))
        return Setting(self.session.base_chart, spot or (round(x), round(z)), self.field.open_near)

    def colour_of(self, owner: int) -> Colour:
        if owner in (colours := self.field.colours):
            return colours[owner]
        if owner <= 0:
            return NEUTRAL_COLOUR
        wishes = (*self.session.rules.nations[nation_of(self.chart, owner)].colours, *SEAT_COLOURS)
        taken = set(colours.values())
        return next((NAMED_COLOURS[name] for name in wishes if NAMED_COLOURS[name] not in taken), NEUTRAL_COLOUR)

    def _is_inline(self, address: Address) -> bool:
        return kind_at(self.work, address).shape != "object"
