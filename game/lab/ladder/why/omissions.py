"""What a scenario holds that a bot's matches never met."""

from game.lab.ladder.standings import Climb
from game.lab.ladder.why.claims import Claim, Played, capitalised, played_of
from game.lab.playing.account import Omission, OmissionKind
from game.phrases import counted, listed

_NEVER: dict[OmissionKind, str] = {"zone": "slept through every match", "event": "never fired", "wave": "never came"}
_WITHHELD: dict[OmissionKind, str] = {"cap": "The troop cap", "ground": "Lack of ground"}


def never_happened(climb: Climb) -> list[Claim]:
    """Extras that were ever withheld, and whatever was missing from every match of some preset."""
    rungs = {rung.preset.name: played for rung in climb.rungs if (played := played_of(rung.results))}
    found: dict[tuple[OmissionKind, str], dict[str, dict[int, tuple[Omission, Played]]]] = {}
    for preset, matches in rungs.items():
        for match in matches:
            for each in match.account.omissions:
                found.setdefault((each.kind, each.what), {}).setdefault(preset, {}).setdefault(
                    match.seed, (each, match)
                )
    claims = []
    for (kind, what), by_preset in found.items():
        presets = [name for name, seeds in by_preset.items() if kind in _WITHHELD or len(seeds) == len(rungs[name])]
        if not (cases := [case for name in presets for case in by_preset[name].values()]):
            continue
        omission, example = max(cases, key=lambda case: (case[0].troops, case[0].seconds))
        if kind in _WITHHELD:
            troops, among = counted(omission.troops, "extra troop"), sum(len(rungs[name]) for name in presets)
            words = f"{_WITHHELD[kind]} withheld up to {troops} from {what}, in {len(cases)} of {among} matches"
            claims.append(Claim(kind, f"{words} on {listed(presets)}.", len(cases), example, omission.seconds))
        else:
            words = f"{capitalised(what)} {_NEVER[kind]}{f' on {listed(presets)}' * (len(presets) < len(rungs))}."
            words += f" It is due {omission.due}." * bool(omission.due)
            claims.append(Claim(kind, words, len(cases), example, example.last_moments))
    return sorted(claims, key=lambda claim: -claim.matches)
