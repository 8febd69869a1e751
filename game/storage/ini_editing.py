"""Changes values in an INI file, and keeps its comments, its other keys and their order."""

import re
from collections.abc import Iterable, Mapping

from configupdater import ConfigUpdater, Section

COMMENT_MARKS = (";", "#")


def edited_ini(lines: Iterable[str], values: Mapping[tuple[str, str], str | None]) -> str:
    """`values` is by section and name. None removes a setting."""
    document = ConfigUpdater(strict=False, inline_comment_prefixes=COMMENT_MARKS)
    # Indentation would continue the line before.
    document.read_string("".join(f"{line.lstrip()}\n" for line in lines))
    for (section, name), value in values.items():
        _set(document, section, name, value)
    return str(document)


def _set(document: ConfigUpdater, title: str, name: str, value: str | None) -> None:
    """A file edited by hand may repeat a section or a name, so every copy is changed."""
    sections = [section for section in document.iter_sections() if section.name.strip().lower() == title]
    options = [option for section in sections for option in section.iter_options() if option.key == name]
    for option in options:
        if value is None:
            option.detach()
        else:
            # Assigning to `option.value` would drop the line's comment, and keep an untidy spelling.
            comment = re.search(r"\s+[;#].*", str(option))
            rewritten = option.section.create_option(name, value + (comment[0] if comment else ""))
            option.section.structure[option.container_idx] = rewritten
    if not options and value is not None:
        section = sections[-1] if sections else _new_section(document, title)
        # Comments after a section's last option head the next section.
        place = max((option.container_idx + 1 for option in section.iter_options()), default=0)
        section.insert_at(place).option(name, value)


def _new_section(document: ConfigUpdater, title: str) -> Section:
    text = str(document)
    document.add_section(title)
    if text.strip() and not text.endswith("\n\n"):
        document[title].add_before.space()
    return document[title]
