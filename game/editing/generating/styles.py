"""The kinds of country that a seed chooses from."""

from typing import NamedTuple


class Layout(NamedTuple):
    borders: tuple[str, ...]
    """What may part neighbours: `river`, `mountain`, `forest`, `lake` or `open`."""
    middles: tuple[str, ...]
    """What may lie in the middle: `lake`, `mountain`, `meeting` (of rivers), or a prize on a `field` or a `hill`."""
    nouns: tuple[str, ...]
    summary: str
    weight: int = 1
    """How often it is chosen."""
    ring: str = ""
    """What encloses the middle."""
    fence: str = ""
    """What encloses each camp's own land."""
    hills: float = 1
    lakes: float = 1
    crags: float = 1
    woods: float = 1
    """These four multiply the usual amounts of scenery."""

    @property
    def needs_hills(self) -> bool:
        """With no barrier of any kind, nothing else gives it a shape."""
        return self.borders == ("open",) and not self.ring and not self.fence


LAYOUTS = (
    Layout(("river",), ("meeting", "lake"), ("Banks", "Crossing", "Reach", "Waters"),
           "Running water parts the camps, and whoever holds the crossings chooses the battle.", 3,
           lakes=0.3, hills=1.5),
    Layout(("river", "open", "forest"), ("field", "hill"), ("Isle", "Moat", "Holm"),
           "Every short road leads over the water to one island.", ring="river", lakes=0.3),
    Layout(("mountain",), ("field", "hill"), ("Pass", "Gates", "Gap", "Valleys"),
           "Ridges wall off each valley, and the passes are few.", crags=1.6, lakes=0.6),
    Layout(("open", "forest", "lake"), ("field",), ("Crater", "Hollow", "Cauldron"),
           "A ring of crags guards the middle. March through it, or take the long way round.", ring="mountain",
           crags=0.3),
    Layout(("forest",), ("field", "hill"), ("Wood", "Forest", "Glades", "Thickets"),
           "Deep woods keep horse and spears to the roads, while light troops go where they please.", woods=2.2,
           crags=0, hills=0.6),
    Layout(("lake",), ("field", "lake"), ("Meres", "Lakes", "Pools", "Shores"),
           "Armies must thread the necks of land between the lakes.", lakes=3, crags=0.3, hills=0.6),
    Layout(("open",), ("hill",), ("Downs", "Heights", "Hills", "Plain"),
           "Open country for horse, where the hills are the only walls.", hills=3, woods=0.6, lakes=0.5, crags=0.5),
    Layout(("river", "forest"), ("mountain",), ("Peak", "Tor", "Horn"),
           "One mountain fills the middle, so every attack must pick a side.", crags=0.5),
    Layout(("open",), ("field", "hill"), ("Marches", "Fields", "Meadows"),
           "Each camp lies behind its own river, and the land between belongs to nobody.", fence="river", lakes=0.3),
    Layout(("open",), ("field", "lake", "hill"), ("Dales", "Holds", "Ramparts"),
           "Each camp shelters behind its own ridge, and must come out to grow rich.", fence="mountain", crags=0.3),
)  # fmt: skip


class Climate(NamedTuple):
    ground_type: str
    trees: tuple[str, ...]
    rims: tuple[str, ...]
    """What may fringe the map."""
    epithets: tuple[str, ...]
    woods: float = 1
    colours: tuple[tuple[str, tuple[float, float, float]], ...] = ()


_SNOW = (("grass_primary", (0.92, 0.94, 0.96)), ("grass_secondary", (0.84, 0.88, 0.92)), ("grass_dry", (1, 1, 1)))
_SAND = (
    ("grass_primary", (0.78, 0.68, 0.46)), ("grass_secondary", (0.7, 0.63, 0.4)), ("grass_dry", (0.86, 0.76, 0.55)),
    ("soil_color", (0.6, 0.46, 0.3)),
)  # fmt: skip
CLIMATES = (
    Climate("soil_fertile", ("oak_tree", "cypress_tree"), ("forest", "lake", "mountain"),
            ("Barley", "Heron", "Miller's", "Willow", "Lark", "Clover", "Orchard", "Drover's")),
    Climate("grass_dry", ("cypress_tree", "olive_tree"), ("mountain", "lake"),
            ("Amber", "Cicada", "Thistle", "Olive", "Kestrel", "Sunburnt", "Goatherd's", "Copper"), 0.7),
    Climate("forest_mud", ("oak_tree", "pine_tree"), ("forest", "forest", "lake"),
            ("Alder", "Boar", "Misty", "Raven", "Otter", "Bracken", "Poacher's", "Moss"), 1.3),
    Climate("soil_rocky", ("cypress_tree", "pine_tree"), ("mountain", "lake"),
            ("Flint", "Grey", "Adder", "Mason's", "Slate", "Vulture", "Broken", "Cinder"), 0.8),
    Climate("alpine_mix", ("pine_tree",), ("mountain", "mountain", "forest"),
            ("Eagle", "Larch", "Ibex", "Cloud", "Gentian", "Shepherd's", "Thunder", "Marmot")),
    Climate("alpine_mix", ("pine_tree",), ("mountain", "forest"),
            ("Winter", "White", "Wolf", "Frost", "Ermine", "Silent", "Bitter", "Rime"), 0.9, _SNOW),
    Climate("grass_dry", ("palm_tree",), ("mountain", "lake"),
            ("Jackal", "Saffron", "Lion", "Caravan", "Scorpion", "Ochre", "Mirage", "Ibis"), 0.45, _SAND),
)  # fmt: skip
HAUNTED_EPITHETS = ("Barrow", "Dead King's", "Wraith", "Bone", "Widow's", "Sleeper's")
