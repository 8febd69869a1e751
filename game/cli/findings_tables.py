"""A playtest's findings in the terminal."""

from rich.table import Table
from rich.text import Text

from game.bots import BOTS
from game.cli.tables import console, preset_name, table
from game.cli.terminal import print_json
from game.kits.answers import EXPERIENCE
from game.kits.kit import Packed, Setting
from game.lab.findings.collection import Collection
from game.lab.findings.figures import Group, Share, bot_wins
from game.lab.findings.records import as_document
from game.lab.findings.words import caution, findings
from game.lab.ladder.findings import CAVEAT
from game.phrases import counted


def print_findings(collection: Collection, as_json: bool) -> None:
    if as_json:
        print_json(as_document(collection))
        return
    kit, out = collection.kit, console()
    counts = (
        f"{counted(len(collection.people), 'tester')}, {counted(len(collection.dry_runs), 'dry run')} by bots, "
        f"{counted(len(collection.skipped), 'file')} skipped"
    )
    out.print(Text.assemble((kit.title, "bold"), f", kit {kit.id}\n{counts}\n"))
    for packed in kit.scenarios:
        if len(kit.scenarios) > 1:
            out.print(Text(packed.name, "bold"))
        out.print(_scenario_table(collection, packed), "", sep="\n")
    for finding in findings(collection):
        out.print(Text(finding.words))
    out.print(Text(caution(collection), "bold"))
    if collection.bot_seeds or collection.dry_runs:
        out.print(Text(CAVEAT, "dim"))


def _scenario_table(collection: Collection, packed: Packed) -> Table:
    made = table(["Preset", "Who"], ["Wins", "Gave up", "Felt, 1 to 5", "Named it"])
    for preset in collection.kit.presets:
        setting, rows = Setting(packed, preset), []
        for level in collection.levels_shown:
            if (group := Group.of(collection, setting, level)).matches:
                felt = group.rating("difficulty")
                who = f"  play {EXPERIENCE[level].lower()}" if level else "People"
                figure = "{:.1f} ({:.1f} to {:.1f})".format(felt.mean, *felt.interval)
                rows.append([who, _of(group.wins), str(group.count("gave_up")), figure, _of(group.named)])
        rows += [[f"{bot.title()} bot", _of(wins)] for bot in BOTS if (wins := bot_wins(collection, setting, bot)).of]
        for at, row in enumerate(rows):
            made.add_row("" if at else preset_name(preset), *row)
    return made


def _of(share: Share) -> str:
    return f"{share.part} of {share.of}"
