"""Where the seats are, and what each starts with."""

from itertools import combinations
from typing import NamedTuple

from game.editing.generating import kits
from game.editing.generating.frame import Copy
from game.editing.generating.plane import Oval, bearing, length, unit
from game.editing.generating.recipe import Recipe
from game.editing.generating.sketch import Cramped, Sketch
from game.rules.ruleset import bundled_rules

CAMP_RADIUS = 12
LEAST_GAP = 40


class Seat(NamedTuple):
    degrees: float
    """Where it is on the frame's ring."""
    original: complex
    copy: Copy
    team: int
    """0 if it fights alone."""

    @property
    def camp(self) -> complex:
        return self.copy.of(self.original)


def found_camps(sketch: Sketch, recipe: Recipe) -> list[Seat]:
    """The seats, in order round the map."""
    seats = _seating(sketch, recipe)
    sketch.camps = [seat.camp for seat in seats]
    if any(length(one - other) < LEAST_GAP for one, other in combinations(sketch.camps, 2)):
        raise Cramped("two camps are too close")
    for number, seat in enumerate(sorted(seats, key=lambda seat: seat.team), 1):
        _muster(sketch, seat, number)
    for camp in originals(seats):
        for kind, place in kits.CAMP_PROPS:
            sketch.prop(kind, camp + place * unit(-camp))
        wood = Oval(camp + kits.CAMP_WOOD * unit(-camp), 5.5, 3.5, bearing(camp) + 85)
        sketch.patch("forest", wood)
        sketch.kept.take(wood.spine, wood.short - 1)
        sketch.kept.take([camp], CAMP_RADIUS)
    return seats


def originals(seats: list[Seat]) -> list[complex]:
    """The camps of which all others are copies."""
    return list(dict.fromkeys(seat.original for seat in seats))


def _seating(sketch: Sketch, recipe: Recipe) -> list[Seat]:
    frame, dice, step = sketch.frame, sketch.dice, 360 / recipe.seats
    in_each_copy = recipe.seats // len(frame.copies)
    # The seats of one copy are not alike, but together they are like those of another: so they are a team.
    teams = in_each_copy > 1 and len(frame.copies) > 1
    if recipe.symmetry.startswith("mirror"):
        first, stray = frame.long_axis + 90 + step / 2, step * (0.25 if recipe.seats == 2 else 0.12)
    elif recipe.seats == 2:
        first, stray = frame.long_axis + 180 + dice.spread(55), 10
    elif teams:
        first, stray = frame.long_axis + 90 + step / 2 + dice.spread(30), step * 0.12
    else:
        first, stray = dice.between(0, 360), step * 0.1
    inset = CAMP_RADIUS + (5 if frame.is_round else 2) + dice.between(0.02, 0.2) * (min(frame.reach) - 30)
    angles = [round(first + step * index + dice.spread(stray)) for index in range(in_each_copy)]
    seats = [
        Seat(copy.of_angle(angle), frame.snapped(frame.ring(angle, inset), corner=True), copy, side * teams)
        for side, copy in enumerate(frame.copies, 1)
        for angle in angles
    ]
    return sorted(seats, key=lambda seat: (seat.degrees - seats[0].degrees) % 360)


def _muster(sketch: Sketch, seat: Seat, number: int) -> None:
    nation = kits.NATIONS[((seat.team or number) - 1) % len(kits.NATIONS)]
    roster = {"nation": nation} | ({"team_id": seat.team} if seat.team else {})
    commander = bundled_rules().default_commander(nation), kits.COMMANDER_PLACE
    for key, kit in (("structures", kits.CAMP_BUILDINGS), ("spawns", (commander, *kits.CAMP_TROOPS))):
        for index, (kind, place) in enumerate(kit):
            point = seat.original + place * unit(-seat.original)
            sketch.stand(key, kind, point, seat.copy, player_id=number, **({} if index else roster))
