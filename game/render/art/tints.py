"""Colour arithmetic."""

import pygame

from game.content.colours import Colour


def mix(start: Colour, end: Colour, share: float) -> Colour:
    mixed = pygame.Color(start).lerp(end, share)
    return mixed.r, mixed.g, mixed.b


def darker(colour: Colour, share: float) -> Colour:
    return mix(colour, (22, 20, 26), share)


def lighter(colour: Colour, share: float) -> Colour:
    return mix(colour, (255, 248, 224), share)


def hex_of(colour: Colour) -> str:
    return f"#{bytes(colour).hex()}"
