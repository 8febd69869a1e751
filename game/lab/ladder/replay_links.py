"""Where a report's replays are."""

from game.lab.playing.bouts import Result

REPLAYS = "replays"


def replay_link(result: Result) -> str:
    """From the report's folder; empty if there is none."""
    return f"{REPLAYS}/{result.bout.replay.name}" if result.bout.replay and result.measures else ""
