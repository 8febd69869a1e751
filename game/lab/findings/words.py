"""What the figures show, and how little they may. The terminal, the JSON and the page all say the same."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import median_high, median_low
from typing import Literal

from game.kits.answers import SCALES
from game.lab.chance import SIGNIFICANCE, holm, wilson_interval
from game.lab.findings.collection import Collection
from game.lab.findings.figures import Balance, Contrast, Group, contrasts
from game.phrases import counted, listed

FEWEST_TO_TELL = 6
"""Five who all agree would do so by chance one time in sixteen, which is more than `SIGNIFICANCE`."""
_FEW = 20
_MOST_NUMBERS = 8


@dataclass(frozen=True)
class Finding:
    kind: Literal["harder", "easier", "unclear", "short", "order", "twice", "unverified"]
    words: str


def caution(collection: Collection) -> str:
    people = len(collection.people)
    if not people:
        return "No person has played this kit yet, so nothing can be concluded about how it feels."
    if people < FEWEST_TO_TELL:
        return (
            f"With {counted(people, 'tester')}, very little can be concluded. It takes at least {FEWEST_TO_TELL} who "
            "all agree to rule out chance. Read the comments, and take the figures as hints."
        )
    low, high = wilson_interval(people // 2, people)
    known = f"if {people // 2} of them win, the true rate could be anything from {low:.0%} to {high:.0%}"
    if people < _FEW:
        return (
            f"With {people} testers only large differences show: {known}. Each level of experience is less sure still."
        )
    return f"With {people} testers small differences can still hide: {known}. Each level of experience is less sure."


def headline(groups: list[Group]) -> str:
    """Of one scenario, from the middle answer on each preset."""
    played = [group for group in groups if group.matches]
    who = "Testers typically" if any(len(group.matches) > 1 for group in played) else "One tester"
    felt = [f"{group.setting.preset.name} {_middle_answer(group)}" for group in played]
    return f"{who} found {listed(felt)}." if felt else ""


def _middle_answer(group: Group) -> str:
    steps = group.rating("difficulty").steps
    middles = dict.fromkeys((median_low(steps), median_high(steps)))
    return " or ".join(SCALES["difficulty"].steps[step - 1].lower() for step in middles)


def of_them(words: str) -> str:
    """What the game says to a player, said of the tester."""
    return re.sub(
        r"\b([Yy])ou(r?)\b", lambda you: ("T" if you[1] == "Y" else "t") + ("heir" if you[2] else "hey"), words
    )


def findings(collection: Collection) -> list[Finding]:
    compared = contrasts(collection)
    chances = holm([contrast.p for contrast in compared])
    felt = [_felt(collection, contrast, chance) for contrast, chance in zip(compared, chances, strict=True)]
    return [*felt, *_short_waves(collection), *_doubts(collection)]


def _felt(collection: Collection, contrast: Contrast, chance: float) -> Finding:
    first, second = collection.title_of(contrast.first), collection.title_of(contrast.second)
    up, down = contrast.felt("difficulty")
    testers = counted(len(contrast.pairs), "tester")
    if not (up or down):
        return Finding("unclear", f"{second} felt just as hard as {first} to the {testers} who played both.")
    most, least = ("harder", "easier") if up >= down else ("easier", "harder")
    words = (
        f"{second} felt {most} than {first} to {max(up, down)} of {testers}, and {least} to {min(up, down) or 'none'}."
    )
    if contrast.p < SIGNIFICANCE <= chance:
        return Finding("unclear", f"{words} That is a strong hint, but among several comparisons it could be chance.")
    if chance >= SIGNIFICANCE:
        return Finding("unclear", f"{words} That could be chance." if up != down else words)
    return Finding("harder" if up > down else "easier", f"{words} That is more than chance.")


def _short_waves(collection: Collection) -> Iterator[Finding]:
    for setting in collection.kit.settings:
        group = Group.so_far(collection, setting)
        full, battles = group.waves_in_full
        if full < battles:
            among = counted(battles, "battle" if collection.people else "dry run")
            causes = {"the cap": group.waves("short_of_cap"), "the ground": group.waves("short_of_ground")}
            yield Finding(
                "short",
                f"On {collection.title_of(setting)}, waves came short in {battles - full} of "
                f"{among}: {listed([cause for cause, lost in causes.items() if lost])} held back "
                f"{counted(sum(causes.values()), 'troop')} of {group.waves('asked'):,}. They met less than "
                "the preset promises.",
            )


def _doubts(collection: Collection) -> Iterator[Finding]:
    if (balance := Balance.of(collection)).lopsided:
        numbers = [str(number) for number in balance.wanted_numbers[:_MOST_NUMBERS]]
        cure = f" Give the next testers the number{'s' * (len(numbers) > 1)} {listed(numbers)}." if numbers else ""
        yield Finding("order", f"The order was not balanced, so practice may pass for an easier battle.{cure}")
    names = Counter(each.tester.name.casefold() for each in collection.people if each.tester.name)
    for name in (name for name, uses in names.items() if uses > 1):
        files = [each.file for each in collection.people if each.tester.name.casefold() == name]
        yield Finding("twice", f"{listed(files)} give the same name. Whoever plays a kit twice is no longer blind.")
    if trusted := sum(not match.course.verified for match in collection.matches):
        yield Finding(
            "unverified",
            f"Muster has changed since this kit was made with {collection.kit.game_version}, so "
            f"{counted(trusted, 'battle')} could not be played again. Their results are taken on trust, and any bots "
            "that were played today fought another battle.",
        )
