"""The first stage: F1 to F4, the proximity to the left, front, right and rear (Eqs. 7 to 10)."""

import math
from typing import NamedTuple

import numpy as np

from reactive_core.arrays import Floats, Ints
from reactive_core.data.rows import Teacher
from reactive_core.errors import InputError
from reactive_core.jit import kernel
from reactive_core.robot import Robot, wrapped
from reactive_core.sensing.infrared import FULL_SCALE, count_at

LEFT, FRONT, RIGHT, REAR = range(4)
# Each direction has the module with the same number.
BEHAVIOURS = ("turn_right", "go_back", "turn_left", "go_forward")
TURN_RIGHT, GO_BACK, TURN_LEFT, GO_FORWARD = range(4)
TOP_SPEED = 5.0  # in the paper's wheel units
CRUISE = 0.8  # of that: the end of a wall can hide between two cones until it is 10 mm away
MANOEUVRES = TOP_SPEED * np.array([[1.0, -1.0], [-1.0, -1.0], [-1.0, 1.0], [CRUISE, CRUISE]])
Alarms = tuple[float, float, float]
ALARMS = (0.8, 0.25, 0.8)  # the closeness at which the left, front and right call for a manoeuvre


class Proximity(NamedTuple):
    groups: Floats  # the pattern of Eq. 7: a row per direction, with 1 for each of its sensors
    half_distance: float
    steepness: float
    min_range: float
    max_range: float


def default_groups(robot: Robot) -> list[list[str]]:
    """Eq. 7 for a Khepera, and its like for any other ring."""
    bearing, y = np.degrees(wrapped(robot.bearings)), robot.origins.imag
    left = (bearing > -1) & (bearing < 100) & (y > -1e-6)
    right = (bearing < 1) & (bearing > -100) & (y < 1e-6)
    names = np.array(robot.names)
    return [names[left].tolist(), robot.facing(0, 20), names[right].tolist(), robot.facing(180, 50)]


def proximity_of(groups: list[list[str]], robot: Robot) -> Proximity:
    if not (curve := robot.sensing.infrared):
        raise InputError("the hierarchy reads infrared counts, and the robot has none")
    if len(groups) != len(BEHAVIOURS) or not all(groups):
        raise InputError("groups: needs sensors for each of left, front, right and rear")
    pattern = np.zeros((len(groups), len(robot.names)))
    for row, group in zip(pattern, groups, strict=True):
        row[robot.indices(group)] = 1.0
    nearest = max(robot.sensing.min_range, 1.4 * robot.profile.margin)  # the guard allows no nearer
    limits = (curve.half_distance, curve.steepness, nearest, robot.sensing.max_range)
    return Proximity(pattern, *map(float, limits))


@kernel
def classify(proximity: Proximity, direction: int, ranges: Floats) -> float:
    """Eq. 10, with the weights set to the normalised counts (Eq. 9). It rises as things near."""
    total = 0.0
    for sensor in range(len(ranges)):
        if proximity.groups[direction, sensor] and ranges[sensor] < proximity.max_range:
            count = count_at(ranges[sensor], proximity.half_distance, proximity.steepness)
            total += count / FULL_SCALE * count
    return 0.5 * total + 0.5 * len(ranges)


@kernel
def closeness(proximity: Proximity, direction: int, ranges: Floats) -> float:
    """F from 0 at the sensors' furthest to 1 at their nearest. This scaling is ours.

    Raw F depends on the group's size and the sensor's curve. So it is read back as the distance at
    which one sensor alone would give it, which lets the same thresholds serve every robot.
    """
    energy = 2.0 * classify(proximity, direction, ranges) - len(ranges)
    share = min(math.sqrt(max(energy, 1e-12) / FULL_SCALE), 1.0)
    distance: float = proximity.half_distance * (1.0 / share - 1.0) ** (1.0 / proximity.steepness)
    span = proximity.max_range - proximity.min_range
    return min(max((proximity.max_range - distance) / span, 0.0), 1.0)


@kernel
def most_urgent(left: float, front: float, right: float, alarms: Alarms) -> int:
    """The module that a situation calls for. The front goes first, then the closer side."""
    if front >= alarms[FRONT]:
        return GO_BACK
    if left >= max(right, alarms[LEFT]):
        return TURN_RIGHT
    return TURN_LEFT if right >= alarms[RIGHT] else GO_FORWARD


def wheel_matrix(robot: Robot) -> Floats:
    """Takes left and right wheel speeds, in the paper's units, to speed and turn rate."""
    track = robot.profile.drive.track
    unit = robot.drive.max_speed / TOP_SPEED
    return np.array([[unit / 2, unit / 2], [-unit / track, unit / track]])


def proximity_teacher(robot: Robot) -> Teacher:
    proximity = proximity_of(default_groups(robot), robot)

    def features(ranges: Floats) -> Floats:
        return np.array([[classify(proximity, d, row) for d in range(4)] for row in ranges])

    def label(ranges: Floats) -> Ints:
        sides = ([closeness(proximity, d, row) for d in range(3)] for row in ranges)
        return np.array(
            [most_urgent(left, front, right, ALARMS) for left, front, right in sides],
            dtype=np.int64,
        )

    speeds = MANOEUVRES @ wheel_matrix(robot).T
    return Teacher(("f1", "f2", "f3", "f4"), features, BEHAVIOURS, label, speeds)
