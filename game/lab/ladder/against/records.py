"""A comparison, for programs."""

from dataclasses import asdict
from operator import attrgetter
from typing import Any

from game.lab.ladder.against.answer import Revision, answer_of, in_words
from game.lab.ladder.against.changes import Change, Comparison, split_of
from game.lab.ladder.standings import MEASURES, Ladder

MOST_EDITS = 200


def against_document(ladder: Ladder) -> dict[str, Any]:
    """Empty if it was played against nothing."""
    if not (answer := answer_of(ladder)):
        return {}
    parts = [_revision(revision) for revision in answer.revisions]
    whole = {"missions": parts} if ladder.is_campaign else parts[0]
    told = {"scenario": ladder.versions[-1].id, "answer": answer.words, "notes": answer.notes}
    return whole | _comparison(answer.comparison) | told


def _revision(revision: Revision) -> dict[str, Any]:
    return {
        "scenario": revision.old.id,
        "fingerprint": revision.old.fingerprint,
        "edits": [asdict(edit) for edit in revision.edits[:MOST_EDITS]],
        "edit_count": len(revision.edits),
        "answer": in_words(revision.comparison),
        **_comparison(revision.comparison),
    }


def _comparison(comparison: Comparison) -> dict[str, Any]:
    presets: dict[str, list[dict[str, Any]]] = {}
    for change in comparison.changes:
        presets.setdefault(change.bot, []).append(_change(comparison, change))
    bots = [{"bot": bot, "presets": its} for bot, its in presets.items()]
    overall = comparison.overall.report() | {"p_adjusted": round(comparison.overall_chance, 4)}
    return {"verdict": comparison.verdict, "overall": overall, "presets": bots[0]["presets"], "bots": bots}


def _change(comparison: Comparison, change: Change) -> dict[str, Any]:
    return {
        "preset": change.preset.id,
        "pairs": len(change.pairs),
        "old_wins": change.wins[0],
        "new_wins": change.wins[1],
        "difference": change.difference and round(change.difference, 4),
        "interval": list(change.interval),
        **change.split.report(),
        "p_adjusted": round(comparison.chances[change], 4),
        "measures": {
            name: {"difference": change.mean_change(name), **split_of(change.pairs, attrgetter(name)).report()}
            for name in MEASURES
        },
    }
