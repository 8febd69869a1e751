"""Checks a document against its model, and words every fault and warning."""

from typing import TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from game.documents.errors import MOST_PROBLEMS, Problem, json_path, quoted
from game.documents.keywords import UnknownWord
from game.documents.model import Model, Reading
from game.documents.reading import Document
from game.documents.survey import MOST_ENTRIES, Survey, TooManyEntries

M = TypeVar("M", bound=Model)


def validate(
    model: type[M], document: Document, file: str, reading: Reading, written: Document | None = None
) -> tuple[M | None, list[Problem]]:
    """The model, or None if the document has faults; and those faults, followed by the warnings.

    `written` is the part of the document that the file holds, if the rest has been filled in.
    """
    survey = Survey(reading)
    try:
        survey.visit(model, document if written is None else written, ())
        result, problems = model.model_validate(document, context=reading), []
        survey.look_for_unread_keys(result, ())
    except TooManyEntries as error:
        return None, [Problem(file, str(error), f"takes the file over the limit of {MOST_ENTRIES:,} entries")]
    except ValidationError as error:
        if error.error_count() > MOST_ENTRIES:
            return None, [Problem(file, "", f"has {error.error_count():,} faults, too many to list")]
        faults = [fault for fault in error.errors(include_url=False) if fault["loc"] not in survey.misread]
        result, problems = None, [Problem(file, _where(fault), _cause(fault)) for fault in faults[:MOST_PROBLEMS]]
        if len(faults) > MOST_PROBLEMS:
            problems.append(Problem(file, "", f"has {len(faults) - MOST_PROBLEMS:,} more faults"))
    problems += [Problem(file, json_path(path), cause) for path, cause in survey.misread.items()]
    for warning, paths in survey.warnings.items():
        others = f" (and {len(paths) - 1} more)" if len(paths) > 1 else ""
        problems.append(Problem(file, json_path(paths[0]) + others, warning, fatal=False))
    return result, problems


def _where(fault: ErrorDetails) -> str:
    return json_path(step for step in fault["loc"] if step != "[key]")


def _cause(fault: ErrorDetails) -> str:
    limits, found = fault.get("ctx", {}), quoted(fault["input"])
    match fault["type"]:
        case "value_error" if isinstance(limits["error"], UnknownWord):
            return limits["error"].keyword.unknown(fault["input"])
        case "value_error":
            return str(limits["error"])
        case "missing":
            return "is missing"
        case "greater_than_equal" if limits["ge"] == 0:
            return f"must not be negative, but is {found}"
        case "greater_than_equal":
            return f"must be at least {limits['ge']:,.10g}, but is {found}"
        case "less_than_equal":
            return f"{found} is over the limit of {limits['le']:,.10g}"
        case "too_long":
            return f"has more entries than the limit of {limits['max_length']:,}"
        case "too_short":
            return f"needs {limits['min_length']:,} or more entries, but is {found}"
        case "int_parsing_size":
            return f"{found} is far too large"
        case "int_parsing":
            return f"should be a whole number, but is {found}"
        case "model_type" | "dict_type":
            return f"should be an object, {{…}}, but is {found}"
        case "tuple_type":
            return f"should be a list, […], but is {found}"
    return f"{fault['msg'].removeprefix('Input ')}, but is {found}"
