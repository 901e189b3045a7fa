"""Classes from speeds, so that a person can teach by driving."""

import math

import numpy as np

from reactive_core.arrays import Floats, Ints
from reactive_core.data.rows import Teacher
from reactive_core.drive import STILL
from reactive_core.robot import Robot

STANDING, NO_CLASS = -1, -2
WIDEST_MISS = math.radians(65)


def classes_of(commands: Floats, teacher: Teacher, robot: Robot) -> Ints:
    """The action whose path is most like each command's, however fast it is driven."""
    miss = np.abs(np.angle(_shape(commands, robot)[:, None] * _shape(teacher.speeds, robot).conj()))
    classes = np.where(miss.min(axis=1) <= WIDEST_MISS, miss.argmin(axis=1), NO_CLASS)
    limits = STILL * np.array([robot.drive.max_speed, robot.drive.max_turn])
    return np.where((np.abs(commands) < limits).all(axis=1), STANDING, classes)


def explain_classes(teacher: Teacher, robot: Robot) -> str:
    """The borders that `classes_of` draws, as turn rate over speed."""
    angles = np.angle(_shape(teacher.speeds, robot))
    order = np.argsort(angles)
    borders = np.tan((angles[order][1:] + angles[order][:-1]) / 2) / robot.wall_distance
    names = [teacher.actions[action] for action in order]
    steps = " < ".join(
        f"{name} < {border:.2g}" for name, border in zip(names, borders, strict=False)
    )
    return (
        "Each command holds until the next, and becomes the action with the most similar curve. "
        f"By turn rate over speed, in rad/m: {steps} < {names[-1]}"
    )


def _shape(commands: Floats, robot: Robot) -> Floats:
    return np.asarray(commands[:, 0] + 1j * robot.wall_distance * commands[:, 1])
