"""The usual two-ray wall follower, as a baseline. It is in neither paper."""

import math
from typing import NamedTuple

import numpy as np

from reactive_core.arrays import Floats
from reactive_core.jit import kernel
from reactive_core.policy import NO_ACTION, Decision, Policy, Side
from reactive_core.robot import Robot
from reactive_core.schema import Schema, bounded
from wall_follow_nn.distances import Sectors, nearest, sectors_of
from wall_follow_nn.rule import default_rule, on_side

ERROR, INTEGRAL, STARTED, PREVIOUS = range(4)
SIDE, SLANT, FRONT = range(3)


class PidSettings(Schema):
    distance: float = bounded(0, 100, "To hold from the wall")
    ceiling: float = bounded(0, 100, "A further reading is taken as this one")
    look_ahead: float = bounded(0, 100, "The error is that of a point this far ahead")
    kp: float = bounded(0, 1000, "rad/s per metre")
    ki: float = bounded(0, 1000, "rad/s per metre second")
    kd: float = bounded(0, 1000, "rad/s per m/s")
    most_turn: float = bounded(0, 100, "Towards the wall, rad/s")
    speed: float = bounded(0, 100, "m/s")
    slowing: float = bounded(0, 100, "The speed is divided by 1 + this x the turn rate")
    front_stop: float = bounded(0, 100, "It stands and turns away with a wall this near ahead")
    front_ramp: float = bounded(0.001, 100, "It begins to slow and turn this much earlier")
    front_turn: float = bounded(0, 100, "rad/s")


class Pid(NamedTuple):
    sectors: Sectors
    spread: float  # between the two rays
    sign: float
    period: float
    gains: Floats  # PidSettings, in its order


def default_pid(robot: Robot) -> PidSettings:
    rule, size = default_rule(robot), robot.wall_distance
    speed = 0.6 * robot.drive.max_speed
    return PidSettings(
        distance=(rule.near + rule.far) / 2,
        ceiling=1.6 * rule.far,
        look_ahead=0.6 * size,
        kp=1.5 * speed / size**2,
        ki=0.02 * speed**2 / size**3,
        kd=0.05 / size,
        most_turn=speed / size,
        speed=speed,
        slowing=0.3 * size / speed,
        front_stop=0.8 * rule.front_stop,
        front_ramp=0.8 * size,
        front_turn=0.5 * robot.drive.max_turn,
    )


@kernel
def pid_step(pid: Pid, ranges: Floats, v: float, w: float, state: Floats) -> Decision:
    distance, ceiling, look_ahead, kp, ki, kd, most_turn, speed, slowing = pid.gains[:9]
    front_stop, front_ramp, front_turn = pid.gains[9:]
    side = min(_steady(pid, SIDE, ranges, state), ceiling)
    slant = min(_steady(pid, SLANT, ranges, state), ceiling / math.cos(pid.spread))
    front = _steady(pid, FRONT, ranges, state)
    angle = math.atan2(slant * math.cos(pid.spread) - side, slant * math.sin(pid.spread))
    error = side * math.cos(angle) + look_ahead * math.sin(angle) - distance
    change = state[STARTED] * (error - state[ERROR]) / pid.period
    state[ERROR], state[STARTED] = error, 1.0
    state[INTEGRAL] = min(max(state[INTEGRAL] + error * pid.period, -ceiling), ceiling)
    turn = min(max(kp * error + ki * state[INTEGRAL] + kd * change, -front_turn), most_turn)
    room = min(max((front - front_stop) / front_ramp, 0.0), 1.0)
    turn = room * turn - (1.0 - room) * front_turn
    return room * speed / (1.0 + slowing * abs(turn)), pid.sign * turn, NO_ACTION


@kernel
def _steady(pid: Pid, ray: int, ranges: Floats, state: Floats) -> float:
    """The nearer of this reading and the last, so that one missed echo does not jerk the wheel."""
    reading, previous = nearest(pid.sectors, ray, ranges), state[PREVIOUS + ray]
    state[PREVIOUS + ray] = reading
    return min(reading, previous) if state[STARTED] else reading


def pid_policy(settings: PidSettings, robot: Robot, side: Side) -> Policy:
    rays = [robot.facing(90, 0)[:1], robot.facing(45, 0)[:1], default_rule(robot).sectors.front]
    first, second = robot.bearings[robot.indices([rays[SIDE][0], rays[SLANT][0]])]
    groups = on_side(rays, robot, side)
    gains = np.array(list(dict(settings).values()), float)
    spread = float(np.clip(first - second, 0.1, 1.4))
    pid = Pid(
        sectors_of(groups, robot), spread, 1.0 if side == "left" else -1.0, robot.period, gains
    )
    return Policy(
        pid_step, pid, PREVIOUS + 3, (), groups, max(settings.distance, settings.front_stop)
    )
