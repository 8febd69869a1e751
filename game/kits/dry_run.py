"""A bot goes through a kit as a tester would, but answers nothing."""

from collections.abc import Iterator

from game.bots import Bot
from game.kits.answers import Tester
from game.kits.fighting import MOST_SECONDS, blind_log
from game.kits.kit import Battle, Kit
from game.match import Match
from game.storage.recording import Recording


def bot_tester(kit: Kit, bot: Bot, seed: int) -> Tester:
    """Its seed is its number too, so seeds 1, 2, 3 and so on balance the order."""
    return Tester(id=f"{bot}-{seed}", bot=bot, row=(seed - 1) % kit.rows, seed=seed)


def dry_run(kit: Kit, tester: Tester, seconds: float) -> Iterator[tuple[Battle, Recording]]:
    """Each battle as it ends, or is stopped after so much game time."""
    for battle in kit.battles(tester.row):
        with blind_log():
            recording = Recording(Match.start(battle.scenario, battle.setting.launch(tester.seed, tester.bot)))
            recording.run(min(seconds, MOST_SECONDS))
        yield battle, recording
