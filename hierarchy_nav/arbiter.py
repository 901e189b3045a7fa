"""The unit that chooses among the paper's four modules. The paper leaves it out: this one is ours.

Choosing afresh at each step dithers in a corner, where left and right take turns to win. So a turn
is held, in its direction, until the way is clear. That also leads out of a dead end.
"""

from hierarchy_nav.proximity import (
    FRONT,
    GO_BACK,
    GO_FORWARD,
    LEFT,
    RIGHT,
    TURN_RIGHT,
    Alarms,
    most_urgent,
)
from reactive_core.arrays import Floats
from reactive_core.jit import kernel

# The arbiter's state. HELD and LAST_TURN are a module's number plus one, so that zero is none.
HELD, HELD_FOR, COMMITTED, HALTED_FOR, SQUEEZING, LAST_TURN = range(6)
ARBITER_SIZE = 6

FRONT_CLEAR, SIDE_CLEAR = 0.05, 0.65  # closeness below which a turn may end
LEAST_URGE = 0.3  # keeps a held turn going as its cause fades
BACK_SECONDS = 0.5
LEAST_TURN_SECONDS = 0.4
HALTED_SECONDS = 0.4
FULL_TURN_SECONDS = 5.0
SQUEEZE_SECONDS = 3.0


@kernel
def choose(
    near: Floats, alarms: Alarms, front_response: int, halted: bool, dt: float, state: Floats
) -> tuple[int, float]:
    """The module to run, and its input. `near` is the closeness in each direction."""
    state[HALTED_FOR] = state[HALTED_FOR] + dt if halted and not state[HELD] else 0.0
    if not (halted or state[HELD]):
        state[LAST_TURN] = 0.0
    state[HELD_FOR] += dt
    state[COMMITTED] -= dt
    state[SQUEEZING] -= dt
    module = int(state[HELD]) - 1
    if module >= 0 and state[HELD_FOR] > FULL_TURN_SECONDS:
        state[SQUEEZING] = SQUEEZE_SECONDS  # no heading has both sides clear: mind the front alone
    left, right = (0.0, 0.0) if state[SQUEEZING] > 0.0 else (near[LEFT], near[RIGHT])

    if module == GO_BACK and state[COMMITTED] <= 0.0:  # reversing alone would only come back
        module = _hold(TURN_RIGHT, LEAST_TURN_SECONDS, state)
    side = left if module == TURN_RIGHT else right
    cleared = state[COMMITTED] <= 0.0 and near[FRONT] <= FRONT_CLEAR and side <= SIDE_CLEAR
    if module < 0 or cleared:
        module = most_urgent(left, near[FRONT], right, alarms)
        if state[HALTED_FOR] > HALTED_SECONDS:  # the guard remembers something between two cones
            module = _hold(front_response, LEAST_TURN_SECONDS, state)
        elif module == GO_BACK:
            module = _hold(front_response, BACK_SECONDS * (front_response == GO_BACK), state)
        elif module != GO_FORWARD:
            module = _hold(module, 0.0, state)
        else:
            state[HELD] = 0.0
            return GO_FORWARD, near[GO_FORWARD]
    if state[COMMITTED] > 0.0:
        return module, 1.0
    return module, max(near[FRONT], left if module == TURN_RIGHT else right, LEAST_URGE)


@kernel
def _hold(module: int, least_seconds: float, state: Floats) -> int:
    if module != GO_BACK:  # until the robot has got going again, turns keep their direction
        module = int(state[LAST_TURN]) - 1 if state[LAST_TURN] else module
        state[LAST_TURN] = module + 1
    state[HELD], state[HELD_FOR], state[COMMITTED] = module + 1, 0.0, least_seconds
    state[HALTED_FOR] = 0.0
    return module
