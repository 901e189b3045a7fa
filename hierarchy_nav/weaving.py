"""Swinging to and fro, to see between narrow cones or past a dead sensor. This is ours."""

import math

import numpy as np

from hierarchy_nav.proximity import TOP_SPEED
from reactive_core.arrays import Floats, Ints
from reactive_core.jit import kernel
from reactive_core.robot import Robot, wrapped

WEAVE_SECONDS = 1.0
HALF_BLIND_WEAVE = 0.75  # radians, which let a sensor do its neighbour's work too
LEADING = math.radians(60)  # a sensor within this of straight ahead watches the way
TWINS = 0.01  # radians between two sensors that look the same way
TELLING_MISSES = 4


def witnesses_of(robot: Robot) -> Ints:
    """Rows of a leading sensor and two others. What both of those see, it should see too.

    They are its twin, if it has one, or else its neighbour on each side.
    """
    rows = []
    for sensor in np.flatnonzero(np.abs(wrapped(robot.bearings)) <= LEADING):
        turns = (np.outer([1, -1], robot.bearings - robot.bearings[sensor]) + TWINS) % math.tau
        turns[:, sensor] = np.inf
        rows.append([sensor, *turns.argmin(axis=1)])
    return np.array(rows, np.int64).reshape(-1, 3)


@kernel
def has_dead_sensor(witnesses: Ints, max_range: float, ranges: Floats, misses: Floats) -> bool:
    """Whether a leading sensor keeps missing what its witnesses see."""
    dead = False
    for row in range(len(witnesses)):
        sensor, one, other = witnesses[row, 0], witnesses[row, 1], witnesses[row, 2]
        if ranges[one] < max_range and ranges[other] < max_range:
            misses[row] += 0.5 if one == other else 1.0  # a twin alone may see the end of a wall
        misses[row] *= not ranges[sensor] < max_range
        dead |= misses[row] >= TELLING_MISSES or math.isnan(ranges[sensor])
    return dead


@kernel
def weave(angle: float, turn_per_unit: float, dt: float, wheels: Floats, phase: Floats) -> None:
    """Add the swing to the wheel speeds. `turn_per_unit` is in rad/s for one unit of one wheel."""
    pace = math.tau / WEAVE_SECONDS
    phase[0] = (phase[0] + pace * dt) % math.tau
    swing = angle * pace * math.cos(phase[0]) / (2.0 * turn_per_unit)
    wheels[0], wheels[1] = wheels[0] - swing, wheels[1] + swing
    excess = max(abs(wheels[0]), abs(wheels[1]), TOP_SPEED) / TOP_SPEED
    wheels[0], wheels[1] = wheels[0] / excess, wheels[1] / excess
