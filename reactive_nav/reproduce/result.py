"""What a reproduction gives."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from reactive_nav.report.page import Section
from reactive_nav.report.tables import Table

Progress = Callable[[float, float, str], None]


@dataclass(frozen=True)
class Reproduction:
    title: str
    lead: str
    sections: list[Section]
    headlines: list[Table]
    """For the terminal."""
    figures: dict[str, Any]
    """For `--json`."""
