"""The campaign file, and a campaign with its missions found."""

from dataclasses import dataclass
from pathlib import Path

from pydantic import Field

from game.content.fields import LONGEST_PATH, Amount, File, Id
from game.content.scenario import Scenario, Source, find_file, reference_to, scenario_from
from game.documents.errors import ContentError, Problem, printable, quoted, refusal
from game.documents.model import Model, Name, Reading
from game.documents.reading import parse_document, read_text
from game.documents.spelling import respelled
from game.documents.validation import validate


class TablePosition(Model):
    x: float = Field(ge=0, le=1)
    z: float = Field(ge=0, le=1)


class Chapter(Model):
    mission_id: Name = Field(
        max_length=LONGEST_PATH, description="A mission file's stem, beside this file or in ../missions/."
    )
    order_index: Id | None = None
    intro_text: str = ""
    outro_text: str = ""
    world_region_id: Name = ""
    difficulty_modifier: Amount = Field(0, description="The scenario challenge, shown as a rating. It scales nothing.")
    position: TablePosition | None = Field(None, description="Where it stands on the war table.")


class CampaignFile(File):
    """A Muster campaign."""

    id: Name = ""
    title: str = ""
    description: str = ""
    missions: tuple[Chapter, ...] = Field(max_length=200)


@dataclass(frozen=True)
class Campaign:
    reference: str
    id: str
    title: str
    description: str
    chapters: tuple[Chapter, ...]
    """In playing order."""
    folder: Path
    warnings: tuple[Problem, ...]
    override: Source | None = None
    """Changed rules for each of its missions."""

    def load_mission(self, chapter: Chapter) -> Scenario:
        """Raises `ContentError` with the reason that the mission is unavailable."""
        name = chapter.mission_id + ("" if chapter.mission_id.lower().endswith(".json") else ".json")
        path = find_file([self.folder / name, self.folder.parent / "missions" / name])
        if path is None:
            raise refusal("", f"the mission file {quoted(name)} is missing")
        scenario = scenario_from(Source.read(path), override=self.override)
        if scenario.mission is None:
            raise refusal(path, "is a map, not a mission")
        return scenario


def load_campaign(path: Path, override: Source | None = None) -> Campaign:
    document, problems = parse_document(read_text(path), str(path))
    written, found = validate(CampaignFile, respelled(CampaignFile, document), str(path), Reading())
    problems += found
    if written is None or any(problem.fatal for problem in problems):
        raise ContentError(problems)
    places = [
        index if chapter.order_index is None else chapter.order_index for index, chapter in enumerate(written.missions)
    ]
    chapters = tuple(
        chapter for _, chapter in sorted(zip(places, written.missions, strict=True), key=lambda pair: pair[0])
    )
    name = written.id or printable(path.stem)
    folder = path.resolve().parent
    return Campaign(
        reference_to(path),
        name,
        written.title.strip() or name,
        written.description,
        chapters,
        folder,
        tuple(problems),
        override,
    )
