import numpy as np
import pytest

from game.arrays import among, clamped, filled, some


@pytest.mark.parametrize("count", [0, 1, 7, 300])
def test_the_cheap_forms_give_what_numpy_gives(count):
    values, others = np.random.default_rng(count).integers(-20, 20, (2, count))
    untouched = others.copy()
    assert np.array_equal(among(values, others), np.isin(values, others))
    assert np.array_equal(among(values, [3, -1, 3]), np.isin(values, [3, -1]))
    assert np.array_equal(others, untouched)
    assert np.array_equal(clamped(values, -4, 9), values.clip(-4, 9))
    for value in (True, -1, 0.6):
        np.testing.assert_array_equal(filled(count, value), np.full(count, value), strict=True)
    for held in (values, values * 0, values << 40, values == 19, values[::2] > 0, np.outer(values, others) < -300):
        assert some(held) == held.any()


def test_some_reads_only_its_own_part_of_a_table():
    table = np.array([[0, 1], [0, 1]])
    assert (some(table[:, 0]), some(table[:, 1])) == (False, True)
