"""One HTML file with everything inside it. All text is escaped."""

from dataclasses import dataclass, field
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment

from reactive_core.files import write_text
from reactive_nav.report.tables import Table


@dataclass(frozen=True)
class Picture:
    caption: str
    source: str
    """A data URL."""


@dataclass(frozen=True)
class Section:
    heading: str
    blocks: list[str | Table | Picture] = field(default_factory=list)


def write_report(path: Path, title: str, lead: str, sections: list[Section]) -> None:
    template = files("reactive_nav.report").joinpath("page.html").read_text(encoding="utf-8")
    page = Environment(autoescape=True).from_string(template)
    write_text(path, page.render(title=title, lead=lead, sections=sections))
