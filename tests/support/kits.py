"""Kits of a tiny mission, and testers who are scripts."""

import io
import zipfile

from game.content.scenario import load_scenario
from game.difficulty import preset_or_trial
from game.kits.answers import Answers
from game.kits.kit import kit_bytes, read_kit
from game.kits.packing import make_kit
from game.kits.sitting import Sitting
from game.match import Match
from game.sim.orders import Order
from game.storage.recording import Recording
from tests.support.lab import last_stand

PLAIN = Answers(difficulty=3, fair=4, fun=4, guess="unsure")


def write_kit(folder, presets="normal,hard", *scenarios, name="ford.kit", **keys):
    """Of `last_stand`, unless files are given. An idle player wins that on Normal and loses it on Hard."""
    loaded = [load_scenario(path) for path in scenarios or [last_stand(folder / "content", **keys)]]
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(kit_bytes(make_kit(loaded, [preset_or_trial(each) for each in presets.split(",")])))
    return folder / name


def fight(sitting, orders=(), note="", give_up=False):
    """The next battle, with these orders given after its first second."""
    battle = sitting.next_battle
    recording = Recording(Match.start(battle.scenario, battle.setting.launch(sitting.tester.seed)))
    recording.run(1)
    recording.pin_note(note)
    for order in (*orders, *[Order("resign", 1)] * give_up):
        assert recording.submit(order) is None
    recording.run(120)
    sitting.end_battle(recording)
    return recording


def sit(kit_path, number=1, *, name="", experience="often", answers=lambda preset: PLAIN, battles=None, **play):
    """Goes through the kit, or its first `battles`. `answers` is given each preset's id."""
    sitting = Sitting.begin(read_kit(kit_path), experience, name, number)
    for battle in sitting.battles[:battles]:
        fight(sitting, **play)
        sitting.answer(answers(battle.setting.preset.id), final=True)
    return sitting


def send(kit_path, folder, *arguments, **keys):
    """The return of `sit`, moved into the folder."""
    path = sit(kit_path, *arguments, **keys).write_return(kit_path)
    folder.mkdir(parents=True, exist_ok=True)
    return path.rename(folder / path.name)


def parts_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
