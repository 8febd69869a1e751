"""Campaign progress. It is kept by the files' references, so two campaigns with one id never mix."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from game.content.campaigns import Campaign, Chapter
from game.content.scenario import Scenario
from game.difficulty import Preset, resolve_difficulty
from game.documents.errors import ContentError
from game.storage.database import change, query, reference_key

if TYPE_CHECKING:
    from game.match import Match


@dataclass(frozen=True)
class Standing:
    """One mission of a campaign. One that is missing or broken has a `problem` and no `scenario`."""

    chapter: Chapter
    scenario: Scenario | None
    problem: str
    unlocked: bool
    best: Preset | None
    """The hardest preset that it has been won on."""


def why_no_credit(match: "Match") -> str | None:
    """Why a win here is not the player's campaign win; None if it is."""
    reasons = {
        "The stand-in played your seat": match.stand_in_played,
        "An event was fired from the playtest panel": match.script.state.forced,
        "The rules were changed with --rules": match.scenario.override,
        "A trial was played instead of a preset": any(
            each.is_trial for each in (match.baseline, *match.presets.values())
        ),
    }
    return next(
        (f"{reason}, so a win does not count for the campaign." for reason in filter(reasons.get, reasons)), None
    )


def record_victory(match: "Match") -> None:
    """Does nothing unless the player has won a battle of a campaign. It counts at the easiest preset an enemy had."""
    if match.outcome != "victory" or match.launch.campaign is None or match.human is None or why_no_credit(match):
        return
    owners = match.world.state.owners
    enemies = [owner.id for owner in owners if owner.is_seat and owner.side != owners[match.human].side]
    presets = [match.presets[enemy] for enemy in enemies if enemy in match.presets]
    easiest = min(presets, key=lambda preset: preset.rank, default=match.baseline)
    keys = reference_key(match.launch.campaign), reference_key(match.scenario.reference)
    change("INSERT OR IGNORE INTO progress VALUES (?, ?, ?)", *keys, easiest.id)


def best_presets(campaign: Campaign) -> dict[str, Preset]:
    """By the reference of each mission won. Raises `StorageError`."""
    rows = query(
        "SELECT CAST(mission AS BLOB), difficulty FROM progress WHERE campaign = ?", reference_key(campaign.reference)
    )
    wins = [(mission.decode(errors="surrogatepass"), resolve_difficulty(preset)) for mission, preset in rows]
    return dict(sorted(wins, key=lambda win: win[1].rank))


def standings(campaign: Campaign, best: dict[str, Preset]) -> list[Standing]:
    """In playing order, given `best_presets` (or {} if that failed). A mission that cannot be played blocks none."""
    found, way_is_open = [], True
    for chapter in campaign.chapters:
        try:
            scenario = campaign.load_mission(chapter)
        except ContentError as error:
            found.append(Standing(chapter, None, str(error), way_is_open, None))
            continue
        won_on = best.get(scenario.reference)
        found.append(Standing(chapter, scenario, "", way_is_open or won_on is not None, won_on))
        way_is_open = won_on is not None
    return found
