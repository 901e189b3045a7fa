"""The report of a look at a data set."""

from pathlib import Path
from typing import Any

import numpy as np

from reactive_core.data.dataset import Dataset
from reactive_nav.report.page import Picture, Section, write_report
from reactive_nav.report.plots import curves, heat_map
from reactive_nav.report.tables import Table
from reactive_nav.teachers import teacher_for

DRAWN_ROWS = 600


def write_data_report(data: Dataset, summary: str, tables: list[Table], path: Path) -> None:
    teacher = teacher_for(data.robot)
    first = data[:DRAWN_ROWS]
    features = zip(teacher.feature_names, teacher.features(first.ranges).T, strict=True)
    readings = {"Features": {name: (np.arange(len(first)), values) for name, values in features}}
    rows = np.arange(0, len(data), max(len(data) // DRAWN_ROWS, 1))
    steps = np.where(data.starts, np.nan, np.diff(data.clock, prepend=0))
    timing = {"Since the last row, s": {"step": (rows, np.fmax.reduceat(steps, rows))}}
    style: dict[str, Any] = {"columns": 1, "from_zero": True, "linewidth": 0.8}
    pictures: list[str | Table | Picture] = [
        heat_map(data.ranges, data.robot.names, "A flat stripe is a dead sensor; white is blind."),
        curves(readings, "Row", f"What a policy reads in the first {len(first)} rows.", **style),
        curves(timing, "Row", "How evenly the readings came. A spike is a gap.", **style),
    ]
    sections = [Section("Readings", pictures), Section("Figures", [*tables])]
    write_report(path, "A look at the data", summary, sections)
