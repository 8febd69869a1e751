"""Says what is wrong with text that is not JSON, in words for someone who typed it."""

import json
import re

SHOWN_EITHER_SIDE = 40

_SLIPS_AHEAD = (
    (r"[\]}]", "a comma stands before a closing bracket; remove it"),
    (r"//|/\*|#", 'JSON has no comments; use a key such as "_comment"'),
    (r"[“”„‘’«»]", 'these are curly quotes, as a word processor makes; use straight ones, "…"'),
    (r"'", 'text needs double quotes, "…", not single ones'),
    (r"(True|False|None|TRUE|FALSE|NULL)\b", "write true, false and null in lower case"),
    (r"[^\W\d]", 'keys and text need double quotes, "…"'),
    (r"\.\d", "a number needs a digit before its point, as in 0.5"),
    (r",", "there are two commas in a row, or a value is missing"),
    (r"[\u00a0\u200b\u202f\ufeff]", "this is an invisible character, such as a no-break space; retype the gap"),
)
"""What stands where a key or a value should."""


def explain(error: json.JSONDecodeError) -> tuple[str, str]:
    """Where the slip is, and what it is, with its line."""
    at, hint = _diagnosis(error)
    text = error.doc
    start, end = text.rfind("\n", 0, at) + 1, text.find("\n", at)
    end = len(text) if end < 0 else end
    first, last = max(start, at - SHOWN_EITHER_SIDE), min(end, at + SHOWN_EITHER_SIDE)
    line = "…" * (first > start) + text[first:last].strip() + "…" * (last < end)
    where = f"line {text.count(chr(10), 0, at) + 1}, column {at - start + 1}"
    return where, f"not valid JSON: {hint}." + f" The line reads: {line}" * bool(line)


def slip_at(text: str) -> int | None:
    """Where `explain` would point, if the text has such a slip."""
    try:
        json.loads(text)
    except json.JSONDecodeError as error:
        return _diagnosis(error)[0]
    except (RecursionError, ValueError):
        pass
    return None


def _diagnosis(error: json.JSONDecodeError) -> tuple[int, str]:
    """The parser notices a missing or spare comma only at what follows it, which is often on the next line."""
    at, before, ahead = error.pos, error.doc[: error.pos].rstrip(), error.doc[error.pos : error.pos + 12]
    if not error.doc.strip():
        return 0, "the file is empty"
    if not ahead.strip() and "control" not in error.msg:
        return len(before), "the file ends too soon; a closing bracket is missing"
    if "trailing comma" in error.msg:
        return at, _SLIPS_AHEAD[0][1]
    if "escape" in error.msg:
        return at, "a backslash starts an escape; in a path, write / instead"
    if "control" in error.msg or "Unterminated" in error.msg:
        return at, "the text has no closing quote on its line; write \\n for a line break"
    if error.msg == "Extra data":
        return at, "there is more after the last closing bracket; one may be spare"
    if re.search(r"\d,$", before[-2:]) and ahead[0].isdigit():
        return at, "a number has a comma in it; write 1.5 or 1000"
    slip = next((hint for start, hint in _SLIPS_AHEAD if re.match(start, ahead)), None)
    if "':'" in error.msg:
        return at, "a colon is missing after the key"
    if "','" in error.msg:
        if ahead[0] in "]}":
            return at, "this bracket does not match the one that it closes"
        if at == len(before) and before[-1].isdigit() and ahead[0] not in '"{[':
            return at, "a number must be plain, with no unit, percent sign or leading zero"
        if ahead[0] not in "/#\u00a0":
            return len(before), "a comma is missing after this value, or a quote inside text needs a backslash"
    if ahead[0] in "]}":
        return (len(before) - 1, _SLIPS_AHEAD[0][1]) if before.endswith(",") else (at, "a value is missing")
    return at, slip or error.msg[0].lower() + error.msg[1:]
