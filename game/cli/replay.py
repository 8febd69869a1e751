"""`replay`: watches a replay, or verifies it."""

from argparse import Namespace

from game.cli.summary import print_match
from game.cli.terminal import BAD_CONTENT, SUCCESS, complain, tell, warn
from game.cli.window import show
from game.phrases import clock
from game.sim.units import TICKS_PER_SECOND
from game.storage.log import start_log
from game.storage.playback import Playback, verify_replay


def replay(options: Namespace) -> int:
    start_log()
    if not options.verify:
        return show(options, replay=_cued(Playback(options.file), options.at))
    verified = verify_replay(options.file)
    for words in verified.warnings:
        warn(words)
    print_match(verified.match, options.json, resimulated=verified.resimulated)
    if (tick := verified.first_difference) is not None:
        complain(f"{options.file} first differs at tick {tick} ({clock(tick / TICKS_PER_SECOND)})")
        return BAD_CONTENT
    tell("The replay verifies." if verified.resimulated else "The replay is whole, and every snapshot loads.")
    return SUCCESS


def _cued(playback: Playback, seconds: int | None) -> Playback:
    if seconds is not None:
        first, last = (tick // TICKS_PER_SECOND for tick in (playback.first_tick, playback.last_tick))
        if not first <= seconds <= last:
            warn(f"--at {clock(seconds)} is outside the replay, which runs from {clock(first)} to {clock(last)}")
        playback.seek(seconds * TICKS_PER_SECOND)
    return playback
