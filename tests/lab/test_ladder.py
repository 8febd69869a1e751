import csv
import io
import os
import re
import subprocess
import sys
from contextlib import closing
from dataclasses import replace

import pytest

from game import load_scenario
from game.difficulty import BRUTAL, EASY, HARD, NORMAL
from game.lab.chance import sign_test, wilson_interval
from game.lab.ladder.findings import findings
from game.lab.ladder.folder import ReportFolder
from game.lab.ladder.page.report import as_page
from game.lab.ladder.records import as_csv, as_document
from game.lab.ladder.standings import Ladder
from game.lab.playing.bouts import Bout, Measures, Result, launches, play_bout
from game.lab.playing.pool import Pool
from game.paths import bundled_root
from game.storage.errors import StorageError
from tests.support.sorties import skirmish, sortie

OUTCOMES = {"W": "victory", "L": "defeat", "U": "undecided"}


def ladder_of(scenario, normal, hard, measure=lambda preset, seed: seed):
    """From a letter for each seed's outcome."""
    seeds, results = range(1, len(normal) + 1), []
    for preset, letters in ((NORMAL, normal), (HARD, hard)):
        for launch, letter in zip(launches(scenario, preset, seeds), letters, strict=False):
            measures = Measures(OUTCOMES[letter], 60, measure(preset, launch.seed), 100, 0)
            results.append(Result(Bout(scenario.sources, preset, launch, 60), measures))
    return Ladder(scenario.id, scenario.title, (scenario,), (NORMAL, HARD), seeds, 60, False, results)


@pytest.fixture
def mission(tmp_path):
    return load_scenario(sortie(tmp_path))


def test_the_statistics_match_published_values():
    assert wilson_interval(17, 20) == pytest.approx((0.6396, 0.9476), abs=1e-4)
    assert wilson_interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
    assert [sign_test(0, 0), sign_test(0, 5), sign_test(6, 0), sign_test(2, 8)] == [1, 1 / 16, 1 / 32, 112 / 1024]


def test_the_statistics_are_plain_floats_even_with_no_matches():
    numbers = [*wilson_interval(0, 0), *wilson_interval(0, 4), *wilson_interval(4, 4), sign_test(0, 0), sign_test(2, 2)]
    assert repr(numbers) == "[0.0, 1.0, 0.0, 0.4899, 0.5101, 1.0, 1.0, 1.0]"


def test_a_worker_imports_neither_the_statistics_library_nor_pygame():
    code = "import sys, game.cli.ladder; sys.exit('scipy.stats' in sys.modules or 'pygame' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=bundled_root()).returncode == 0


@pytest.mark.parametrize(
    ("normal", "hard", "kinds"),
    [
        ("WWWWWWWW", "LLLLLLWW", ["harder"]),
        ("WWWWWWWW", "LLWWWWWW", ["same"]),
        ("LLLLLLWW", "WWWWWWWW", ["inverted"]),
        ("WWUU", "WWUU", ["same", "undecided"]),
    ],
)
def test_findings(mission, normal, hard, kinds):
    assert [finding.kind for finding in findings(ladder_of(mission, normal, hard).standings[0])] == kinds


def test_presets_that_win_alike_can_differ_in_losses(mission):
    (finding,) = findings(ladder_of(mission, "W" * 8, "W" * 8, lambda preset, seed: seed + preset.rank).standings[0])
    assert "troops lost rose in 8 of 8 seeds" in finding.words


def test_seeds_that_play_alike_prove_nothing(mission):
    standings = ladder_of(mission, "W" * 8, "L" * 8, lambda preset, seed: 3).standings[0]
    assert [finding.kind for finding in findings(standings)] == ["same", "alike"]


def test_a_run_cut_short_pairs_only_the_seeds_that_both_played(mission):
    ladder = ladder_of(mission, "WWWL", "LW")
    document = as_document(ladder)
    assert (document["complete"], document["steps"][0]["pairs"]) == (False, 2)
    assert "Stopped after 6 of 8 matches" in as_page(ladder)


def test_an_authors_text_stays_text(tmp_path):
    ladder = ladder_of(load_scenario(sortie(tmp_path, id="=SUM(A1)", title="<script>x</script>")), "WL", "LL")
    page = as_page(ladder)
    assert "&lt;script&gt;" in page and page.count("<svg") == 6
    assert not re.search("<script|<link|src=|https?:", page)
    assert [row["scenario"] for row in csv.DictReader(io.StringIO(as_csv(ladder)))] == ["'=SUM(A1)"] * 4


def accepts(folder, ladder, page):
    """Whether a run of this ladder would replace the page."""
    (folder / "report.html").write_text(page, encoding="utf-8")
    try:
        with ReportFolder(folder, ladder).staging([]):
            return True
    except StorageError:
        return False


@pytest.mark.parametrize("name", ['a "b">', "Hanno's", "R&D &amp; &copy", "Ζάμα é", "two\nlines'"])
def test_a_report_is_known_by_its_id_whatever_that_holds(mission, tmp_path, name):
    ladder = replace(ladder_of(mission, "W", "L"), id=name)
    page = as_page(ladder)
    assert accepts(tmp_path, replace(ladder, title="Renamed"), page)
    assert not accepts(tmp_path, replace(ladder, id=name[:-1]), page)


def test_a_report_of_release_1_0_is_known_by_its_title(mission, tmp_path):
    ladder = ladder_of(mission, "W", "L")
    page = '<p class="eyebrow">Muster 1.0.0 · Difficulty ladder</p>\n<h1>Hanno&#x27;s &quot;Ζάμα&quot; &amp; co</h1>\n'
    assert accepts(tmp_path, replace(ladder, title='Hanno\'s "Ζάμα" & co'), page)
    assert not accepts(tmp_path, ladder, page)


def test_on_a_map_only_the_stand_ins_enemies_vary(tmp_path):
    (launch,) = launches(load_scenario(skirmish(tmp_path, seats=3)), BRUTAL, [1], teams={1: 1, 2: 1})
    assert launch.stand_in and launch.presets_by_owner == {2: "normal", 3: "very_hard"}


class EndsItsProcess:
    def __reduce__(self):
        return os._exit, (1,)


def test_results_do_not_depend_on_jobs_and_outlive_a_failure_and_a_dead_process(mission):
    good = [Bout(mission.sources, EASY, launch, 8) for launch in launches(mission, EASY, [1, 2, 3])]
    bad = [replace(good[0], seconds="soon"), replace(good[0], seconds=EndsItsProcess())]
    with closing(Pool(2)) as pool, closing(pool.play([*bad, *good])) as running:
        results = list(running)
    assert {result for result in results if result.measures} == set(map(play_bout, good))
    assert sorted(result.error.split(":")[0] for result in results if result.error) == [
        "BrokenProcessPool",
        "TypeError",
    ]


@pytest.mark.parametrize(("normal", "hard"), [("WLL", "WWL"), ("WWL", "WLL")])
def test_a_wide_gap_on_few_seeds_is_put_down_to_the_seeds(mission, normal, hard):
    (finding,) = findings(ladder_of(mission, normal, hard).standings[0])
    assert "too few seeds" in finding.words and "small" not in finding.words


def test_troops_that_the_cap_withheld_are_reported_against_those_asked_for(tmp_path):
    scenario = load_scenario(sortie(tmp_path, battlefield={"max_troops_per_player": 15}))
    bouts = [Bout(scenario.sources, preset, launches(scenario, preset, [1])[0], 5) for preset in (NORMAL, BRUTAL)]
    ladder = Ladder("a", "A", (scenario,), (NORMAL, BRUTAL), range(1, 2), 5, False, [*map(play_bout, bouts)])
    document = as_document(ladder)
    assert [(row["asked"], row["arrived"], row["short_of_cap"]) for row in document["presets"]] == [
        (9, 9, 0),
        (18, 15, 3),
    ]
    assert "at worst, 15 arrived of 18 asked" in next(f["words"] for f in document["findings"] if f["kind"] == "short")
