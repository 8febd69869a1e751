"""Hands over a replay that was recorded at another time or on another machine."""

from functools import lru_cache

from game.content.scenario import Scenario, Source, scenario_from
from game.lab.playing.bouts import Result
from game.storage.archive import Archive
from game.storage.errors import StorageError
from game.storage.replays import replay_output
from game.storage.stored_match import relabelled


def deliver_replay(result: Result, replay: bytes) -> Result:
    """Writes it where the bout asks, as if played here and now. If it cannot, the match fails, as it would have."""
    bout = result.bout
    assert bout.replay
    try:
        archive = Archive(replay, "The match's replay", "replay")
        replay_output(bout.replay).write(relabelled(archive, _scenario(bout.sources, bout.override), bout.launch))
    except StorageError as error:
        return Result(bout, None, error=f"StorageError: {error}")
    return result


@lru_cache(maxsize=1)
def _scenario(sources: tuple[Source, ...], override: Source | None) -> Scenario:
    return scenario_from(*sources, override=override)
