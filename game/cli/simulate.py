"""`simulate`: a match with no window."""

from argparse import Namespace

from game.cli.arguments import UsageError
from game.cli.kit_playing import named_kit, simulate_kit
from game.cli.launching import chosen_launch, chosen_scenario, loaded_match
from game.cli.summary import print_match
from game.cli.tables import progress_bar
from game.cli.terminal import BAD_CONTENT, SUCCESS, complain
from game.match import Match
from game.sim.units import TICKS_PER_SECOND, ticks
from game.storage.errors import StorageError
from game.storage.header import checked_name
from game.storage.log import start_log
from game.storage.recording import Recording
from game.storage.replays import replay_output
from game.storage.saves import save_match


def simulate(options: Namespace) -> int:
    if kit := named_kit(options, "idle", "save"):
        return simulate_kit(kit, options)
    if options.save is not None:
        try:
            checked_name(options.save)
        except StorageError as error:
            raise UsageError(f"--save: {error}") from None
    if options.record:
        replay_output(options.record).check()
    start_log()
    match, recording = _begin(options)
    _play(match, recording, options.seconds)
    # One output that cannot be written must not cost the others.
    failures = []
    if options.save is not None:
        try:
            save_match(match, options.save, past=recording.past() if recording else None)
        except StorageError as error:
            failures.append(error)
    if recording and options.record:
        try:
            recording.write(options.record)
        except StorageError as error:
            failures.append(error)
    for failure in failures:
        complain(str(failure))
    print_match(match, options.json)
    return BAD_CONTENT if failures else SUCCESS


def _begin(options: Namespace) -> tuple[Match, Recording | None]:
    """A match that will be saved is recorded too, so that a replay made after loading it is whole."""
    recorded = options.record or options.save is not None
    if options.idle and options.bot:
        raise UsageError("--bot plays the human's seat, and --idle gives it no orders; choose one")
    if options.load is not None:
        recording, _ = loaded_match(options, stand_in=not options.idle)
        return recording.match, recording if recorded else None
    scenario, ground = chosen_scenario(options)
    if options.idle and options.observe and scenario.mission:
        raise UsageError("--observe has the stand-in play seat 1, and --idle gives it no orders; choose one")
    match = Match.start(scenario, chosen_launch(scenario, options, stand_in=not options.idle, bot=options.bot), ground)
    return match, Recording(match) if recorded else None


def _play(match: Match, recording: Recording | None, seconds: float) -> None:
    start, end = match.seconds, match.tick + ticks(seconds)
    with progress_bar("game seconds") as bar:
        task = bar.add_task("", total=seconds)
        while match.tick < end and match.outcome is None:
            (recording or match).run(min(end - match.tick, TICKS_PER_SECOND) / TICKS_PER_SECOND)
            bar.update(task, completed=match.seconds - start)
