"""The options that say how a lab's matches get played."""

from tests.support.sorties import sortie


def test_a_ladder_plays_only_what_is_new_and_reports_the_same(muster, tmp_path, home):
    ladder = ["ladder", sortie(tmp_path), "--seconds", 2, "--jobs", 1, "--presets", "easy,hard", "--json"]
    fresh = muster(*ladder, "--seeds", 2, "--no-cache", "--out", tmp_path / "fresh")
    assert "cache" not in fresh.err and not home.exists()
    assert (
        "0 of 2 matches came from the cache" in muster(*ladder, "--seed", 2, "--seeds", 1, "--out", tmp_path / "a").err
    )
    again = muster(*ladder, "--seeds", 2, "--out", tmp_path / "again")
    assert "2 of 4 matches came from the cache" in again.err and again.json == fresh.json
    for name in ("results.csv", "report.html"):
        assert (tmp_path / "again" / name).read_bytes() == (tmp_path / "fresh" / name).read_bytes()
    assert len(list((tmp_path / "again" / "replays").iterdir())) == 4
