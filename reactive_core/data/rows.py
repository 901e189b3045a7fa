"""The CSV form of a data set, shared by the recorder, `import` and `simulate --record`."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from reactive_core.arrays import Floats, Ints
from reactive_core.data.dataset import Dataset
from reactive_core.files import atomic
from reactive_core.robot import Robot
from reactive_core.sensing.readings import DECIMALS

CHUNK_ROWS = 10_000
EXTRA_COLUMNS = (
    *("stamp", "x", "y", "yaw", "v", "w"),
    *("asked_v", "asked_w", "applied_v", "applied_w", "action", "novel"),
    *("shadow_v", "shadow_w", "disagrees"),
)
LABEL_NAMES = ("label", "class", "output", "target")
BOOKKEEPING = ("time", "episode", "robot", "id", "index")
FEATURES = ("front", "left", "right", "back", "f1", "f2", "f3", "f4")


@dataclass(frozen=True)
class Teacher:
    """What a paper makes of a robot's ranges: its features, and the right action for them."""

    feature_names: tuple[str, ...]
    features: Callable[[Floats], Floats]
    actions: tuple[str, ...]
    label: Callable[[Floats], Ints]
    speeds: Floats
    """Speed and turn rate of each action."""


def sensor_columns(robot: Robot) -> list[str]:
    """The sensors' names, marked where a table has a column of its own by that name."""
    taken = (*BOOKKEEPING, *FEATURES, *EXTRA_COLUMNS, *LABEL_NAMES)
    return [f"{name}_range" if name.lower() in taken else name for name in robot.names]


def header(data: Dataset, teacher: Teacher) -> str:
    names = [*sensor_columns(data.robot), *teacher.feature_names, *data.columns]
    return ",".join(["time", "episode", "robot", *names, "label"]) + "\n"


def lines(data: Dataset, teacher: Teacher) -> Iterator[str]:
    """The rows as text, some thousands at a time. Unknown values are empty."""
    for first in range(0, len(data), CHUNK_ROWS):
        part = data[first : first + CHUNK_ROWS]
        numbers = np.column_stack([part.ranges, teacher.features(part.ranges)])
        formats = ["%.7g"] * numbers.shape[1]
        formats += ["%.6f" if name == "stamp" else "%.6g" for name in part.columns]
        values = np.column_stack([numbers.round(DECIMALS), *part.columns.values()])
        known = ~np.isnan(values).all(axis=0)
        cells = ",".join(np.where(known, formats, ""))
        # One formatting of the whole chunk is much faster than one for each row.
        flat = np.column_stack([part.time, part.episode, values[:, known]]).ravel().tolist()
        text = (f"%.6f,%d,%%s,{cells},%%s\n" * len(part) % tuple(flat)).replace("nan", "")
        yield text % tuple(
            w for label in part.labels for w in (data.robot.name, data.actions[label])
        )


def write_dataset(parts: Iterable[Dataset], teacher: Teacher, path: Path) -> None:
    with atomic(path) as scratch, scratch.open("w", encoding="utf-8") as out:
        for number, part in enumerate(parts):
            if number == 0:
                out.write(header(part, teacher))
            out.writelines(lines(part, teacher))
