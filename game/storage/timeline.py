"""What a replay keeps between snapshots: the human's orders, and a cheap checksum of every tick."""

import json
import zlib
from collections import defaultdict

from pydantic import TypeAdapter

from game.match import Match
from game.sim.orders import Order
from game.storage.archive import MEGABYTE, ORDERS, PULSES, Archive
from game.storage.damage import reading, require

PULSE_BYTES = 4
MOST_ORDER_BYTES = 12 * MEGABYTE
MOST_ORDERS = 100_000


def pulse(match: Match) -> bytes:
    """A digest takes milliseconds. This takes microseconds, and covers what nearly any difference shows in at once."""
    state, troops, buildings = match.world.state, match.world.troops, match.world.buildings
    summed = sum(mind.random for mind in match.state.minds) & 0xFFFFFFFF
    for column in (troops.x, troops.z, troops.health, troops.order, troops.post_x, troops.post_z, buildings.health):
        summed = zlib.crc32(column.tobytes(), summed)
    return zlib.crc32(state.stock.tobytes(), summed).to_bytes(PULSE_BYTES, "little")


def order_line(tick: int, order: Order) -> bytes:
    unset = vars(Order(order.kind, order.owner))
    given = {name: value for name, value in vars(order).items() if value != unset[name] or name in ("kind", "owner")}
    return json.dumps([tick, given], separators=(",", ":")).encode() + b"\n"


class Timeline:
    def __init__(self, archive: Archive) -> None:
        self._first, last = archive.header.marks[0].tick, archive.header.marks[-1].tick
        self._orders: dict[int, list[Order]] = defaultdict(list)
        self._pulses = archive.read(PULSES)
        with reading(archive.label):
            require(len(self._pulses) == (last - self._first) * PULSE_BYTES, "its length is not what its header says")
            text = archive.read(ORDERS, MOST_ORDER_BYTES)
            require(text.count(b"\n") <= MOST_ORDERS, f"it has over {MOST_ORDERS:,} orders")
            adapter = TypeAdapter(tuple[int, Order], config={"title": "an order"})
            for line in filter(bytes.strip, text.split(b"\n")):
                require(len(line) <= MEGABYTE, "an order is too long")
                tick, order = adapter.validate_json(line)
                numbers = (order.x, order.z, order.to_x, order.to_z, order.target, *order.troops)
                require(self._first <= tick <= last and max(map(abs, numbers)) < 2**31, "an order is out of range")
                self._orders[tick].append(order)

    def orders_at(self, tick: int) -> list[Order]:
        """Those given after that tick was played, and before the next."""
        return self._orders.get(tick, [])

    def pulse_after(self, tick: int) -> bytes:
        end = (tick - self._first) * PULSE_BYTES
        return self._pulses[end - PULSE_BYTES : end]
