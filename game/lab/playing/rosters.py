"""Plays a lab's match on a map with the seats that the skirmish roster has chosen."""

from dataclasses import replace

from game.content.launch import Launch
from game.content.scenario import Scenario
from game.difficulty import NORMAL
from game.forces.seating import plan_seats
from game.lab.playing.bouts import Bout


def reseated(bout: Bout, scenario: Scenario, roster: Launch) -> Bout:
    """The bot takes the human's seat. As in any of the lab's matches, only its enemies get the bout's preset."""
    sides = {seat.id: seat.side for seat in plan_seats(scenario, roster)}
    own_side = next(sides[seat.id] for seat in roster.seats if seat.control == "human")
    presets = {owner: NORMAL.id if side == own_side else bout.preset.id for owner, side in sides.items()}
    seats = tuple(
        seat.model_copy(update={"preset": presets.get(seat.id) if seat.control == "ai" else None})
        for seat in roster.seats
    )
    return replace(bout, launch=bout.launch.model_copy(update={"seats": seats}))
