"""One closed-loop run: sense, decide, guard, move."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from reactive_core.arrays import Floats, Points
from reactive_core.guard.braking import (
    CLEAR,
    NOT_FINITE,
    SENT_V,
    SENT_W,
    Guard,
    elapse,
    judge,
    new_guard,
)
from reactive_core.guard.obstacles import observe
from reactive_core.jit import call_with, compiled, is_kernel, kernel, linked
from reactive_core.network import copy_into
from reactive_core.policy import Policy, Step, paced_step
from reactive_core.sim.body import YAW, Body, Pose, V, W, X, Y, advance, new_body
from reactive_core.sim.cones import look
from reactive_core.sim.course import Course
from reactive_core.sim.index import Index
from reactive_core.sim.sensors import Conditions, Sensors, measure, new_sensors

# Columns of a log, after the body's X, Y, YAW, V and W.
ASKED_V, ASKED_W, APPLIED_V, APPLIED_W, ACTION, VERDICT = range(5, 11)


@dataclass(frozen=True, eq=False)
class Episode:
    log: Floats
    """A row per decision that was taken."""
    contact: bool
    end: Pose
    ranges: Floats
    """If recorded: the readings of each decision."""
    true_ranges: Floats
    """If recorded: what perfect sensors would have read."""

    @property
    def path(self) -> Points:
        return np.append(self.log[:, X] + 1j * self.log[:, Y], complex(*self.end[:2]))


def run_episode(
    policy: Policy,
    course: Course,
    steps: int,
    random: np.random.Generator,
    *,
    start: Pose | Body | None = None,
    conditions: Conditions | None = None,
    guarded: bool = True,
    record: bool = False,
) -> Episode:
    """`start` may be a body that the caller has made, and so can watch."""
    robot, conditions = course.robot, conditions or Conditions()
    start = start or course.start(random, policy.side)
    body = (
        start
        if isinstance(start, Body)
        else new_body(robot, course.touchable, start, conditions.delay)
    )
    sensors = new_sensors(robot, conditions, random)
    log = np.empty((steps, VERDICT + 1))
    readings = np.empty((2, steps if record else 0, len(robot.names)))
    memory = np.zeros((2, policy.state_size + 1))
    guard = new_guard(robot)
    brain = (policy.params, memory, policy.ticks(robot.period))
    rest = (*brain, body, sensors, course.visible, guard, guarded, random, log, readings)
    if is_kernel(policy.step):
        sensing = linked(sense, body, sensors, course.visible, random)
        acting = linked(_act, body, guard, guarded, sensors.ranges, log[0])
        taken, contact = call_with(_drive, policy.step, policy, sensing, acting, *rest)
    else:
        taken, contact = _drive(policy.step, compiled(sense), compiled(_act), *rest)
    end = (body.state[X], body.state[Y], body.state[YAW])
    return Episode(log[:taken], contact, end, readings[0, :taken], readings[1, :taken])


@kernel
def sense(body: Body, sensors: Sensors, walls: Index, random: np.random.Generator) -> None:
    look(sensors.cones, walls, complex(body.state[X], body.state[Y]), body.state[YAW])
    measure(sensors, random)


@kernel
def _act(body: Body, guard: Guard, guarded: bool, ranges: Floats, row: Floats) -> bool:
    v, w, verdict = row[ASKED_V], row[ASKED_W], CLEAR
    if guarded:
        elapse(guard, body.period)
        observe(guard.known, ranges)
        v, w, verdict = judge(guard, v, w, body.period, guard.known.max_range)
    elif not (np.isfinite(v) and np.isfinite(w)):
        v, w, verdict = 0.0, 0.0, NOT_FINITE
    row[APPLIED_V], row[APPLIED_W], row[VERDICT] = v, w, verdict
    return advance(body, v, w)


@kernel
def _drive(
    step: Step,
    sense: Callable[..., None],
    act: Callable[..., bool],
    params: Any,
    memory: Floats,
    ticks: float,
    body: Body,
    sensors: Sensors,
    walls: Index,
    guard: Guard,
    guarded: bool,
    random: np.random.Generator,
    log: Floats,
    readings: Floats,
) -> tuple[int, bool]:
    for tick in range(len(log)):
        row = log[tick]
        sense(body, sensors, walls, random)
        copy_into(row, body.state)
        if guarded:  # as on a robot, where the controller has its speed from the guard
            row[V], row[W] = guard.motion[SENT_V], guard.motion[SENT_W]
        if readings.shape[1]:
            copy_into(readings[0, tick], sensors.ranges)
            copy_into(readings[1, tick], sensors.cones.distances)
        row[ASKED_V], row[ASKED_W], row[ACTION] = paced_step(
            step, params, sensors.ranges, row[V], row[W], ticks if tick else 1.0, memory
        )
        if act(body, guard, guarded, sensors.ranges, row):
            return tick + 1, True
    return len(log), False
