"""The choices for a blank map or a generated one."""

import random
from dataclasses import dataclass
from functools import partial

from game.content.fields import Frame
from game.content.paint import MOST_SIDE
from game.content.scenario import Scenario, scenario_from
from game.editing import generating
from game.editing.form_edits import from_typed
from game.editing.forms import Key, Kind
from game.editing.mirroring import MIRRORS, WEST_EAST, Mirror, mirror_for
from game.editing.sheets import Home, Sheet
from game.editing.work import Work
from game.ui import theme
from game.ui.browsing.previews import Previews
from game.ui.editor.entry import Entries
from game.ui.widgets import Box, Ui

_SIZES = {"Small": (80, 64), "Medium": (112, 96), "Large": (160, 160)}
_ROW, _LABEL = 34, 96


@dataclass(frozen=True)
class Made:
    """Or else the `refusal`."""

    work: Work | None = None
    scenario: Scenario | None = None
    refusal: str = ""


class NewMap:
    def __init__(self, generated: bool, entries: Entries) -> None:
        self._generated, self._entries = generated, entries
        self._numbers = {"Width": 80, "Height": 64, "Seed": 1}
        if generated:
            self._numbers |= {"Width": generating.Recipe.width, "Height": generating.Recipe.height}
        self._seats, self._symmetry, self._mirror = 2, "rotation", WEST_EAST

    def mirror(self, work: Work) -> Mirror:
        return mirror_for(self._symmetry, self._seats, work.frame) if self._generated else self._mirror

    def made(self, previews: Previews) -> Made | None:
        """None until it is ready."""
        width, height, seed = self._numbers.values()
        wish = width, height, seed, self._seats, self._symmetry, self._generated
        return previews.later(("new map", wish), partial(_make, *wish))

    def draw(self, ui: Ui, box: Box) -> None:
        width, height = self._numbers["Width"], self._numbers["Height"]
        least = generating.least_side(self._seats) * self._generated
        more = max(least - min(_SIZES["Medium"]), 0)
        for cell, (name, sides) in zip(_row(ui, box, "Size").columns(len(_SIZES), gap=4), _SIZES.items(), strict=True):
            size = max(sides[0] + more, least), max(sides[1] + more, least)
            if ui.button(cell, name, selected=size == (width, height)):
                self._numbers["Width"], self._numbers["Height"] = size
        for name in ("Width", "Height"):
            self._number(ui, _row(ui, box, name), name, MOST_SIDE)
        if not self._generated:
            mirrors = [each for each in MIRRORS if each.fits(Frame(width, height))]
            chosen = mirrors.index(self._mirror) if self._mirror in mirrors else 0
            self._mirror = mirrors[
                ui.dropdown(_row(ui, box, "Mirror"), "Mirror", [each.name for each in mirrors], chosen)
            ]
            ui.paragraph(
                box,
                "With a mirror, whatever you add has a twin, for the seat opposite. You can change it at any time.",
                theme.SMALL,
            )
            return
        seats = [str(count) for count in generating.SEATS]
        count = int(seats[ui.dropdown(_row(ui, box, "Seats"), "Seats", seats, seats.index(str(self._seats)))])
        if count != self._seats:
            self._seats = count
            self._numbers |= {
                name: max(self._numbers[name], generating.least_side(count)) for name in ("Width", "Height")
            }
        allowed = generating.symmetries_for(self._seats)
        names = [generating.SYMMETRY_NAMES[each] for each in allowed]
        chosen = allowed.index(self._symmetry) if self._symmetry in allowed else 0
        self._symmetry = allowed[ui.dropdown(_row(ui, box, "Symmetry"), "Symmetry", names, chosen)]
        row = _row(ui, box, "Seed")
        another = row.cut_right(110, gap=6)
        self._number(ui, row, "Seed", generating.MOST_SEED)
        if ui.button(another, "Another", icon="replay"):
            self._numbers["Seed"] = random.SystemRandom().randrange(1, 100_000)

    def _number(self, ui: Ui, box: Box, name: str, most: int) -> None:
        def enter(text: str) -> None:
            try:
                number = from_typed(Key(name, Kind("number", whole=True, least=int(name != "Seed"), most=most)), text)
                self._numbers[name] = self._numbers[name] if number is None else number
            except ValueError as error:
                ui.host.toast(f"{name} is left as it was. {error}", theme.WARNING)

        self._entries.field(ui, box, name, name, str(self._numbers[name]), enter)


def _row(ui: Ui, box: Box, label: str) -> Box:
    row = box.cut_top(_ROW, gap=10)
    ui.text(row.cut_left(_LABEL), label, theme.BODY, theme.MUTED)
    return row


def _make(width: int, height: int, seed: int, seats: int, symmetry: str, generated: bool) -> Made:
    try:
        if generated:
            document = generating.generate_map(generating.Recipe(width, height, seats, symmetry, seed))
        else:
            document = generating.blank_map(width, height)
    except generating.RecipeError as error:
        return Made(refusal=str(error))
    work = Work(Sheet(Home(), document))
    return Made(work, scenario_from(*work.sources()))
