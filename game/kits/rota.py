"""The orders in which testers meet a kit's battles: the rows of a Williams design.

Over all its rows each battle comes equally often in each place, and equally often straight after each other battle.
"""


def row_count(battles: int) -> int:
    """An odd number needs a second square, the mirror of the first, to balance what follows what."""
    return battles * 2 if battles % 2 and battles > 1 else battles


def order_of(battles: int, row: int) -> tuple[int, ...]:
    """Rows count from 0, and wrap round."""
    row %= row_count(battles)
    zigzag = ((place + 1) // 2 if place % 2 else -(place // 2) for place in range(battles))
    order = tuple((step + row) % battles for step in zigzag)
    return order if row < battles else order[::-1]
