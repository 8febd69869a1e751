"""`pack`, `simulate KIT` and `collect`. The testers here are scripts."""

import csv
import json
import os
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from game.bots import BOTS
from game.kits.answers import Answers
from game.kits.kit import read_kit
from game.kits.parcel import Parcel, zipped
from game.kits.returns import return_bytes, return_from
from game.sim.orders import Order
from game.storage.archive import MOST_BYTES
from game.storage.playback import Playback
from tests.support.kits import PLAIN, parts_of, send, write_kit
from tests.support.lab import BRIEF, InThisProcess, last_stand
from tests.support.sorties import doomed

FIXTURES = Path(__file__).parents[1] / "fixtures" / "playtest-1"


@pytest.fixture(autouse=True)
def in_this_process(monkeypatch, request):
    if "workers" not in request.node.name:
        monkeypatch.setattr("game.cli.collect.Pool", InThisProcess)
    monkeypatch.setattr("game.lab.playing.runner.Pool", InThisProcess)


@pytest.fixture
def kit(tmp_path):
    return write_kit(tmp_path, title="The ford")


@pytest.fixture
def returns(tmp_path):
    (tmp_path / "returns").mkdir()
    return tmp_path / "returns"


def read_return(path):
    return return_from(Parcel(path.read_bytes(), "It", "return"))


def with_header(replay, **changes):
    parts = parts_of(replay)
    return zipped(parts | {"header.json": json.dumps(json.loads(parts["header.json"]) | changes).encode()})


def causes(document):
    return {each["file"]: each["cause"] for each in document["skipped"]}


def rows_of(folder):
    with (folder / "results.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_dry_run_goes_from_pack_to_findings_on_real_workers(muster, tmp_path, returns, home):
    mission, kit = last_stand(tmp_path / "mine"), tmp_path / "ford.kit"
    packed = muster("pack", mission, "--presets", "normal,hard,x1.25", "--out", kit, "--json").json
    assert (packed["presets"], packed["battles"], packed["orders"]) == (["normal", "x1.25", "hard"], 3, 6)
    direct = muster("simulate", mission, "--difficulty", "hard", "--bot", "novice", "--seed", 4, "--json").json
    shutil.rmtree(tmp_path / "mine")
    (home / "muster.log").write_text("")
    assert muster("simulate", kit, "--bot", "novice", "--seed", 4, "--record", returns / "any name").code == 0
    assert (home / "muster.log").read_text() == ""

    found = muster("collect", returns, "--out", tmp_path / "findings", "--json", "--jobs", 1).json
    assert (found["testers"], found["bots"], found["skipped"], found["groups"]) == (0, 1, [], [])
    assert "No person has played" in found["caution"]
    hard = next(match for match in found["matches"] if match["preset"] == "hard")
    assert [hard[key] for key in ("tester", "bot", "scenario", "answers")] == ["novice-4", "novice", "sortie", None]
    assert all(hard[key] == direct[key] for key in ("outcome", "seconds", "digest"))
    assert (
        muster("replay", tmp_path / "findings" / hard["replay"], "--verify", "--json").json["digest"] == hard["digest"]
    )
    assert [row["bot"] for row in rows_of(tmp_path / "findings")] == ["novice"] * 3


def test_pack_tells_the_faults_of_every_file_and_writes_nothing(muster, tmp_path):
    broken = [last_stand(tmp_path / name, map_path=f"{name}.json") for name in ("lost", "gone")]
    ran = muster("pack", *broken, "--out", tmp_path / "a.kit")
    assert ran.code == 1 and "'lost.json' is missing" in ran.err and "'gone.json' is missing" in ran.err
    assert muster("pack", *[last_stand(tmp_path)] * 7, "--out", tmp_path / "a.kit").code == 2
    assert not (tmp_path / "a.kit").exists()


def test_no_command_writes_over_an_input_or_a_persons_return(muster, tmp_path, kit, returns):
    mission, sent = tmp_path / "content" / "missions" / "sortie.json", send(kit, returns, give_up=True)
    (tmp_path / "findings").mkdir()
    in_the_way = shutil.copy(sent, tmp_path / "findings" / "results.csv")
    before = {path: path.read_bytes() for path in (mission, kit, sent, in_the_way)}
    for command in (
        ("pack", mission, "--out", mission),
        ("simulate", kit, "--record", kit),
        ("simulate", kit, "--record", sent),
        ("collect", returns, "--out", tmp_path / "findings"),
    ):
        ran = muster(*command)
        assert ran.code == 1 and "left as it is" in ran.err
    assert {path: path.read_bytes() for path in before} == before


@pytest.mark.parametrize("option", [("play", "--difficulty=hard"), ("play", "--seed=0"), ("simulate", "--idle")])
def test_no_option_changes_a_kits_plan(muster, kit, option):
    ran = muster(option[0], kit, option[1])
    assert ran.code == 2 and "cannot be used with a kit" in ran.err


def test_play_names_what_is_wrong_with_a_kit(muster, kit, returns):
    assert "is a tester's return" in muster("play", send(kit, returns, give_up=True)).err
    kit.write_bytes(kit.read_bytes()[:-40])
    assert "is damaged: it is cut short" in muster("play", kit).err


def test_whatever_else_is_in_the_folder_is_named_and_the_rest_go_on(muster, tmp_path, kit, returns):
    good, zipped_up = send(kit, returns / "from mail", give_up=True), send(kit, tmp_path, 2, give_up=True)
    data = good.read_bytes()
    os.utime(good, (0, 0))
    files = {
        "copy.return": data,
        "cut.return": data[:-100],
        "flipped.return": data[:9000] + bytes([data[9000] ^ 1]) + data[9001:],
        "empty.return": b"",
        "notes.txt": b"Thanks!",
        "ford.kit": kit.read_bytes(),
        "one.replay": parts_of(data)["A.replay"],
        "mail.zip": zipped({"inner.return": zipped_up.read_bytes(), "__MACOSX/._inner.return": b"?"}),
        "foreign.return": send(write_kit(tmp_path / "other", "easy"), tmp_path, give_up=True).read_bytes(),
        ".DS_Store": b"?",
        "Thumbs.db": b"?",
    }
    for name, content in files.items():
        (returns / name).write_bytes(content)
    with (returns / "huge.return").open("wb") as file:
        file.truncate(MOST_BYTES + 1)
    bomb = bytearray(zipped({"return.json": b"{}"}))
    at = bomb.index(b"PK\x01\x02") + 24
    bomb[at : at + 4] = (2**31).to_bytes(4, "little")
    (returns / "bomb.return").write_bytes(bomb)

    for _ in range(2):  # the second time, the findings lie among the returns
        ran = muster("collect", returns, "--out", returns / "findings", "--seeds", 0, "--json")
        assert [each["file"] for each in ran.json["returns"]] == [f"from mail/{good.name}", "mail.zip/inner.return"]
        expected = {
            **dict.fromkeys(("cut.return", "flipped.return", "empty.return", "notes.txt"), "damaged"),
            **dict.fromkeys(("huge.return", "bomb.return"), "too large"),
            **dict.fromkeys(("ford.kit", "one.replay"), "not a return"),
            "copy.return": "duplicate",
            "foreign.return": "another kit",
        }
        assert causes(ran.json).keys() == expected.keys()
        assert {name: cause for name, cause in causes(ran.json).items() if expected[name] not in cause} == {}
        assert all(f"{name} is skipped" in ran.err for name in expected)


def test_the_kit_can_be_named_and_nothing_to_count_is_an_error(muster, tmp_path, kit, returns):
    assert muster("collect", returns).code == muster("collect", tmp_path / "missing").code == 1
    other = write_kit(tmp_path / "other", "easy")
    foreign = send(other, returns, give_up=True)
    ran = muster("collect", returns, "--kit", kit, "--json", "--out", tmp_path / "findings")
    assert ran.code == 1 and "another kit" in causes(json.loads(ran.out))[foreign.name]
    assert not (tmp_path / "findings").exists()
    send(kit, returns, give_up=True)
    for option, chosen in ((("--kit", other), other), ((), kit)):  # of a tie, the one that lies beside the folder
        assert muster("collect", returns, "--seeds", 0, "--json", *option).json["kit"] == read_kit(chosen).id


def test_a_return_cannot_claim_what_its_replay_does_not_bear_out(muster, tmp_path, kit, returns):
    sent = read_return(send(kit, tmp_path))
    (won, lost), tester = sent.replays, sent.tester
    muster("simulate", kit, "--record", tmp_path / "bot")
    bot = read_return(tmp_path / "bot")
    resigned = parts_of(lost) | {"orders.jsonl": b'[10,{"kind":"resign","owner":1}]\n'}
    forged = {
        "another ending": replace(sent, replays=(won, with_header(lost, outcome="victory"))),
        "another preset": replace(sent, replays=(won, won)),
        "does not begin as the kit does": replace(sent, replays=(won, with_header(won, difficulty="hard"))),
        "does not play as it was recorded": replace(sent, replays=(won, zipped(resigned))),
        "another version of the game": replace(sent, replays=(won, with_header(lost, simulation=1, outcome="victory"))),
        "another preset, seed or player": replace(
            sent, tester=tester.model_copy(update={"seed": 1}), replays=bot.replays
        ),
        "a bot's, yet has answers": replace(bot, answers=sent.answers),
        "lacks answers": replace(sent, answers=(PLAIN, None)),
        "no tester can give": read_return(send(kit, tmp_path, orders=[Order("stop", 2, (3,))])),
        "order that no tester": read_return(send(kit, tmp_path, orders=[Order("stand_in", 1, what="expert")])),
    }
    for at, each in enumerate(forged.values()):
        (returns / str(at)).write_bytes(return_bytes(each))
    (returns / "true").write_bytes(return_bytes(sent))
    found = muster("collect", returns, "--seeds", 0, "--json").json
    assert [match["outcome"] for match in found["matches"]] == ["victory", "defeat"]
    assert [words for at, words in enumerate(forged) if words not in causes(found)[str(at)]] == []


def test_verifying_has_bounds(muster, kit, returns, monkeypatch):
    sent = send(kit, returns)
    for limit, value, words in (("SPARE_SECONDS", -BRIEF, "takes longer"), ("MOST_TICKS", 5, "longer than the limit")):
        with monkeypatch.context() as patch:
            patch.setattr(f"game.kits.verifying.{limit}", value)
            cause = causes(json.loads(muster("collect", returns, "--json").out))[sent.name]
        assert "too large" in cause and words in cause


def test_a_tester_counts_once_by_their_fullest_return(muster, tmp_path, kit, returns):
    sent = read_return(send(kit, tmp_path, give_up=True))
    (returns / "early").write_bytes(return_bytes(replace(sent, answers=sent.answers[:1], replays=sent.replays[:1])))
    (returns / "whole").write_bytes(return_bytes(sent))
    (returns / "x signed").write_bytes(return_bytes(replace(sent, tester=sent.tester.model_copy(update={"id": "x"}))))
    found = muster("collect", returns, "--seeds", 0, "--json").json
    assert (found["testers"], [match["outcome"] for match in found["matches"]]) == (1, ["gave_up"] * 2)
    assert causes(found) == {
        "early": "It is a duplicate: the same tester sent whole.",
        "x signed": "It is a duplicate: it holds the very battles of whole.",
    }


def test_returns_of_an_earlier_muster_are_taken_on_trust_and_marked(muster, tmp_path, monkeypatch):
    monkeypatch.setattr("game.kits.verifying.SIMULATION_VERSION", 999)
    found = muster("collect", FIXTURES / "script.return", "--seeds", 0, "--out", tmp_path / "findings", "--json").json
    assert [(match["outcome"], match["verified"]) for match in found["matches"]] == [("gave_up", False)]
    assert "taken on trust" in (tmp_path / "findings" / "report.html").read_text(encoding="utf-8")


def test_peoples_answers_are_added_up_beside_the_bots(muster, tmp_path, kit, returns):
    def answering(normal, hard):
        guesses = {"normal": normal, "hard": hard}
        return lambda preset: Answers(difficulty=2 if preset == "normal" else 5, fair=3, fun=4, guess=guesses[preset])

    guesses = [("normal", "hard")] * 2 + [("easy", "normal"), ("hard", "normal"), ("hard", "hard"), ("unsure", "hard")]
    for number, guessed in enumerate(guesses, 1):
        level = "rarely" if number == 6 else "often"
        send(kit, returns, number, experience=level, answers=answering(*guessed), give_up=number == 6)
    muster("simulate", kit, "--record", returns / "bot")
    found = muster("collect", returns, "--seeds", 1, "--json", "--out", tmp_path / "findings").json

    assert (found["testers"], found["bots"], len(found["matches"])) == (6, 1, 14)
    groups = {(each["preset"], each["experience"]): each for each in found["groups"]}
    counts = {key: (each["testers"], each["wins"], each["gave_up"]) for key, each in groups.items()}
    assert counts == {
        ("normal", None): (6, 5, 1),
        ("normal", "often"): (5, 5, 0),
        ("normal", "rarely"): (1, 0, 1),
        ("hard", None): (6, 0, 1),
        ("hard", "often"): (5, 0, 0),
        ("hard", "rarely"): (1, 0, 1),
    }
    assert groups["hard", None]["difficulty"] == {"mean": 5, "interval": [3.52, 5], "counts": [0, 0, 0, 0, 6]}
    assert groups["hard", "rarely"]["difficulty"]["interval"] == [1, 5]
    assert [found["contrasts"][0][key] for key in ("pairs", "up", "down", "told_apart")] == [6, 6, 0, 3]
    assert [each["kind"] for each in found["findings"]] == ["harder"] and found["order"]["even"]
    assert {(each["bot"], each["matches"]) for each in found["bot_results"]} == {(bot, 1) for bot in BOTS}
    assert all(bool(each["nearest_bots"]) != bool(each["bot"]) for each in found["returns"])
    row = rows_of(tmp_path / "findings")[0]
    assert [row[key] for key in ("preset", "group_testers", "group_wins", "group_named")] == ["normal", "5", "5", "2"]
    reference = (Path(__file__).parents[2] / "docs" / "command-line.md").read_text(encoding="utf-8")
    keys = {
        *found,
        *row,
        *(key for name in found if isinstance(found[name], list) for each in found[name] for key in each),
    }
    assert [key for key in keys if f"`{key}`" not in reference] == []


def test_few_testers_short_waves_and_an_uneven_order_are_said(muster, tmp_path, returns):
    before, after = doomed(tmp_path, 2, stem="before"), doomed(tmp_path, 7, stem="after")
    sent = send(kit := write_kit(tmp_path, "hard", before, after), returns, name="Sam")
    send(kit, returns, name="sam ", give_up=True)
    ran = muster("collect", returns, "--seeds", 0, "--out", tmp_path / "findings")
    page = (tmp_path / "findings" / "report.html").read_text(encoding="utf-8")
    for words in (
        "With 2 testers, very little can be concluded",
        "Hard (after) felt just as hard as Hard (before) to the 2 testers who played both",
        "On Hard (after), waves came short in 1 of 2 battles: the cap held back",
        "Give the next testers the number 2.",
        "give the same name",
    ):
        assert words in " ".join(ran.out.split()) and words in page
    assert "On Hard (before), waves" not in page and "The main fight began at" in page

    replays = set(os.listdir(tmp_path / "findings" / "replays"))
    sent.unlink()
    muster("collect", returns, "--seeds", 0, "--out", tmp_path / "findings")
    assert len(replays) == 4 and len(replays.intersection(os.listdir(tmp_path / "findings" / "replays"))) == 2


def test_their_text_stays_text(muster, tmp_path, returns):
    markup, formula = '</q><script>alert("x")</script>[red]', "=HYPERLINK(1), Ωμέγα"
    kit = write_kit(tmp_path, "normal", title=markup)
    answers = Answers(difficulty=1, fair=1, fun=1, guess="unsure", comment=f" {formula}\x1b[2J")
    send(kit, returns, name=f"@{markup}", answers=lambda _: answers, note=markup, give_up=True).rename(returns / "-x")
    (returns / "&amp;").write_bytes(b"?")
    ran = muster("collect", returns, "--seeds", 0, "--out", tmp_path / "findings")
    page = (tmp_path / "findings" / "report.html").read_text(encoding="utf-8")
    assert markup in ran.out and "<script" not in page and "&lt;script&gt;" in page and "&amp;amp;" in page

    [row] = rows_of(tmp_path / "findings")
    assert (tmp_path / "findings" / "results.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    assert [row[key] for key in ("name", "comment", "file")] == [f"'@{markup}", f"'{formula}[2J", "'-x"]
    assert f"muster replay {row['replay']} --at 0:01" in page and row["notes"] == f"0:01 {markup}"
    assert [(note.tick, note.text) for note in Playback(tmp_path / "findings" / row["replay"]).notes] == [(10, markup)]


def test_a_dry_run_shows_short_waves_before_any_person_has_played(muster, tmp_path, returns):
    kit = write_kit(tmp_path, "normal,hard", doomed(tmp_path, 7))
    muster("simulate", kit, "--seconds", 5, "--record", returns / "bot")
    found = muster("collect", returns, "--out", tmp_path / "findings", "--json").json
    assert [match["outcome"] for match in found["matches"]] == ["undecided"] * 2
    [short] = (each["words"] for each in found["findings"])
    assert short.startswith("On Hard, waves came short in 1 of 1 dry run")
    assert short in (tmp_path / "findings" / "report.html").read_text(encoding="utf-8")
