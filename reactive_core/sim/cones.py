"""The exact nearest wall inside each sensor's cone, so that not even a chair leg slips between."""

import math
from typing import Any, NamedTuple

import numpy as np

from reactive_core.arrays import Floats, Points
from reactive_core.drive import direction
from reactive_core.jit import compiled_as, inlined, kernel
from reactive_core.sim.index import Index, listed

# Where the rows of `Cones.table` begin. Their fixed length shows the compiler that they do not
# overlap. Single precision doubles what one vector instruction does, and loses nothing that
# matters in the robot's own frame.
ROW = 2064
X, Y, RIGHT_X, RIGHT_Y, LEFT_X, LEFT_Y, NEAREST, HEIGHT = range(0, 8 * ROW, ROW)
# A last row holds a batch of walls.
BATCH = 16
START_X, START_Y, ALONG_X, ALONG_Y, LENGTH, MAY_SHOW = range(8 * ROW, 8 * ROW + 6 * BATCH, BATCH)
ZERO, HALF, ONE, TINY, FAR = np.array([0.0, 0.5, 1.0, 1e-12, 1e12], np.float32)


class Cones(NamedTuple):
    table: Floats
    max_range: float
    spread: float  # from the axle to the furthest sensor
    distances: Floats
    """Out: to the nearest wall, or `max_range`."""
    squareness: Floats
    """Out: cosine of the angle at which that wall is met. A corner counts as square on."""


def new_cones(origins: Points, bearings: Floats, width: float, max_range: float) -> Cones:
    right, left = np.exp(1j * (bearings - width / 2)), np.exp(1j * (bearings + width / 2))
    table = np.zeros((9, ROW), np.float32)
    table[:6, : len(origins)] = (
        origins.real,
        origins.imag,
        right.real,
        right.imag,
        left.real,
        left.imag,
    )
    outputs = np.zeros((2, len(origins)))
    return Cones(
        table.ravel(), float(max_range), float(np.abs(origins).max()), outputs[0], outputs[1]
    )


@kernel
def look(cones: Cones, walls: Index, position: complex, yaw: float) -> None:
    table, count = cones.table, len(cones.distances)
    for sensor in range(count):
        table[NEAREST + sensor] = table[HEIGHT + sensor] = cones.max_range**2
    turn = direction(-yaw)
    first, last = listed(walls, position)
    for begin in range(first, last, BATCH):
        size = min(BATCH, last - begin)
        for slot in range(size):
            wall = walls.members[begin + slot]
            start, tangent = (walls.starts[wall] - position) * turn, walls.tangents[wall] * turn
            table[START_X + slot], table[START_Y + slot] = start.real, start.imag
            table[ALONG_X + slot], table[ALONG_Y + slot] = tangent.real, tangent.imag
            table[LENGTH + slot], table[MAY_SHOW + slot] = walls.lengths[wall], begin == first
        if begin > first:  # nothing hides the nearest walls, so sifting them would not pay
            _sift(table, count)
        for slot in range(size):
            if table[MAY_SHOW + slot] and _height(table, slot) > -cones.spread:
                _meet(table, count, slot)
    for sensor in range(count):
        nearest = table[NEAREST + sensor]
        clear = nearest >= np.float32(cones.max_range**2)
        cones.distances[sensor] = cones.max_range if clear else math.sqrt(nearest)
        cones.squareness[sensor] = math.sqrt(table[HEIGHT + sensor] / (nearest + TINY))


@inlined
def _height(table: Floats, slot: int) -> float:
    """How far the axle is in front of a wall."""
    ax, ay, tx, ty, _ = _wall(table, slot)
    return float(ax * ty - ay * tx)


def _sift_loop(table: Floats, count: int) -> None:
    """Mark each wall whose circle reaches into a cone before that cone's nearest wall so far.

    Walls are listed from near to far, so this spares most of them the exact test.
    """
    for sensor in range(count):
        x, y, nearest = table[X + sensor], table[Y + sensor], table[NEAREST + sensor]
        right_x, right_y = table[RIGHT_X + sensor], table[RIGHT_Y + sensor]
        left_x, left_y = table[LEFT_X + sensor], table[LEFT_Y + sensor]
        for slot in range(BATCH):
            ax, ay, tx, ty, length = _wall(table, slot)
            half, radius = HALF * length, np.float32(0.501) * length
            dx, dy = ax + half * tx - x, ay + half * ty - y
            ahead = _most(dx * left_x + dy * left_y - radius, ZERO)
            table[MAY_SHOW + slot] += np.float32(
                (dy * right_x - dx * right_y >= -radius)
                & (dy * left_x - dx * left_y <= radius)
                & (ahead * ahead < nearest)
            )


@compiled_as(_sift_loop)
def _sift(table: Floats, count: int) -> None:
    """For NumPy the exact test is no dearer."""
    table[MAY_SHOW : MAY_SHOW + BATCH] = ONE


def _meet_loop(table: Floats, count: int, slot: int) -> None:
    wall = _wall(table, slot)
    for sensor in range(count):
        _meet_cone(table, sensor, wall)


@compiled_as(_meet_loop)
def _meet(table: Floats, count: int, slot: int) -> None:
    """Bring every cone up against one wall."""
    _meet_cone(table, np.arange(count), _wall(table, slot))


@inlined
def _wall(table: Floats, slot: int) -> tuple[Any, ...]:
    x, y, length = table[START_X + slot], table[START_Y + slot], table[LENGTH + slot]
    return x, y, table[ALONG_X + slot], table[ALONG_Y + slot], length


@inlined
def _meet_cone(table: Floats, sensor: Any, wall: tuple[Any, ...]) -> None:
    """It has no branches, so that it vectorises, and so that `sensor` may be an array."""
    ax, ay, tx, ty, length = wall
    dx, dy = table[X + sensor] - ax, table[Y + sensor] - ay
    height, along = dy * tx - dx * ty, dx * tx + dy * ty
    # Where the cone's two edges cross the wall's line, measured from the sensor's foot on it.
    right_drop = table[RIGHT_X + sensor] * ty - table[RIGHT_Y + sensor] * tx
    left_drop = table[LEFT_X + sensor] * ty - table[LEFT_Y + sensor] * tx
    right = table[RIGHT_X + sensor] * tx + table[RIGHT_Y + sensor] * ty
    left = table[LEFT_X + sensor] * tx + table[LEFT_Y + sensor] * ty
    right *= height / _most(right_drop, TINY)
    left *= height / _most(left_drop, TINY)
    low, high = _most(_least(right, left), -along), _least(_most(right, left), length - along)
    aside = _least(_most(ZERO, low), _most(high, -along))
    squared = height * height + aside * aside
    nearer = (
        (height > ZERO)
        & (_most(right_drop, left_drop) > ZERO)
        & (low <= high)
        & (squared < table[NEAREST + sensor])
    )
    corner = (aside == -along) | (aside == length - along)
    upright = _either(corner, squared, height * height)
    # As arithmetic, since a choice would become a masked store, which many CPUs do slowly.
    taken = np.float32(nearer)
    table[HEIGHT + sensor] = taken * upright + (ONE - taken) * table[HEIGHT + sensor]
    table[NEAREST + sensor] = _least(table[NEAREST + sensor], squared + (ONE - taken) * FAR)


# Without the care of `min` and `max` for NaN, each of these is one instruction.
@compiled_as(lambda a, b: a if a < b else b)
def _least(a: Any, b: Any) -> Any:
    return np.minimum(a, b)


@compiled_as(lambda a, b: a if a > b else b)
def _most(a: Any, b: Any) -> Any:
    return np.maximum(a, b)


@compiled_as(lambda first, a, b: a if first else b)
def _either(first: Any, a: Any, b: Any) -> Any:
    return np.where(first, a, b)
