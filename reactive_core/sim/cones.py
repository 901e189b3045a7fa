"""The exact nearest wall inside each sensor's cone, so that not even a chair leg slips between."""

import math
from typing import NamedTuple

import numpy as np

from reactive_core.arrays import Floats, Points
from reactive_core.drive import direction
from reactive_core.jit import kernel
from reactive_core.sim.index import Index, listed, squared_distance

# Rows of `Cones.table`, which has a column per sensor. Single precision doubles what one vector
# instruction does, and loses nothing that matters in the robot's own frame.
X, Y, RIGHT_X, RIGHT_Y, LEFT_X, LEFT_Y, NEAREST, HEIGHT = range(8)
ZERO, TINY = np.float32(0.0), np.float32(1e-12)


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
    table = np.zeros((8, len(origins)), np.float32)
    table[:NEAREST] = origins.real, origins.imag, right.real, right.imag, left.real, left.imag
    outputs = np.zeros((2, len(origins)))
    return Cones(table, float(max_range), float(np.abs(origins).max()), outputs[0], outputs[1])


@kernel
def look(cones: Cones, walls: Index, position: complex, yaw: float) -> None:
    table = cones.table
    for sensor in range(len(cones.distances)):
        table[NEAREST, sensor] = table[HEIGHT, sensor] = cones.max_range**2
    turn = direction(-yaw)
    reach = cones.max_range + cones.spread
    first, last = listed(walls, position)
    for member in range(first, last):
        wall = walls.members[member]
        offset, tangent = position - walls.starts[wall], walls.tangents[wall]
        faces_us = (offset * tangent.conjugate()).imag > -cones.spread
        if faces_us and squared_distance(walls, wall, position) < reach * reach:
            _meet(table, -offset * turn, tangent * turn, walls.lengths[wall])
    for sensor in range(len(cones.distances)):
        nearest = table[NEAREST, sensor]
        clear = nearest >= np.float32(cones.max_range**2)
        cones.distances[sensor] = cones.max_range if clear else math.sqrt(nearest)
        cones.squareness[sensor] = math.sqrt(table[HEIGHT, sensor] / (nearest + TINY))


@kernel
def _meet(table: Floats, start: complex, tangent: complex, wall_length: float) -> None:
    """Bring every cone up against one wall. It has no branches, so that it vectorises."""
    ax, ay, length = np.float32(start.real), np.float32(start.imag), np.float32(wall_length)
    tx, ty = np.float32(tangent.real), np.float32(tangent.imag)
    for sensor in range(table.shape[1]):
        dx, dy = table[X, sensor] - ax, table[Y, sensor] - ay
        height, along = dy * tx - dx * ty, dx * tx + dy * ty
        # Where the cone's two edges cross the wall's line, measured from the sensor's foot on it.
        right_drop = table[RIGHT_X, sensor] * ty - table[RIGHT_Y, sensor] * tx
        left_drop = table[LEFT_X, sensor] * ty - table[LEFT_Y, sensor] * tx
        right = table[RIGHT_X, sensor] * tx + table[RIGHT_Y, sensor] * ty
        left = table[LEFT_X, sensor] * tx + table[LEFT_Y, sensor] * ty
        right *= height / max(right_drop, TINY)
        left *= height / max(left_drop, TINY)
        low, high = max(min(right, left), -along), min(max(right, left), length - along)
        aside = min(max(ZERO, low), high)
        squared = height * height + aside * aside
        nearer = (
            (height > ZERO)
            & (max(right_drop, left_drop) > ZERO)
            & (low <= high)
            & (squared < table[NEAREST, sensor])
        )
        corner = (aside == -along) | (aside == length - along)
        upright = squared if corner else height * height
        table[HEIGHT, sensor] = upright if nearer else table[HEIGHT, sensor]
        table[NEAREST, sensor] = squared if nearer else table[NEAREST, sensor]
