"""Lays a file's `rules` over a ruleset, and finds every fault in them."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from game.documents.errors import MOST_PROBLEMS, ContentError, Problem, nearest_spelling, quoted
from game.documents.model import Reading, word_of
from game.documents.reading import Document
from game.documents.spelling import respelled
from game.documents.validation import validate
from game.rules.likeness import SECTIONS, merged, with_likeness
from game.rules.ruleset import Rules, Ruleset

MOST_CHANGES = 20_000
MOST_DEPTH = 6

Faults = Iterator[tuple[str, str]]

_ID = re.compile(r"[a-z][a-z0-9_]{0,39}")
_COMMENT = re.compile(r"[_$#/;].*|comments?|notes?")


def changed_rules(
    base: Ruleset, changes: Any, file: str, *, under: str = "", strict: bool = True
) -> tuple[Ruleset, list[Problem]]:
    """The new ruleset and any warnings. `under` is the key that holds `changes` in the file. Raises `ContentError`."""

    def placed(problems: Iterable[Problem]) -> list[Problem]:
        return [replace(each, where=".".join(filter(None, [under, each.where]))) for each in problems]

    if not isinstance(changes, dict):
        raise ContentError(placed([Problem(file, "", f"should be an object, {{…}}, but is {quoted(changes)}")]))
    if _size(changes, MOST_DEPTH) > MOST_CHANGES:
        raise ContentError(placed([Problem(file, "", f"has over {MOST_CHANGES:,} values, or is nested too deep")]))
    document, problems = json.loads(base.text), []
    changes = respelled(Rules, changes)
    for section in SECTIONS:
        if isinstance(changes.get(section), dict):
            changes[section], found = _by_id(base, section, changes[section], file)
            problems += found
            # A type that is given a likeness starts afresh from it.
            for name in (name for name, row in changes[section].items() if isinstance(row, dict) and row.get("like")):
                kept = document[section].get(name, {})
                document[section][name] = {
                    key: kept[key] for key in ("name", "short_name", "aliases", "stands_for") if key in kept
                }
    if isinstance(tuning := changes.get("tuning"), dict):
        tables = {key: _lower_keys(tuning.get(key)) for key in ("counters", "wave_archetypes", "upgrades")}
        changes["tuning"] = tuning | tables
    document = merged(document, changes)
    problems += [Problem(file, *fault) for fault in _bad_likenesses(document)]
    if not any(problem.fatal for problem in problems):
        rules, found = validate(Rules, with_likeness(document), file, Reading(strict), written=changes)
        problems += _those_written(found, changes)
        if rules and not any(problem.fatal for problem in problems):
            ruleset = Ruleset.of({key: document[key] for key in Rules.model_fields}, rules)
            problems += [Problem(file, *fault) for fault in _loose_ends(ruleset)]
            if not any(problem.fatal for problem in problems):
                return ruleset, placed(problems)
    raise ContentError(placed(problems[:MOST_PROBLEMS]))


def _size(value: Any, depth: int) -> int:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return MOST_CHANGES + 1 if depth < 0 else 1 + sum(_size(each, depth - 1) for each in inner)


def _lower_keys(table: Any) -> Any:
    if not isinstance(table, dict):
        return table
    return {word_of(key): value for key, value in table.items() if not _COMMENT.fullmatch(key)}


def _by_id(base: Ruleset, section: str, rows: Document, file: str) -> tuple[Document, list[Problem]]:
    """Under each type's own id, whichever spelling was written. A misspelt one is left out."""
    ids = {word: kind.id for kind in getattr(base, section).values() for word in (kind.id, *kind.aliases)}
    found: Document = {}
    problems: list[Problem] = []
    for written, row in rows.items():
        word, where = word_of(written) or "", f"{section}.{written[:60]}"
        if row is None or _COMMENT.fullmatch(word):
            continue
        if word not in ids and not (isinstance(row, dict) and (row.get("like") or row.get("name"))):
            advice = (
                f"did you mean {nearest_spelling(word, ids)!r}? A new type needs `like`, or a `name` and its figures"
            )
            if len(problems) < MOST_PROBLEMS:
                problems.append(
                    Problem(file, where, f"unknown key {quoted(written)} is ignored; {advice}", fatal=False)
                )
        elif not _ID.fullmatch(word):
            problems.append(Problem(file, where, "an id is a letter, then up to 39 letters, digits and underscores"))
        elif ids.get(word, word) in found:
            problems.append(Problem(file, where, "duplicate key: two spellings name the same type"))
        else:
            like = word_of(row.get("like")) if isinstance(row, dict) else None
            found[ids.get(word, word)] = row | {"like": ids.get(like, like)} if like else row
    return found, problems


def _bad_likenesses(document: Document) -> Faults:
    for section in (section for section in SECTIONS if isinstance(document[section], dict)):
        rows = document[section]
        if len(rows) > MOST_PROBLEMS:
            yield section, f"has more entries than the limit of {MOST_PROBLEMS}"
            continue
        likes = {name: word_of(row.get("like")) for name, row in rows.items() if isinstance(row, dict)}
        for name, like in likes.items():
            if like and like not in rows:
                yield f"{section}.{name}.like", _unknown(section[:-1], like, rows.keys() - {name})
            for _ in likes:
                if (like := likes.get(like or "")) == name or likes[name] == name:
                    yield f"{section}.{name}.like", "goes round in a circle"
                    break


def _those_written(problems: list[Problem], changes: Document) -> list[Problem]:
    """A bad value is lent to every type that is like its own, but is one fault."""

    def is_written(problem: Problem) -> bool:
        found: Any = changes
        for key in re.sub(r"\[.*", "", problem.where).split("."):
            found = found.get(key) if isinstance(found, dict) else None
        return found is not None or not problem.fatal or problem.cause == "is missing"

    written = list(filter(is_written, problems))
    return written if any(problem.fatal for problem in written) else problems


def _unknown(what: str, word: str, known: Iterable[str]) -> str:
    return f"unknown {what} {quoted(word)} (nearest: {nearest_spelling(word, known)!r})."


def _loose_ends(rules: Ruleset) -> Faults:
    """What no single value shows."""
    tuning = rules.tuning
    for troop in rules.troop_types:
        for key, known in (("weapon", tuning.counters), ("nation", rules.nations), ("recruited_at", rules.buildings)):
            if (word := getattr(troop, key)) and word not in known:
                yield f"troops.{troop.id}.{key}", _unknown({"recruited_at": "building"}.get(key, key), word, known)
        if troop.replaces and (troop.replaces not in rules.troops or not troop.nation):
            unknown = _unknown("troop", troop.replaces, rules.troops)
            yield f"troops.{troop.id}.replaces", unknown if troop.nation else "needs a nation, whose own troop it is"
        if troop.weapon and not troop.range:
            yield f"troops.{troop.id}.range", "must be above 0 for a troop with a weapon"
        if troop.damage and not troop.weapon and not troop.like:
            yield (
                f"troops.{troop.id}.weapon",
                "is empty, so its damage is never dealt; name one, or set damage to 0",
            )
    for building in rules.building_types:
        for hired in (name for name in building.hires if name not in rules.troops):
            yield f"buildings.{building.id}.hires", _unknown("troop", hired, rules.troops)
        if building.passage > max(building.size):
            yield f"buildings.{building.id}.passage", "is wider than the building"
    for name, upgrade in tuning.upgrades.items():
        if upgrade.bought_at not in rules.buildings:
            yield f"tuning.upgrades.{name}.bought_at", _unknown("building", upgrade.bought_at, rules.buildings)
    roles = {f"wave_archetypes.{name}": listed for name, listed in tuning.wave_archetypes.items()}
    for key, listed in (roles | {"default_rising": tuning.default_rising}).items():
        for index, role in enumerate(listed):
            if role.type not in rules.troops:
                yield f"tuning.{key}[{index}].type", _unknown("troop", role.type, rules.troops)
    yield from _shared_spellings(rules)
    for section, exists, what in (
        ("troops", rules.commanders, "a commander, which is a troop with an aura"),
        ("troops", any(kind.wagon for kind in rules.troop_types), "a wagon"),
        ("buildings", rules.camps, "a camp"),
        ("buildings", any(kind.shrine for kind in rules.building_types), "a shrine"),
        ("nations", any(nation.undead for nation in rules.nation_types), "an undead nation"),
        ("nations", not all(nation.undead for nation in rules.nation_types), "a nation that is not undead"),
    ):
        if not exists:
            yield section, f"must include {what}"


def _shared_spellings(rules: Ruleset) -> Faults:
    """A spawn's `type` may be a troop or a building, so those share one set of names."""
    for sections in (("troops", "buildings"), ("nations",)):
        seen: dict[str, str] = {}
        for section in sections:
            for kind in getattr(rules, section).values():
                for word in (kind.id, *kind.aliases, *getattr(kind, "stands_for", ())):
                    if seen.setdefault(word, where := f"{section}.{kind.id}") != where:
                        yield where, f"{quoted(word)} already names {seen[word]}"
