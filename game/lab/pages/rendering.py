"""Fills in the HTML templates. Every value is escaped, so an author's text stays text."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from game.phrases import clock
from game.version import __version__

_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
_TEMPLATES.globals["version"] = __version__
_TEMPLATES.filters["clock"] = clock
_TEMPLATES.filters["percent"] = lambda share: "–" if share is None else f"{share:.0%}"


def render_page(template: str, **values: object) -> str:
    return _TEMPLATES.get_template(template).render(values)
