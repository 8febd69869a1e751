import numpy as np
import pytest

from tests.benchmark import __main__ as benchmark
from tests.benchmark.measuring import Figure


@pytest.mark.parametrize(("met", "code"), [(True, 0), (None, 0), (False, 1), (np.False_, 1)])
def test_a_missed_target_fails_the_benchmark(monkeypatch, met, code):
    monkeypatch.setattr(
        benchmark, "in_new_process", lambda *_: [Figure("Quick", "1", "2", True), Figure("It", "3", "2", met)]
    )
    assert benchmark.main(["armies"]) == code
