"""`collect`: verifies the returns of a blind playtest, and reports on them."""

import os
from argparse import Namespace
from collections.abc import Generator, Iterator
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from game.cli.findings_tables import print_findings
from game.cli.running import chosen_runner
from game.cli.tables import progress_bar
from game.cli.terminal import BAD_CONTENT, INTERRUPTED, SUCCESS, complain, print_json, tell, warn
from game.kits.gathering import Gathered, Skipped, gather, kits_by_likelihood
from game.kits.kit import Kit, read_kit
from game.lab.findings.admitting import admit, rechecks
from game.lab.findings.benchmark import bot_bouts
from game.lab.findings.collection import Collection
from game.lab.findings.folder import FindingsFolder, is_output
from game.lab.findings.rechecking import recheck
from game.lab.findings.records import without_returns
from game.lab.ladder.folder import PAGE, RESULTS
from game.lab.playing.bouts import Result
from game.lab.playing.pool import Pool
from game.storage.errors import StorageError

BOT_SEEDS = 5


def collect(options: Namespace) -> int:
    if missing := [place for place in options.returns if not os.path.lexists(place)]:
        raise StorageError(f"{missing[0]}: no such file or folder")
    named = options.kit and read_kit(options.kit)
    with TemporaryDirectory(prefix="muster-") as scratch:
        gathered = gather(
            options.returns, Path(scratch), lambda path: bool(options.out) and is_output(options.out, path)
        )
        if (kit := named or _likeliest_kit(gathered)) is None:
            return _nothing_counted(sorted(gathered.skipped), options)
        folder = options.out and FindingsFolder(options.out, kit)
        if folder:
            folder.check()
        bouts = list(rechecks(gathered, kit))
        with closing(Pool(options.jobs, recheck)) as pool:
            collection = admit(gathered, kit, _counted_off(pool.play(bouts), len(bouts), "battles verified"))
        if not collection.returns:
            return _nothing_counted(collection.skipped, options)
        _name_skipped(collection.skipped)
        code = _play_bots(collection, options)
        try:
            if folder:
                folder.write(collection)
                tell(f"Wrote {options.out / PAGE}, {RESULTS} and the replays")
        finally:
            print_findings(collection, options.json)
    return code


def _likeliest_kit(gathered: Gathered) -> Kit | None:
    kits = kits_by_likelihood(gathered)
    if len(kits) > 1:
        warn(f"the returns are of {len(kits)} kits, and only kit {kits[0].id} is counted; --kit FILE names another")
    return next(iter(kits), None)


def _counted_off(results: Generator[Result, None, None], total: int, unit: str) -> Iterator[Result]:
    with progress_bar(unit) as bar, closing(results):
        task = bar.add_task("", total=total)
        for result in results:
            yield result
            bar.advance(task)


def _play_bots(collection: Collection, options: Namespace) -> int:
    """They are there to stand beside people, so by default none play until a person has."""
    seeds = options.seeds if options.seeds is not None else BOT_SEEDS if collection.people else 0
    if not seeds:
        return SUCCESS
    planned = list(bot_bouts(collection.kit, seeds, options.seconds))
    settings, collection.bot_seeds, code = {bout: setting for setting, bout in planned}, seeds, SUCCESS
    tell(f"The bots have {len(planned)} matches to play, unless the cache has them. --seeds 0 does without.")
    try:
        with chosen_runner(options) as runner:
            for result in _counted_off(runner.play(settings), len(settings), "bots' matches"):
                bout = result.bout
                if result.measures:
                    collection.benchmark.setdefault((settings[bout], bout.launch.bot), []).append(result.measures)
                else:
                    code = BAD_CONTENT
                    complain(
                        f"{bout.launch.bot} on {bout.preset.name}, seed {bout.launch.seed}, failed: {result.error}"
                    )
    except KeyboardInterrupt:
        warn("interrupted; the bots' matches that finished are kept")
        return INTERRUPTED
    return code


def _name_skipped(skipped: list[Skipped]) -> None:
    for file, cause in skipped:
        warn(f"{file} is skipped. {cause}")


def _nothing_counted(skipped: list[Skipped], options: Namespace) -> int:
    _name_skipped(skipped)
    complain(f"there is no return that can be counted in {', '.join(map(str, options.returns))}")
    if options.json:
        print_json(without_returns(skipped))
    return BAD_CONTENT
