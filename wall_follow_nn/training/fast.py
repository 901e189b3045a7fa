"""`--method fast`: the same networks, fitted to cross-entropy by L-BFGS on all rows at once."""

from functools import partial

import numpy as np

from reactive_core.arrays import Flags, Floats, Ints
from reactive_core.batch import activations, blame_hidden, fit_by_lbfgs, logistic, slope
from reactive_core.jit import compiled
from reactive_core.network import Layer, random_layer
from wall_follow_nn.classifiers import CLASSES
from wall_follow_nn.training.recurrence import pass_back, unroll

ITERATIONS = {"lp": 200, "me": 200, "mlp": 140, "elman": 200}
DECAY, OUTPUT_DECAY = 1e-3, 1e-4
SHARPNESS = 3.0
TRIES = {"me": 4}  # a gate can commit early to a poor division of labour

Loss = tuple[float, list[Layer]]


def fit_fast(
    model: str,
    inputs: Floats,
    labels: Ints,
    starts: Flags,
    units: int,
    random: np.random.Generator,
    epochs: int | None = None,
) -> tuple[Layer, Layer]:
    batch = np.ascontiguousarray(inputs.T, np.float32)
    targets = np.eye(CLASSES, dtype=np.float32)[:, labels].copy()

    def loss(first: Layer, second: Layer) -> Loss:
        if model == "elman":
            return elman_loss(first, second, inputs, targets, starts)
        return (mixture_loss if model == "me" else static_loss)(first, second, batch, targets)

    tries = [_initial(model, inputs.shape[1], units, random) for _ in range(TRIES.get(model, 1))]
    return min(
        tries,
        key=lambda pair: fit_by_lbfgs(pair, partial(loss, *pair), epochs or ITERATIONS[model]),
    )


def _initial(
    model: str, width: int, units: int, random: np.random.Generator
) -> tuple[Layer, Layer]:
    first = random_layer(units, width, 2 / width**0.5, random)
    if model == "mlp":  # each unit starts out on one input
        weights = SHARPNESS * np.eye(width)[np.arange(units) % width]
        first = Layer(weights, SHARPNESS * random.uniform(-1, 1, units))
    if model == "elman":
        first = Layer(np.hstack([first.weights, np.zeros((units, units))]), first.thresholds)
    outputs, read = (units * CLASSES, width) if model == "me" else (CLASSES, units or width)
    return first, random_layer(outputs, read, 1 / read**0.5, random)


def static_loss(hidden: Layer, output: Layer, inputs: Floats, targets: Floats) -> Loss:
    if not len(hidden.thresholds):
        value, blame = cross_entropy(activations(output, inputs), targets)
        return value, [hidden, slope(blame, inputs)]
    units = logistic(activations(hidden, inputs))
    value, blame = cross_entropy(activations(output, units), targets)
    first = slope(blame_hidden(output, blame, units), inputs)
    # Decay all but each unit's strongest weight. A border then runs along one distance unless the
    # data says otherwise, which gave a fifth of the errors in cross-validation.
    sizes = np.abs(hidden.weights)
    lesser = hidden.weights * (sizes < sizes.max(axis=1, keepdims=True))
    second = slope(blame, units)
    first = first._replace(weights=first.weights + DECAY * lesser)
    second = second._replace(weights=second.weights + OUTPUT_DECAY * output.weights)
    penalty = DECAY * (lesser**2).sum() + OUTPUT_DECAY * (output.weights**2).sum()
    return value + 0.5 * float(penalty), [first, second]


def elman_loss(
    hidden: Layer, output: Layer, inputs: Floats, targets: Floats, starts: Flags
) -> Loss:
    units = unroll(hidden, inputs, starts)
    value, blame = cross_entropy(activations(output, units.T), targets)
    passed = np.ascontiguousarray(blame_hidden(output, blame, units.T).T)
    compiled(pass_back)(hidden.weights[:, inputs.shape[1] :].copy(), units, starts, passed)
    read = np.hstack([inputs, np.roll(units, 1, axis=0) * ~starts[:, None]])
    return value, [slope(passed.T, read.T), slope(blame, units.T)]


def mixture_loss(gate: Layer, experts: Layer, inputs: Floats, targets: Floats) -> Loss:
    """The mixture's negative log likelihood, with each expert's outputs as Bernoulli odds."""
    rows = inputs.shape[1]
    priors = activations(gate, inputs)
    odds = activations(experts, inputs).reshape(len(priors), CLASSES, rows)
    softplus = np.maximum(odds, 0) + np.log1p(np.exp(-np.abs(odds)))
    shares = priors + (targets * odds - softplus).sum(axis=1)
    value = float((_softmax(priors) - _softmax(shares)).mean(dtype=float))
    blame = shares[:, None] * (logistic(odds) - targets) / rows
    return value, [slope((priors - shares) / rows, inputs), slope(blame.reshape(-1, rows), inputs)]


def cross_entropy(scores: Floats, targets: Floats) -> tuple[float, Floats]:
    """The mean loss, and its gradient, which takes the place of `scores`."""
    right = (scores * targets).sum(axis=0)
    value = float((_softmax(scores) - right).mean(dtype=float))
    scores -= targets
    scores /= scores.shape[1]
    return value, scores


def _softmax(scores: Floats) -> Floats:
    """Turn each column into probabilities in place, and return the log of what it summed to."""
    top = scores.max(axis=0)
    scores -= top
    np.maximum(scores, -40, out=scores)  # denormal numbers would slow all that follows
    np.exp(scores, out=scores)
    totals = scores.sum(axis=0)
    scores /= totals
    return np.asarray(top + np.log(totals))
