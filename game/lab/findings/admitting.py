"""Decides which returns count: those of this kit whose every battle verifies, once each."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from game.kits.fighting import MOST_SECONDS
from game.kits.gathering import Found, Gathered, Skipped
from game.kits.kit import Kit
from game.lab.findings.collection import Collection, Played, Returned, replay_name
from game.lab.findings.rechecking import Recheck, Rechecked
from game.lab.playing.bouts import Result


def rechecks(gathered: Gathered, kit: Kit) -> Iterator[Recheck]:
    bare = replace(kit, scenarios=())
    for found in (found for found in gathered.found if found.sent.kit.id == kit.id):
        tester = found.sent.tester
        for battle, path in zip(kit.battles(tester.row), found.replays, strict=False):
            packed, preset = battle.setting
            launch = battle.setting.launch(tester.seed, tester.bot)
            label, name = f"Its replay of {battle.alias}", replay_name(tester, battle)
            yield Recheck((), preset, launch, MOST_SECONDS, None, path, kit=bare, packed=packed, label=label, name=name)


def admit(gathered: Gathered, kit: Kit, results: Iterable[Result]) -> Collection:
    """`results` are those of all the `rechecks`."""
    by_replay = {result.bout.replay: result for result in results}
    sound, skipped = [], list(gathered.skipped)
    for found in gathered.found:
        if (other := found.sent.kit).id != kit.id:
            skipped.append(Skipped(found.file, f"It is of another kit: {other.id}, “{other.title}”, and not {kit.id}."))
        elif fault := next(filter(None, (by_replay[path].error for path in found.replays)), None):
            skipped.append(Skipped.of(found.file, fault))
        else:
            sound.append(_returned(found, by_replay))
    returns = list(_once_each(sound, skipped))
    returns.sort(key=lambda each: (each.tester.bot or "", each.tester.number or 2**31, each.file))
    return Collection(kit, returns, sorted(skipped))


def _returned(found: Found, results: Mapping[Path | None, Result]) -> Returned:
    sent, matches = found.sent, []
    for battle, answers, path in zip(sent.battles, sent.answers, found.replays, strict=True):
        result = results[path]
        assert isinstance(result, Rechecked) and result.course
        matches.append(Played(sent.tester, battle, answers, result.course, result.digest, path))
    return Returned(found.file, sent.tester, tuple(matches))


def _once_each(returns: list[Returned], skipped: list[Skipped]) -> Iterator[Returned]:
    """Of a tester's several, the fullest counts. A battle that has come before is a copy, whoever signs it."""
    first: dict[object, str] = {}
    for each in sorted(returns, key=_fullness, reverse=True):
        tester = each.tester
        battles = [(tester.bot, tester.seed, match.setting, match.digest) for match in each.matches]
        if tester.id in first:
            skipped.append(Skipped(each.file, f"It is a duplicate: the same tester sent {first[tester.id]}."))
        elif copied := next((first[battle] for battle in battles if battle in first), None):
            skipped.append(Skipped(each.file, f"It is a duplicate: it holds the very battles of {copied}."))
        else:
            first |= dict.fromkeys([tester.id, *battles], each.file)
            yield each


def _fullness(returned: Returned) -> tuple[int, float]:
    return len(returned.matches), sum(match.course.measures.seconds for match in returned.matches)
