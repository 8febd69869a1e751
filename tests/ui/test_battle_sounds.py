from game.render.camera import Camera
from game.sim.events import Events, Notice
from game.terrain.grid import to_units
from game.ui.viewport.battle_sounds import play_battle_sounds
from tests.support.battles import holding, painted, skirmish
from tests.support.files import spawn

CAMPS = [spawn("barracks", 3, 3, 1), spawn("barracks", 96, 3, 2)]


class Ear:
    def __init__(self, spawns=(), x=50, **keys):
        self.battle = skirmish(CAMPS + list(spawns), painted(100, 60), **keys)
        self.camera, self.loudest, self.pans = Camera((100, 60), (800, 600)), {}, {}
        self.camera.look_at(to_units(x), to_units(40))

    def is_due(self, name):
        return True

    def play(self, name, volume, pan):
        self.loudest[name], self.pans[name] = max(volume, self.loudest.get(name, 0)), pan

    def listen(self, seconds, side=None):
        for _ in range(seconds * 10):
            events = self.battle.step()
            play_battle_sounds(self, self.camera, self.battle.match.view(side), events)
        return self.loudest


def melee(pairs):
    return [holding("swordsman", 48 + owner, 35 + 1.5 * row, owner) for row in range(pairs) for owner in (1, 2)]


def test_a_charge_is_heard_coming_and_landing():
    ear = Ear([spawn("horse_swordsman", 33, 40, 1), holding("swordsman", 52, 40, 2)])
    ear.battle.order("attack_move", ear.battle.ids(1, "horse_swordsman"), at=(55, 40))
    heard = list(ear.listen(8))
    assert heard.index("hooves") < heard.index("crash") and "war_cry" in heard


def test_the_din_grows_with_the_melee_and_is_not_heard_from_afar_or_through_the_fog():
    assert 0 < 1.5 * Ear(melee(2)).listen(2)["din"] < Ear(melee(8)).listen(2)["din"]
    assert not Ear(melee(8), x=10).listen(2)
    assert not Ear(melee(8)).listen(2, side=0)


def test_routs_and_rallies_come_from_their_side_of_the_view():
    ear = Ear()
    notices = [Notice("routed", 1, to_units(42), to_units(40)), Notice("rallied", 1, to_units(58), to_units(40))]
    play_battle_sounds(ear, ear.camera, ear.battle.match.view(None), Events(notices=notices))
    assert ear.pans["rout"] < 0 < ear.pans["rally"]


def test_graves_are_heard_to_open():
    assert "graves" in Ear(undead_zones=[{"x": 50, "z": 40, "awaken_on": "mission_start"}]).listen(2)
