"""Plays a returned battle again. Only its orders are taken from the return: the field and the preset are the kit's."""

import time
from dataclasses import astuple
from functools import lru_cache

from game.chronicle.record import Chronicle
from game.content.launch import Launch
from game.kits.fighting import MOST_SECONDS, MOST_TICKS, blind_log
from game.kits.kit import Kit, Packed
from game.kits.parcel import too_large
from game.match import Match
from game.phrases import clock
from game.sim.orders import Order
from game.storage.archive import SCENARIO, Archive, parse_json
from game.storage.damage import reading, require
from game.storage.errors import StorageError
from game.storage.recording import Recording
from game.storage.stored_chronicle import read_chronicle
from game.storage.stored_match import MOST_SCENARIO_BYTES, StoredMatch
from game.storage.timeline import Timeline, pulse
from game.terrain.ground import Ground
from game.terrain.shaping import build_ground
from game.version import SIMULATION_VERSION

SPARE_SECONDS = 60
"""A battle may take this much more CPU time than it took game time, which no machine that could play it needs."""
_NOT_FOR_TESTERS = ("stand_in", "fire")


def can_be_played_again(replay: Archive, kit: Kit) -> bool:
    """False if Muster has changed since both were made. Raises `StorageError` if only the tester's version differs.

    So a return cannot escape verifying by claiming another version.
    """
    header = replay.header
    if header.simulation not in (SIMULATION_VERSION, kit.simulation):
        raise StorageError(
            f"It was played on another version of the game (Muster {header.game_version[:40]}, simulation "
            f"{header.simulation}) than the kit's (Muster {kit.game_version}, simulation {kit.simulation})."
        )
    return header.simulation == SIMULATION_VERSION


@blind_log()
def play_again(replay: Archive, packed: Packed, launch: Launch) -> Recording:
    """Raises `StorageError` unless every tick goes as the replay says."""
    _check_plan(replay, packed, launch)
    timeline, marks = Timeline(replay), replay.header.marks
    recording = Recording(match := Match.start(packed.scenario, launch, _ground_of(packed)))
    began = time.process_time()
    with reading(replay.label):
        require((marks[0].tick, marks[0].digest) == (0, match.digest()), "it does not begin as the kit does")
        while True:
            for order in timeline.orders_at(match.tick):
                _give(recording, order)
                _check_time(replay, match, began)
            if match.tick == marks[-1].tick or match.outcome:
                break
            recording.step()
            require(pulse(match) == timeline.pulse_after(match.tick), _differs(match))
            _check_time(replay, match, began)
        require((match.tick, match.digest()) == (marks[-1].tick, marks[-1].digest), _differs(match))
    _check_ending(replay, match)
    recording.notes = list(replay.header.notes)
    return recording


def take_on_trust(replay: Archive, packed: Packed, launch: Launch) -> tuple[Match, Chronicle]:
    """For one that cannot be played again: the match as its last snapshot has it."""
    _check_plan(replay, packed, launch)
    stored = StoredMatch(replay)
    _check_ending(replay, match := stored.restore(stored.last))
    return match, read_chronicle(replay, match)


def _check_plan(replay: Archive, packed: Packed, launch: Launch) -> None:
    header = replay.header
    if header.marks[-1].tick > MOST_TICKS:
        raise too_large(replay.label, f"it is longer than the limit of {MOST_SECONDS // 3600} hours")
    replay.check()
    with reading(replay.label):
        require(header.launch == launch, "it has another preset, seed or player than the kit's plan gives it")
        sources = parse_json(replay.read(SCENARIO, MOST_SCENARIO_BYTES))
        require(sources == [list(astuple(source)) for source in packed.sources], "its scenario is not the kit's")
        require(all(note.tick <= header.marks[-1].tick for note in header.notes), "it has a note after its end")


def _give(recording: Recording, order: Order) -> None:
    match = recording.match
    own = not match.launch.stand_in and order.owner == match.records[match.human or 0].id
    require(own and order.kind not in _NOT_FOR_TESTERS, "it holds an order that no tester can give")
    require(recording.submit(order) is None, _differs(match))


def _check_time(replay: Archive, match: Match, began: float) -> None:
    if time.process_time() - began > SPARE_SECONDS + match.seconds:
        raise too_large(replay.label, "it takes longer to verify than it can have taken to play")


def _check_ending(replay: Archive, match: Match) -> None:
    with reading(replay.label):
        claimed = replay.header.outcome, replay.header.seconds
        require(claimed == (match.outcome, match.seconds), "it claims another ending than it has")
        if not match.launch.stand_in:
            require(match.outcome or match.tick == MOST_TICKS, "it stops before the battle ends")
            require(not match.stand_in_played, "a bot played it")


def _differs(match: Match) -> str:
    return f"from {clock(match.seconds)} it does not play as it was recorded"


@lru_cache(2)
def _ground_of(packed: Packed) -> Ground:
    return build_ground(packed.scenario)
