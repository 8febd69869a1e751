"""Everything chosen before a match. Menus, commands, saves and replays all pass this one value."""

import random
from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict

from game.bots import REGULAR, Bot
from game.content.scenario import Scenario
from game.difficulty import preset_or_trial

PresetId = Annotated[str, BeforeValidator(lambda spelling: preset_or_trial(spelling).id)]
Control = Literal["human", "ai", "closed"]


class Seat(BaseModel):
    """The choices for one seat. None leaves a choice to the scenario; a mission takes only `preset`."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    id: int
    control: Control = "ai"
    preset: PresetId | None = None
    team: int | None = None
    """0 is no team."""
    nation: str | None = None
    colour: str | None = None
    commander: str | None = None


class Launch(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)

    scenario: str = ""
    """The scenario's reference."""
    seed: int = 1
    baseline: PresetId = "normal"
    seats: tuple[Seat, ...] = ()
    """A seat that is not listed is a computer, or the human if it is the lowest and no other seat is."""
    stand_in: bool = False
    """Whether a bot starts out playing the human's seat."""
    bot: Bot = REGULAR
    """Who the stand-in is; with no human, who plays the first seat."""
    campaign: str | None = None
    """The reference of the campaign that this mission is played in."""

    @classmethod
    def of(
        cls,
        scenario: Scenario,
        difficulty: object = None,
        *,
        seed: int = 1,
        presets: Mapping[int, str] | None = None,
        teams: Mapping[int, int] | None = None,
        observe: bool = False,
        stand_in: bool = False,
        bot: Bot = REGULAR,
        campaign: str | None = None,
    ) -> "Launch":
        """A launch with every seat filled. `difficulty` is a mission's baseline, or on a map each computer's preset.

        A preset may also be a trial, such as `x1.25`; one that is ill-formed or out of range is a ValueError.
        """
        chosen = preset_or_trial(None if scenario.tutorial else difficulty).id
        presets, teams, seats = ({} if scenario.tutorial else presets or {}), teams or {}, []
        for owner in scenario.seats:
            if owner == scenario.seats[0] and (scenario.mission or not observe):
                seats.append(Seat(id=owner, control="human", team=teams.get(owner)))
            else:
                own = presets.get(owner, None if scenario.mission else chosen)
                seats.append(Seat(id=owner, preset=own, team=teams.get(owner)))
        return cls(
            scenario=scenario.reference,
            seed=seed,
            baseline=chosen if scenario.mission else "normal",
            seats=tuple(seats),
            stand_in=stand_in or (observe and scenario.mission is not None),
            bot=bot,
            campaign=campaign,
        )

    @property
    def presets_by_owner(self) -> dict[int, str]:
        """The computer seats that have a preset of their own."""
        return {seat.id: seat.preset for seat in self.seats if seat.preset and seat.control == "ai"}


def fresh_seed() -> int:
    return random.SystemRandom().randrange(2, 1_000_000)
