"""The findings as one HTML page that needs no other file."""

from dataclasses import dataclass
from math import cos, dist, sin
from typing import NamedTuple

from game.bots import BOTS, SUMMARIES
from game.difficulty import effect_label
from game.kits.answers import EXPERIENCE, OUTCOMES, SCALES, UNSURE, guesses
from game.kits.kit import Packed, Setting
from game.lab.findings.benchmark import nearest_bots
from game.lab.findings.collection import Collection, Played
from game.lab.findings.figures import Balance, Group, bot_wins, contrasts
from game.lab.findings.words import caution, findings, headline, of_them
from game.lab.ladder.findings import CAVEAT
from game.lab.ladder.page.battlefield import Battlefield
from game.lab.pages.rendering import render_page
from game.phrases import counted
from game.sim.units import TICKS_PER_SECOND
from game.storage.header import tidy

_MARK = 11
"""A numbered mark's radius, in the units of the map's drawing."""
_GOLDEN_ANGLE = 2.4
_MOST_TRIES = 400


@dataclass(frozen=True)
class Loss:
    number: int
    match: Played
    place: tuple[float, float]
    mark: tuple[float, float]
    """Where its number stands, clear of the others."""


class Remark(NamedTuple):
    match: Played
    seconds: int
    text: str
    pinned: bool
    """A note has a moment of its own. A comment takes that of the battle's main fight."""


class Chapter:
    """What the page says of one scenario."""

    def __init__(self, collection: Collection, packed: Packed) -> None:
        self.packed = packed
        self.settings = [Setting(packed, preset) for preset in collection.kit.presets]
        self.groups = [Group.so_far(collection, setting) for setting in self.settings]
        by_level = (Group.of(collection, each, level) for each in self.settings for level in collection.levels_shown)
        self.groups_by_level = [group for group in by_level if group.matches]
        self.headline = headline(self.groups) if collection.people else ""
        played = [match for group in self.groups for match in group.matches]
        lost = [match for match in played if match.course.outcome in ("defeat", "gave_up")]
        self.longest = max((match.course.measures.seconds for match in played), default=0) or 1
        self.field = (
            Battlefield(packed.scenario, {self.settings[0].preset: self.settings[0].launch(1)}) if lost else None
        )
        self.losses = _losses(self.field, lost) if self.field else []


def _losses(field: Battlefield, lost: list[Played]) -> list[Loss]:
    losses: list[Loss] = []
    taken = [(field.along(mark.x), field.along(mark.z)) for mark in field.landmarks]
    in_order = sorted(lost, key=lambda match: (match.setting.preset.weight, match.course.measures.seconds))
    for number, match in enumerate(in_order, 1):
        x, y = place = field.along(match.course.moment.x), field.along(match.course.moment.z)
        spiral = (
            (
                round(min(max(x + _MARK * turn**0.5 * cos(turn * _GOLDEN_ANGLE), _MARK), field.width - _MARK), 1),
                round(min(max(y + _MARK * turn**0.5 * sin(turn * _GOLDEN_ANGLE), _MARK), field.height - _MARK), 1),
            )
            for turn in range(_MOST_TRIES)
        )
        taken.append(next((at for at in spiral if all(dist(at, other) >= 2 * _MARK for other in taken)), place))
        losses.append(Loss(number, match, place, taken[-1]))
    return losses


def remarks_of(match: Played) -> list[Remark]:
    remarks = [Remark(match, note.tick // TICKS_PER_SECOND, tidy(note.text), True) for note in match.course.notes]
    if match.answers and match.answers.comment:
        remarks.append(Remark(match, match.course.moment.seconds, match.answers.comment, False))
    return remarks


def as_page(collection: Collection) -> str:
    helpers = (bot_wins, contrasts, counted, effect_label, nearest_bots, of_them, remarks_of, Group)
    trials = [preset for preset in collection.kit.presets if preset.is_trial]
    return render_page(
        "findings/page.html",
        collection=collection,
        kit=collection.kit,
        chapters=[Chapter(collection, packed) for packed in collection.kit.scenarios],
        caution=caution(collection),
        findings=findings(collection),
        balance=Balance.of(collection),
        guesses=[*((preset.id, preset.name) for preset in guesses(collection.kit)), (UNSURE, "Can't tell")],
        tones={
            each: f"trial-{trials.index(each) % 3}" if each.is_trial else each.id for each in collection.kit.presets
        },
        caveat=CAVEAT,
        bots=BOTS,
        summaries=SUMMARIES,
        experience=EXPERIENCE,
        outcomes=OUTCOMES,
        scales=SCALES,
        **{helper.__name__: helper for helper in helpers},
    )
