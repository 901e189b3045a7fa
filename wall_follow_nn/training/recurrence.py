"""A recurrent layer run over many rows, forwards and backwards."""

import numpy as np

from reactive_core.arrays import Flags, Floats
from reactive_core.jit import compiled, kernel
from reactive_core.network import Layer, activate, copy_into, squash


def unroll(layer: Layer, inputs: Floats, starts: Flags) -> Floats:
    """The layer's outputs for each row. They start from zero in each episode."""
    hidden = np.empty((len(inputs), len(layer.thresholds)))
    read = np.zeros(layer.weights.shape[1])
    compiled(_forwards)(layer, np.ascontiguousarray(inputs), starts, read, hidden)
    return hidden


@kernel
def _forwards(layer: Layer, inputs: Floats, starts: Flags, read: Floats, hidden: Floats) -> None:
    context = read[inputs.shape[1] :]
    for row in range(len(inputs)):
        for unit in range(len(context)):
            context[unit] = 0.0 if starts[row] else hidden[row - 1, unit]
        copy_into(read, inputs[row])
        activate(layer, read, hidden[row])
        squash(hidden[row])


@kernel
def pass_back(feedback: Floats, hidden: Floats, starts: Flags, blame: Floats) -> None:
    """Back-propagation through time: add to each row's blame what it did to the next row."""
    for row in range(len(hidden) - 2, -1, -1):
        if not starts[row + 1]:
            for source in range(hidden.shape[1]):
                total = 0.0
                for unit in range(hidden.shape[1]):
                    total += feedback[unit, source] * blame[row + 1, unit]
                total *= hidden[row, source] * (1.0 - hidden[row, source])
                blame[row, source] += min(max(total, -1.0), 1.0)  # so that it cannot explode
