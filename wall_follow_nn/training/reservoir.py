"""The echo state network: fixed random recurrent units, and a readout by ridge regression."""

import numpy as np

from reactive_core.arrays import Flags, Floats, Ints
from reactive_core.network import Layer
from wall_follow_nn.classifiers import CLASSES
from wall_follow_nn.training.recurrence import unroll

LINKS = 3  # recurrent inputs per unit
SPECTRAL_RADIUS = 0.9
GAINS = (2.0, 400.0)  # from gentle units, which remember, to sharp ones, which locate a threshold
RIDGE = 1e-7  # per row
CHUNK_ROWS = 50_000


def fit_reservoir(
    inputs: Floats, labels: Ints, starts: Flags, units: int, random: np.random.Generator
) -> tuple[Layer, Layer]:
    reservoir = _reservoir(inputs, labels, units, random)
    gram, moments = np.zeros((units + 1, units + 1)), np.zeros((units + 1, CLASSES))
    for first in range(0, len(labels), CHUNK_ROWS):  # a chunk starts afresh, as an episode does
        rows = slice(first, first + CHUNK_ROWS)
        states = unroll(reservoir, inputs[rows], np.concatenate([[True], starts[rows][1:]]))
        states = np.column_stack([states, np.full(len(states), -1.0)])
        gram += states.T @ states
        moments += states.T @ np.eye(CLASSES)[labels[rows]]
    readout = np.linalg.solve(gram + RIDGE * len(labels) * np.eye(units + 1), moments).T
    return reservoir, Layer(readout[:, :-1].copy(), readout[:, -1].copy())


def _reservoir(inputs: Floats, labels: Ints, units: int, random: np.random.Generator) -> Layer:
    """Each unit reads one input, and switches at a value where the label was seen to change."""
    changes = np.flatnonzero(np.diff(labels)) if np.ptp(labels) else np.zeros(1, int)
    rows, sources = random.choice(changes, units), random.integers(inputs.shape[1], size=units)
    middles = (inputs[rows, sources] + inputs[np.minimum(rows + 1, len(inputs) - 1), sources]) / 2
    gains = np.exp(random.uniform(np.log(GAINS[0]), np.log(GAINS[1]), units))
    forward = np.zeros((units, inputs.shape[1]))
    forward[np.arange(units), sources] = gains
    feedback = np.zeros((units, units))
    links = random.integers(units, size=(units, LINKS))
    feedback[np.arange(units)[:, None], links] = random.normal(size=(units, LINKS))
    # A logistic unit's slope is at most a quarter, and its middle output is a half.
    feedback *= 4 * SPECTRAL_RADIUS / np.abs(np.linalg.eigvals(feedback)).max()
    thresholds = gains * middles + feedback.sum(axis=1) / 2
    return Layer(np.hstack([forward, feedback]).round(4), thresholds.round(4))
