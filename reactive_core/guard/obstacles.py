"""What the guard knows to be around the robot, as points in the robot's frame.

An echo could come from anywhere on its cone's arc, so it becomes several points. Points outlive
their echo in two cases: for a moment when it vanishes, since echoes get missed, and for as long as
they lie where no sensor looks: behind a laser, or between two cones.
"""

import math
from typing import NamedTuple

import numpy as np

from reactive_core.arrays import Floats, Ints, Points
from reactive_core.drive import direction, move
from reactive_core.jit import compiled_as, inlined, kernel
from reactive_core.robot import Robot, wrapped

NOWHERE = 1e9
HOLD_SWEEPS = 3
BINS = 96
ARC = (-0.49, 0.0, 0.49)  # of a cone's width
NEARBY_CONES = 3


class Obstacles(NamedTuple):
    origins: Points
    axes: Points
    arc: Points  # turns an axis to each point of the arc
    half_cone: float  # its tangent
    nearby: Ints  # for each bin of bearings, the working sensors that look most nearly that way
    memory_range: float  # 0 if the cones leave no gaps
    min_range: float
    max_range: float
    jump: float  # an echo that recedes by more than this has probably been missed
    points: Points  # the last sweep's, then the held ones, then one for each bin
    previous: Floats  # each sensor's last range
    hold: Ints  # sweeps left for each sensor's held points
    near: Points  # room to work


CHANGING = ("points", "previous", "hold", "near")


def no_obstacles(robot: Robot) -> Obstacles:
    count, profile = len(robot.names), robot.profile
    working = np.flatnonzero(~robot.blind)
    turns = 4 * (np.arange(BINS) + 0.5) / BINS  # `_bin` backwards
    across = np.abs(turns - 2) - 1
    bearings = np.arctan2(np.sign(2 - turns) * (1 - np.abs(across)), across)
    off = np.abs(wrapped(bearings[:, None] - robot.bearings[working]))
    gapless = robot.sensing.laser and not robot.blind.any()
    return Obstacles(
        origins=robot.origins,
        axes=np.exp(1j * robot.bearings),
        arc=np.exp(1j * robot.cone * np.array(ARC)),
        half_cone=math.tan(robot.cone / 2) + 1e-9,
        nearby=working[np.argsort(off, axis=1)[:, :NEARBY_CONES]],
        memory_range=0.0 if gapless else robot.swing + 1.5 * profile.radius + profile.margin,
        min_range=float(robot.sensing.min_range),
        max_range=float(robot.sensing.max_range),
        jump=float(profile.margin),
        points=np.full(2 * count * len(ARC) + BINS, complex(NOWHERE)),
        previous=np.full(count, NOWHERE),
        hold=np.zeros(count, np.int64),
        near=np.zeros(2 * count * len(ARC) + BINS + 1, complex),
    )


@kernel
def observe(known: Obstacles, ranges: Floats) -> None:
    """Take in a sweep of clean ranges."""
    if known.memory_range > 0.0:
        _keep_unwatched(known)
    points, width = known.points, len(known.arc)
    held = len(ranges) * width
    for sensor in range(len(ranges)):
        reading, first = ranges[sensor], sensor * width
        reading = max(reading, 0.5 * known.min_range) if reading < known.max_range else NOWHERE
        vanished = reading > known.previous[sensor] + known.jump
        expired = not vanished and known.hold[sensor] == 1
        known.hold[sensor] = HOLD_SWEEPS if vanished else max(known.hold[sensor] - 1, 0)
        known.previous[sensor] = reading
        origin, ray = known.origins[sensor], reading * known.axes[sensor]
        for part in range(width):
            if vanished or expired:
                points[held + first + part] = points[first + part] if vanished else NOWHERE
            points[first + part] = origin + ray * known.arc[part]


@inlined
def _keep_unwatched(known: Obstacles) -> None:
    """Of the points that have slipped out of view, keep the nearest in each bin of bearings."""
    count, kept = within(known.points, known.memory_range, known.near), known.points[-BINS:]
    kept.fill(NOWHERE)
    for point in known.near[:count]:
        index = _bin(point)
        if not _is_watched(known, index, point) and _square(point) < _square(kept[index]):
            kept[index] = point


@inlined
def _is_watched(known: Obstacles, index: int, point: complex) -> bool:
    for sensor in known.nearby[index]:
        local = (point - known.origins[sensor]) * known.axes[sensor].conjugate()
        if abs(local.imag) <= known.half_cone * local.real:
            return bool(local.real < known.max_range)
    return False


@kernel
def _bin(point: complex) -> int:
    """Bins of bearing, cut evenly along a diamond, which needs no arctangent."""
    turn = 1.0 - point.real / (abs(point.real) + abs(point.imag) + 1e-12)
    return int((turn if point.imag >= 0.0 else 4.0 - turn) * (BINS / 4)) % BINS


@kernel
def _square(point: complex) -> float:
    return point.real * point.real + point.imag * point.imag


def _within_loop(points: Points, radius: float, found: Points) -> int:
    count = 0
    for point in points:
        found[count] = point
        count += point.real * point.real + point.imag * point.imag < radius * radius
    return count


@compiled_as(_within_loop)
def within(points: Points, radius: float, found: Points) -> int:
    """Copy the points that are within a radius to the start of `found`, and count them."""
    near = points[np.abs(points) < radius]
    found[: len(near)] = near
    return len(near)


def _reframe_loop(points: Points, origin: complex, turn: complex) -> None:
    for index in range(len(points)):
        points[index] = (points[index] - origin) * turn


@compiled_as(_reframe_loop)
def _reframe(points: Points, origin: complex, turn: complex) -> None:
    points[:] = (points - origin) * turn


@kernel
def shift(known: Obstacles, v: float, w: float, dt: float) -> None:
    """Move the points against the robot's own motion."""
    position, yaw = move(0j, 0.0, v, w, dt)
    _reframe(known.points, position, direction(-yaw))


def forget_unwatched(known: Obstacles) -> None:
    known.points[-BINS:] = NOWHERE
