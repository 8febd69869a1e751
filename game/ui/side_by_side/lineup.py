"""What is chosen before the matches begin."""

from dataclasses import dataclass

from game.bots import Bot
from game.content.launch import Launch
from game.content.scenario import Scenario
from game.difficulty import PRESETS, Preset
from game.playtest.compare import at_preset


@dataclass(frozen=True)
class Lineup:
    scenario: Scenario
    base: Launch
    """The seats, the seed and the bot, which every pane shares."""
    presets: tuple[Preset, ...] = PRESETS

    @property
    def seed(self) -> int:
        return self.base.seed

    @property
    def bot(self) -> Bot:
        return self.base.bot

    def launch(self, preset: Preset) -> Launch:
        """That preset's column in Compare presets. The seat is the player's, and is only lent to the bot."""
        return at_preset(self.scenario, self.base, preset).model_copy(update={"stand_in": False})
