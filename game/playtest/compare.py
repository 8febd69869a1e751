"""The presets side by side, as data. Every count is read from the force plan and the ledger."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from game.content.launch import Launch
from game.content.scenario import Scenario
from game.difficulty import NORMAL, PRESETS, Preset
from game.forces.ledger import Force
from game.forces.plan import FIXED_SPAWNS
from game.forces.seating import SeatPlan
from game.phrases import clock, name_from_id
from game.playtest.deployment import Deployment
from game.rules.hints import troop_noun
from game.rules.stock import RESOURCES
from game.terrain.ground import Ground
from game.terrain.shaping import build_ground


@dataclass(frozen=True)
class Gap:
    """One reason that a count is not simply the written one times the preset."""

    cause: str
    """`rounding`, `clamp`, `floor`, `cap`, `ground`, `last of a kind` or `exempt`."""
    figure: str
    """The count before rounding, the troops lost or spared, or why the force is exempt."""

    @property
    def words(self) -> str:
        """Such as `7.5 rounded` or `−2 cap`."""
        if self.cause == "exempt":
            return f"exempt: {self.figure}"
        names = {"rounding": "rounded", "clamp": "by the ×8 clamp", "floor": "by the ×0.1 clamp"}
        return f"{self.figure} {names.get(self.cause, self.cause)}"


@dataclass(frozen=True)
class Cell:
    """One row at one preset."""

    multiplier: Fraction
    """The preset's own factor."""
    asked: int
    arrived: int | None
    """None for a wave or a rising, which has yet to come."""
    expected: int
    """`arrived`, or what would arrive if the force came alone onto the starting field."""
    gaps: tuple[Gap, ...]
    clamped: int = 0

    @property
    def short(self) -> bool:
        return self.expected < self.asked


@dataclass(frozen=True)
class Row:
    source: str
    """`stock`, `map`, `group`, `wave`, `event` or `rising`."""
    title: str
    written: int
    detail: str
    """What the file lists, such as `3 Spearmen, 1 Archer`."""
    factors: dict[str, Fraction]
    """The author's own multipliers that are not 1: `strength`, `dial` and `escalation`."""
    cells: tuple[Cell, ...]
    """One for each of the comparison's columns."""
    when: str = ""
    """What an event's troops wait for, as a sentence."""


@dataclass(frozen=True)
class Section:
    """A seat or an undead zone."""

    owner: int
    title: str
    exempt: str
    """Why no preset reaches it, if none does: `human`, `ally` or `set piece`."""
    rows: tuple[Row, ...]


@dataclass(frozen=True)
class Comparison:
    scenario: Scenario
    ground: Ground
    presets: tuple[Preset, ...]
    deployments: tuple[Deployment, ...]
    """One for each preset, with its `troops`, `withdrawn` and `world`."""
    sections: tuple[Section, ...]


def compare_presets(scenario: Scenario, launch: Launch | None = None, ground: Ground | None = None) -> Comparison:
    """`launch` at each of the four presets. Raises `ContentError` if it cannot be played."""
    launch = launch or Launch.of(scenario)
    return compare_launches(scenario, {preset: at_preset(scenario, launch, preset) for preset in PRESETS}, ground)


def compare_launches(scenario: Scenario, launches: dict[Preset, Launch], ground: Ground | None = None) -> Comparison:
    """The launches must differ only in their presets."""
    ground = ground or build_ground(scenario)
    deployments = tuple(Deployment(scenario, launch, ground) for launch in launches.values())
    return Comparison(scenario, ground, tuple(launches), deployments, _sections(scenario, deployments))


def at_preset(scenario: Scenario, launch: Launch, preset: Preset) -> Launch:
    """A mission with this baseline, or a skirmish with this preset on every computer seat."""
    if scenario.mission:
        return launch.model_copy(update={"baseline": preset.id})
    seats = {seat.id: seat for seat in (*Launch.of(scenario).seats, *launch.seats)}
    return launch.model_copy(
        update={"seats": tuple(seat.model_copy(update={"preset": preset.id}) for seat in seats.values())}
    )


def times(factor: Fraction) -> str:
    """`×1.5`."""
    return f"×{float(factor):g}"


def force_title(scenario: Scenario, force: Force) -> str:
    if force.source == "map":
        return "Fixed map troops" if force.index == FIXED_SPAWNS else "Map troops"
    title = f"{force.source.capitalize()} {force.index + 1}"
    if force.source == "event":
        event = scenario.names.events[force.index]
        title += ", each time" * (event.repeat > 1)
        return f"{title}: {force.label or event.id}" if force.label or event.id else title
    if force.source == "wave" and (mission := scenario.mission):
        wave = mission.waves_of(force.owner)[force.index]
        if mission.convoy and (stop := mission.checkpoint_of(wave)) is not None:
            title += f" at {mission.convoy.route[stop].title}"
        elif wave.trigger == "time" or force.index == 0:
            title += f" at {clock(wave.timing)}"
    return f"{title}: {force.label}" if force.label else title


def _sections(scenario: Scenario, deployments: Sequence[Deployment]) -> tuple[Section, ...]:
    seat_rows: dict[int, list[Row]] = {}
    zone_rows: dict[tuple[int, str], list[Row]] = {}
    for seats in zip(*(deployment.plan.seats for deployment in deployments), strict=True):
        seat_rows[seats[0].id] = _stock_rows(seats)
    for forces in zip(*(deployment.rehearsed for deployment in deployments), strict=True):
        if (first := forces[0]).firing:  # an event's first row stands for all of its firings
            continue
        rows = seat_rows[first.owner] if first.zone is None else zone_rows.setdefault((first.owner, first.zone), [])
        rows.append(_force_row(scenario, forces))
    return (
        *(Section(s.id, _seat_title(s), s.exempt, tuple(seat_rows[s.id])) for s in deployments[0].plan.seats),
        *(
            Section(owner, f"Undead at {name_from_id(zone)}", "", tuple(rows))
            for (owner, zone), rows in zone_rows.items()
        ),
    )


def _seat_title(seat: SeatPlan) -> str:
    return f"Seat {seat.id}: {seat.name}" + (f", team {seat.team}" if seat.team else "")


def _stock_rows(seats: Sequence[SeatPlan]) -> list[Row]:
    def cell(seat: SeatPlan, at: int) -> Cell:
        factor, amount = (seat.preset or NORMAL).resources, seat.stock[at]
        return Cell(
            factor, amount, amount, amount, _scaling_gaps(seat.exempt, seat.authored_stock[at] * factor, amount)
        )

    return [
        Row("stock", name.capitalize(), written, "", {}, tuple(cell(seat, at) for seat in seats))
        for at, (name, written) in enumerate(zip(RESOURCES, seats[0].authored_stock, strict=True))
        if written
    ]


def _force_row(scenario: Scenario, forces: Sequence[Force]) -> Row:
    first = forces[0]
    detail = ", ".join(
        f"{role.written} {'elite ' * role.elite}{troop_noun(scenario.rules.troops[role.type], role.written)}"
        + " (fixed)" * role.fixed
        for role in first.roles
    )
    when = f"Comes {scenario.names.events[first.index].words()}." if first.source == "event" else ""
    factors = {name: Fraction(text) for name, text in first.multipliers.items() if name != "preset" and text != "1"}
    return Row(
        first.source, force_title(scenario, first), first.written, detail, factors, tuple(map(_cell, forces)), when
    )


def _cell(force: Force) -> Cell:
    fixed = sum(role.asked for role in force.roles if role.fixed)
    changes = {"cap": -force.short_of_cap, "ground": -force.short_of_ground, "last of a kind": force.spared}
    clamp = {"clamp" if force.clamped > 0 else "floor": -force.clamped}
    gaps = _scaling_gaps(force.exempt or f"{fixed} fixed" * bool(fixed), force.unrounded, force.asked) + tuple(
        Gap(cause, f"{change:+}".replace("-", "−")) for cause, change in (clamp | changes).items() if change
    )
    expected = force.asked + sum(changes.values())
    return Cell(Fraction(force.multipliers["preset"]), force.asked, force.arrived, expected, gaps, force.clamped)


def _scaling_gaps(exempt: str, unrounded: Fraction, asked: int) -> tuple[Gap, ...]:
    gaps = (Gap("exempt", exempt),) if exempt else ()
    return gaps if unrounded == asked else (*gaps, Gap("rounding", f"{round(float(unrounded), 2):.10g}"))
