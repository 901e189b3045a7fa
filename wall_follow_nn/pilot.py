"""The pilot: a network with short-term memory that gives speeds. It is in neither paper.

It reads only what the real robot has: its ranges, and the speed that the guard last let through.
"""

import math
from typing import NamedTuple

import numpy as np

from reactive_core.arrays import Floats, Ints
from reactive_core.errors import InputError
from reactive_core.jit import kernel
from reactive_core.network import Layer, LayerFile, Network, activate, copy_into, forward, squash
from reactive_core.policy import NO_ACTION, Decision, Policy, Side
from reactive_core.robot import Robot
from reactive_core.schema import Schema, bounded, described
from wall_follow_nn.rule import on_side

CHANNELS = 3  # for each sensor: now, a fading peak that bridges missed echoes, and a recent mean
SPEED, TURN, WINDING, STARTED = range(-4, 0)  # these end the inputs
PEAK_SECONDS, MEAN_SECONDS = 0.6, 0.4
WINDING_LENGTHS = 12.0  # wall distances of travel over which turning is forgotten
PATIENCE, BACK_OFF_SECONDS = 0.7, 1.2
# Shares of the top speed and turn rate. If one does not free the robot, the next is tried.
BACK_OFFS = ((-0.25, -0.2), (-0.25, 0.2), (0.0, -0.3), (0.0, 0.3), (0.15, 0.2))
TIMER, TRIES = range(2)


class PilotSettings(Schema):
    sensors: list[str] = described("What it reads, named for a wall on the left")
    unit: float = bounded(0.001, 100, "The wall distance that it was trained for")
    horizon: float = bounded(0.001, 100, "A further range is read as this one")
    top_speed: float = bounded(0.001, 10, "m/s for an output of 1")
    top_turn: float = bounded(0.001, 20, "rad/s for an output of 1")
    first: LayerFile = described("Logistic units")
    second: LayerFile = described("Logistic units")
    output: LayerFile = described("Speed and turn rate")


class Eyes(NamedTuple):
    sensors: Ints
    unit: float
    horizon: float
    top_speed: float
    top_turn: float  # negative for a wall on the right
    period: float


class Pilot(NamedTuple):
    eyes: Eyes
    first: Layer
    rest: Network


def input_size(sensors: int) -> int:
    return CHANNELS * sensors - SPEED


@kernel
def take_in(eyes: Eyes, ranges: Floats, v: float, w: float, inputs: Floats) -> None:
    """Update the inputs, which are also the whole of its memory."""
    count = len(eyes.sensors)
    fade = eyes.period / PEAK_SECONDS * eyes.horizon / eyes.unit if inputs[STARTED] else math.inf
    blend = min(eyes.period / MEAN_SECONDS, 1.0) if inputs[STARTED] else 1.0
    for index in range(count):
        reading = ranges[eyes.sensors[index]]
        near = 1.5 - (reading if reading < eyes.horizon else eyes.horizon) / eyes.unit
        inputs[index] = near
        inputs[count + index] = max(near, inputs[count + index] - fade)
        inputs[2 * count + index] += blend * (inputs[count + index] - inputs[2 * count + index])
    inputs[SPEED], inputs[TURN], inputs[STARTED] = v / eyes.top_speed, w / eyes.top_turn, 1.0
    # How far it has lately turned towards the wall, in full turns: this tells a pillar from a wall.
    inputs[WINDING] *= 1.0 - abs(v) * eyes.period / (WINDING_LENGTHS * eyes.unit)
    inputs[WINDING] += math.copysign(1.0, eyes.top_turn) * w * eyes.period / math.tau


@kernel
def take_in_all(eyes: Eyes, ranges: Floats, velocities: Floats, out: Floats) -> None:
    """The inputs after each row of one episode."""
    for row in range(len(ranges)):
        if row:
            copy_into(out[row], out[row - 1])
        take_in(eyes, ranges[row], velocities[row, 0], velocities[row, 1], out[row])


@kernel
def pilot_step(pilot: Pilot, ranges: Floats, v: float, w: float, state: Floats) -> Decision:
    units, read = pilot.first.weights.shape
    inputs, first, second = state[:read], state[read : read + units], state[read + units : -4]
    take_in(pilot.eyes, ranges, v, w, inputs)
    activate(pilot.first, inputs, first)
    squash(first)
    forward(pilot.rest, first, second, state[-4:-2])
    speed, turn = min(max(state[-4], -1.0), 1.0), min(max(state[-3], -1.0), 1.0)
    halted = abs(inputs[SPEED]) < 0.002 and (speed > 0.2 or abs(inputs[TURN]) < 0.02)
    reflex = state[-2:]
    if inputs[SPEED] > 0.7:
        reflex[TRIES] = 0.0
    if _backs_off(halted, pilot.eyes.period, reflex):
        speed, turn = BACK_OFFS[int(reflex[TRIES]) % len(BACK_OFFS)]
    return speed * pilot.eyes.top_speed, turn * pilot.eyes.top_turn, NO_ACTION


@kernel
def _backs_off(halted: bool, dt: float, reflex: Floats) -> bool:
    """A hand-written reflex. The guard remembers things between the cones, which the network
    cannot see, and the two would otherwise wait for each other for ever."""
    reflex[TIMER] = reflex[TIMER] + dt if halted or reflex[TIMER] > PATIENCE else 0.0
    if reflex[TIMER] > PATIENCE + BACK_OFF_SECONDS:
        reflex[TIMER], reflex[TRIES] = 0.0, reflex[TRIES] + 1.0
    return bool(reflex[TIMER] > PATIENCE)


def pilot_policy(settings: PilotSettings, robot: Robot, side: Side) -> Policy:
    (sensors,) = on_side([settings.sensors], robot, side)
    if not (sensors and settings.first.thresholds and settings.second.thresholds):
        raise InputError("sensors, first and second must not be empty")
    first = settings.first.layer("first", input_size(len(sensors)))
    second = settings.second.layer("second", len(first.thresholds))
    rest = Network(second, settings.output.layer("output", len(second.thresholds), 2))
    top_turn = settings.top_turn if side == "left" else -settings.top_turn
    scales = (settings.unit, settings.horizon, settings.top_speed, top_turn, robot.period)
    pilot = Pilot(Eyes(robot.indices(sensors), *map(float, scales)), first, rest)
    size = sum(first.weights.shape) + len(second.thresholds) + 4
    needs = tuple((sensor,) for sensor in sensors)
    return Policy(pilot_step, pilot, size, (), needs, 0.6 * settings.horizon)


def top_turn_of(robot: Robot) -> float:
    return min(robot.drive.max_turn, 3 * robot.drive.max_speed / robot.wall_distance)


def blank_pilot(robot: Robot, random: np.random.Generator, sizes: tuple[int, int]) -> PilotSettings:
    sensors = np.array(robot.names)[~robot.blind].tolist()
    widths = [input_size(len(sensors)), *sizes, 2]
    layers: list[LayerFile] = []
    for read, units, gain in zip(widths, widths[1:], (1.5, 6.0, 0.5), strict=False):
        weights = random.normal(0, gain / read**0.5, (units, read))
        # Logistic units rest at a half, which the next layer's thresholds cancel.
        resting = weights.sum(axis=1) / 2 if layers else np.zeros(units)
        layers.append(LayerFile.of(Layer(weights, resting)))
    return PilotSettings(
        sensors=sensors,
        unit=robot.wall_distance,
        horizon=min(3 * robot.wall_distance, robot.sensing.max_range),
        top_speed=robot.drive.max_speed,
        top_turn=top_turn_of(robot),
        first=layers[0],
        second=layers[1],
        output=layers[2],
    )
