"""Policies that try to hit something."""

import math

from reactive_core.jit import kernel
from reactive_core.policy import NO_ACTION, Policy


@kernel
def _chance(state):
    state[0] = (state[0] * 16807.0 + 1.0) % 2147483647.0
    return state[0] / 2147483647.0


@kernel
def _step(params, ranges, v, w, state):
    bearings, drive, hostile = params
    nearest, gap = 0, math.inf
    for sensor in range(len(ranges)):
        if ranges[sensor] < gap:
            nearest, gap = sensor, ranges[sensor]
    state[0] += int(gap * 1e6)  # so that no two episodes are alike
    state[1] -= 1.0
    if state[1] <= 0.0:
        state[1] = 3.0 + 40.0 * _chance(state)
        state[2] = drive.max_speed * (3.0 * _chance(state) - 1.2)
        state[3] = drive.max_turn * (2.4 * _chance(state) - 1.2) * _chance(state)
        state[4] = _chance(state) if hostile else 1.0
    bearing = bearings[nearest]
    if state[4] < 0.35:  # ram the nearest thing
        return 9.0, 4.0 * bearing, NO_ACTION
    if state[4] < 0.55:  # back into it
        return -9.0, 4.0 * (bearing - math.copysign(math.pi, bearing)), NO_ACTION
    if state[4] < 0.7:  # swing the tail at it
        return 0.0, math.copysign(9.0, -bearing), NO_ACTION
    return state[2], state[3], NO_ACTION


def reckless(robot, hostile):
    """Random commands, beyond the limits at times; if hostile, mostly aimed at the nearest wall."""
    params = (robot.bearings, robot.drive, hostile)
    return Policy(
        _step, params, 5, rate=robot.sensing.rate, name="hostile" if hostile else "random"
    )
