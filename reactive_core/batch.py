"""Training a network on all rows at once. Batches have a column per row of data."""

from collections.abc import Callable, Sequence

import numpy as np

from reactive_core.arrays import Floats
from reactive_core.network import Layer, Network

MINIBATCH = 256
HUBER = 0.1


def activations(layer: Layer, inputs: Floats) -> Floats:
    out = layer.weights.astype(inputs.dtype) @ inputs
    out -= layer.thresholds.astype(inputs.dtype)[:, None]
    return out


def logistic(units: Floats) -> Floats:
    """In place."""
    units *= 0.5
    np.tanh(units, out=units)
    units += 1.0
    units *= 0.5
    return units


def slope(blame: Floats, inputs: Floats) -> Layer:
    """A layer's gradient, from that of its activations."""
    return Layer(blame @ inputs.T, -blame.sum(axis=1))


def blame_hidden(output: Layer, blame: Floats, hidden: Floats) -> Floats:
    """The gradient of a logistic layer's activations, from that of the layer above."""
    passed = output.weights.T.astype(blame.dtype) @ blame
    passed *= hidden
    passed *= 1.0 - hidden
    return passed


def fit_by_lbfgs(
    layers: Sequence[Layer], loss: Callable[[], tuple[float, Sequence[Layer]]], iterations: int
) -> float:
    """Adjust `layers` in place to minimise `loss`, whose gradient has their shape. Return it."""
    from scipy.optimize import minimize

    arrays = [array for layer in layers for array in layer]
    ends = np.cumsum([array.size for array in arrays]).tolist()

    def load(flat: Floats) -> None:
        for array, end in zip(arrays, ends, strict=True):
            array[...] = flat[end - array.size : end].reshape(array.shape)

    def evaluate(flat: Floats) -> tuple[float, Floats]:
        load(flat)
        value, slopes = loss()
        return value, np.concatenate([a.ravel() for layer in slopes for a in layer], dtype=float)

    start = np.concatenate([array.ravel() for array in arrays])
    options = {"maxiter": iterations, "maxfun": 2 * iterations, "gtol": 1e-7, "maxcor": 30}
    result = minimize(evaluate, start, jac=True, method="L-BFGS-B", options=options)
    load(result.x)
    return float(result.fun)


def squared_error(network: Network, inputs: Floats, targets: Floats) -> tuple[float, list[Layer]]:
    """Half the mean squared error of a network with linear outputs, and its gradient."""
    hidden = logistic(activations(network.hidden, inputs))
    blame = activations(network.output, hidden) - targets
    value = 0.5 * float((blame * blame).sum(dtype=float)) / inputs.shape[1]
    blame /= inputs.shape[1]
    return value, [slope(blame_hidden(network.output, blame, hidden), inputs), slope(blame, hidden)]


def fit_regression(network: Network, inputs: Floats, targets: Floats, iterations: int) -> None:
    """Here `inputs` and `targets` have a row per example."""
    batch = [np.ascontiguousarray(rows.T, np.float32) for rows in (inputs, targets)]
    fit_by_lbfgs(network, lambda: squared_error(network, *batch), iterations)


def fit_by_adam(
    layers: Sequence[Layer],
    inputs: Floats,
    targets: Floats,
    steps: int,
    rate: float,
    random: np.random.Generator,
) -> float:
    """Fit logistic layers under a linear one to more rows than one batch holds. Return the loss.

    The loss is Huber's, so that the student follows its teacher's usual choice in an ambiguous
    place rather than the mean of two. Here the data has a row per example.
    """
    arrays = [array for layer in layers for array in layer]
    means, squares = ([np.zeros_like(array) for array in arrays] for _ in range(2))
    recent = 0.0
    for step in range(1, steps + 1):
        rows = random.integers(len(inputs), size=MINIBATCH)
        signals = [inputs[rows].T]
        for layer in layers[:-1]:
            signals.append(logistic(activations(layer, signals[-1])))
        errors = activations(layers[-1], signals[-1]) - targets[rows].T
        recent += (float(np.abs(errors).mean()) - recent) / min(step, 200)
        blame: Floats = np.clip(errors, -HUBER, HUBER) / MINIBATCH
        slopes: list[Floats] = []
        for depth in reversed(range(len(layers))):
            slopes[:0] = slope(blame, signals[depth])
            if depth:
                blame = blame_hidden(layers[depth], blame, signals[depth])
        size = rate * min(step / 100, 1.0) * (1.02 - step / steps) * (1 - 0.99**step) ** 0.5
        for array, gradient, mean, square in zip(arrays, slopes, means, squares, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient * gradient - square)
            array -= size * mean / (np.sqrt(square) + 1e-9)
    return recent
