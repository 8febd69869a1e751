"""A tester's whole way through a kit, by real input, with an eye on all that could give a battle away."""

import logging
import re
from contextlib import ExitStack

import pytest

from game.content.launch import Launch
from game.content.scenario import load_scenario
from game.kits.kit import read_kit
from game.kits.parcel import Parcel
from game.kits.returns import return_from
from game.kits.sitting import Sitting
from game.kits.verifying import play_again
from game.match import Match
from game.storage.archive import Archive
from game.storage.attempts import list_attempts
from game.storage.replays import list_replays
from game.storage.saves import list_saves
from game.storage.settings import Settings, load_settings
from game.ui.battle.hud.alerts import Alerts
from game.ui.battle.screen import BANNER_SECONDS
from game.ui.blind.battle import BlindBattle
from game.ui.blind.keeping import KEEP_SECONDS
from game.ui.blind.screen import KitScreen
from game.ui.controls.keys import ACTIONS
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.records import Tooltip
from tests.support.kits import sit, write_kit
from tests.support.lab import last_stand
from tests.support.menus import MenuDriver
from tests.support.sorties import skirmish, sortie

TELLING = re.compile(
    r"\b(Easy|Normal|Hard|Brutal|normal|hard\b(?! (each|was))|[Ll]edger|[Ss]tand-in|[Ss]eed|[Cc]hanged rule|warning)"
    r"|[x×]1\.25|[+±](25|0)%|\d troops?, from|Enemy troops|[Ss]ecret"
)


class Visitor(MenuDriver):
    def open(self, kit):
        self.drop(kit)
        return self.settle()

    def begin(self, number="1"):
        self.go("Now and then", "Number")
        self.type(number)
        return self.go("Begin")

    def answer(self, comment=""):
        self.go("A bit hard", "Mostly fair", "Good fun", "guess/very_hard", "Comment")
        self.type(comment)
        return self.go("Answered")

    def give_up(self):
        self.press("escape")
        return self.go("Give up", "Give up")

    def play(self, seconds):
        self.screen.stage.pace.paused, end = False, self.match.seconds + seconds
        while isinstance(self.screen, BlindBattle) and self.match.seconds < end:
            self.step(seconds=0.25)

    def try_everything(self):
        """Every key of a battle, closing whatever it opens. Returns the words of every tooltip on the way."""
        battle, hints = self.screen, []
        for action in (action.id for action in ACTIONS if action.id not in ("full_screen", "faster", "slower")):
            self.act(action)
            hints += self.hints()
            while self.screen is not battle:
                self.press("escape")
        return hints

    def hints(self):
        found = [
            control.tooltip() if callable(control.tooltip) else control.tooltip for control in self.ui.controls.values()
        ]
        return [" ".join([hint.title, *hint.lines]) if isinstance(hint, Tooltip) else hint or "" for hint in found]


@pytest.fixture
def visit(monkeypatch):
    monkeypatch.setattr("gc.collect", lambda: 0)  # which would be most of the cost of each battle
    opened, unpainted = [], ExitStack()

    def open_window():
        for earlier in opened[-1:]:
            earlier.app.close()
        opened.append(Visitor())
        unpainted.enter_context(opened[-1].unpainted())
        return opened[-1]

    with unpainted:
        yield open_window
    opened[-1].app.close()


@pytest.fixture
def drawn(monkeypatch):
    """Every line of text that any screen lays out."""
    lines, draw = [], Canvas.text
    monkeypatch.setattr(
        Canvas, "text", lambda ui, box, text, *rest, **keys: (lines.append(text), draw(ui, box, text, *rest, **keys))[1]
    )
    return lines


def telling(lines):
    return sorted({line for line in lines if TELLING.search(line)})


def verified(path):
    sent = return_from(Parcel(path.read_bytes(), "It", "return"))
    return [
        play_again(Archive(replay, "It", "replay"), battle.setting.packed, battle.setting.launch(sent.tester.seed))
        for battle, replay in zip(sent.battles, sent.replays, strict=True)
    ]


def test_the_watch_would_see_what_an_ordinary_battle_tells(visit, drawn, tmp_path):
    window, scenario = (
        visit(),
        load_scenario(sortie(tmp_path, title="Secret", rules={"troops": {"archer": {"health": 9}}})),
    )
    window.app.go.battle(scenario, Launch.of(scenario, "x1.25"))
    window.settle().step()
    seen = " ".join(telling(drawn + window.hints() + window.toasts()))
    assert all(words in seen for words in ("Secret", "x1.25", "+25%", "changed rule", "5 troops, from"))


def test_nothing_gives_a_battle_away_until_the_end(visit, drawn, tmp_path, home, caplog):
    caplog.set_level(logging.INFO)
    mission = sortie(tmp_path, stem="secret_1", title="Secret", odd_key=1, rules={"troops": {"archer": {"health": 9}}})
    kit = write_kit(tmp_path, "normal,x1.25", mission, skirmish(tmp_path, name="Secret field"))
    window, questions = visit().open(kit).begin(), []
    for letter in "ABCD":
        seen = window.hints()
        window.go("To battle").play(0.3)
        assert window.shows(f"Battle {letter}") and window.match.stand_in_played is False
        seen += window.try_everything() if letter in "BC" else window.hints()
        assert not (window.match.stand_in or window.screen.stage.fog_lifted or window.screen.stage.pace.rushing)
        seen += [*window.toasts(), window.app.window.title]
        window.give_up()
        questions.append([text for text in window.texts() if not re.search(r"\b[A-D]\b|Gave up|next|they were", text)])
        seen += [caplog.text, *(path.relative_to(home).as_posix() for path in home.rglob("*"))]
        # The questions offer every preset by name, so what counts there is that they are always the same.
        assert questions[-1] == questions[0]
        assert telling(seen + drawn[: drawn.index(f"How was Battle {letter}?")]) == []
        window.answer()
        drawn.clear()
    assert [each for each in ("x1.25", "Normal", "secret_1", "field", "troops +25%") if not window.shows(each)] == []
    assert not (list_saves() or list_replays() or list_attempts(load_scenario(mission)))
    assert load_settings()[0] == Settings()
    assert [each.match.outcome for each in verified(window.screen.page.path)] == ["defeat"] * 4


def test_a_tester_can_stop_anywhere_and_go_on_another_day(visit, tmp_path):
    kit = write_kit(tmp_path)
    window = visit().open(kit).begin().go("To battle")
    window.play(1)
    window.act("select_commander")
    window.act("hold")
    window.act("note")
    window.type("Help")
    window.press("return")
    window.play(1)
    digest = window.match.digest()
    window.close_window()
    assert not window.app.running

    window = visit().open(kit)
    assert window.shows("Saved part way")
    window.go("To battle")
    assert window.match.digest() == digest and window.screen.stage.pace.paused
    window.play(60)
    window.go("Too easy", "Comment").type("Half a thou")
    window.close_window()

    window = visit().open(kit)
    assert window.shows("Won at 0:08") and window.shows("Half a thou")
    window.go("Mostly fair", "Good fun", "Can't tell", "Answered", "Finish early", "Finish")
    path = window.screen.page.path
    [answers], [recording] = return_from(Parcel(path.read_bytes(), "It", "return")).answers, verified(path)
    assert (answers.difficulty, answers.comment, recording.notes[0].text) == (1, "Half a thou", "Help")
    assert path.parent == tmp_path and b'"hold"' in recording.past().orders

    path.unlink()
    window = visit().open(kit)
    assert path.exists() and not window.shows("Normal")
    assert window.go("Show what I played").shows("Normal")
    window.go("Another tester", "Hand over").begin("")
    assert window.screen.sitting.next_battle.setting.preset.id == "hard"


def test_a_power_cut_costs_only_the_last_seconds(visit, tmp_path):
    kit = write_kit(tmp_path, "normal,hard", sortie(tmp_path, enemy={"waves": []}))
    window = visit().open(kit).begin().go("To battle")
    window.play(KEEP_SECONDS + 2)
    match, _ = Sitting.latest(read_kit(kit)).load_battle()
    assert KEEP_SECONDS - 1 <= match.seconds < (played := window.match.seconds)
    window.app.quit()  # as Ctrl+C in the terminal does
    assert Sitting.latest(read_kit(kit)).load_battle()[0].seconds == played


@pytest.mark.parametrize(("faulty", "resumes_at"), [((Match, "_let_computers_play"), 1), ((Alerts, "update"), 2)])
def test_a_fault_keeps_the_battle_and_tells_nothing(visit, tmp_path, monkeypatch, caplog, faulty, resumes_at):
    def fail(*_):
        raise KeyError(window.screen.match.baseline.name)

    window = visit().open(write_kit(tmp_path, "hard,easy")).begin().go("To battle")
    window.play(1)
    window.act("quick_save")
    window.play(1)
    with monkeypatch.context() as patch:
        patch.setattr(*faulty, fail)
        window.step(seconds=0.25)
    assert window.shows("KeyError") and "KeyError" in caplog.text and telling([caplog.text, *window.texts()]) == []
    assert int(window.go("OK", "To battle").match.seconds) == resumes_at
    window.give_up().answer().go("Finish early", "Finish")
    assert len(verified(window.screen.page.path)) == 1


def test_a_damaged_save_is_set_aside_and_its_battle_begun_again(visit, tmp_path):
    sitting = sit(kit := write_kit(tmp_path), battles=1, give_up=True)
    (sitting.folder / "B.save").write_bytes(b"torn")
    window = visit().open(kit).go("To battle")
    assert window.shows("Battle B cannot be resumed")
    assert window.go("Begin it again").match.tick == 0
    assert [path.read_bytes() for path in sitting.folder.glob("B.*")] == [b"torn"]


def test_a_battle_that_cannot_be_saved_is_not_left_unasked(visit, tmp_path, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    window = visit().open(write_kit(tmp_path)).begin().go("To battle")
    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", full)
        assert window.give_up().shows("This battle is not saved")
    window.go("Try again").step(seconds=BANNER_SECONDS + 1)
    assert window.shows("How was Battle A?")


def test_a_battle_that_never_ends_is_undecided_at_the_limit(visit, tmp_path, monkeypatch):
    for module in ("game.ui.blind.battle", "game.ui.blind.keeping", "game.kits.verifying"):
        monkeypatch.setattr(f"{module}.MOST_TICKS", 13)
    window = visit().open(write_kit(tmp_path)).begin().go("To battle")
    window.play(3)
    assert window.shows("Undecided at 0:01")
    window.answer().go("Finish early", "Finish")
    assert verified(window.screen.page.path)[0].match.tick == 13


def test_the_welcome_wants_an_answer_and_a_real_number(visit, tmp_path):
    window = visit().open(write_kit(tmp_path))
    assert window.control("Begin").disabled
    assert window.begin("two").shows("1, 2, 3 and so on") and window.screen.sitting is None


def test_the_tutorial_leads_back_to_the_kit(visit, tmp_path, monkeypatch):
    monkeypatch.setattr("game.ui.battle.launching.TUTORIAL", sortie(tmp_path, tutorial=True))
    window = visit().open(write_kit(tmp_path)).begin().go("Learn to play first")
    assert window.match.scenario.tutorial
    window.leave_battle()
    assert window.shows("Start Battle A")


def test_a_dropped_file_that_is_no_kit_says_why_and_the_log_is_whole_again_afterwards(visit, tmp_path, caplog):
    caplog.set_level(logging.INFO)
    (tmp_path / "torn.kit").write_bytes(b"PK")
    window = visit().open(tmp_path / "torn.kit")
    assert window.shows("is damaged")
    window.open(write_kit(tmp_path, name="renamed by mail.zip")).open(tmp_path / "renamed by mail.zip")
    assert [type(screen) for screen in window.app.screens[1:]] == [KitScreen]
    window.go("Main menu", "Leave")
    Match.start(load_scenario(last_stand(tmp_path)))
    assert "preset=normal" in caplog.text
