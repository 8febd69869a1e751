"""A worker's job: to play one returned battle again, and tell how it went."""

from dataclasses import dataclass
from pathlib import Path
from statistics import median_low

from game.chronicle.record import Chronicle
from game.chronicle.telling import story_of, whereabouts
from game.chronicle.turning import turning_of
from game.forces.ledger import TO_COME
from game.kits.answers import Outcome
from game.kits.fighting import outcome_of
from game.kits.kit import Kit, Packed
from game.kits.verifying import can_be_played_again, play_again, take_on_trust
from game.lab.playing.bouts import Bout, Measures, Result, measures_of
from game.match import Match
from game.mission.ending_text import ending_text
from game.sim.units import TICKS_PER_SECOND
from game.storage.archive import Archive
from game.storage.errors import StorageError
from game.storage.header import Note
from game.storage.stored_match import replay_of
from game.terrain.grid import to_tiles


@dataclass(frozen=True, kw_only=True)
class Recheck(Bout):
    """Its `replay` is the returned one, which is replaced by the one recorded as it is played again."""

    kit: Kit
    """Without its scenarios, of which only one is wanted."""
    packed: Packed
    label: str
    """What causes call the replay, as a sentence's subject."""
    name: str
    """What the new replay is called."""


@dataclass(frozen=True)
class Waves:
    """The enemy's waves, risings and events' troops."""

    asked: int
    """The troops of those that came."""
    arrived: int
    short_of_cap: int
    short_of_ground: int
    unsent: int
    """How many had not come when the battle ended."""

    @property
    def in_full(self) -> bool:
        return not (self.short_of_cap or self.short_of_ground)


@dataclass(frozen=True)
class Moment:
    """The fight that decided the battle, or the costliest; with no fight, the player's army at the end."""

    seconds: int
    x: int
    z: int
    whereabouts: str
    fought: bool
    why: str = ""


@dataclass(frozen=True)
class Course:
    outcome: Outcome
    measures: Measures
    ending: str
    moment: Moment
    waves: Waves
    notes: tuple[Note, ...]
    verified: bool
    """False for one that was played on an earlier simulation, and is taken on trust."""


@dataclass(frozen=True)
class Rechecked(Result):
    course: Course | None = None


def recheck(bout: Bout) -> Result:
    assert isinstance(bout, Recheck) and bout.replay
    try:
        returned = Archive(bout.replay.read_bytes(), bout.label, "replay")
        if verified := can_be_played_again(returned, bout.kit):
            recording = play_again(returned, bout.packed, bout.launch)
            match, chronicle = recording.match, recording.chronicle
            kept = Archive(replay_of(match, recording.past()), bout.label, "replay")
        else:
            (match, chronicle), kept = take_on_trust(returned, bout.packed, bout.launch), returned
    except StorageError as error:
        return Result(bout, None, error=str(error))
    _write_named(kept, bout.name, bout.replay)
    measures, notes = measures_of(match), returned.header.notes
    moment = _moment(match, chronicle)
    course = Course(outcome_of(match), measures, ending_text(match.script), moment, _waves(match), notes, verified)
    return Rechecked(bout, measures, match.digest(), course=course)


def _write_named(replay: Archive, name: str, path: Path) -> None:
    path.write_bytes(replay.with_header(replay.header.model_copy(update={"name": name})))


def _moment(match: Match, chronicle: Chronicle) -> Moment:
    turning, troops = turning_of(match, chronicle), match.world.troops
    if fight := turning.fight:
        tick, (x, z), why = fight.joined, fight.place, story_of(match, fight, turning).why
    else:
        own = troops.owner == match.human
        tick, (x, z), why = match.tick, match.script.state.camps[match.human or 1], ""
        if own.any():
            x, z = median_low(troops.x[own].tolist()), median_low(troops.z[own].tolist())
    place = round(to_tiles(x)), round(to_tiles(z))
    return Moment(tick // TICKS_PER_SECOND, *place, whereabouts(match, x, z), fight is not None, why)


def _waves(match: Match) -> Waves:
    side = match.records[match.human or 1].side
    friends = {owner.id for owner in match.records if owner.side == side}
    hostile = [each for each in match.ledger if each.source in TO_COME and (each.zone or each.owner not in friends)]
    came = [force for force in hostile if force.arrived is not None]
    return Waves(
        sum(force.asked for force in came),
        sum(force.arrived or 0 for force in came),
        sum(force.short_of_cap for force in came),
        sum(force.short_of_ground for force in came),
        len(hostile) - len(came),
    )
