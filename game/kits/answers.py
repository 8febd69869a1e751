"""Who a tester is, the questions that they are asked, and their answers."""

from typing import Annotated, Literal, NamedTuple

from pydantic import AfterValidator, Field

from game.bots import Bot
from game.difficulty import PRESETS, Preset
from game.kits.kit import Kit
from game.kits.parcel import Stored
from game.storage.header import LONGEST_NAME, Index, tidy

LONGEST_COMMENT = 1000
UNSURE = "unsure"
"""In place of a guess."""

Experience = Literal["rarely", "sometimes", "often"]
EXPERIENCE: dict[Experience, str] = {"rarely": "Rarely or never", "sometimes": "Now and then", "often": "A lot"}
"""How much they play strategy games."""
Outcome = Literal["victory", "defeat", "gave_up", "undecided"]
OUTCOMES: dict[Outcome, str] = {"victory": "Won", "defeat": "Lost", "gave_up": "Gave up", "undecided": "Undecided"}


class Scale(NamedTuple):
    question: str
    steps: tuple[str, str, str, str, str]


SCALES = {
    "difficulty": Scale("How hard was it?", ("Too easy", "A bit easy", "About right", "A bit hard", "Too hard")),
    "fair": Scale("Was it fair?", ("Very unfair", "A bit unfair", "In between", "Mostly fair", "Very fair")),
    "fun": Scale("Was it fun?", ("Not at all", "Not much", "In between", "Good fun", "Great fun")),
}
"""By field of `Answers`. Steps count from 1."""

Step = Annotated[int, Field(ge=1, le=5, strict=True)]


def _tidied(longest: int) -> AfterValidator:
    """Cut again, since tidying lengthens some scripts, and what is written must be read back."""
    return AfterValidator(lambda text: tidy(text)[:longest].rstrip())


class Answers(Stored):
    difficulty: Step | None = None
    fair: Step | None = None
    fun: Step | None = None
    guess: str | None = Field(default=None, max_length=80)
    """The id of one of `guesses`, or `UNSURE`."""
    comment: Annotated[str, Field(max_length=LONGEST_COMMENT), _tidied(LONGEST_COMMENT)] = ""

    @property
    def complete(self) -> bool:
        return None not in (self.difficulty, self.fair, self.fun, self.guess)


class Tester(Stored):
    id: str = Field(pattern=r"^[a-z0-9][a-z0-9-]{0,39}$")
    """Drawn at random for a person. It is safe in a file's name."""
    bot: Bot | None = None
    name: Annotated[str, Field(max_length=LONGEST_NAME), _tidied(LONGEST_NAME)] = ""
    """Only ever what they typed."""
    experience: Experience | None = None
    number: Index | None = None
    """What the designer told them to type, if anything."""
    row: Index
    """Their order of battles."""
    seed: int = Field(ge=0, lt=2**63)
    """Of all their battles, so that those differ only in what is being tested."""


def guesses(kit: Kit) -> list[Preset]:
    """All four presets, so that the choice does not say which the kit holds, and then its trials. Easiest first."""
    offered = dict.fromkeys((*PRESETS, *kit.presets))
    return sorted(offered, key=lambda preset: preset.weight)
