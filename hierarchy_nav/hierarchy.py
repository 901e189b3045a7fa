"""The hierarchy as a policy: proximities, then one small network for each behaviour.

A grown module acts only in situations that no older one knows, and nothing that it does feeds back
into the older ones. So growth cannot change what the hierarchy already knew.
"""

import math
import re
from typing import Literal, NamedTuple

import numpy as np

from hierarchy_nav.arbiter import ARBITER_SIZE, choose
from hierarchy_nav.proximity import (
    BEHAVIOURS,
    FRONT,
    GO_FORWARD,
    LEFT,
    RIGHT,
    TOP_SPEED,
    Proximity,
    closeness,
    proximity_of,
    wheel_matrix,
)
from hierarchy_nav.weaving import HALF_BLIND_WEAVE, has_dead_sensor, weave, witnesses_of
from reactive_core.arrays import Floats, Ints
from reactive_core.errors import InputError
from reactive_core.jit import kernel
from reactive_core.network import Layer, LayerFile, Network, checked, forward
from reactive_core.policy import UNKNOWN, Decision, Policy, Side
from reactive_core.robot import Robot
from reactive_core.schema import Schema, bounded, described

# A situation is the closeness in four directions, and a fading trace of it on each side.
SITUATION = ("left", "front", "right", "rear", "left_trace", "right_trace")
LEFT_TRACE, RIGHT_TRACE, WIDTH = 4, 5, len(SITUATION)
TRACE_SECONDS = 3.0
HALTED = 0.15  # of the top speed
HIDDEN = 6
NOVEL = len(BEHAVIOURS)  # the action of a situation that no module knows
MODULE_LIMIT = 64
NAME = re.compile(r"[a-z][a-z0-9_]{0,39}")


class Module(Schema):
    name: str = described("The behaviour")
    low: list[float] = described("It knows the situations from `low` to `high` in every respect")
    high: list[float] = described("Likewise")
    hidden: LayerFile = described("Six units, on one closeness or on the whole situation")
    output: LayerFile = described("The left and right wheel speeds")


class HierarchySettings(Schema):
    groups: list[list[str]] = described("The sensors of F1 to F4")
    front_response: Literal["turn_right", "turn_left", "go_back"] = described(
        "At an obstacle ahead"
    )
    weave: float = bounded(0, 1, "Radians that it looks to each side while driving, if any")
    modules: list[Module] = described("The paper's four, then those that were grown")


class Hierarchy(NamedTuple):
    proximity: Proximity
    front_response: int
    period: float
    weave: float
    witnesses: Ints
    wheels: Floats
    hidden: Layer  # these have one more axis than usual, with an entry per module
    output: Layer
    low: Floats
    high: Floats


@kernel
def perceive(proximity: Proximity, period: float, ranges: Floats, situation: Floats) -> None:
    for direction in range(LEFT_TRACE):
        situation[direction] = closeness(proximity, direction, ranges)
    fade = math.exp(-period / TRACE_SECONDS)
    situation[LEFT_TRACE] = max(situation[LEFT], fade * situation[LEFT_TRACE])
    situation[RIGHT_TRACE] = max(situation[RIGHT], fade * situation[RIGHT_TRACE])


@kernel
def hierarchy_step(this: Hierarchy, ranges: Floats, v: float, w: float, state: Floats) -> Decision:
    situation, inputs = state[:WIDTH], state[WIDTH : 2 * WIDTH]
    hidden, wheels = state[2 * WIDTH : 2 * WIDTH + HIDDEN], state[-ARBITER_SIZE - 2 : -ARBITER_SIZE]
    perceive(this.proximity, this.period, ranges, situation)
    halted = v < HALTED * TOP_SPEED * 2.0 * this.wheels[0, 0]
    alarms = this.low[LEFT, LEFT], this.low[FRONT, FRONT], this.low[RIGHT, RIGHT]
    module, level = choose(
        situation, alarms, this.front_response, halted, this.period, state[-ARBITER_SIZE:]
    )
    inputs[0], action = level, module
    if module == GO_FORWARD and not _knows(this, module, situation):
        action = NOVEL
        for grown in range(NOVEL, len(this.low)):
            if _knows(this, grown, situation):
                module, action, inputs = grown, grown + 1, situation
                break
    network = Network(
        Layer(this.hidden.weights[module], this.hidden.thresholds[module]),
        Layer(this.output.weights[module], this.output.thresholds[module]),
    )
    forward(network, inputs, hidden, wheels)
    misses = state[2 * WIDTH + HIDDEN :]
    half_blind = has_dead_sensor(this.witnesses, this.proximity.max_range, ranges, misses)
    angle = max(this.weave, HALF_BLIND_WEAVE) if half_blind else this.weave
    if angle and (action == GO_FORWARD or action >= NOVEL):
        weave(angle, this.wheels[1, 1], this.period, wheels, state[-ARBITER_SIZE - 3 :])
    left = min(max(wheels[0], -TOP_SPEED), TOP_SPEED)
    right = min(max(wheels[1], -TOP_SPEED), TOP_SPEED)
    speed = this.wheels[0, 0] * left + this.wheels[0, 1] * right
    return speed, this.wheels[1, 0] * left + this.wheels[1, 1] * right, action


@kernel
def _knows(this: Hierarchy, module: int, situation: Floats) -> bool:
    for part in range(WIDTH):
        if not this.low[module, part] <= situation[part] <= this.high[module, part]:
            return False
    return True


def hierarchy_policy(settings: HierarchySettings, robot: Robot, side: Side) -> Policy:
    names = [module.name for module in settings.modules]
    if tuple(names[:NOVEL]) != BEHAVIOURS or len(names) > MODULE_LIMIT:
        raise InputError(
            f"modules: must begin with {', '.join(BEHAVIOURS)}; at most {MODULE_LIMIT}"
        )
    actions = (*BEHAVIOURS, UNKNOWN, *names[NOVEL:])
    if len(set(actions)) < len(actions) or not all(map(NAME.fullmatch, names)):
        raise InputError("modules: names must differ, and be lower-case letters, digits and _")
    hidden = Layer(np.zeros((len(names), HIDDEN, WIDTH)), np.zeros((len(names), HIDDEN)))
    output = Layer(np.zeros((len(names), 2, HIDDEN)), np.zeros((len(names), 2)))
    low, high = np.zeros((2, len(names), WIDTH))
    for i, module in enumerate(settings.modules):
        read, place = 1 if i < NOVEL else WIDTH, f"modules.{i}"
        layer = module.hidden.layer(f"{place}.hidden", read, HIDDEN)
        hidden.weights[i, :, :read], hidden.thresholds[i] = layer
        output.weights[i], output.thresholds[i] = module.output.layer(f"{place}.output", HIDDEN, 2)
        low[i] = checked(module.low, f"{place}.low", WIDTH)
        high[i] = checked(module.high, f"{place}.high", WIDTH)
    proximity = proximity_of(settings.groups, robot)
    response = BEHAVIOURS.index(settings.front_response)
    params = Hierarchy(
        proximity,
        response,
        robot.period,
        float(settings.weave),
        witnesses_of(robot),
        wheel_matrix(robot),
        hidden,
        output,
        low,
        high,
    )
    needs = tuple(map(tuple, settings.groups[: RIGHT + 1]))
    return Policy(
        hierarchy_step,
        params,
        2 * WIDTH + HIDDEN + len(robot.names) + 3 + ARBITER_SIZE,
        actions,
        needs,
    )
