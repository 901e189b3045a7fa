"""The map-aware teacher: it knows where the robot is, and aims at a point ahead on the curve."""

import math
from typing import NamedTuple

import numpy as np

from reactive_core.arrays import Floats, Ints
from reactive_core.drive import direction, move
from reactive_core.jit import compiled, kernel
from reactive_core.policy import NO_ACTION, Decision, Policy
from reactive_core.sim.body import YAW, V, W, X, Y
from reactive_core.sim.course import MARK_SPACING, Course
from reactive_core.sim.index import Index, index_segments, listed
from wall_follow_nn.pilot import top_turn_of

# In wall distances.
CAPTURE = 1.3  # further than this from every curve is open floor, where it drives straight on
HEADING_COST = 0.25
LOOK_AHEAD, LOOK_AHEAD_AT_SPEED = 0.7, 0.25
STEERING = 2.5  # turn per wall distance at top speed, for each radian off the aim

SLOW_ANGLE, STOP_ANGLE = 0.5, 1.5  # radians off the aim


class Guide(NamedTuple):
    marks: Index
    following: Ints  # the next mark along each one's curve
    unit: float
    top_speed: float
    top_turn: float
    lead: float  # seconds until a command takes hold
    pose: Floats  # a body's state, for when the guide itself drives


def guide_for(course: Course) -> Guide:
    robot, marks = course.robot, course.marks
    ends = np.cumsum([len(curve) for curve in course.curves])
    following = np.arange(1, ends[-1] + 1)
    following[ends - 1] = np.append(0, ends[:-1])
    segments = np.column_stack([marks.starts, marks.starts + marks.lengths * marks.tangents])
    index = index_segments(segments, CAPTURE * robot.wall_distance)
    limits = (robot.wall_distance, robot.drive.max_speed, top_turn_of(robot), 1.5 * robot.period)
    return Guide(index, following, *limits, np.zeros(W + 1))


@kernel
def advise(guide: Guide, pose: Floats) -> tuple[float, float]:
    here, yaw = move(complex(pose[X], pose[Y]), pose[YAW], pose[V], pose[W], guide.lead)
    heading, marks = direction(yaw), guide.marks
    mark, least = -1, math.inf
    first, last = listed(marks, here)
    for member in range(first, last):
        other = marks.members[member]
        off = (marks.starts[other] - here) / guide.unit
        away = math.sqrt(off.real * off.real + off.imag * off.imag)
        cost = away - HEADING_COST * (marks.tangents[other] * heading.conjugate()).real
        if away < CAPTURE and cost < least:
            mark, least = other, cost
    if mark < 0:
        return guide.top_speed, 0.0
    left = (LOOK_AHEAD + LOOK_AHEAD_AT_SPEED * pose[V] / guide.top_speed) * guide.unit
    while left > MARK_SPACING:
        mark, left = guide.following[mark], left - MARK_SPACING
    target = marks.starts[mark] + left * marks.tangents[mark]
    aim = (target - here) * heading.conjugate()
    angle = math.atan2(aim.imag, aim.real)
    speed = guide.top_speed * min(
        max((STOP_ANGLE - abs(angle)) / (STOP_ANGLE - SLOW_ANGLE), 0.0), 1.0
    )
    turn = STEERING * angle * guide.top_speed / guide.unit
    return speed, min(max(turn, -guide.top_turn), guide.top_turn)


@kernel
def _guide_step(guide: Guide, ranges: Floats, v: float, w: float, state: Floats) -> Decision:
    speed, turn = advise(guide, guide.pose)
    return speed, turn, NO_ACTION


def guide_policy(guide: Guide, body_state: Floats) -> Policy:
    """The guide at the wheel of one simulated body."""
    return Policy(_guide_step, guide._replace(pose=body_state), name="map")


def advice_for(guide: Guide, log: Floats) -> Floats:
    """What the guide would have done at each row of an episode's log."""
    out = np.empty((len(log), 2))
    compiled(_advise_all)(guide, log, out)
    return out


@kernel
def _advise_all(guide: Guide, log: Floats, out: Floats) -> None:
    for row in range(len(log)):
        out[row, 0], out[row, 1] = advise(guide, log[row])
