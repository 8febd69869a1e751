"""A comparison on one sheet: the map with its landmarks, then a column for each preset and a row for each scene."""

import pygame

from game.content.colours import NAMED_COLOURS
from game.playtest.compare import Comparison
from game.render.art.fonts import load_font
from game.render.deployment.painter import MARK_NAMES, DeploymentPainter, mark_picture, scenes_of
from game.render.preview import map_picture
from game.render.signposts.chart import charted, legend_of
from game.render.signposts.signs import sign_of

_CELL = (440, 320)
_GAP, _HEADING, _CAPTION = 16, 56, 32
_OVERVIEW, _SIGN, _KEY_ROW, _KEY_WIDTH = (896, 600), 32, 36, 400
_MOST_CLOSE_SCENES = 8
_PAPER, _WORDS, _GOLD, _KEY = (27, 22, 19), (240, 229, 205), (226, 182, 96), NAMED_COLOURS["red"]


def deployment_sheet(comparison: Comparison) -> pygame.Surface:
    """Needs no display; save it with `pygame.image.save`."""
    pygame.font.init()
    large, small = load_font("bold", 26), load_font("bold", 17)
    *close, whole = scenes_of(comparison)
    seats_first = sorted(close, key=lambda scene: ", post " in scene.name)
    scenes, painter = [whole, *seats_first[:_MOST_CLOSE_SCENES]], DeploymentPainter(comparison)
    pitch = _CELL[0] + _GAP, _CELL[1] + _CAPTION + _GAP
    width = _GAP + pitch[0] * len(comparison.presets)
    overview = _overview(comparison, width - 2 * _GAP)
    rows_top = _HEADING + overview.height + _GAP
    sheet = pygame.Surface((width, rows_top + pitch[1] * len(scenes) + 36), 0, 32)
    sheet.fill(_PAPER)
    sheet.blit(large.render(f"{_printable(comparison.scenario.title)}: starting troops", True, _GOLD), (_GAP, 12))
    sheet.blit(overview, (_GAP, _HEADING))
    for row, scene in enumerate(scenes):
        for column, picture in enumerate(painter.pictures(scene, _CELL)):
            left, top = _GAP + column * pitch[0], rows_top + row * pitch[1]
            caption = f"{comparison.presets[column].name}  ·  {scene.name}"
            sheet.blit(small.render(_printable(caption), True, _WORDS), (left, top + 4))
            sheet.blit(picture, (left, top + _CAPTION))
    left, top = _GAP, sheet.height - 36
    for mark, name in MARK_NAMES.items():
        sheet.blit(mark_picture(mark, 22, _KEY), (left, top + 2))
        left = sheet.blit(small.render(name, True, _WORDS), (left + 24, top)).right + 8
    return sheet


def _overview(comparison: Comparison, width: int) -> pygame.Surface:
    """The legend goes beside the map, or on a narrow sheet under it."""
    ground, landmarks = comparison.ground, comparison.deployments[0].landmarks
    field = map_picture(ground, comparison.scenario.map.biome, (min(width, _OVERVIEW[0]), _OVERVIEW[1]))
    side = _SIGN if width >= _OVERVIEW[0] else _SIGN * 3 // 4
    chart, legend = charted(field, (ground.width, ground.height), landmarks, side).picture, legend_of(landmarks)
    left, top = (chart.width + 2 * _GAP, 0) if width >= chart.width + _KEY_WIDTH else (0, chart.height + _GAP)
    font, room = load_font("bold", 17), width - left - side - 10
    lines = [font.render(_printable(words), True, _WORDS, wraplength=room) for _, words in legend]
    heights = [max(_KEY_ROW, line.height + 8) for line in lines]
    overview = pygame.Surface((width, max(chart.height, top + sum(heights))), 0, 32)
    overview.fill(_PAPER)
    overview.blit(chart)
    for (landmark, _), line, height in zip(legend, lines, heights, strict=True):
        overview.blit(sign_of(landmark, side), (left, top + (height - side) // 2))
        overview.blit(line, (left + side + 10, top + (height - line.height) // 2))
        top += height
    return overview


def _printable(words: str) -> str:
    return "".join(filter(str.isprintable, words[:400]))
