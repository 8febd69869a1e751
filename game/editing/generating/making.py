"""Draws a map step by step, and draws it again if it does not work out."""

from contextlib import suppress

from game.content.maps import MOST_SIDE
from game.documents.reading import Document
from game.editing.generating import kits
from game.editing.generating.camps import found_camps, originals
from game.editing.generating.dice import Dice
from game.editing.generating.frame import Frame
from game.editing.generating.layout import lay_out
from game.editing.generating.proof import prove
from game.editing.generating.recipe import LEAST_BLANK_SIDE, Recipe, RecipeError, require_within
from game.editing.generating.scenery import fringe, furnish, surround
from game.editing.generating.sites import place_prize, place_sites
from game.editing.generating.sketch import Cramped, Sketch
from game.editing.generating.styles import CLIMATES, HAUNTED_EPITHETS, LAYOUTS, Climate, Layout

MOST_LAYOUTS = 40
TRIES_AT_A_LAYOUT = 7
CHOOSY_TRIES = 4
"""After so many, a map will do without a free camp: a crowded one may have no room for it."""
HAUNTED_SHARE = 0.35


def blank_map(width: int, height: int) -> Document:
    """Open grass with nobody on it."""
    for name, side in (("The width", width), ("The height", height)):
        require_within(name, side, LEAST_BLANK_SIDE, MOST_SIDE)
    return _heading({"name": "New map"}, width, height, kits.DUEL_STOCK, CLIMATES[0], 0)


def generate_map(recipe: Recipe) -> Document:
    frame = Frame(recipe)
    dice = Dice(recipe.width, recipe.height, recipe.seats, recipe.symmetry, recipe.seed)
    climate, haunted = dice.pick(CLIMATES), dice.chance(HAUNTED_SHARE)
    for _ in range(MOST_LAYOUTS):
        layout = dice.pick([each for each in LAYOUTS for _ in range(each.weight)])
        # Several tries, or the layouts that are easiest to fit would crowd out the rest.
        for attempt in range(TRIES_AT_A_LAYOUT):
            with suppress(Cramped):
                document = _draw(Sketch(frame, dice), recipe, layout, climate, haunted)
                if attempt < CHOOSY_TRIES and not _has_free_camp(document):
                    continue
                prove(document, frame)
                return document
    raise RecipeError(f"Seed {recipe.seed} gives no fair map of this size. Try another seed, or a larger map.")


def _has_free_camp(document: Document) -> bool:
    return any(each["type"] == kits.CAMP and "player_id" not in each for each in document["structures"])


def _draw(sketch: Sketch, recipe: Recipe, layout: Layout, climate: Climate, haunted: bool) -> Document:
    dice, rim = sketch.dice, sketch.dice.pick(climate.rims)
    if sketch.frame.is_round:
        rim = "lake" if rim == "forest" else rim
        surround(sketch, rim)
    seats = found_camps(sketch, recipe)
    if lay_out(sketch, seats, layout):
        place_prize(sketch, haunted)
    place_sites(sketch, originals(seats), haunted)
    fringe(sketch, rim)
    furnish(sketch, layout, climate)
    if layout.needs_hills and not any(form["type"] == "hill" for form in sketch.lists["terrain"]):
        raise Cramped("hill country has no hill")
    stock = kits.DUEL_STOCK if recipe.seats == 2 else kits.CROWD_STOCK
    heading = _heading(
        _words(sketch, recipe, layout, climate), recipe.width, recipe.height, stock, climate, dice.whole(1, 999)
    )
    return heading | {key: entries for key, entries in sketch.lists.items() if entries}


def _words(sketch: Sketch, recipe: Recipe, layout: Layout, climate: Climate) -> Document:
    dice, haunted = sketch.dice, bool(sketch.lists["undead_zones"])
    epithet = dice.pick(HAUNTED_EPITHETS if haunted and dice.chance(0.5) else climate.epithets)
    return {
        "name": f"{epithet} {dice.pick(layout.nouns)}",
        "description": layout.summary + " The dead keep gold here for whoever dares to wake them." * haunted,
        "note": (
            f"Generated at {recipe.width}x{recipe.height} for {recipe.seats} seats, "
            f"with symmetry {recipe.symmetry} and seed {recipe.seed}."
        ),
    }


def _heading(words: Document, width: int, height: int, stock: dict[str, int], climate: Climate, seed: int) -> Document:
    # The game's own scattering knows nothing of symmetry.
    unscattered = {f"procedural_{kind}_enabled": False for kind in ("trees", "boulders", "iron_ore")}
    colours = {key: list(colour) for key, colour in climate.colours}
    return {
        "muster_format": 1,
        **words,
        "grid": {"width": width, "height": height},
        "max_troops_per_player": kits.MOST_TROOPS,
        "starting_resources": dict(stock),
        "biome": {"ground_type": climate.ground_type, "seed": seed, **unscattered, **colours},
    }
