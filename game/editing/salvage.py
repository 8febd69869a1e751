"""Makes a scenario of faulty files by leaving out what is faulty, so that the rest can be shown."""

import json
from contextlib import suppress
from typing import Any

from game.content.maps import Extent
from game.content.scenario import Scenario, Source, scenario_from
from game.documents.errors import ContentError, Problem, printable
from game.documents.reading import Document, parse_document
from game.editing.patches import parse_path, value_at, with_value, without
from game.editing.places import is_a_repeat

CAREFUL_ROUNDS, MOST_ROUNDS = 5, 8
"""After the careful ones, a fault costs the whole key of the file that it is under."""


def salvaged(sources: tuple[Source, ...]) -> tuple[Scenario, tuple[Problem, ...]]:
    """And, if they do not load as they are, all that is wrong with them."""
    try:
        return scenario_from(*sources), ()
    except ContentError as error:
        problems = faults = error.problems
    documents = [_parsed(source) for source in sources]
    for attempt in range(MOST_ROUNDS):
        documents = [
            _without_faults(document, source, faults, whole_keys=attempt >= CAREFUL_ROUNDS)
            for document, source in zip(documents, sources, strict=True)
        ]
        try:
            return _loaded(sources, documents), problems
        except ContentError as error:
            faults = error.problems
    extent = {key: value_at(documents[-1], (key,)) for key in Extent.model_fields}
    for bare in (documents[-1], extent):
        with suppress(ContentError):
            return _loaded(sources[-1:], [bare]), problems
    return _loaded(sources[-1:], [{}]), problems


def _parsed(source: Source) -> Document:
    with suppress(ContentError):
        return parse_document(source.text, "")[0]
    return {}


def _loaded(sources: tuple[Source, ...], documents: list[Any]) -> Scenario:
    if len(documents) > 1:
        documents = [with_value(documents[0], ("map_path",), "its map"), documents[1]]
    return scenario_from(
        *(Source(source.reference, json.dumps(each)) for source, each in zip(sources, documents, strict=True))
    )


def _without_faults(document: Document, source: Source, faults: tuple[Problem, ...], whole_keys: bool) -> Document:
    paths = set()
    for fault in faults:
        if fault.fatal and fault.file == printable(str(source.path)) and not is_a_repeat(fault):
            path = parse_path(fault.where)[: 1 if whole_keys else None]
            while path and value_at(document, path) is None and not isinstance(path[-1], int):
                path = path[:-1]
            paths.add(path)
    # From the last, so that no index moves before its turn.
    for path in sorted(
        filter(None, paths), key=lambda steps: [(isinstance(step, str), step) for step in steps], reverse=True
    ):
        document = without(document, path)
    return document
