"""The mixture of local experts: logistic perceptrons under a softmax gate (Eqs. 5 to 13)."""

import math
from typing import NamedTuple

from reactive_core.arrays import Floats
from reactive_core.jit import kernel
from reactive_core.network import Layer, activate, adapt, squash


class Mixture(NamedTuple):
    gate: Layer
    experts: Layer  # the first expert's outputs, then the second's, and so on


@kernel
def consult(mixture: Mixture, inputs: Floats, gates: Floats, opinions: Floats) -> None:
    """Fill `gates` (Eqs. 5 and 6) and the experts' outputs (Eq. 7, logistic as the prose says)."""
    activate(mixture.gate, inputs, gates)
    top = gates[0]
    for expert in range(len(gates)):
        top = max(top, gates[expert])
    for expert in range(len(gates)):
        gates[expert] = math.exp(gates[expert] - top)
    _normalise(gates)
    activate(mixture.experts, inputs, opinions)
    squash(opinions)


@kernel
def mix(gates: Floats, opinions: Floats, outputs: Floats) -> None:
    for action in range(len(outputs)):
        total = 0.0
        for expert in range(len(gates)):
            total += gates[expert] * opinions[expert * len(outputs) + action]
        outputs[action] = total


@kernel
def compete(mixture: Mixture, inputs: Floats, targets: Floats, work: Floats, rate: float) -> None:
    """One online update. `work` has room for two numbers per expert and all their outputs."""
    count, classes = len(mixture.gate.thresholds), len(targets)
    gates, shares, opinions = work[:count], work[count : 2 * count], work[2 * count :]
    consult(mixture, inputs, gates, opinions)
    for expert in range(count):  # Eq. 9
        error = 0.0
        for action in range(classes):
            error += (targets[action] - opinions[expert * classes + action]) ** 2
        shares[expert] = gates[expert] * math.exp(-0.5 * error)
    _normalise(shares)
    for expert in range(count):
        for action in range(classes):  # Eqs. 10 and 11
            output = opinions[expert * classes + action]
            delta = (targets[action] - output) * output * (1.0 - output)
            opinions[expert * classes + action] = shares[expert] * delta
        gates[expert] = shares[expert] - gates[expert]
    adapt(mixture.experts, inputs, opinions, rate)  # Eq. 12
    adapt(mixture.gate, inputs, gates, rate)  # Eq. 13


@kernel
def _normalise(values: Floats) -> None:
    total = 0.0
    for index in range(len(values)):
        total += values[index]
    for index in range(len(values)):
        values[index] /= total
