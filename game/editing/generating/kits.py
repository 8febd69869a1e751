"""What camps and sites are made of. As in a map file, types are named here; the rest of the generator names none.

A place is forwards + sideways × 1j, in tiles from the main building. Places are two tiles apart or more, so that no
turn rounds two of them to one tile.
"""

Kit = tuple[tuple[str, complex], ...]

NATIONS = ("roman_republic", "carthage")
CAMP, MINE = "barracks", "mine"
MOST_TROOPS = 60
DUEL_STOCK = {"gold": 250, "food": 80, "wood": 120, "stone": 40, "iron": 50}
CROWD_STOCK = {"gold": 600, "food": 130, "wood": 200, "stone": 60, "iron": 100}

CAMP_BUILDINGS: Kit = ((CAMP, 0), ("marketplace", -2 - 7.5j))
COMMANDER_PLACE = 4.5 + 0j
CAMP_TROOPS: Kit = (
    ("builder", -4.5 + 1j), ("builder", -3.5 + 3.5j), ("horse_swordsman", 5 + 5j),
    ("swordsman", 9 - 2.2j), ("spearman", 9), ("swordsman", 9 + 2.2j), ("archer", 6.8 - 1.2j), ("archer", 6.8 + 1.2j),
)  # fmt: skip
CAMP_PROPS: Kit = (
    ("boulder", -3 + 9j), ("boulder", -5.2 + 9.5j), ("boulder", -3.5 + 11.3j), ("boulder", -6.5 + 7.5j),
    ("iron_ore", -8.5 - 5j), ("iron_ore", -8 - 7.3j), ("iron_ore", -10.4 - 6.4j),
    ("tent", 1.5 + 7.5j), ("firecamp", 3.5 - 5j),
)  # fmt: skip
CAMP_WOOD = -12.5 + 1.5j

MINE_GUARDS: Kit = (("swordsman", 3.5 - 1.2j), ("spearman", 3.5 + 1.2j))
RICH_MINE_GUARDS: Kit = (("swordsman", 3.5), ("archer", 2.5 + 3j), ("spearman", 2.5 - 3j))
VILLAGE_GUARDS: Kit = (
    ("spearman", 5.5), ("swordsman", 5 + 2.4j), ("swordsman", 5 - 2.4j), ("archer", 2 + 4.5j),
)  # fmt: skip
PRIZE_GUARDS = ("swordsman", "archer", "spearman", "swordsman", "archer", "spearman")
VILLAGE_PROPS: Kit = (
    ("abandoned_home", -5.5 - 3j), ("abandoned_home", -1 - 6j), ("supply_cart", -1.5 + 5.5j),
    ("boulder", -6 + 1j), ("iron_ore", -5 + 3.5j),
)  # fmt: skip
BARROW_PROPS: Kit = (("ruins", -5 + 1j), ("dead_tree", 1 + 5j), ("dead_tree", -1 - 5j), ("statue", 4 - 3j))
BARROW_RISINGS = ({"skeleton_swordsman": 2, "skeleton_archer": 1, "grave_priest": 1},)
BARROW_REWARD = {"gold": 250, "iron": 40}
TOMB_RISINGS = ({"skeleton_swordsman": 3, "skeleton_archer": 2}, {"skeleton_swordsman": 2, "grave_priest": 1})
TOMB_REWARD = {"gold": 500, "iron": 90}
OUTCROPS = ("boulder", "boulder", "iron_ore")
LANDMARKS = ("ruins", "statue", "dead_tree")
