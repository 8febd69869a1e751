"""Small content for the menus, and a driver that waits for them."""

import pygame

from game.ui.battle.screen import BattleScreen
from game.ui.main_menu.screen import MainMenu
from game.ui.replays.screen import ReplaysScreen
from tests.support.driver import Driver
from tests.support.files import spawn, write_campaign, write_map, write_mission

STOCK = {"gold": 450, "wood": 100}
AT_PRESET = {"Easy": (4, 360), "Normal": (5, 450), "Hard": (8, 675), "Brutal": (10, 900)}
"""What five troops and 450 gold become."""


def camp(owner, troops=5):
    x, z = 4 + (owner - 1) % 4 * 10, 4 + (owner - 1) // 4 * 10
    return [spawn("archer", x + number, z, owner) for number in range(troops)]


def field(seats, **keys):
    spawns = [troop for owner in range(1, seats + 1) for troop in camp(owner)]
    return {"grid": {"width": 44, "height": 32}, "starting_resources": STOCK, "spawns": spawns, **keys}


def write_skirmish(folder, name, seats=2, **keys):
    return write_map(folder, field(seats, name=name, **keys), stem=keys.get("id", name.lower()))


def write_sortie(folder, title, stem=None, **keys):
    wave = {"timing": 300, "entry_point": {"x": 30, "z": 25}, "composition": [{"type": "spearman", "count": 3}]}
    keys = {"title": title, "summary": "Hold on.", "ai_setups": [{"waves": [wave]}], **keys}
    return write_mission(folder, field(2, skirmish_hidden=True), stem=stem or title.lower(), **keys)


def write_war(folder, title="War", stem="war"):
    """Dawn, then a mission whose file is missing, then Noon and Dusk."""
    for name in ("Dawn", "Noon", "Dusk"):
        write_sortie(folder, name)
    chapters = [
        {"mission_id": "dawn", "difficulty_modifier": 1.5, "intro_text": "The sun comes up."},
        {"mission_id": "lost_one"},
        {"mission_id": "noon", "difficulty_modifier": 1.15},
        {"mission_id": "dusk"},
    ]
    return write_campaign(folder, chapters, title=title, stem=stem)


class MenuDriver(Driver):
    """Opens on the main menu, with the window out of focus so that no battle plays behind it."""

    def __init__(self, *content_dirs, size=(1024, 640)):
        super().__init__(MainMenu(), size, content_dirs)
        self.send(pygame.WINDOWFOCUSLOST)

    def settle(self):
        """Waits for previews and loading screens. A battle is left at its first tick."""
        for _ in range(2000):
            if isinstance(self.screen, BattleScreen) or not self.screen.animating():
                return self
            self.step(seconds=0.05 if isinstance(self.screen, ReplaysScreen) else 0)
        raise AssertionError(f"{type(self.screen).__name__} never came to rest")

    def go(self, *names):
        for name in names:
            self.click(name)
            self.settle()
        return self

    def choose(self, dropdown, option):
        self.go(dropdown, option)

    @property
    def match(self):
        assert isinstance(self.screen, BattleScreen), self.texts()
        return self.screen.match

    def spawned(self):
        """By owner: the archers on the field, and the gold in stock."""
        report = self.match.report()
        assert report["seconds"] == 0
        archers = [unit["owner"] for unit in report["units"] if unit["type"] == "archer"]
        return {owner["id"]: (archers.count(owner["id"]), owner["stock"]["gold"]) for owner in report["owners"]}

    def leave_battle(self):
        self.press("escape")
        self.go("Leave")
        if self.shows("Leave the battle?"):
            self.go("Leave")
