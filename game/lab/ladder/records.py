"""A ladder for programs and spreadsheets."""

import csv
import io
from dataclasses import asdict
from typing import Any

from game.bots import Bot
from game.content.scenario import Scenario
from game.lab.ladder.against.records import against_document
from game.lab.ladder.findings import CAVEAT, findings
from game.lab.ladder.replay_links import replay_link
from game.lab.ladder.schedule import OLD
from game.lab.ladder.standings import DELIVERY, MEASURES, Climb, Ladder, Standings
from game.lab.ladder.why.inquest import Inquest
from game.lab.ladder.why.omissions import never_happened
from game.lab.playing.bouts import Result
from game.lab.spreadsheet import as_text

COLUMNS = ("scenario", "preset", "seed", "outcome", *MEASURES, "digest", "replay", "error", *DELIVERY, "bot", "version")


def as_document(ladder: Ladder) -> dict[str, Any]:
    bots = [_played_by(ladder, bot) for bot in ladder.bots]
    document = {
        "scenario": ladder.id,
        "rules_changed": sorted({path for scenario in ladder.scenarios for path in scenario.rules.changed}),
        **({} if ladder.is_campaign else _about(ladder.scenarios[0])),
        **bots[0],
        "bots": bots,
        "seeds": len(ladder.seeds),
        "first_seed": ladder.seeds[0],
        "complete": ladder.complete,
        "caveat": CAVEAT,
    }
    return document | {"against": against} if (against := against_document(ladder)) else document


def _played_by(ladder: Ladder, bot: Bot) -> dict[str, Any]:
    if not ladder.is_campaign:
        return _standings(ladder.standing(ladder.scenarios[0], bot))
    missions = [_about(each) | _standings(ladder.standing(each, bot)) for each in ladder.scenarios]
    return _climb(ladder.total(bot)) | {"missions": missions}


def _about(scenario: Scenario) -> dict[str, Any]:
    return {"scenario": scenario.id, "fingerprint": scenario.fingerprint, "rules_changed": [*scenario.rules.changed]}


def _climb(climb: Climb) -> dict[str, Any]:
    return {
        "bot": climb.bot,
        "presets": [rung.report() for rung in climb.rungs],
        "steps": [step.report() for step in climb.steps],
        "findings": [asdict(finding) for finding in findings(climb)],
    }


def _standings(standings: Standings) -> dict[str, Any]:
    inquests = [Inquest(rung, standings.scenario.rules) for rung in standings.rungs]
    why_lost = [
        {
            "preset": inquest.rung.preset.id,
            "losses": len(inquest.lost),
            "causes": [claim.report() for claim in inquest.causes],
            "details": [claim.report() for claim in inquest.details],
            "types": [worth.report() for worth in inquest.worths],
        }
        for inquest in inquests
        if inquest.lost
    ]
    return _climb(standings) | {"why_lost": why_lost, "never_happened": [c.report() for c in never_happened(standings)]}


def as_csv(ladder: Ladder) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, COLUMNS)
    writer.writeheader()
    for version, name in zip(ladder.versions, ("new", OLD) if ladder.against else ("",), strict=True):
        for standings in version.standings:
            for result in (result for rung in standings.rungs for result in rung.results):
                writer.writerow({"scenario": as_text(standings.scenario.id), **_row(result), "version": name})
    return text.getvalue()


def _row(result: Result) -> dict[str, object]:
    return {
        "preset": result.bout.preset.id,
        "seed": result.bout.launch.seed,
        **(asdict(result.measures) if result.measures else {"outcome": "failed"}),
        "digest": result.digest,
        "replay": replay_link(result),
        "error": as_text(result.error),
        "bot": result.bout.launch.bot,
    }
