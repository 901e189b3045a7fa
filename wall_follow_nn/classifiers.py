"""Trained classifiers as policies: distances in, the winning action's speeds out."""

import math
from itertools import combinations
from typing import Any, Literal, NamedTuple

import numpy as np

from reactive_core.arrays import Floats, Ints
from reactive_core.errors import InputError
from reactive_core.jit import kernel
from reactive_core.network import Layer, LayerFile, Network, activate, checked, copy_into, forward
from reactive_core.policy import Decision, Policy, Side
from reactive_core.robot import Robot
from reactive_core.schema import Schema, bounded, described
from wall_follow_nn.distances import sectors_of
from wall_follow_nn.experts import Mixture, consult, mix
from wall_follow_nn.memory import Inputs, feed
from wall_follow_nn.rule import ACTIONS, Speeds, on_side

CLASSES = 4
LAG_LIMIT = 1000
UNIT_LIMIT = 1000
RECURRENT = ("elman", "esn")

Model = Literal["lp", "me", "mlp", "elman", "esn", "svm"]


class ClassifierSettings(Schema):
    model: Model = described("Which classifier")
    sectors: list[list[str]] = described("Each input is the nearest reading of one group")
    ceiling: float = bounded(0.001, 100, "A further distance is read as this one")
    offsets: list[float] = described("Taken off each input")
    scales: list[float] = described("And then divided into it")
    lags: int = bounded(0, LAG_LIMIT, "Past inputs that it also reads")
    reach: float = bounded(0, 100, "The largest distance that its teacher acted on")
    speeds: Speeds = described("What each action means")
    first: LayerFile = described("Hidden units; the gate of `me`; the support vectors of `svm`")
    second: LayerFile = described("Output units; the experts of `me`; the class pairs of `svm`")
    gamma: float = bounded(0, 1e6, "Width of the kernel of `svm`", 0.0)


class Machine(NamedTuple):
    """A support vector machine with a Gaussian kernel and a vote between each pair of classes."""

    similarity: Layer
    pairs: Layer
    rivals: Ints
    gamma: float


class Classifier(NamedTuple):
    inputs: Inputs
    model: Any
    speeds: Floats


@kernel
def network_step(this: Classifier, ranges: Floats, v: float, w: float, state: Floats) -> Decision:
    """LP, MLP, Elman and ESN. The state is the delay line, any context, and then room to work."""
    feed(this.inputs, ranges, state)
    units, read = this.model.hidden.weights.shape
    hidden, outputs = state[read : read + units], state[read + units : -1]
    forward(this.model, state[:read], hidden, outputs)
    if read > this.inputs.size:
        copy_into(state[this.inputs.size : read], hidden)
    return _winner(this.speeds, outputs)


@kernel
def mixture_step(this: Classifier, ranges: Floats, v: float, w: float, state: Floats) -> Decision:
    feed(this.inputs, ranges, state)
    read, experts = this.inputs.size, len(this.model.gate.thresholds)
    gates, opinions = state[read : read + experts], state[read + experts : -1 - CLASSES]
    outputs = state[-1 - CLASSES : -1]
    consult(this.model, state[:read], gates, opinions)
    mix(gates, opinions, outputs)
    return _winner(this.speeds, outputs)


@kernel
def machine_step(this: Classifier, ranges: Floats, v: float, w: float, state: Floats) -> Decision:
    feed(this.inputs, ranges, state)
    machine, read = this.model, this.inputs.size
    end = read + len(machine.similarity.thresholds)
    likeness, margins = state[read:end], state[end : -1 - CLASSES]
    votes = state[-1 - CLASSES : -1]
    norm = 0.0
    for tap in range(read):
        norm += state[tap] * state[tap]
    activate(machine.similarity, state[:read], likeness)
    for vector in range(len(likeness)):
        likeness[vector] = math.exp(min(likeness[vector] - machine.gamma * norm, 0.0))
    activate(machine.pairs, likeness, margins)
    for action in range(CLASSES):
        votes[action] = 0.0
    for pair in range(len(margins)):
        votes[machine.rivals[pair, 0 if margins[pair] > 0.0 else 1]] += 1.0
    return _winner(this.speeds, votes)


@kernel
def _winner(speeds: Floats, outputs: Floats) -> Decision:
    action = 0
    for rival in range(1, len(outputs)):
        if outputs[rival] > outputs[action]:
            action = rival
    return speeds[action, 0], speeds[action, 1], action


RIVALS = np.array(list(combinations(range(CLASSES), 2)))


def classifier_policy(settings: ClassifierSettings, robot: Robot, side: Side) -> Policy:
    groups = on_side(settings.sectors, robot, side)
    size, units = len(groups) * (settings.lags + 1), len(settings.first.thresholds)
    scales = checked(settings.scales, "scales", len(groups))
    if (scales < 1e-9).any():
        raise InputError("scales: must be positive")
    offsets = checked(settings.offsets, "offsets", len(groups))
    ceiling = float(min(settings.ceiling, robot.sensing.max_range))
    inputs = Inputs(sectors_of(groups, robot)._replace(max_range=ceiling), offsets, scales, size)
    read = size + (units if settings.model in RECURRENT else 0)
    first = settings.first.layer("first", read)
    model: Network | Mixture | Machine
    if settings.model in ("me", "svm") and not units:
        raise InputError("first: has no units")
    if settings.model == "me":
        step, work = mixture_step, units * CLASSES
        model = Mixture(first, settings.second.layer("second", size, work))
    elif settings.model == "svm":
        step, work = machine_step, len(RIVALS)
        gamma = float(settings.gamma)  # exp(-g|s - x|²) = exp(2g s·x - g|s|² - g|x|²)
        similarity = Layer(2 * gamma * first.weights, gamma * (first.weights**2).sum(axis=1))
        model = Machine(similarity, settings.second.layer("second", units, work), RIVALS, gamma)
    else:
        step, work = network_step, 0
        model = Network(first, settings.second.layer("second", units or size, CLASSES))
    classifier = Classifier(inputs, model, settings.speeds.table(side))
    state_size = read + units + work + CLASSES + 1
    return Policy(step, classifier, state_size, ACTIONS[side], groups, settings.reach)
