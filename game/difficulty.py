"""The preset table, its arithmetic, and whom a preset reaches."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from math import ceil, floor

Number = int | float | Fraction

SATURATION = 2_147_483_647
MULTIPLIER_RANGE = (Fraction(1, 10), Fraction(8))


@dataclass(frozen=True)
class Preset:
    id: str
    name: str
    quip: str
    resources: Fraction
    troops: Fraction
    waves: Fraction
    spellings: tuple[str, ...]

    @cached_property
    def rank(self) -> int:
        """0 for Easy up to 3 for Brutal. A trial has that of the preset nearest to it."""
        gaps = [abs(preset.weight - self.weight) for preset in PRESETS]
        return gaps.index(min(gaps))

    @property
    def weight(self) -> Fraction:
        """The sum of its multipliers, by which presets and trials are put in order."""
        return self.resources + self.troops + self.waves

    @property
    def nearest(self) -> "Preset":
        """Itself, or for a trial the preset whose colour it is shown in."""
        return PRESETS[self.rank]

    @property
    def is_trial(self) -> bool:
        return not self.spellings


def _preset(stored: str, name: str, quip: str, multipliers: str, *spellings: str) -> Preset:
    resources, troops, waves = map(Fraction, multipliers.split())
    return Preset(stored, name, quip, resources, troops, waves, (stored, *spellings))


PRESETS = EASY, NORMAL, HARD, BRUTAL = (
    _preset("easy", "Easy", "Their pay is late.", "0.8 0.8 0.75", "recruit"),
    _preset("normal", "Normal", "The battle as written.", "1 1 1", "medium", "standard"),
    _preset("hard", "Hard", "They brought friends.", "1.5 1.5 1.5", "veteran"),
    _preset(
        "very_hard",
        "Brutal",
        "Two of everything.",
        "2 2 2",
        "brutal",
        "legendary",
        "very hard",
        "very-hard",
        "veryhard",
    ),
)


def find_preset(spelling: object) -> Preset | None:
    """The preset that this spells, or None if it spells none."""
    word = spelling.strip().lower() if isinstance(spelling, str) else None
    return next((preset for preset in PRESETS if word in preset.spellings), None)


def resolve_difficulty(spelling: object = None) -> Preset:
    """The preset for a stored id or any other spelling. Anything unknown is Normal."""
    return find_preset(spelling.id if isinstance(spelling, Preset) else spelling) or NORMAL


def find_trial(spelling: object) -> Preset | None:
    """`x1.25`, or `x1.5/1/1.25` for stock, troops and waves. None for a word; ValueError for a bad one."""
    word = spelling.strip().lower().replace("×", "x") if isinstance(spelling, str) else ""
    if not re.match(r"x[\d.,/+ -]|x$", word):
        return None
    parts, (low, high) = word[1:].split("/"), MULTIPLIER_RANGE
    if len(parts) not in (1, 3) or not all(re.fullmatch(r"\d{0,3}\.?\d{1,12}", part, re.ASCII) for part in parts):
        raise ValueError(f"{word[:40]!r} is no trial; write x1.25, or x1.5/1/1.25 for stock, troops and waves")
    resources, troops, waves = map(Fraction, parts * (3 // len(parts)))
    if not low <= min(resources, troops, waves) <= max(resources, troops, waves) <= high:
        raise ValueError(f"{word!r} is out of range; each of a trial's multipliers is from {float(low)} to {high}")
    return Preset(word, word, "A designer's trial.", resources, troops, waves, ())


def preset_or_trial(spelling: object = None) -> Preset:
    """For what a launch holds. Players and content files choose among the four alone, with `resolve_difficulty`."""
    return spelling if isinstance(spelling, Preset) else find_trial(spelling) or resolve_difficulty(spelling)


def difficulty_applies_to(
    *, computer: bool, enemy_of_human: bool, own_preset: object = None, scaling: bool = True
) -> bool:
    """Whether a preset reaches an owner: its own if it has one, else the match baseline."""
    return computer and scaling and (bool(own_preset) or enemy_of_human)


@lru_cache(1024, typed=True)
def exact(number: Number) -> Fraction:
    """A number as it was written: 0.12 is 12/100, not the nearest binary fraction."""
    return Fraction(str(number)) if isinstance(number, float) else Fraction(number)


@lru_cache(1024, typed=True)
def clamped_multiplier(multiplier: Number) -> Fraction:
    low, high = MULTIPLIER_RANGE
    return exact(min(max(multiplier, low), high))


def round_half_up(number: Fraction) -> int:
    return floor(number + Fraction(1, 2))


def scaled_amount(amount: int, multiplier: Number) -> int:
    """`amount` times the clamped multiplier, with halves rounded up."""
    return min(round_half_up(max(amount, 0) * clamped_multiplier(multiplier)), SATURATION)


@lru_cache(4096, typed=True)
def scaled_force_count(count: int, multiplier: Number) -> int:
    """As `scaled_amount`, but a force that exists keeps at least one troop."""
    return max(1, scaled_amount(count, multiplier)) if count > 0 else 0


def effect_label(multiplier: Fraction) -> str:
    """`−20%`, `±0%` or `+50%`."""
    percent = (multiplier - 1) * 100
    sign = "+" if percent > 0 else "−" if percent < 0 else "±"
    return f"{sign}{float(abs(percent)):g}%"


@dataclass(frozen=True)
class Dial:
    """A mission author's own setting for one AI. It shares the presets' spellings and nothing else."""

    waves: Fraction
    think_interval: Fraction


_DIALS = {
    EASY: Dial(Fraction("0.75"), Fraction("1.35")),
    NORMAL: Dial(Fraction(1), Fraction(1)),
    HARD: Dial(Fraction("1.2"), Fraction("0.9")),
    BRUTAL: Dial(Fraction("1.4"), Fraction("0.75")),
}


def authored_dial(spelling: object) -> Dial:
    return _DIALS[resolve_difficulty(spelling)]


@dataclass(frozen=True)
class Challenge:
    """How hard a campaign says a mission is. It reaches no multiplier."""

    stars: int
    out_of: int = 5

    @property
    def roman(self) -> str:
        numerals = ("I", "II", "III", "IV", "V")
        return f"{numerals[self.stars - 1]}/{numerals[self.out_of - 1]}"


def scenario_challenge(modifier: Number | None) -> Challenge | None:
    if not modifier:
        return None
    return Challenge(min(max(ceil((exact(modifier) - 1) / Fraction("0.15")), 1), 5))
