"""A sweep for programs."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from game.lab.sweep.plan import MATERIAL
from game.lab.sweep.search import Search, Sweep
from game.lab.sweep.words import CAVEAT, headline, remarks


def as_document(sweep: Sweep) -> dict[str, Any]:
    plan, parts = sweep.plan, [_part(search) for search in sweep.searches]
    run = {"first_seed": plan.seed, "complete": sweep.complete, "caveat": CAVEAT}
    if not plan.is_campaign:
        return parts[0] | run
    own: dict[str, Any] = {"scenario": plan.id, "points": [], "estimate": None, "interval": None, "missions": parts}
    return _settings(sweep.searches[-1]) | _totals(sweep.searches) | own | run


def _part(search: Search) -> dict[str, Any]:
    answer, totals = search.answer, _totals([search])
    totals["confirmed"]["agrees"] = search.agrees
    return _settings(search) | {
        "range": [search.axis.scale.low, search.axis.scale.high],
        "points": [asdict(point) for point in search.points],
        **totals,
        "estimate": answer.estimate,
        "interval": answer.interval and list(answer.interval),
        "verdict": answer.verdict,
        "direction": None if answer.rising is None else "rising" if answer.rising else "falling",
        "words": [headline(search), *remarks(search)],
    }


def _settings(search: Search) -> dict[str, Any]:
    plan, number = search.axis.plan, search.axis.number
    return {
        "scenario": search.axis.scenario.id,
        "vary": number.path if number else MATERIAL,
        "bot": plan.bot,
        "target": plan.target,
        "difficulty": search.axis.difficulty.id if number else None,
    }


def _totals(searches: Sequence[Search]) -> dict[str, Any]:
    return {
        "rules_changed": sorted({path for search in searches for path in search.axis.scenario.rules.changed}),
        "matches": sum(search.total.matches for search in searches),
        "undecided": sum(search.total.undecided for search in searches),
        "failed": sum(search.failed for search in searches),
        "confirmed": {
            key: sum(getattr(search.confirmed, key) for search in searches) for key in ("matches", "wins", "undecided")
        },
    }
