"""The lab's claims as remarks, each with the moment of a replay that shows it."""

from game.lab.ladder.findings import MORE_SECONDS, findings
from game.lab.ladder.standings import Climb, Rung
from game.lab.ladder.why.claims import Claim
from game.lab.ladder.why.inquest import Inquest, deciding_turn
from game.lab.ladder.why.omissions import never_happened
from game.rules.ruleset import Ruleset
from game.sim.units import ticks
from game.terrain.grid import to_units
from game.ui.measure.reading import Moment, Remark, Tone
from game.ui.parts.moments import LEAD


def why_lost(heading: str, rung: Rung, rules: Ruleset) -> list[Remark]:
    inquest = Inquest(rung, rules)
    if not inquest.lost:
        return []
    causes = (_remark(claim, "loss") for claim in inquest.causes)
    return [Remark(heading, "heading"), *causes, *(_remark(claim, "plain") for claim in inquest.details)]


def conclusions(climb: Climb) -> list[Remark]:
    found = [
        Remark(finding.words.removesuffix(MORE_SECONDS), "good" if finding.good else "doubt")
        for finding in findings(climb)
    ]
    missed = [_remark(claim, "plain") for claim in never_happened(climb)]
    return [*_headed(f"The presets, for the {climb.bot}", found), *_headed("What never happened", missed)]


def _headed(heading: str, remarks: list[Remark]) -> list[Remark]:
    return [Remark(heading, "heading"), *remarks] if remarks else []


def _remark(claim: Claim, tone: Tone) -> Remark:
    replay, turn = claim.example.result.bout.replay, deciding_turn(claim.example)
    place = (to_units(turn.x), to_units(turn.z)) if turn and turn.seconds == claim.seconds else None
    tick = max(ticks(claim.seconds) - LEAD, 0)
    return Remark(claim.words, tone, Moment(replay, tick, place) if replay else None)
