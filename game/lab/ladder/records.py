"""A ladder for programs and spreadsheets."""

import csv
import io
from dataclasses import asdict
from typing import Any

from game.bots import Bot
from game.content.scenario import Scenario
from game.lab.ladder.findings import CAVEAT, findings
from game.lab.ladder.standings import DELIVERY, MEASURES, Climb, Ladder
from game.lab.playing.bouts import Result

REPLAYS = "replays"
COLUMNS = ("scenario", "preset", "seed", "outcome", *MEASURES, "digest", "replay", "error", *DELIVERY, "bot")


def as_document(ladder: Ladder) -> dict[str, Any]:
    bots = [_played_by(ladder, bot) for bot in ladder.bots]
    return {
        "scenario": ladder.id,
        "rules_changed": _rules_changed(*ladder.scenarios),
        **bots[0],
        "bots": bots,
        "seeds": len(ladder.seeds),
        "first_seed": ladder.seeds[0],
        "complete": len(ladder.results) == ladder.planned,
        "caveat": CAVEAT,
    }


def _played_by(ladder: Ladder, bot: Bot) -> dict[str, Any]:
    if not ladder.is_campaign:
        return _climb(ladder.standing(ladder.scenarios[0], bot))
    missions = [
        {"scenario": each.id, "rules_changed": _rules_changed(each), **_climb(ladder.standing(each, bot))}
        for each in ladder.scenarios
    ]
    return _climb(ladder.total(bot)) | {"missions": missions}


def _rules_changed(*scenarios: Scenario) -> list[str]:
    return list(dict.fromkeys(path for scenario in scenarios for path in scenario.rules.changed))


def _climb(climb: Climb) -> dict[str, Any]:
    return {
        "bot": climb.bot,
        "presets": [rung.report() for rung in climb.rungs],
        "steps": [step.report() for step in climb.steps],
        "findings": [asdict(finding) for finding in findings(climb)],
    }


def as_csv(ladder: Ladder) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, COLUMNS)
    writer.writeheader()
    for standings in ladder.standings:
        for result in (result for rung in standings.rungs for result in rung.results):
            writer.writerow(
                {
                    "scenario": _as_text(standings.scenario.id),
                    "preset": result.bout.preset.id,
                    "seed": result.bout.launch.seed,
                    **(asdict(result.measures) if result.measures else {"outcome": "failed"}),
                    "digest": result.digest,
                    "replay": replay_link(result),
                    "bot": standings.bot,
                    "error": _as_text(result.error),
                }
            )
    return text.getvalue()


def replay_link(result: Result) -> str:
    """From the report's folder; empty if there is none."""
    return f"{REPLAYS}/{result.bout.replay.name}" if result.bout.replay and result.measures else ""


def _as_text(cell: str) -> str:
    """A spreadsheet runs a cell that starts like a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
