"""The simulated base: it follows commands late and within its limits, until it touches a wall."""

from typing import NamedTuple

import numpy as np

from reactive_core.arrays import Floats, Points
from reactive_core.drive import Drive, accelerate, direction, move
from reactive_core.jit import inlined, kernel
from reactive_core.robot import Robot
from reactive_core.sim.index import Index, listed, squared_distance

X, Y, YAW, V, W = range(5)
CONTACT_CHECKS = 3  # per step, so that a swinging tail cannot skip past a corner

Pose = tuple[float, float, float]


class Body(NamedTuple):
    drive: Drive
    outline: Points  # empty for a round robot
    swing: float
    period: float
    walls: Index
    state: Floats  # indexed by X ... W
    pending: Floats  # commands on their way, oldest first


def new_body(robot: Robot, walls: Index, start: Pose, delay: int) -> Body:
    state = np.array([*start, 0.0, 0.0], dtype=float)
    pending = np.zeros((delay, 2))
    return Body(robot.drive, robot.outline, robot.swing, robot.period, walls, state, pending)


@kernel
def advance(body: Body, v: float, w: float) -> bool:
    """Take a command and move for one period. True means contact, where the body then stays."""
    state, pending = body.state, body.pending
    for slot in range(len(pending) - 1, -1, -1):
        pending[slot, 0], v = v, pending[slot, 0]
        pending[slot, 1], w = w, pending[slot, 1]
    v, w = accelerate(body.drive, state[V], state[W], v, w, body.period)
    mean_v, mean_w = 0.5 * (state[V] + v), 0.5 * (state[W] + w)
    state[V], state[W] = v, w
    position, yaw = complex(state[X], state[Y]), state[YAW]
    checks = CONTACT_CHECKS if _is_near(body, position, abs(mean_v) * body.period) else 1
    for _ in range(checks):
        position, yaw = move(position, yaw, mean_v, mean_w, body.period / checks)
        state[X], state[Y], state[YAW] = position.real, position.imag, yaw
        if checks > 1 and touches(body):
            state[V] = state[W] = 0.0
            return True
    return False


@inlined
def _is_near(body: Body, position: complex, travel: float) -> bool:
    first, last = listed(body.walls, position)
    reach = body.swing + travel
    for member in range(first, last):
        if squared_distance(body.walls, body.walls.members[member], position) <= reach * reach:
            return True
    return False


@kernel
def touches(body: Body) -> bool:
    """Whether the true footprint touches a wall."""
    walls, position = body.walls, complex(body.state[X], body.state[Y])
    turn = direction(-body.state[YAW])
    first, last = listed(walls, position)
    for member in range(first, last):
        wall = walls.members[member]
        if squared_distance(walls, wall, position) <= body.swing * body.swing:
            start = (walls.starts[wall] - position) * turn
            tangent = walls.tangents[wall] * turn
            if len(body.outline) == 0 or _cuts(body.outline, start, tangent, walls.lengths[wall]):
                return True
    return False


@kernel
def _cuts(outline: Points, start: complex, tangent: complex, length: float) -> bool:
    """Whether a wall crosses an outline, or lies inside it."""
    inside = False
    a = (outline[-1] - start) * tangent.conjugate()
    for corner in range(len(outline)):
        b = (outline[corner] - start) * tangent.conjugate()
        if (a.imag > 0.0) != (b.imag > 0.0):
            crossing = a.real + (b.real - a.real) * a.imag / (a.imag - b.imag)
            if 0.0 <= crossing <= length:
                return True
            inside ^= crossing < 0.0
        a = b
    return inside
