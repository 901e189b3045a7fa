"""What the guard knows to be around the robot, as points in the robot's frame.

An echo could come from anywhere on its cone's arc, so it becomes several points. Points outlive
their echo in two cases: for a moment when it vanishes, since echoes get missed, and for as long as
they lie where no sensor looks.
"""

import math
from typing import NamedTuple

import numpy as np

from reactive_core.arrays import Flags, Floats, Ints, Points
from reactive_core.drive import direction, move
from reactive_core.jit import array_kernel
from reactive_core.robot import Robot, wrapped

NOWHERE = 1e9
HOLD_SWEEPS = 3
BINS = 72
ARC = (-0.5, 0.0, 0.5)


class Obstacles(NamedTuple):
    sensors: Ints  # for each arc point: its sensor, where that sits, and the way from there
    origins: Points
    directions: Points
    watched: Flags  # for each bin of bearings, whether a sensor looks that way
    has_blind_spot: bool
    min_range: float
    max_range: float
    jump: float  # an echo that recedes by more than this has probably been missed
    points: Points  # the last sweep's, then the held ones, then one per unwatched bin
    previous: Floats  # the last sweep's range, for each arc point
    hold: Floats  # sweeps left, for each held point


def no_obstacles(robot: Robot) -> Obstacles:
    sensors = np.repeat(np.arange(len(robot.names)), len(ARC))
    bearings = robot.bearings[sensors] + robot.cone * np.tile(ARC, len(robot.names))
    bins = (np.arange(BINS) + 0.5) * math.tau / BINS - math.pi
    off = np.abs(wrapped(bins[:, None] - robot.bearings[~robot.blind]))
    watched = off.min(axis=1) <= robot.cone / 2 + math.tau / BINS / 2
    return Obstacles(
        sensors=sensors,
        origins=robot.origins[sensors],
        directions=np.exp(1j * bearings),
        watched=watched,
        has_blind_spot=not watched.all(),
        min_range=float(robot.sensing.min_range),
        max_range=float(robot.sensing.max_range),
        jump=robot.profile.margin,
        points=np.full(2 * len(sensors) + BINS, complex(NOWHERE)),
        previous=np.full(len(sensors), NOWHERE),
        hold=np.zeros(len(sensors)),
    )


@array_kernel
def observe(known: Obstacles, ranges: Floats) -> None:
    """Take in a sweep of clean ranges."""
    arcs = len(known.sensors)
    if known.has_blind_spot:
        _keep_unwatched(known)
    for point in range(arcs):
        reading = ranges[known.sensors[point]]
        reading = max(reading, 0.5 * known.min_range) if reading < known.max_range else NOWHERE
        if reading > known.previous[point] + known.jump:
            known.points[arcs + point] = known.points[point]
            known.hold[point] = HOLD_SWEEPS
        elif known.hold[point] > 0:
            known.hold[point] -= 1
            if known.hold[point] == 0:
                known.points[arcs + point] = NOWHERE
        known.previous[point] = reading
        known.points[point] = known.origins[point] + reading * known.directions[point]


@array_kernel
def _keep_unwatched(known: Obstacles) -> None:
    """Of the points that have slipped out of view, keep the nearest in each bin of bearings."""
    points = known.points[
        np.abs(known.points.real) + np.abs(known.points.imag) < known.max_range * 2
    ]
    kept = known.points[-BINS:]
    kept.fill(NOWHERE)
    for point in points:
        index = int((math.atan2(point.imag, point.real) / math.tau + 0.5) * BINS) % BINS
        if not known.watched[index] and abs(point) < abs(kept[index]):
            kept[index] = point


@array_kernel
def shift(known: Obstacles, v: float, w: float, dt: float) -> None:
    """Move the points against the robot's own motion."""
    position, yaw = move(0j, 0.0, v, w, dt)
    points = known.points
    points -= position
    points *= direction(-yaw)
