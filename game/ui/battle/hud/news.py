"""What the simulation's notices say to the player."""

from dataclasses import dataclass

from game.content.colours import Colour
from game.match import Match
from game.mission.briefing import title_of_done
from game.phrases import name_from_id
from game.rules.hints import ABILITY_NAMES
from game.rules.stock import amounts_in_words
from game.sim.events import Notice
from game.sim.state import NOBODY
from game.ui import theme
from game.ui.viewport.stage import Stage


@dataclass
class Alert:
    text: str
    icon: str
    colour: Colour
    sound: str = ""
    minor: bool = False
    """Good news that needs no ping, and is not worth the last-alert key."""
    topic: str = ""
    """Newer news on a topic takes the place of older."""
    place: tuple[int, int] | None = None
    tick: int = 0
    age: float = 0


def news_of(stage: Stage, notice: Notice) -> Alert | None:
    return _own_news(stage, notice) or _world_news(stage, notice)


def _own_news(stage: Stage, notice: Notice) -> Alert | None:
    """What only the seat in view is told."""
    if stage.seat is None or stage.seat != notice.owner:
        return None
    match notice.kind:
        case "attacked":
            in_view = stage.app.surface.get_rect().collidepoint(stage.camera.to_screen(notice.x, notice.z))
            return Alert("You are under attack", "alert", theme.BAD, "" if in_view else "alert")
        case "commander_hurt":
            return Alert("Your commander is badly hurt", "health", theme.BAD, "alarm", topic="commander")
        case "razed" | "captured":
            return Alert(f"Your {_building(stage, notice)} was {notice.kind}", "alert", theme.BAD, "alert")
        case "recruited":
            return Alert(
                f"{stage.view.rules.troops[notice.what].name} ready", "recruit", theme.GOOD, "recruit", minor=True
            )
        case "built":
            return Alert(
                f"{stage.view.rules.buildings[notice.what].name} finished", "build", theme.GOOD, "built", minor=True
            )
        case "site_blocked":
            name = stage.view.rules.buildings[notice.what].name
            return Alert(f"{name} refunded: the site is not free", "build", theme.GOLD, "coins")
        case "upgraded":
            return Alert(f"Upgrade ready: {stage.view.tuning.upgrades[notice.what].name}", "check", theme.GOOD, "built")
        case "reinforced":
            return Alert(f"{notice.what or 'Reinforcements'}: arrived", "wave", theme.GOOD, "horn")
        case "changed_sides":
            return Alert(f"Some of {stage.match.names[notice.by]} came over to you", "flag", theme.GOOD, "capture")
        case "checkpoint":
            halts = stage.match.script.state.convoy and stage.match.script.state.convoy.waiting
            if halts:
                return Alert(f"The convoy halts at {notice.what}", "alert", theme.WARNING, "alert", topic="convoy")
            return Alert(f"The convoy has reached {notice.what}", "flag", theme.GOLD, topic="convoy")
        case "convoy_moves":
            return Alert("The convoy moves on", "move", theme.GOOD, "order", topic="convoy")
        case "wagon_delivered":
            return Alert(f"Delivered: {notice.what}", "check", theme.GOOD, "capture")
        case "wagon_lost":
            return Alert(f"Wagon lost: {notice.what}", "skull", theme.BAD, "alarm")
        case "reward":
            return Alert(f"Reward: {amounts_in_words(notice.amounts)}", "gold", theme.GOLD, "coins")
    return None


def _world_news(stage: Stage, notice: Notice) -> Alert | None:
    owners, viewer = stage.view.owners, stage.viewer
    ours = stage.seat is not None and notice.by == stage.seat
    friendly = viewer is not None and owners[notice.owner].side == viewer
    match notice.kind:
        case "captured":
            captor = "You" if ours else stage.match.names[notice.by]
            colour = theme.GOOD if ours else theme.WARNING
            return Alert(f"{captor} captured a {_building(stage, notice)}", "flag", colour, "capture")
        case "changed_sides" if ours:
            return Alert(f"Some of yours went over to {stage.match.names[notice.owner]}", "flag", theme.BAD, "alert")
        case "commander_fell":
            return Alert(
                f"{stage.view.rules.troops[notice.what].name} has fallen",
                "skull",
                theme.BAD if friendly else theme.GOLD,
            )
        case "ability":
            own = notice.owner == stage.seat
            words = (
                f"{'You called' if own else stage.match.names[notice.owner] + ' called'}: {ABILITY_NAMES[notice.what]}"
            )
            colour = theme.GOLD if friendly else theme.WARNING
            return Alert(words, f"ability_{notice.what}", colour, "horn", minor=friendly)
        case "collapsed":
            colour = theme.BAD if friendly else theme.GOLD
            return Alert(f"{stage.match.names[notice.owner]} collapsed", "skull", colour, "collapse")
        case "wave_warning" | "wave_landed" | "wave_broken":
            return _wave_news(stage.match, notice)
        case "rising":
            return Alert(f"The dead rise at {name_from_id(notice.what)}", "skull", theme.WARNING, "rumble")
        case "zone_cleared" | "zone_purified":
            ending = notice.kind.removeprefix("zone_")
            return Alert(f"{name_from_id(notice.what)} is {ending}", "shrine", theme.GOOD, "capture")
        case "stage_done" | "optional_done" | "lesson_step_done":
            return Alert(f"Done: {title_of_done(stage.match.script, notice)}", "check", theme.GOOD, "built")
    return None


def _wave_news(match: Match, notice: Notice) -> Alert | None:
    wave = match.script.state.waves[notice.subject]
    if wave.phase == NOBODY:
        arrived = notice.kind == "wave_landed"
        whose = "Your" if notice.owner == match.human else "Your ally's"
        return Alert(f"{whose} reinforcements are here", "wave", theme.GOOD, "horn") if arrived else None
    label = match.ledger[wave.force].label
    name = label or f"Assault {wave.phase + 1}"
    # A label may be singular or plural, so it takes no verb.
    if notice.kind == "wave_broken":
        words = f"{label}: broken" if label else f"{name} is broken"
        return Alert(words, "check", theme.GOOD, "capture", minor=True, topic=name)
    if notice.kind == "wave_warning":
        return Alert(
            f"{label}: on the way" if label else f"{name} is coming", "wave", theme.WARNING, "alert", topic=name
        )
    return Alert(f"{label}: attacking" if label else f"{name} has begun", "wave", theme.BAD, "horn", topic=name)


def _building(stage: Stage, notice: Notice) -> str:
    return stage.view.rules.buildings[notice.what].name.lower()
