from itertools import product

import pytest
from scipy.stats import multinomial

from game import load_scenario
from game.difficulty import HARD, NORMAL
from game.lab.chance import holm, paired_interval, sign_test
from game.lab.ladder.against.edits import edits_between
from game.lab.ladder.page.report import as_page
from game.lab.ladder.records import as_document
from game.lab.ladder.schedule import bouts_of, played_against, version_of
from game.lab.ladder.standings import Ladder
from game.lab.playing.bouts import Measures, Result
from tests.support.sorties import sortie, wave

PAIRS = 10


@pytest.fixture(scope="module")
def intervals():
    splits = [split for split in product(range(PAIRS + 1), repeat=2) if sum(split) <= PAIRS]
    return {split: paired_interval(*split, PAIRS) for split in splits}


def test_the_interval_leaves_out_no_change_just_when_the_test_finds_one(intervals):
    for (gained, lost), (low, high) in intervals.items():
        assert low <= (gained - lost) / PAIRS <= high
        assert (low <= 0 <= high) == (sign_test(gained, lost) >= 0.05)


@pytest.mark.parametrize(("gain", "loss"), [(0.02, 0.01), (0.3, 0.05), (0.25, 0.25), (0.05, 0.8), (0.5, 0.45)])
def test_the_interval_covers_the_true_change(intervals, gain, loss):
    covering = [[*split, PAIRS - sum(split)] for split, (low, high) in intervals.items() if low <= gain - loss <= high]
    assert multinomial.pmf(covering, PAIRS, [gain, loss, 1 - gain - loss]).sum() >= 0.95


def test_with_no_differing_pair_the_interval_is_the_exact_binomial_one(intervals):
    assert intervals[0, 0] == pytest.approx((0.025 ** (1 / PAIRS) - 1, 1 - 0.025 ** (1 / PAIRS)), abs=1e-4)


def test_holm():
    assert holm([0.04, 0.01, 0.03, 0.9]) == pytest.approx([0.09, 0.04, 0.09, 0.9])


@pytest.fixture(scope="module")
def versions(tmp_path_factory):
    """With one id, and one file name."""
    return [load_scenario(sortie(tmp_path_factory.mktemp("v"), enemy={"waves": [wave(n)]})) for n in (2, 4)]


def compared(versions, new, old, losses=lambda seed, is_old: seed):
    """From a letter for each seed's outcome: on Normal, then after a space on Hard."""
    seeds = range(1, len(new.split()[0]) + 1)
    ladder = Ladder("sortie", "A", (versions[0],), (NORMAL, HARD), seeds, 60, False, [])
    ladder = played_against(ladder, "sortie", versions[1:], False)
    for name, bout in bouts_of(ladder).items():
        version, seed = version_of(ladder, name), bout.launch.seed
        letter = (new if version is ladder else old).split()[bout.preset == HARD][seed - 1]
        outcome = {"W": "victory", "L": "defeat"}[letter]
        version.results.append(Result(bout, Measures(outcome, 60, losses(seed, version is not ladder), 0, 0)))
    return ladder


@pytest.mark.parametrize(
    ("new", "old", "verdict", "words"),
    [
        ("WWWWWWWW WWWWWWWL", "WWWWWWWW LLLLLLLL", "easier", "won 7 of 8 on Hard, against 0 before"),
        ("LLLLLLLL LLLLLLLL", "WWWWLLLL LLLLWWWW", "harder", "no one preset shows it alone"),
        ("LLLLLLLL WWWWWWWW", "WWWWWWWW LLLLLLLL", "mixed", "easier in some places and harder in others"),
        ("WWWW WWWW", "LLLL LLLL", "unclear", "won more in 4 of 4 seeds"),  # eight pairs, but four seeds
        ("WWWWWW WWWWWW", "WWWWWW LLLLLL", "unclear", "can't be told from chance"),  # p is 0.03, in one of three tests
        ("WWLL WLLL", "WWLL WLLL", "unchanged", "changed nothing"),
    ],
)
def test_the_answer(versions, new, old, verdict, words):
    against = as_document(compared(versions, new, old))["against"]
    assert against["verdict"] == verdict and words in against["answer"]


def test_the_paired_difference(versions):
    ladder = compared(versions, "WWWL WWWL", "WWWL LLWW")
    _, hard = as_document(ladder)["against"]["presets"]
    figures = [hard[key] for key in ("pairs", "old_wins", "new_wins", "up", "down", "difference", "p")]
    assert figures == [4, 2, 3, 2, 1, 0.25, 1] and hard["interval"] == [*paired_interval(2, 1, 4)]
    assert "ai_setups[0].waves[0].composition[0].count" in as_page(ladder)


def test_an_edit_that_changes_only_the_cost_of_winning_says_so(versions):
    ladder = compared(versions, "WWWWWW WWWWWW", "WWWWWW WWWWWW", lambda seed, is_old: seed + is_old)
    assert "fewer troops were lost in 6 of 6 seeds" in as_document(ladder)["against"]["answer"]


def test_an_edit_that_turns_every_seed_helped_even_if_the_seeds_play_alike(versions):
    ladder = compared(versions, "WWWWWWWW WWWWWWWW", "LLLLLLLL LLLLLLLL", lambda seed, is_old: 3)
    against = as_document(ladder)["against"]
    assert against["verdict"] == "easier" and "Every seed played alike" in against["notes"][0]


def test_a_run_cut_short_is_not_complete_while_the_old_version_lacks_a_match(versions):
    ladder = compared(versions, "WW WW", "LL LL")
    ladder.against.ladder.results.pop()
    document = as_document(ladder)
    assert not document["complete"] and [row["pairs"] for row in document["against"]["presets"]] == [2, 1]


def test_edits_ignore_spelling_and_take_an_inserted_wave_as_one(tmp_path):
    old = sortie(tmp_path / "a", enemy={"waves": [wave(1), wave(2)]}, rules={"troops": {"archer": {"health": 11}}})
    new = sortie(
        tmp_path / "b",
        {"starting_resources": {"gold": 500}},
        {"waves": [wave(3), wave(1), wave(2)]},
        rules={"troops": {"archer": {"health": 12}}},
    )
    new.write_text(new.read_text().replace("starting_units", "startingUnits"))
    added, *others = edits_between(load_scenario(old), load_scenario(new))
    assert (added.path, added.old) == ("ai_setups[0].waves[0]", None)
    assert sorted(edit.words for edit in others) == [
        "map.starting_resources.gold: 500 (was 450)",
        "rules.troops.archer.health: 12 (was 11)",
    ]


def test_a_campaigns_missions_are_paired_by_file_name_or_id_in_any_order(tmp_path):
    def missions(folder, *names):
        return tuple(load_scenario(sortie(tmp_path / folder, stem=stem, id=name)) for stem, name in names)

    new = missions("new", ("a", "same"), ("b", "same"), ("renamed", "c"), ("added", "added"))
    old = missions("old", ("c", "c"), ("b", "same"), ("cut", "cut"), ("a", "same"))
    ladder = played_against(Ladder("war", "War", new, (NORMAL,), range(1, 2), 1, True, []), "war", old, True)
    assert ladder.against.pairs == ((new[0], old[3]), (new[1], old[1]), (new[2], old[0]))
    notes = as_document(ladder)["against"]["notes"]
    assert "not compared: added" in notes[0] and "not played: cut" in notes[1] and len(bouts_of(ladder)) == 7
