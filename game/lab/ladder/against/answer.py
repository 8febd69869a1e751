"""Answers "did my edit help?" in plain words."""

from collections.abc import Iterator
from dataclasses import dataclass

from game.content.scenario import Scenario
from game.lab.chance import SIGNIFICANCE
from game.lab.ladder.against.changes import Change, Comparison
from game.lab.ladder.against.edits import Edit, edits_between
from game.lab.ladder.standings import Ladder
from game.phrases import counted, listed

_MOST_NAMED = 3


@dataclass(frozen=True)
class Revision:
    """One scenario, and its old version."""

    new: Scenario
    old: Scenario
    edits: list[Edit]
    comparison: Comparison


@dataclass(frozen=True)
class Answer:
    words: str
    notes: list[str]
    comparison: Comparison
    revisions: list[Revision]


def answer_of(ladder: Ladder) -> Answer | None:
    if not (against := ladder.against):
        return None
    revisions = [
        Revision(new, old, edits_between(old, new), Comparison(ladder, [(new, old)])) for new, old in against.pairs
    ]
    # Missions that were not edited play alike, and would only water down the change in those that were.
    edited = [(each.new, each.old) for each in revisions if each.edits]
    comparison = Comparison(ladder, edited or against.pairs)
    notes = list(_notes(ladder, revisions, against.dropped))
    if alike := [f"{change.bot} on {change.preset.name}" for change in comparison.changes if change.alike]:
        where = f" for {listed(alike)}" * (len(alike) < len(comparison.changes))
        notes.append(f"Every seed played alike{where}, so more seeds will show nothing new there.")
    same = not edited and comparison.verdict == "unchanged"
    words = "There is no edit: what was compared has the same content in both." if same else in_words(comparison)
    return Answer(words, notes, comparison, revisions)


def in_words(comparison: Comparison) -> str:
    if not comparison.pairs:
        return "No seed was played on both versions, so there is nothing to compare."
    if comparison.verdict == "unchanged":
        return "The edit changed nothing: every match had the same result, length and losses."
    overall, seeds = comparison.overall, counted(comparison.trials, "seed")
    tally = f"the new version won more in {overall.up} of {seeds}, and less in {overall.down}"
    if comparison.verdict == "unclear":
        if not (overall.up or overall.down or any(change.split.up for change in comparison.changes)):
            return f"The edit did not change who won, in {seeds}.{_losses(comparison)}"
        return f"The edit's effect can't be told from chance: {tally}. Run more seeds.{_losses(comparison)}"
    clear = sorted(filter(comparison.is_clear, comparison.changes), key=lambda change: -abs(change.difference or 0))
    way = "easier in some places and harder in others" if comparison.verdict == "mixed" else comparison.verdict
    if not clear:
        return f"The edit made it {way} on the whole, though no one preset shows it alone: {tally}."
    more = f"; and {len(clear) - _MOST_NAMED} more" * (len(clear) > _MOST_NAMED)
    return f"The edit made it {way}: {'; '.join(map(_change_in_words, clear[:_MOST_NAMED]))}{more}."


def _change_in_words(change: Change) -> str:
    old, new = change.wins
    return f"the {change.bot} bot won {new} of {len(change.pairs)} on {change.preset.name}, against {old} before"


def _losses(comparison: Comparison) -> str:
    if not (losses := comparison.losses).clear:
        return ""
    way, seeds = ("more", losses.up) if losses.up > losses.down else ("fewer", losses.down)
    return f" But {way} troops were lost in {seeds} of {comparison.trials} seeds, which is beyond chance."


def judgement(comparison: Comparison, change: Change) -> str:
    if comparison.is_clear(change):
        return "easier" if change.split.up > change.split.down else "harder"
    if change.split.chance < SIGNIFICANCE:
        return "perhaps easier" if change.split.up > change.split.down else "perhaps harder"
    return "may be chance" if change.split.up or change.split.down else "same winners" if change.pairs else "not played"


def points(share: float | None) -> str:
    """`+35`, for a rise of 35 percentage points."""
    return "–" if share is None else f"{round(100 * share):+}".replace("-", "−") if round(100 * share) else "0"


def _notes(ladder: Ladder, revisions: list[Revision], dropped: tuple[Scenario, ...]) -> Iterator[str]:
    paired = [each.new for each in revisions]
    if added := [each.title for each in ladder.scenarios if each not in paired]:
        yield f"Only in the new version, and so not compared: {listed(added)}."
    if dropped:
        yield f"Only in the old version, and so not played: {listed([each.title for each in dropped])}."
    if 0 < (same := sum(not each.edits for each in revisions)) < len(revisions):
        yield f"The totals leave out {counted(same, 'mission')} with no edit."
    for each in revisions:
        if each.new.seats != each.old.seats:
            new, old = (listed([*map(str, version.seats)]) for version in (each.new, each.old))
            yield f"{each.new.title} has seats {new}, and had {old}. The bot takes the lowest in each."
        shares_map = each.new.mission and each.old.mission and each.new.sources[1] == each.old.sources[1]
        if shares_map and not ladder.is_campaign and each.new.reference != each.old.reference:
            yield "Both versions read the same map file, so an edit to that file is in both."
