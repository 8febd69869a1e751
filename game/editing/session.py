"""The work as it stands, what is selected in it, and every edit that can be made to it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import floor
from typing import Any

from game.content.fields import Frame
from game.content.landforms import Spot
from game.content.missions import Group
from game.editing.chart import Chart
from game.editing.choices import title_of
from game.editing.figures import Figure
from game.editing.forms import keys_of
from game.editing.history import History
from game.editing.mirroring import NO_MIRROR, twins_of, with_images, with_twins_following
from game.editing.naming import with_free_id
from game.editing.patches import number_of, tidy, value_at, with_value
from game.editing.placing import Additions
from game.editing.shifting import Shift, resized, shifted, size_of
from game.editing.work import Address, Work
from game.phrases import counted
from game.rules.ruleset import bundled_rules

TURN_STEP = 15
GROWTH = 1.15


@dataclass(frozen=True)
class Clipping:
    """Copied entries, which can be pasted into any work."""

    frame: Frame
    figures: tuple[tuple[Address, Figure], ...]
    """Each with the list that it came from."""

    @property
    def middle(self) -> Spot:
        return _middle([figure for _, figure in self.figures])


class Session(History):
    """Each edit is one step, made of `base`. So within a gesture, give the whole change since it began."""

    def __init__(self, work: Work) -> None:
        super().__init__(work)
        self.mirror = NO_MIRROR
        self.rules = bundled_rules()
        self._charts = [Chart(work, self.rules)]

    @property
    def chart(self) -> Chart:
        return self._chart_of(self.work)

    @property
    def base_chart(self) -> Chart:
        return self._chart_of(self.base)

    @property
    def shifts(self) -> list[Shift]:
        return self.mirror.shifts(self.work.frame)

    @property
    def selected(self) -> list[tuple[Address, Figure]]:
        return _figures(self.chart, self.selection)

    def change(self, label: str, work: Work, edited: Iterable[Address] = ()) -> None:
        """The twins of the figures that hold the `edited` values follow."""
        chart = self.base_chart
        figures = [holder for address in edited if (holder := chart.holder_of(address))]
        self.commit(label, with_twins_following(chart, work, figures, self.mirror))

    def add(self, label: str, additions: Additions) -> None:
        """Selects the first. Images follow."""
        work, added = self._with(additions)
        self.commit(label, work, tuple(added[:1]))

    def move(self, east: float, south: float) -> None:
        """No further than keeps on the map what must be there."""
        frame, figures = self.base.frame, _figures(self.base_chart, self.selection)
        east, south = _kept_on_map([figure for _, figure in figures], frame, (east, south))
        self._alter("Move", lambda figure: shifted(figure, Shift(slide=complex(east, south)), frame))

    def turn(self, steps: int) -> None:
        """About the middle of the selection. With a building or a wall in it, by quarters."""
        if figures := [figure for _, figure in _figures(self.base_chart, self.selection)]:
            square = any(figure.body in ("building", "wall") or figure.is_box for figure in figures)
            shift = Shift.about(_middle(figures), steps * (90 if square else TURN_STEP))
            self._alter("Turn", lambda figure: shifted(figure, shift, self.base.frame))

    def grow(self, steps: int) -> None:
        """A group gains a squad."""
        frame = self.base.frame

        def grown(figure: Figure) -> Any:
            if figure.model is Group:
                count = number_of(value_at(figure.raw, ("count",))) or 1
                return with_value(figure.raw, ("count",), max(int(count) + steps, 1))
            if not figure.sized_by:
                return figure.raw
            across, down = (round(side * GROWTH**steps, 1) for side in size_of(figure, frame))
            return resized(figure, (across, down), frame)

        self._alter("Resize", grown)

    def delete(self, addresses: Sequence[Address] | None = None) -> None:
        """Entries of lists, by default the selected ones, with their twins. A list that is left empty goes too."""
        chart, work = self.base_chart, self.base
        addresses = self.selection if addresses is None else addresses
        doomed = {each for address in addresses for each in (address, *twins_of(chart, address, self.mirror))}
        for address in sorted(doomed, key=lambda each: (len(each.path), each.path[-1:]), reverse=True):
            work = work.remove(address)
            if work.at(address.parent) == []:
                work = work.remove(address.parent)
        moved_up = any(each.parent in held.outwards for each in doomed for held in self.selection[:1])
        self.commit(f"Delete {self._what(addresses)}", work, () if moved_up else None)

    def copy(self) -> Clipping | None:
        figures = tuple((address.parent, figure) for address, figure in self.selected)
        return Clipping(self.work.frame, figures) if figures else None

    def paste(self, clipping: Clipping, spot: Spot) -> int:
        """With its middle at `spot`. Returns how many entries belong to an owner or a mission that is not here."""
        work, frame, figures = self.base, self.base.frame, [figure for _, figure in clipping.figures]
        middle = clipping.middle
        slide = _kept_on_map(figures, frame, (round(spot[0] - middle[0]), round(spot[1] - middle[1])), everything=True)
        additions = [
            (
                home,
                _rescaled(
                    figure,
                    shifted(figure, Shift(slide=complex(*slide)), frame, frame != clipping.frame),
                    clipping.frame,
                    frame,
                ),
            )
            for home, figure in clipping.figures
            if home.file == "map"
            or (work.mission and (work.at(home.parent) is not None or home.path[0] == "player_setup"))
        ]
        work, added = self._with(additions)
        self.commit(f"Paste {counted(len(added), 'thing')}", work, tuple(added))
        return len(figures) - len(added)

    def _with(self, additions: Additions) -> tuple[Work, list[Address]]:
        work, added = self.base, []
        for home, entry in additions:
            work, address = work.append(home, with_free_id(work, home, entry))
            added.append(address)
        return with_images(self.base_chart, work, added, self.mirror), added

    def _alter(self, verb: str, altered: Callable[[Figure], Any]) -> None:
        work, figures = self.base, _figures(self.base_chart, self.selection)
        for address, figure in figures:
            work = work.put(address, altered(figure))
        self.change(f"{verb} {self._what(self.selection)}", work, self.selection)

    def _what(self, addresses: Sequence[Address]) -> str:
        return title_of(self.base_chart, addresses[0]) if len(addresses) == 1 else counted(len(addresses), "thing")

    def _chart_of(self, work: Work) -> Chart:
        """The last two are kept, for a gesture asks for its first version and its latest in turn."""
        if (latest := self._charts[-1]).work is work and latest.rules is self.rules:
            return latest
        chart = next((each for each in self._charts if each.work is work and each.rules is self.rules), None)
        chart = chart or Chart(work, self.rules, self._charts[-1])
        others = [each for each in self._charts if each is not chart and each.work in (self.base, self.work)]
        self._charts = [*others[-1:], chart]
        return chart


def _figures(chart: Chart, addresses: Iterable[Address]) -> list[tuple[Address, Figure]]:
    return [(address, figure) for address in addresses if (figure := chart.figure(address))]


def _middle(figures: Sequence[Figure]) -> Spot:
    x, z = zip(*(figure.centre for figure in figures), strict=True)
    return (min(x) + max(x)) / 2, (min(z) + max(z)) / 2


def _kept_on_map(figures: Sequence[Figure], frame: Frame, slide: Spot, everything: bool = False) -> Spot:
    """What is off the map already holds nothing back, unless `everything` is to be brought onto it."""
    kept = list(slide)
    for axis, side in enumerate((frame.width, frame.height)):
        places = [figure.spots[path][axis] for figure in figures for path in figure.on_map]
        if places := [place for place in places if everything or -0.5 <= place < side - 0.5]:
            kept[axis] = min(max(kept[axis], -floor(min(places) + 0.5)), side - 1 - floor(max(places) + 0.5))
    return kept[0], kept[1]


def _rescaled(figure: Figure, raw: Any, before: Frame, frame: Frame) -> Any:
    """Its own lengths, for a map with another size of tile."""
    factor = (frame.world_tile_size or 1) / (before.world_tile_size or 1)
    for name, key in keys_of(figure.model).items():
        if factor != 1 and key.kind.is_length and (length := number_of(value_at(raw, (name,)))):
            raw = with_value(raw, (name,), tidy(length * factor))
    return raw
