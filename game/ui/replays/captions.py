"""The words over a replay: what it is, its warnings, what was said at this moment, and how it ended."""

from collections.abc import Sequence

from game.content.colours import Colour
from game.mission.ending_text import ending_text
from game.sim.units import ticks
from game.storage.playback import Playback
from game.ui import theme
from game.ui.parts.moments import Moment
from game.ui.parts.preset_report import draw_preset, shared_preset
from game.ui.parts.seats import headline
from game.ui.widgets import Box, Tooltip, Ui

_SHOWN_FOR = ticks(6)
_WIDTH = 560
_MOST_AT_ONCE = 3


def draw_heading(ui: Ui, row: Box, playback: Playback) -> None:
    match = playback.match
    if playback.warnings:
        notice = row.cut_right(110, gap=12)
        ui.labelled(notice, "Other version", "alert", theme.SMALL_STRONG, theme.WARNING)
        ui.hint(notice, Tooltip(lines=playback.warnings))
    ui.icon(row.cut_left(20, gap=6), "replay", theme.GOLD)
    row.cut_left(ui.text(row, "REPLAY", theme.CAPTION, theme.GOLD), gap=12)
    name = playback.header.name
    title = f"{name}  ·  {match.scenario.title}" if name else match.scenario.title
    row.cut_left(ui.text(row.copy().cut_left(row.width - 130), title, theme.SUBHEADING), gap=14)
    if preset := shared_preset(match):
        draw_preset(ui, row.cut_left(92).centred(height=24), match, preset, match.presets)
    else:
        ui.text(row, "Mixed presets", theme.SMALL)


def draw_captions(ui: Ui, room: Box, playback: Playback, moments: Sequence[Moment]) -> None:
    match = playback.match
    captions = []
    if playback.finished:
        verdict = f"{headline(match)}. {ending_text(match.script)}"
        captions.append(("flag", theme.GOLD, verdict if match.outcome else "The recording ends here."))
    passing = [
        (moment.look.icon, moment.look.colour, moment.text)
        for moment in moments
        if 0 <= match.tick - moment.tick < _SHOWN_FOR
    ]
    for message in match.script.state.messages[-1:]:
        if match.tick - message.tick < ticks(message.seconds):
            speaker = (
                f"{message.name or match.scenario.rules.troops[message.speaker].name}: "
                if message.speaker in match.scenario.rules.troops
                else ""
            )
            passing.insert(0, ("info", theme.MUTED, speaker + message.text))
    for icon, colour, text in captions + passing[-_MOST_AT_ONCE:]:
        _draw_caption(ui, room, icon, colour, text)


def _draw_caption(ui: Ui, room: Box, icon: str, colour: Colour, text: str) -> None:
    width = min(ui.text_width(text), _WIDTH)
    height = min(ui.text_height(text, width), 3 * theme.BODY.line_height) + 0.5
    if height + 16 > room.height:
        return
    box = room.cut_top(height + 16, gap=6).centred(width + 56)
    with ui.card(box, theme.HUD._replace(border=theme.mix(colour, theme.INK, 0.35))):
        inside = box.inset(12, 8)
        ui.icon(inside.cut_left(22, gap=9).cut_top(22), icon, colour)
        ui.paragraph(Box(inside.x, inside.y, width, height), text)
