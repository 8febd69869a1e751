"""The props that are scenery."""

# How far a prop blocks beyond its own tile, at scale 1.
PROP_RADII = {
    "tent": 1.65,
    "ruins": 1.6,
    "abandoned_home": 1.05,
    "pine_tree": 1.0,
    "olive_tree": 0.9,
    "firecamp": 0.9,
    "magic_shrine": 0.72,
    "supply_cart": 0.7,
    **dict.fromkeys(
        ["weapon_rack", "dead_tree", "boulder", "iron_ore", "statue", "cypress_tree", "palm_tree", "oak_tree", "plant"],
        0.0,
    ),
}
