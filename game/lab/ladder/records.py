"""A ladder for programs and spreadsheets."""

import csv
import io
from dataclasses import asdict
from typing import Any

from game.lab.ladder.findings import CAVEAT, findings
from game.lab.ladder.standings import DELIVERY, MEASURES, Ladder, Standings
from game.lab.playing.bouts import Result

REPLAYS = "replays"
COLUMNS = ("scenario", "preset", "seed", "outcome", *MEASURES, "digest", "replay", "error", *DELIVERY)


def as_document(ladder: Ladder) -> dict[str, Any]:
    parts = [_part(standings) for standings in ladder.standings]
    totals: dict[str, Any] = {
        "scenario": ladder.id,
        "presets": [rung.report() for rung in ladder.totals],
        "missions": parts,
    }
    totals["rules_changed"] = sorted({path for part in parts for path in part["rules_changed"]})
    return (totals if ladder.is_campaign else parts[0]) | {
        "seeds": len(ladder.seeds),
        "first_seed": ladder.seeds[0],
        "complete": len(ladder.results) == ladder.planned,
        "caveat": CAVEAT,
    }


def _part(standings: Standings) -> dict[str, Any]:
    return {
        "scenario": standings.scenario.id,
        "rules_changed": list(standings.scenario.rules.changed),
        "presets": [rung.report() for rung in standings.rungs],
        "steps": [step.report() for step in standings.steps],
        "findings": [asdict(finding) for finding in findings(standings)],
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
