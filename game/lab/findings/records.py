"""The findings for programs and spreadsheets."""

import csv
import io
from dataclasses import asdict
from typing import Any

from game.bots import BOTS
from game.kits.answers import SCALES
from game.kits.gathering import Skipped
from game.kits.kit import Setting
from game.lab.findings.benchmark import nearest_bots
from game.lab.findings.collection import Collection, Played, Returned
from game.lab.findings.figures import Balance, Contrast, Group, bot_wins, contrasts, groups
from game.lab.findings.words import caution, findings
from game.lab.ladder.findings import CAVEAT
from game.lab.spreadsheet import as_text
from game.phrases import clock
from game.sim.units import TICKS_PER_SECOND

_OF_THE_GROUP = ("testers", "wins", "named", "difficulty", "difficulty_low", "difficulty_high")
COLUMNS = (
    *("kit", "tester", "name", "bot", "experience", "nearest_bot", "battle", "scenario", "preset", "seed"),
    *("outcome", "seconds", "difficulty", "fair", "fun", "guess", "comment", "notes"),
    *("turned_at", "x", "z", "whereabouts", "troops_lost", "strength_destroyed"),
    *("waves_asked", "waves_arrived", "waves_in_full", "verified", "replay", "file"),
    *(f"group_{figure}" for figure in _OF_THE_GROUP),
    *(f"{bot}_win_rate" for bot in BOTS),
)


def as_document(collection: Collection) -> dict[str, Any]:
    kit, balance = collection.kit, Balance.of(collection)
    levels = (None, *collection.levels)
    return {
        "kit": kit.id,
        "testers": len(collection.people),
        "bots": len(collection.dry_runs),
        "skipped": [each._asdict() for each in collection.skipped],
        "matches": [_match(match) for match in collection.matches],
        "returns": [_return(collection, each) for each in collection.returns],
        "groups": [_group(group) for group in groups(collection)],
        "contrasts": [_contrast(contrast) for level in levels for contrast in contrasts(collection, level)],
        "bot_results": [
            _setting(setting) | {"bot": bot, "matches": wins.of, "wins": wins.part, "interval": wins.interval}
            for setting in kit.settings
            for bot in BOTS
            if (wins := bot_wins(collection, setting, bot)).of
        ],
        "order": {
            "even": balance.even,
            "places": [_setting(setting) | {"counts": counts} for setting, counts in balance.places.items()],
        },
        "findings": [asdict(finding) for finding in findings(collection)],
        "caution": caution(collection),
        "caveat": CAVEAT,
    }


def without_returns(skipped: list[Skipped]) -> dict[str, Any]:
    """The keys that a program can always count on."""
    return {"kit": None, "testers": 0, "bots": 0, "skipped": [each._asdict() for each in skipped], "matches": []}


def _setting(setting: Setting) -> dict[str, Any]:
    return {"scenario": setting.packed.name, "preset": setting.preset.id}


def _match(match: Played) -> dict[str, Any]:
    course, moment = match.course, match.course.moment
    return {
        "tester": match.tester.id,
        "bot": match.tester.bot,
        **_setting(match.setting),
        "outcome": course.outcome,
        "seconds": course.measures.seconds,
        "battle": match.battle.letter,
        "seed": match.tester.seed,
        "digest": match.digest,
        "verified": course.verified,
        "answers": match.answers and match.answers.model_dump(),
        "notes": [{"seconds": note.tick / TICKS_PER_SECOND, "text": note.text} for note in course.notes],
        "turned": {"seconds": moment.seconds, "x": moment.x, "z": moment.z} if moment.fought else None,
        "waves": asdict(course.waves),
        "replay": match.link,
    }


def _return(collection: Collection, each: Returned) -> dict[str, Any]:
    tester = each.tester
    about = {"tester": tester.id, "bot": tester.bot, "name": tester.name or None, "experience": tester.experience}
    return about | {"file": each.file, "nearest_bots": [] if tester.bot else nearest_bots(collection, each)}


def _group(group: Group) -> dict[str, Any]:
    ratings = {scale: group.rating(scale) for scale in SCALES}
    return {
        **_setting(group.setting),
        "experience": group.level,
        "testers": len(group.matches),
        "wins": group.wins.part,
        "gave_up": group.count("gave_up"),
        "interval": group.wins.interval,
        **{
            scale: {"mean": each.mean, "interval": each.interval, "counts": each.counts}
            for scale, each in ratings.items()
        },
        "guesses": dict(group.guesses),
        "waves_short": group.waves_in_full.of - group.waves_in_full.part,
    }


def _contrast(contrast: Contrast) -> dict[str, Any]:
    up, down = contrast.felt("difficulty")
    return {
        "first": _setting(contrast.first),
        "second": _setting(contrast.second),
        "experience": contrast.level,
        "pairs": len(contrast.pairs),
        "up": up,
        "down": down,
        "p": contrast.p,
        "told_apart": contrast.told_apart.part if contrast.of_presets else None,
    }


def as_csv(collection: Collection) -> bytes:
    """With the mark by which Excel knows UTF-8."""
    text = io.StringIO()
    writer = csv.DictWriter(text, COLUMNS)
    writer.writeheader()
    for each in collection.returns:
        nearest = "" if each.tester.bot else next(iter(nearest_bots(collection, each)), "")
        for match in each.matches:
            row = _row(collection, match) | {"nearest_bot": nearest, "file": each.file}
            writer.writerow({key: as_text(cell) if isinstance(cell, str) else cell for key, cell in row.items()})
    return text.getvalue().encode("utf-8-sig")


def _row(collection: Collection, match: Played) -> dict[str, Any]:
    course, tester, moment = match.course, match.tester, match.course.moment
    row = {key: value for key, value in _match(match).items() if key in COLUMNS}
    row |= {
        "kit": collection.kit.id,
        "name": tester.name,
        "experience": tester.experience,
        "notes": " | ".join(f"{clock(note.tick / TICKS_PER_SECOND)} {note.text}" for note in course.notes),
        "turned_at": moment.seconds,
        "x": moment.x,
        "z": moment.z,
        "whereabouts": moment.whereabouts,
        "troops_lost": course.measures.troops_lost,
        "strength_destroyed": course.measures.strength_destroyed,
        "waves_asked": course.waves.asked,
        "waves_arrived": course.waves.arrived,
        "waves_in_full": course.waves.in_full,
    }
    rates = {bot: bot_wins(collection, match.setting, bot).rate for bot in BOTS}
    row |= {f"{bot}_win_rate": round(rate, 4) for bot, rate in rates.items() if rate is not None}
    if match.answers:
        group = Group.of(collection, match.setting, tester.experience)
        felt = group.rating("difficulty")
        figures = len(group.matches), group.wins.part, group.named.part, felt.mean, *felt.interval
        row |= match.answers.model_dump()
        row |= {f"group_{name}": figure for name, figure in zip(_OF_THE_GROUP, figures, strict=True)}
    return row
