"""From a table's columns to a data set."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from reactive_core.arrays import Floats, Ints
from reactive_core.data.dataset import Dataset, episodes_of
from reactive_core.data.rows import EXTRA_COLUMNS, LABEL_NAMES, sensor_columns
from reactive_core.data.table import Table, word
from reactive_core.errors import InputError
from reactive_core.robot import Robot

CLASS_LIMIT = 64
LONGEST_PERIOD = 4.0
TIME_UNITS = {"milliseconds": 1e3, "microseconds": 1e6, "nanoseconds": 1e9}


def robot_named_in(table: Table) -> str | None:
    if "robot" not in table.frame:
        return None
    names = set(map(word, table.frame["robot"].dropna().unique()))
    if len(names) > 1:
        raise InputError(f"{table.path}: column robot names several: {', '.join(sorted(names))}")
    return names.pop() if names else None


def label_column(table: Table) -> str:
    names = [str(name) for name in table.frame.columns]
    return next((name for name in LABEL_NAMES if name in names), names[-1])


def without_torn_row(table: Table) -> tuple[Table, list[str]]:
    """Leave out a last row that a power cut or a full disk left unfinished."""
    labels = table.frame[label_column(table)]
    with table.path.open("rb") as file:
        file.seek(-1, 2)
        unfinished = file.read() not in b"\r\n"
    if "robot" in table.frame and unfinished and not (labels.iloc[:-1] == labels.iloc[-1]).any():
        note = f"{table.path}: left out line {labels.index[-1]}, which is cut off"
        return Table(table.path, table.frame.iloc[:-1]), [note]
    return table, []


def read_labels(table: Table) -> tuple[Ints, list[str]]:
    """Each row's class, and the classes' names."""
    codes, texts = table.frame[label_column(table)].factorize()
    if (codes < 0).any():
        raise table.fault(int(codes.argmin()), "has no label")
    if len(texts) > CLASS_LIMIT:
        raise InputError(
            f"{table.path}: column {label_column(table)} should hold the labels, "
            f"but has {len(texts)} different values"
        )
    words = [word(str(text).strip().removesuffix(".0")) for text in texts]
    names = sorted(set(words))
    return np.array([names.index(name) for name in words])[codes], names


def read_distances(table: Table, columns: Sequence[str], robot: Robot) -> tuple[Floats, list[str]]:
    """Distances in metres. A column that is empty throughout is a blind sensor."""
    empty = table.frame[list(columns)].isna().all()
    values = np.column_stack([table.numbers(c) if empty[c] else table.filled(c) for c in columns])
    if (negative := (values < 0) & np.isfinite(values)).any():
        row, column = np.argwhere(negative)[0]
        raise table.fault(row, f"column {columns[column]}: {values[row, column]:g} is negative")
    finite, reach, notes = values[np.isfinite(values)], robot.sensing.max_range, []
    if finite.size and np.median(finite) > 2 * reach:
        if not 150 * reach < finite.max() < 1500 * reach:
            raise InputError(
                f"{table.path}: distances up to {finite.max():g} are not metres, for "
                f"{robot.name} sees {reach:g} m. If they are centimetres or millimetres, "
                "convert them"
            )
        values /= 1000
        notes.append(f"{table.path}: read as millimetres, since distances reach {finite.max():g}")
    return np.clip(values, 0, reach), notes


def read_times(table: Table, column: str, robot: Robot) -> tuple[Floats, list[str]]:
    """Times in seconds. Loggers also count in ms, us and ns, which the rate gives away."""
    times = table.filled(column)
    if not np.isfinite(times).all():
        raise table.fault(int(np.isfinite(times).argmin()), f"column {column} is not finite")
    steps = np.diff(times)
    if np.count_nonzero(steps) < len(steps) / 2:
        note = f"{table.path}: column {column} is too coarse; taking {robot.name}'s own rate"
        return np.arange(len(times)) * robot.period, [note]
    usual = float(np.median(steps[steps > 0])) if (steps > 0).any() else robot.period
    if usual <= LONGEST_PERIOD:
        return times, []
    for unit, per_second in TIME_UNITS.items():
        if 0.05 < usual / per_second / robot.period < 20:
            return times / per_second, [f"{table.path}: read column {column} as {unit}"]
    raise InputError(
        f"{table.path}: column {column} should be seconds, but rows are {usual:g} apart, and "
        f"{robot.name} senses every {robot.period:.3g} s"
    )


def dataset_of(
    table: Table, robot: Robot, ranges: Floats, labels: Ints, actions: Sequence[str]
) -> Dataset:
    """Add the table's times, episodes and other columns to its ranges and labels."""
    frame, notes, extras = table.frame, list[str](), {}
    time: Floats = np.arange(len(frame)) * robot.period
    given = frame["episode"].factorize()[0] if "episode" in frame else np.zeros(len(frame), int)
    if "time" in frame:
        extras = {name: table.numbers(name) for name in EXTRA_COLUMNS if name in frame}
        if np.isfinite(extras.pop("stamp", np.nan)).all():  # `time` may be a slow simulator's
            time = table.filled("time")
            extras["stamp"], notes = read_times(table, "stamp", robot)
        else:
            time, notes = read_times(table, "time", robot)
    data = Dataset(robot, time, given, ranges, labels, tuple(actions), extras, notes=tuple(notes))
    return replace(data, episode=episodes_of(data.clock, given, data.period))


def named_dataset(table: Table, robot: Robot) -> Dataset:
    """A table in our own format, with a column named for each sensor."""
    columns = [word(name) for name in sensor_columns(robot)]
    if lacking := [name for name in columns if name not in table.frame]:
        raise InputError(f"{table.path}: has no column for {robot.name}'s {', '.join(lacking)}")
    ranges, notes = read_distances(table, columns, robot)
    data = dataset_of(table, robot, ranges, *read_labels(table))
    return replace(data, notes=(*notes, *data.notes))
