"""What a ladder shows, in plain words."""

from dataclasses import dataclass

from game.lab.ladder.standings import MEASURES, Climb, Rung, Step
from game.phrases import counted

CAVEAT = "Bots are not people. A bot's results rank the presets; they do not measure difficulty for a person."
MORE_SECONDS = " Try more --seconds."
_TOO_FEW = "That is too few seeds to rule out chance; run more."


@dataclass(frozen=True)
class Finding:
    kind: str
    """`harder`, `differ`, `same`, `inverted`, `short`, `alike`, `undecided` or `failed`."""
    words: str

    @property
    def good(self) -> bool:
        return self.kind in ("harder", "differ")


def findings(climb: Climb) -> list[Finding]:
    found = [_judge(step) for step in climb.steps if step.pairs]
    if len(climb.rungs) > 2 and (span := Step(climb.rungs[0], climb.rungs[-1])).pairs:
        found.append(_judge(span))
    found += [Finding("short", words) for rung in climb.rungs if (words := _shortfall(rung))]
    if alike := [rung.preset.name for rung in climb.rungs if rung.all_alike]:
        words = (
            f"All seeds played alike on {', '.join(alike)}: they count as one match, and the interval is too narrow."
        )
        found.append(Finding("alike", words))
    if undecided := sum(rung.count("undecided") for rung in climb.rungs):
        played = sum(len(rung.played) for rung in climb.rungs)
        words = f"{undecided} of {played} matches ran out of time undecided, and count as not won.{MORE_SECONDS}"
        found.append(Finding("undecided", words))
    for result in (result for rung in climb.rungs for result in rung.results if result.error):
        bout = result.bout
        found.append(Finding("failed", f"{bout.preset.name}, seed {bout.launch.seed}, failed: {result.error}"))
    return found


def _judge(step: Step) -> Finding:
    easier, harder, outcome = step.easier.preset.name, step.harder.preset.name, step.splits["outcome"]
    seeds = counted(len(step.pairs), "seed" if len(step.easier.by_scenario) == 1 else "pair")
    tally = f"on {harder} the bot did worse in {outcome.down} of {seeds}, and better in {outcome.up}"
    if outcome.up > outcome.down:
        doubt = "" if outcome.clear else f" {_TOO_FEW}"
        return Finding("inverted", f"{easier} and {harder} rank the wrong way round: {tally}.{doubt}")
    if outcome.clear:
        return Finding("harder", f"{harder} is harder than {easier}: {tally}.")
    if moved := [
        f"{name.lower()} {'rose' if split.up > split.down else 'fell'} in {max(split.up, split.down)} of {seeds}"
        for measure, name in MEASURES.items()
        if (split := step.splits[measure]).clear
    ]:
        words = f"{easier} and {harder} can't be told apart by who wins, but on {harder} {'; '.join(moved)}."
        return Finding("differ", words)
    if outcome.up == outcome.down:
        return Finding("same", f"{easier} and {harder} can't be told apart with {seeds}: no gap is beyond chance.")
    return Finding("same", f"{easier} and {harder} can't be told apart with {seeds}: {tally}. {_TOO_FEW}")


def _shortfall(rung: Rung) -> str:
    short = [each for each in rung.played if each.short_of_cap or each.short_of_ground]
    if not short:
        return ""
    worst = max(short, key=lambda each: each.short_of_cap + each.short_of_ground)
    cause = "The troop cap" if worst.short_of_cap >= worst.short_of_ground else "Lack of ground"
    return (
        f"{cause} withheld enemy troops on {rung.preset.name} in {len(short)} of {len(rung.played)} matches: "
        f"at worst, {worst.arrived} arrived of {worst.asked} asked."
    )
