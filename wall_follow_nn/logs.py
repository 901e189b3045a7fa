"""Wall-following logs: the authors' 2-, 4- and 24-column files, their many copies, and our own."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations

import numpy as np

from reactive_core.arrays import Floats, Ints
from reactive_core.data.dataset import Dataset
from reactive_core.data.reading import dataset_of, label_column, read_distances, read_labels
from reactive_core.data.rows import BOOKKEEPING, sensor_columns
from reactive_core.data.table import Table, word
from reactive_core.errors import InputError, suggestion
from reactive_core.policy import Side
from reactive_core.robot import Robot
from wall_follow_nn.rule import ACTIONS, BEARINGS, default_rule, wall_teacher

LEAST_AGREEMENT = 0.8  # with the rule, for numeric classes to be named without asking


def wall_dataset(table: Table, robot: Robot, classes: Sequence[str] = ()) -> Dataset:
    """`classes` names numeric labels, from the lowest number up."""
    columns, whole_ring = _distance_columns(table, robot)
    ranges, notes = read_distances(table, columns, robot)
    if not whole_ring:
        distances, ranges = ranges, np.full((len(ranges), len(robot.names)), np.nan)
        sectors = default_rule(robot).sectors
        for name, column in reversed(list(zip(BEARINGS, distances.T, strict=False))):
            ranges[:, robot.indices(getattr(sectors, name))] = column[:, None]
    labels, names = read_labels(table)
    if all(name.isdigit() for name in names):
        meanings = _name_numbers(table, labels, names, ranges, robot, classes)
        listing = ", ".join(f"{number} = {meanings[number]}" for number in names)
        notes.append(f"{table.path}: classes {'as given' if classes else 'found'}: {listing}")
        names = [meanings[number] for number in names]
    names = [word(name).removeprefix("move_").removesuffix("_turn") for name in names]
    actions = ACTIONS[_side(names, labels, ranges, robot) if whole_ring else "left"]
    for code, name in enumerate(names):
        if name not in actions:
            cause = f"unknown label '{name}'; {suggestion(name, actions)}"
            raise table.fault(int((labels == code).argmax()), cause)
    labels = np.array([actions.index(name) for name in names])[labels]
    data = dataset_of(table, robot, ranges, labels, actions)
    return replace(data, whole_ring=whole_ring, notes=(*notes, *data.notes))


def _side(names: list[str], labels: Ints, ranges: Floats, robot: Robot) -> Side:
    """A sharp turn gives the wall's side away. Without one, it is where the rule agrees more."""
    if "sharp_right" in names or "sharp_left" in names:
        return "left" if "sharp_right" in names else "right"

    def agreement(side: Side) -> int:
        chosen = np.array(ACTIONS[side])[wall_teacher(robot, side).label(ranges)]
        return int((chosen == np.array(names)[labels]).sum())

    try:
        return "right" if agreement("right") > agreement("left") else "left"
    except InputError:  # its sensors have no mirror image, so it cannot follow on the right
        return "left"


def _distance_columns(table: Table, robot: Robot) -> tuple[list[str], bool]:
    """The columns, by name or else by position, and whether they are all the sensors."""
    names = [str(name) for name in table.frame if name not in (label_column(table), *BOOKKEEPING)]
    names = [name for name in names if not table.is_text(name)]
    sensors = [word(name) for name in sensor_columns(robot)]
    if set(sensors) <= set(names):
        return sensors, True
    by_side = {side: name for name in names for side in BEARINGS if side in name.split("_")}
    if {"front", "left"} <= set(by_side) and len(names) <= len(BEARINGS):
        return [by_side[side] for side in list(BEARINGS)[: 4 if len(by_side) == 4 else 2]], False
    numbers = [int(digits) for name in names if (digits := "".join(filter(str.isdigit, name)))]
    if len(set(numbers)) == len(names):
        names = [name for _, name in sorted(zip(numbers, names, strict=True))]
    if len(names) in (2, 4, len(sensors)) and not by_side:
        return names, len(names) == len(sensors)
    lacking = [name for name in sensors if name not in names]
    raise InputError(
        f"{table.path}: has {len(names)} columns before the label, and none named {lacking[0]}. "
        f"Expected {robot.name}'s {len(sensors)} sensors, or front and left, or all four distances"
    )


def _name_numbers(
    table: Table,
    labels: Ints,
    numbers: list[str],
    ranges: Floats,
    robot: Robot,
    classes: Sequence[str],
) -> dict[str, str]:
    """Copies of the log number the classes in different orders, so the order is never assumed."""
    numbers_in_order = sorted(numbers, key=int)
    ask = "name them from the lowest up, as in --classes " + ",".join(ACTIONS["left"])
    if classes:
        if len(classes) != len(numbers):
            raise InputError(f"{table.path}: has the classes {', '.join(numbers_in_order)}; {ask}")
        return dict(zip(numbers_in_order, classes, strict=True))
    teacher = wall_teacher(robot)
    counts = np.zeros((len(numbers), len(teacher.actions)))
    np.add.at(counts, (labels, teacher.label(ranges)), 1)
    agreement = counts / counts.sum(axis=1, keepdims=True)
    for order in permutations(range(len(teacher.actions)), len(numbers)):
        if (agreement[np.arange(len(numbers)), order] >= LEAST_AGREEMENT).all():
            return {number: teacher.actions[a] for number, a in zip(numbers, order, strict=True)}
    raise InputError(
        f"{table.path}: the distances do not show what classes "
        f"{', '.join(numbers_in_order)} mean; {ask}"
    )
