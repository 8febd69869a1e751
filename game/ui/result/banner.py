"""The head of the result screen: who won and why, and a commander's last words."""

from dataclasses import dataclass

import pygame

from game.content.colours import Colour
from game.forces.seating import SeatPlan
from game.match.match import Match
from game.mission.ending_text import ending_text
from game.mission.state import EndedBy
from game.phrases import clock, counted
from game.render.art.soldier_sprites import SoldierSprites
from game.ui import theme
from game.ui.parts.changed_rules import changes_tooltip
from game.ui.parts.seats import headline
from game.ui.widgets import Box, Ui

HEIGHT = 104
_LONG_REASON = theme.SUBHEADING._replace(size=15)
_QUOTE = theme.TextStyle("serif", 16)
_SHORT_QUOTE = _QUOTE._replace(size=20)
_WINNER_SAYS = {
    "roman": (
        "Count the standards, bury the dead, and mend the road.",
        "Tell the Senate that the line held. They need not hear how nearly it did not.",
        "We make camp here tonight. It is our ground now.",
    ),
    "punic": (
        "They fought where I wished, and when I wished. Pay the men.",
        "Send the captured rings home by the bushel. The council understands weight.",
        "A good day's trade. Water the horses; there is more road ahead.",
    ),
}
_LOSER_SAYS = {
    "roman": (
        "Rome has lost armies before. She has always found another.",
        "Get the standards away. The blame can stay here with me.",
    ),
    "punic": (
        "Burn the tents and make for the ships. This account stays open.",
        "I have learnt how they fight. It was a dear lesson, and I mean to use it.",
    ),
}


@dataclass(frozen=True)
class LastWords:
    text: str
    commander: str
    colour: Colour
    name: str = ""


def last_words(match: Match, seats: tuple[SeatPlan, ...]) -> LastWords:
    """What the mission has a commander say at the end, or else a line for the player's or the winner's."""
    script = match.script.state
    seat = min(seats, key=lambda seat: (seat.control != "human", seat.id not in script.winners))
    for message in script.messages:
        if message.tick == match.tick and message.speaker in match.scenario.rules.troops:
            nation = match.scenario.rules.troops[message.speaker].nation
            side = max(seats, key=lambda one: (_commander_of(match, one) == message.speaker, one.nation == nation))
            return LastWords(message.text, message.speaker, side.colour, message.name)
    commander = _commander_of(match, seat)
    sayings = _WINNER_SAYS if seat.id in script.winners else _LOSER_SAYS
    lines = sayings.get(seat.rules.nation_of(seat.rules.troops[commander]).looks, sayings["roman"])
    return LastWords(lines[match.launch.seed % len(lines)], commander, seat.colour)


def _commander_of(match: Match, seat: SeatPlan) -> str:
    listed = [group.type for group in seat.setup.starting_units] if seat.setup else []
    listed += [thing.type for thing in match.scenario.map.things if thing.player_id == seat.id]
    leaders = (
        kind for kind in listed if kind in match.scenario.rules.troops and match.scenario.rules.troops[kind].commander
    )
    return seat.commander or next(leaders, match.scenario.rules.default_commander(seat.nation))


class Banner:
    def __init__(self, match: Match) -> None:
        self.lost = match.outcome == "defeat"
        self.colour = theme.BAD if self.lost else theme.GOLD
        self.headline = headline(match)
        # A mission words its objective as an order, which would read as still to do.
        ending = match.script.state.ending
        achieved = match.outcome == "victory" and match.scenario.mission and ending and ending.by == EndedBy.WIN
        self.reason = ("Objective met: " if achieved else "") + ending_text(match.script)
        self.setting = f"{match.scenario.title}  ·  {clock(match.seconds)}  ·  seed {match.launch.seed}"
        self._rules = match.scenario.rules
        if changed := self._rules.changed:
            self.setting += f"  ·  {counted(len(changed), 'changed rule')}"
        self.words = last_words(match, match.seats)
        self._sprites = SoldierSprites()

    def draw(self, ui: Ui, box: Box) -> None:
        self._draw_last_words(ui, box.cut_right(box.width * 0.42, gap=20))
        medal = box.cut_left(box.height, gap=16).inset(4)
        ui.shape(
            medal, theme.tinted(self.colour, 99, 0.3)._replace(border_width=2, shadow=12, shadow_colour=self.colour)
        )
        ui.shape(medal.inset(6), theme.outline(theme.mix(self.colour, theme.INK, 0.55), 99))
        ui.icon(medal.inset(19), "skull" if self.lost else "laurel", self.colour)
        one_line = ui.text_width(self.reason, theme.SUBHEADING) <= box.width
        large = theme.DISPLAY._replace(size=52 if one_line else 40)
        style = large if ui.text_width(self.headline, large) <= box.width else large._replace(size=32)
        ui.text(box.cut_top(58 if one_line else 44), self.headline, style, self.colour)
        if one_line:
            ui.text(box.cut_top(25), self.reason, theme.SUBHEADING)
        else:
            ui.paragraph(box.cut_top(2 * _LONG_REASON.line_height), self.reason, _LONG_REASON)
        ui.text(box, self.setting, theme.SMALL)
        if self._rules.changed:
            ui.hint(box, changes_tooltip(self._rules))

    def _draw_last_words(self, ui: Ui, box: Box) -> None:
        inside, speaker = ui.panel(box, padding=10), self._rules.troops[self.words.commander]
        frame = inside.cut_left(inside.height, gap=12)
        ui.shape(frame, theme.tinted(self.words.colour, 6, 0.4))
        if ui.painting:
            size = ui.pixels(frame.inset(2)).width
            ui.image(
                frame,
                self._sprites.portrait(speaker.looks, self._rules.nation_of(speaker).looks, self.words.colour, size),
            )
        ui.section(inside.cut_top(16, gap=2), self.words.name or speaker.name)
        roomy = ui.text_height(self.words.text, inside.width, _SHORT_QUOTE) <= inside.height
        ui.scrolling_text(inside, "Last words", self.words.text, _SHORT_QUOTE if roomy else _QUOTE)


def afterglow(last_frame: pygame.Surface, colour: Colour) -> pygame.Surface:
    """A tiny, dark blur of the battle's last frame, washed from above with a colour. Scale it up for a backdrop."""
    glow = pygame.transform.gaussian_blur(pygame.transform.smoothscale(last_frame.convert(32), (160, 90)), 3)
    glow = pygame.transform.grayscale(glow)
    glow.fill((66, 48, 36), special_flags=pygame.BLEND_RGB_MULT)
    for row in range(glow.height):
        wash = theme.mix((9, 7, 6), colour, 0.13 * max(0, 1 - row / 40) ** 2)
        glow.fill(wash, (0, row, glow.width, 1), pygame.BLEND_RGB_ADD)
    return glow
