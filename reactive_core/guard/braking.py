"""Pass a command only if the robot could brake from it short of every known obstacle.

Nothing may come nearer to the footprint than the margin, or than it already is. So the way out
of a tight spot is always open.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from reactive_core.arrays import Floats, Points
from reactive_core.drive import Drive, accelerate, direction, is_still, move
from reactive_core.guard.footprint import Discs, covering_discs, least_slack, lower_to_gaps
from reactive_core.guard.obstacles import CHANGING, Obstacles, no_obstacles, shift, within
from reactive_core.jit import inlined, kernel
from reactive_core.robot import Robot

CLEAR, SLOWED, BLOCKED, NOT_FINITE = range(4)
SENT_V, SENT_W, MOVING_V, MOVING_W, REVERSED = range(5)

REACTION_SWEEPS = 2.0  # one until the next check, and one for the command to take hold
SHORTEST_PERIOD = 0.1  # a fast sensor does not make the motors react sooner
FALLBACKS = ((1.0, 1.0), (0.5, 1.0), (0.0, 1.0), (0.5, 0.5), (1.0, 0.0), (0.25, 0.0), (0.0, 0.25))
ROUNDING = 1e-9


class Guard(NamedTuple):
    drive: Drive
    discs: Discs
    swing: float
    margin: float  # the least of any disc
    widest_margin: float
    period: float
    blind_reverse: float  # how far it may back into space that no sensor watches
    known: Obstacles
    floors: Floats  # room to work
    motion: Floats  # indexed by SENT_V ... REVERSED


def new_guard(robot: Robot) -> Guard:
    blank = _blank_guard(robot)
    known = {name: getattr(blank.known, name).copy() for name in CHANGING}
    return blank._replace(
        known=blank.known._replace(**known), floors=blank.floors.copy(), motion=blank.motion.copy()
    )


@lru_cache(maxsize=16)
def _blank_guard(robot: Robot) -> Guard:
    centres, radii = covering_discs(robot)
    margins = np.full(len(radii), float(min(robot.profile.tail_margin or 9, robot.profile.margin)))
    margins[radii.argmax()] = robot.profile.margin
    known = no_obstacles(robot)
    sees_behind = not robot.blind.any() and len(robot.names) * robot.cone >= math.tau - 1e-6
    return Guard(
        drive=robot.drive,
        discs=Discs(centres, radii, margins.min() / margins),
        swing=float((np.abs(centres) + radii).max()),
        margin=float(margins.min()),
        widest_margin=float(robot.profile.margin),
        period=max(robot.period, SHORTEST_PERIOD),
        blind_reverse=math.inf if sees_behind else float(robot.profile.radius),
        known=known,
        floors=np.zeros(len(known.near)),
        motion=np.zeros(5),
    )


@kernel
def elapse(guard: Guard, dt: float) -> None:
    """Account for the motion since the last check. The base lags one check behind."""
    motion = guard.motion
    shift(guard.known, motion[MOVING_V], motion[MOVING_W], dt)
    motion[MOVING_V], motion[MOVING_W] = motion[SENT_V], motion[SENT_W]
    motion[REVERSED] = max(0.0, motion[REVERSED] - motion[SENT_V] * dt)


@kernel
def judge(guard: Guard, v: float, w: float, dt: float, sight: float) -> tuple[float, float, int]:
    """The command to send for a request, and the verdict. The sensors see as far as `sight`."""
    motion, drive = guard.motion, guard.drive
    v_now, w_now = motion[SENT_V], motion[SENT_W]
    if not (math.isfinite(v) and math.isfinite(w)):
        halt(guard, dt)
        return 0.0, 0.0, NOT_FINITE
    limit = _speed_within(guard, sight - guard.widest_margin)
    backing = _speed_within(guard, guard.blind_reverse - motion[REVERSED])
    wanted_v, wanted_w = accelerate(drive, v_now, w_now, v, w, dt)
    braked_v, braked_w = accelerate(drive, v_now, w_now, 0.0, 0.0, dt)
    seen_v, _ = accelerate(drive, v_now, w_now, min(max(v, -limit, -backing), limit), w, dt)
    count = _within_reach(guard, max(abs(seen_v), abs(v_now)))
    near, floors = guard.known.near[:count], guard.floors[:count]
    sent_v, sent_w = braked_v, braked_w
    for share_v, share_w in FALLBACKS:
        tried_v = seen_v + (1.0 - share_v) * (braked_v - seen_v)
        tried_w = wanted_w + (1.0 - share_w) * (braked_w - wanted_w)
        if (tried_v != 0.0 or tried_w != 0.0) and _stops_short(
            guard, near, floors, tried_v, tried_w
        ):
            sent_v, sent_w = tried_v, tried_w
            break
    motion[SENT_V], motion[SENT_W] = sent_v, sent_w
    if sent_v == wanted_v and sent_w == wanted_w:
        return sent_v, sent_w, CLEAR
    return sent_v, sent_w, BLOCKED if is_still(drive, sent_v, sent_w) else SLOWED


@kernel
def halt(guard: Guard, dt: float) -> None:
    """Note that a zero was sent, which the base can only follow as fast as it brakes."""
    motion = guard.motion
    motion[SENT_V], motion[SENT_W] = accelerate(
        guard.drive, motion[SENT_V], motion[SENT_W], 0.0, 0.0, dt
    )


@inlined
def _speed_within(guard: Guard, distance: float) -> float:
    """The highest speed from which the robot stops within a distance."""
    lag = guard.drive.braking * REACTION_SWEEPS * guard.period
    speed = math.sqrt(lag * lag + 2.0 * guard.drive.braking * max(distance, 0.0)) - lag
    return speed if speed > 0.02 * guard.drive.max_speed else 0.0


@inlined
def _within_reach(guard: Guard, speed: float) -> int:
    """Gather the points that a stop from this speed could reach, and how near each may come."""
    travel = speed * (REACTION_SWEEPS * guard.period + 0.5 * speed / guard.drive.braking)
    count = within(guard.known.points, travel + guard.swing + guard.widest_margin, guard.known.near)
    floors = guard.floors[:count]
    floors.fill(guard.margin)
    lower_to_gaps(guard.discs, guard.known.near[:count], floors)
    return count


@inlined
def _stops_short(guard: Guard, near: Points, floors: Floats, v: float, w: float) -> bool:
    """Whether the robot keeps its distance if it holds this command and then brakes."""
    if len(near) == 0:
        return True
    position, yaw = 0j, 0.0
    time, slack = 0.0, 0.0
    while v != 0.0 or w != 0.0:
        sweep = abs(v) + abs(w) * guard.swing  # no part of the body moves faster
        dt = min(guard.period, guard.margin / sweep)
        position, yaw = move(position, yaw, v, w, dt)
        time += dt
        slack -= sweep * dt
        if slack < 0.0:  # until then no point can have been reached
            slack = least_slack(guard.discs, position, direction(yaw), near, floors)
            if slack < -ROUNDING:
                return False
        braking_time = min(dt, time - (REACTION_SWEEPS - 0.5) * guard.period)
        if braking_time > 0.0:
            v, w = accelerate(guard.drive, v, w, 0.0, 0.0, braking_time)
    return True
