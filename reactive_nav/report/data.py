"""The report of a look at a data set."""

from pathlib import Path

import numpy as np

from reactive_core.data.dataset import Dataset
from reactive_nav.report.page import Picture, Section, write_report
from reactive_nav.report.plots import curves, heat_map
from reactive_nav.report.tables import Table
from reactive_nav.teachers import teacher_for

DRAWN_ROWS = 5000


def write_data_report(data: Dataset, summary: str, facts: list[str | Table], path: Path) -> None:
    teacher = teacher_for(data.robot)
    rows = np.arange(0, len(data), max(len(data) // DRAWN_ROWS, 1))
    features = teacher.features(data.ranges[rows]).T
    steps = np.where(data.starts, np.nan, np.diff(data.clock, prepend=0))
    charts = {
        "Features": {n: (rows, f) for n, f in zip(teacher.feature_names, features, strict=True)},
        "Since the last row, s": {"step": (rows, np.fmax.reduceat(steps, rows))},
    }
    pictures: list[str | Table | Picture] = [
        heat_map(data.ranges, data.robot.names, "A flat stripe is a dead sensor; white is blind."),
        curves(charts, "Row", "What a policy reads, and how evenly it came.", 1, linewidth=0.8),
    ]
    sections = [Section("Readings", pictures), Section("Figures", [*facts])]
    write_report(path, "A look at the data", summary, sections)
