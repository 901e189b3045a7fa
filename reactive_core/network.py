"""The one neural network of both papers: logistic units, at most one hidden layer.

No hidden units make it the logistic perceptron. Hidden units that also read their own previous
output make it an Elman network, or an echo state network if their weights stay fixed.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from reactive_core.arrays import Floats
from reactive_core.errors import InputError
from reactive_core.jit import compiled_as, inlined
from reactive_core.schema import Schema

WEIGHT_LIMIT = 1e9


class Layer(NamedTuple):
    weights: Floats  # a row per unit
    thresholds: Floats


class Network(NamedTuple):
    hidden: Layer
    output: Layer


class LayerFile(Schema):
    """A layer as policy files hold it."""

    weights: list[Any]  # `checked` is much faster at rows of numbers than pydantic is
    thresholds: list[float]

    @classmethod
    def of(cls, layer: Layer) -> "LayerFile":
        return cls(weights=layer.weights.tolist(), thresholds=layer.thresholds.tolist())

    def layer(self, name: str, inputs: int, units: int | None = None) -> Layer:
        """Check the shape here, because compiled code does not check its indices."""
        units = len(self.thresholds) if units is None else units
        return Layer(
            checked(self.weights, f"{name}.weights", units, inputs),
            checked(self.thresholds, f"{name}.thresholds", units),
        )


def checked(values: object, name: str, *shape: int) -> Floats:
    """`values` as an array of the given shape, all of them finite."""
    try:
        array = np.array(values, dtype=float)
    except (ValueError, TypeError, OverflowError):
        raise InputError(f"{name}: expected numbers, in rows of one length") from None
    if array.shape != shape and (array.size or math.prod(shape)):
        raise InputError(f"{name}: expected shape {shape}, found {array.shape}")
    if not (np.abs(array) <= WEIGHT_LIMIT).all():
        raise InputError(f"{name}: holds a value that is not finite, or is beyond {WEIGHT_LIMIT:g}")
    return array.reshape(shape)


def random_layer(units: int, inputs: int, spread: float, random: np.random.Generator) -> Layer:
    return Layer(
        random.uniform(-spread, spread, (units, inputs)), random.uniform(-spread, spread, units)
    )


def _activate_loop(layer: Layer, inputs: Floats, out: Floats) -> None:
    for unit in range(len(out)):
        total = -layer.thresholds[unit]
        for source in range(len(inputs)):
            total += layer.weights[unit, source] * inputs[source]
        out[unit] = total


@compiled_as(_activate_loop, any_order=True)
def activate(layer: Layer, inputs: Floats, out: Floats) -> None:
    """Each unit's weighted sum less its threshold (Freire et al., Eq. 1)."""
    np.subtract(layer.weights.dot(inputs), layer.thresholds, out)


def _squash_loop(units: Floats) -> None:
    for unit in range(len(units)):
        units[unit] = 1.0 / (1.0 + math.exp(-units[unit]))


@compiled_as(_squash_loop)
def squash(units: Floats) -> None:
    """The logistic function in place (Eq. 2), written with tanh so that it cannot overflow."""
    units[:] = 0.5 + 0.5 * np.tanh(0.5 * units)


@inlined
def forward(network: Network, inputs: Floats, hidden: Floats, outputs: Floats) -> None:
    """Fill `hidden`, and `outputs` with activations that are not yet squashed (Eq. 4)."""
    if len(hidden) == 0:
        activate(network.output, inputs, outputs)
    else:
        activate(network.hidden, inputs, hidden)
        squash(hidden)
        activate(network.output, hidden, outputs)


@inlined
def adapt(layer: Layer, inputs: Floats, deltas: Floats, rate: float) -> None:
    """One step of the delta rule. A threshold is the weight of a constant input of -1."""
    for unit in range(len(deltas)):
        step = rate * deltas[unit]
        layer.thresholds[unit] -= step
        for source in range(len(inputs)):
            layer.weights[unit, source] += step * inputs[source]


@inlined
def backpropagate(
    network: Network, inputs: Floats, targets: Floats, work: Floats, rate: float
) -> None:
    """One online update on squared error (Eq. 3, and back-propagation for the hidden layer).

    `work` holds `work_size(network)` numbers, and starts with the hidden outputs afterwards.
    """
    width = len(network.hidden.thresholds)
    hidden, blame, deltas = work[:width], work[width : 2 * width], work[2 * width :]
    forward(network, inputs, hidden, deltas)
    squash(deltas)
    for unit in range(len(deltas)):
        output = deltas[unit]
        deltas[unit] = (targets[unit] - output) * output * (1.0 - output)
    for source in range(width):
        total = 0.0
        for unit in range(len(deltas)):
            total += network.output.weights[unit, source] * deltas[unit]
        blame[source] = total * hidden[source] * (1.0 - hidden[source])
    adapt(network.output, hidden if width else inputs, deltas, rate)
    adapt(network.hidden, inputs, blame, rate)


def work_size(network: Network) -> int:
    return 2 * len(network.hidden.thresholds) + len(network.output.thresholds)


@inlined
def copy_into(target: Floats, source: Floats) -> None:
    """`target[:] = source` for kernels, where slice assignment would allocate."""
    for index in range(len(source)):
        target[index] = source[index]
