"""What a reproduction gives."""

from dataclasses import dataclass
from typing import Any

from reactive_nav.report.page import Section
from reactive_nav.report.tables import Table


@dataclass(frozen=True)
class Reproduction:
    title: str
    lead: str
    sections: list[Section]
    headlines: list[Table]
    """For the terminal."""
    figures: dict[str, Any]
    """For `--json`."""
