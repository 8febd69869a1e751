"""A comparison's deployments on one sheet: a column for each preset, a row for each scene."""

import pygame

from game.playtest.compare import Comparison
from game.render.art.fonts import load_font
from game.render.deployment.painter import MARK_NAMES, DeploymentPainter, mark_picture, scenes_of

_CELL = (440, 320)
_GAP, _HEADING, _CAPTION = 16, 56, 32
_MOST_CLOSE_SCENES = 8
_PAPER, _WORDS, _GOLD, _KEY = (27, 22, 19), (240, 229, 205), (226, 182, 96), (206, 58, 42)


def deployment_sheet(comparison: Comparison) -> pygame.Surface:
    """Needs no display; save it with `pygame.image.save`."""
    pygame.font.init()
    large, small = load_font("bold", 26), load_font("bold", 17)
    *close, whole = scenes_of(comparison)
    seats_first = sorted(close, key=lambda scene: ", post " in scene.name)
    scenes, painter = [whole, *seats_first[:_MOST_CLOSE_SCENES]], DeploymentPainter(comparison)
    pitch = _CELL[0] + _GAP, _CELL[1] + _CAPTION + _GAP
    sheet = pygame.Surface((_GAP + pitch[0] * len(comparison.presets), _HEADING + pitch[1] * len(scenes) + 36), 0, 32)
    sheet.fill(_PAPER)
    title = "".join(filter(str.isprintable, comparison.scenario.title[:120]))
    sheet.blit(large.render(f"{title}: starting troops", True, _GOLD), (_GAP, 12))
    for row, scene in enumerate(scenes):
        for column, picture in enumerate(painter.pictures(scene, _CELL)):
            left, top = _GAP + column * pitch[0], _HEADING + row * pitch[1]
            caption = f"{comparison.presets[column].name}  ·  {scene.name}"
            sheet.blit(small.render(caption, True, _WORDS), (left, top + 4))
            sheet.blit(picture, (left, top + _CAPTION))
    left, top = _GAP, sheet.height - 36
    for mark, name in MARK_NAMES.items():
        sheet.blit(mark_picture(mark, 22, _KEY), (left, top + 2))
        left = sheet.blit(small.render(name, True, _WORDS), (left + 24, top)).right + 8
    return sheet
