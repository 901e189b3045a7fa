"""`--method paper`: one update per row, by the paper's own rules, rates and epochs."""

import numpy as np

from reactive_core.arrays import Flags, Floats, Ints
from reactive_core.jit import compiled, kernel
from reactive_core.network import Layer, Network, backpropagate, copy_into, random_layer, work_size
from wall_follow_nn.classifiers import CLASSES
from wall_follow_nn.experts import Mixture, compete

EPOCHS = {"lp": 200, "me": 35, "mlp": 500, "elman": 500}
RATES = {"lp": 0.02, "me": 0.02, "mlp": 0.05, "elman": 0.05}
INITIAL_SPREAD = 0.5


def fit_online(
    model: str,
    inputs: Floats,
    labels: Ints,
    starts: Flags,
    units: int,
    random: np.random.Generator,
    epochs: int | None = None,
) -> tuple[Layer, Layer]:
    """Static networks see the rows in a fresh order each epoch, and Elman's in order of time."""
    width, rate, targets = inputs.shape[1], RATES[model], np.eye(CLASSES)
    read = width + (units if model == "elman" else 0)
    first = random_layer(units, read, INITIAL_SPREAD, random)
    shape = (units * CLASSES, width) if model == "me" else (CLASSES, units or width)
    second = random_layer(*shape, INITIAL_SPREAD, random)
    network, mixture = Network(first, second), Mixture(first, second)
    work = np.zeros(units * (2 + CLASSES) if model == "me" else work_size(network))
    data = (np.ascontiguousarray(inputs), labels, targets, work, rate)
    for _ in range(epochs or EPOCHS[model]):
        if model == "elman":
            compiled(_elman_epoch)(network, starts, np.zeros(read), *data)
        elif model == "me":
            compiled(_mixture_epoch)(mixture, random.permutation(len(labels)), *data)
        else:
            compiled(_static_epoch)(network, random.permutation(len(labels)), *data)
    return first, second


@kernel
def _static_epoch(
    network: Network,
    order: Ints,
    inputs: Floats,
    labels: Ints,
    targets: Floats,
    work: Floats,
    rate: float,
) -> None:
    for row in order:
        backpropagate(network, inputs[row], targets[labels[row]], work, rate)


@kernel
def _mixture_epoch(
    mixture: Mixture,
    order: Ints,
    inputs: Floats,
    labels: Ints,
    targets: Floats,
    work: Floats,
    rate: float,
) -> None:
    for row in order:
        compete(mixture, inputs[row], targets[labels[row]], work, rate)


@kernel
def _elman_epoch(
    network: Network,
    starts: Flags,
    read: Floats,
    inputs: Floats,
    labels: Ints,
    targets: Floats,
    work: Floats,
    rate: float,
) -> None:
    """The context counts as plain input: nothing is propagated back through time."""
    context = read[inputs.shape[1] :]
    for row in range(len(labels)):
        for unit in range(len(context)):
            context[unit] = 0.0 if starts[row] else work[unit]
        copy_into(read, inputs[row])
        backpropagate(network, read, targets[labels[row]], work, rate)
