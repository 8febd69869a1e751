"""Why matches were lost."""

from collections.abc import Sequence

from game.lab.playing.bouts import Result
from game.phrases import clock
from game.ui.measure.reading import Moment, Remark


def why_lost(heading: str, results: Sequence[Result]) -> list[Remark]:
    found = [
        Remark(f"Seed {result.bout.launch.seed} was lost at {clock(result.measures.seconds)}.", "loss", Moment(replay))
        for result in results
        if result.measures and result.measures.outcome == "defeat" and (replay := result.bout.replay)
    ]
    return [Remark(heading, "heading"), *found] if found else []
