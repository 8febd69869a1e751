"""The banners and blocks of squads: which picture each has, for its type, side, strength, morale and rank."""

import numpy as np

from game.render.art import banner_art
from game.render.art.banner_art import BLOCK_STEPS, MORALE_STEPS, RUNNING, STRENGTH_STEPS, Device
from game.render.art.formations import FORMATIONS
from game.render.art.sign_art import HEADINGS, heading_of
from game.render.art.svg import Sprite
from game.render.layers.batch import Sprites, SpriteTable
from game.render.layers.frame import Frame
from game.rules.battle_tuning import FULL_MORALE
from game.sim.state import MOST_RANK
from game.sim.view import View

ELITE = MOST_RANK + 1
COMPANY_WIDTH = 18
MOST_COUNTED = 999


def banner_width(frame: Frame) -> int:
    return frame.sign_size(15, 28)


def nerves(view: View, rows: np.ndarray) -> np.ndarray:
    """`FIRM`, `WAVERING` or `RUNNING`."""
    troops = view.troops
    return np.where(troops.running[rows], RUNNING, troops.morale[rows] < view.tuning.battle.wavers_below)


def foes(view: View, rows: np.ndarray) -> np.ndarray:
    """To someone with no side, all but the first seat's."""
    first_side = next((owner.side for owner in view.owners if owner.is_seat), None)
    return view.troops.side[rows] != (first_side if view.side is None else view.side)


class Banners:
    def __init__(self, view: View) -> None:
        self._owners = view.owners
        self._formations = [FORMATIONS[kind.looks] for kind in view.rules.troop_types]
        whose = len(self._formations), len(self._owners), 2
        state = STRENGTH_STEPS + 1, MORALE_STEPS + 1, RUNNING + 1, ELITE + 1, 2
        self._banners = SpriteTable(self._banner, whose + state)
        self._blocks = SpriteTable(self._block, (*whose, HEADINGS, BLOCK_STEPS + 1, RUNNING + 1), dispensable=(4, 5, 3))
        self._companies: dict[tuple[int, ...], Sprite] = {}

    def of_squads(self, frame: Frame, rows: np.ndarray, chosen: np.ndarray) -> Sprites:
        view, troops = frame.view, frame.view.troops
        strength = _steps(troops.health[rows], troops.max_health[rows], STRENGTH_STEPS)
        morale = _steps(troops.morale[rows], FULL_MORALE, MORALE_STEPS)
        rank = np.where(troops.elite[rows], ELITE, troops.rank[rows])
        whose = troops.kind[rows], troops.owner[rows], foes(view, rows)
        return frame.signs_of(
            self._banners, banner_width(frame), *whose, strength, morale, nerves(view, rows), rank, chosen
        )

    def blocks(self, frame: Frame, rows: np.ndarray) -> Sprites:
        view, troops = frame.view, frame.view.troops
        # Half the headings are enough for something so small.
        heading = (heading_of(troops.facing[rows]) + 1) // 2 * 2 % HEADINGS
        lost = BLOCK_STEPS - _steps(troops.health[rows], troops.max_health[rows], BLOCK_STEPS)
        whose = troops.kind[rows], troops.owner[rows], foes(view, rows)
        return frame.sprites(self._blocks, *whose, heading, lost, nerves(view, rows))

    def of_companies(self, frame: Frame, rows: np.ndarray, company: np.ndarray, chosen: np.ndarray) -> Sprites:
        """One for each company, which `company` numbers from 0, with its squads' mean state."""
        view, troops, counts = frame.view, frame.view.troops, np.bincount(company)
        first = rows[np.unique(company, return_index=True)[1]]

        def mean(values: np.ndarray) -> np.ndarray:
            return np.bincount(company, values) / counts

        morale = mean(troops.morale[rows])
        nerve = np.where(mean(troops.running[rows]) > 0.5, RUNNING, morale < view.tuning.battle.wavers_below)
        columns = (
            counts.clip(max=MOST_COUNTED), troops.kind[first], troops.owner[first], foes(view, first),
            _steps(mean(troops.health[rows] / troops.max_health[rows]), 1, STRENGTH_STEPS),
            _steps(morale, FULL_MORALE, MORALE_STEPS), nerve, mean(troops.rank[rows]), mean(chosen) > 0,
        )  # fmt: skip
        if len(self._companies) > 500:
            self._companies.clear()
        width = frame.sign_size(COMPANY_WIDTH, COMPANY_WIDTH)
        return Sprites.of([self._company(width, *state) for state in np.array(columns, int).T.tolist()])

    def _company(self, width: int, count: int, *state: int) -> Sprite:
        if (key := (width, count, *state)) not in self._companies:
            picture, anchor = self._sized_banner(width, *state)
            if count > 1:
                picture, anchor = banner_art.with_count((picture, anchor), count, width * 3 // 4)
            self._companies[key] = picture.premul_alpha(), picture.get_rect().center
        return self._companies[key]

    def device(self, kind: int, owner: int, foe: int) -> Device:
        whose = self._owners[owner]
        return Device(self._formations[kind].symbol, whose.nation.looks, whose.colour, bool(foe))

    def _banner(self, width: int, kind: int, *state: int) -> Sprite:
        leader = self._formations[kind].arm == "commander"
        return self._sized_banner(width + width // 4 * leader, kind, *state)

    def _sized_banner(self, width: int, *state: int) -> Sprite:
        kind, owner, foe, strength, morale, nerve, rank, chosen = state
        device = self.device(kind, owner, foe)
        return banner_art.banner(width, device, strength, morale, nerve, -1 if rank == ELITE else rank, bool(chosen))

    def _block(self, zoom: int, kind: int, owner: int, foe: int, heading: int, lost: int, nerve: int) -> Sprite:
        arm = self._formations[kind].arm
        return banner_art.block(zoom, arm, self.device(kind, owner, foe), heading, BLOCK_STEPS - lost, nerve)


def _steps(amount: np.ndarray, whole: np.ndarray | int, steps: int) -> np.ndarray:
    return np.ceil(amount * steps / whole).astype(int).clip(0, steps)
