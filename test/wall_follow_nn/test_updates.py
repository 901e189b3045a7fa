"""Each update rule and loss against a numerical gradient or a step worked by hand."""

import copy

import numpy as np
import pytest
from scipy.special import expit, softmax

from reactive_core.batch import squared_error
from reactive_core.network import Layer, Network, backpropagate, random_layer, work_size
from wall_follow_nn.experts import Mixture, compete
from wall_follow_nn.training import fast, online

RANDOM = np.random.default_rng(0)
INPUTS, LABELS = RANDOM.normal(size=(9, 3)), RANDOM.integers(4, size=9)
TARGETS, STARTS = np.eye(4)[LABELS], np.arange(9) % 5 == 0


def layers(*shapes):
    return [random_layer(*shape, 1.0, np.random.default_rng(1)) for shape in shapes]


def flat(some):
    return np.concatenate([array.ravel() for layer in some for array in layer])


def numerical_gradient(loss, some):
    slopes = []
    for array in (array for layer in some for array in layer):
        for index in np.ndindex(array.shape):
            array[index] += 1e-6
            above = loss()
            array[index] -= 2e-6
            slopes.append((above - loss()) / 2e-6)
            array[index] += 1e-6
    return np.array(slopes)


def apply(layer, inputs):
    return layer.weights @ inputs - layer.thresholds


def test_equation_3_by_hand():
    network = Network(
        Layer(np.zeros((0, 2)), np.zeros(0)), Layer(np.array([[0.5, -0.25]]), np.zeros(1))
    )
    backpropagate(network, np.array([1.0, 2.0]), np.ones(1), np.zeros(1), 0.02)
    # u = 0, y = 0.5, and so rate x error x y(1 - y) = 0.02 x 0.5 x 0.25 = 0.0025
    assert flat([network.output]) == pytest.approx([0.5025, -0.245, -0.0025])


@pytest.mark.parametrize("hidden", [0, 6])
def test_back_propagation_descends_the_squared_error(hidden):
    network = Network(*layers((hidden, 3), (4, hidden or 3)))

    def loss():
        read = expit(apply(network.hidden, INPUTS[0])) if hidden else INPUTS[0]
        return 0.5 * ((TARGETS[0] - expit(apply(network.output, read))) ** 2).sum()

    expected = flat(network) - 0.1 * numerical_gradient(loss, network)
    backpropagate(network, INPUTS[0], TARGETS[0], np.zeros(work_size(network)), 0.1)
    assert flat(network) == pytest.approx(expected, abs=1e-8)


def test_equations_12_and_13_climb_the_mixtures_likelihood():
    mixture = Mixture(*layers((3, 3), (12, 3)))

    def loss():
        errors = TARGETS[0] - expit(apply(mixture.experts, INPUTS[0])).reshape(3, 4)
        return -np.log(
            softmax(apply(mixture.gate, INPUTS[0])) @ np.exp(-0.5 * (errors**2).sum(axis=1))
        )

    expected = flat(mixture) - 0.1 * numerical_gradient(loss, mixture)
    compete(mixture, INPUTS[0], TARGETS[0], np.zeros(18), 0.1)
    assert flat(mixture) == pytest.approx(expected, abs=1e-8)


def test_a_compiled_elman_epoch_treats_the_last_hidden_output_as_plain_input():
    trained = online.fit_online(
        "elman", INPUTS, LABELS, STARTS, 2, np.random.default_rng(5), epochs=1
    )
    random = np.random.default_rng(5)
    network = Network(
        *(random_layer(*shape, online.INITIAL_SPREAD, random) for shape in ((2, 5), (4, 2)))
    )
    context = np.zeros(2)
    for row, starts in enumerate(STARTS):
        read = np.append(INPUTS[row], context * (not starts))
        context = expit(apply(network.hidden, read))
        backpropagate(network, read, TARGETS[row], np.zeros(work_size(network)), 0.05)
    assert flat(trained) == pytest.approx(flat(network), abs=1e-12)


@pytest.mark.parametrize(
    ("shapes", "loss"),
    [
        (((5, 3), (4, 5)), lambda a, b: fast.static_loss(a, b, INPUTS.T, TARGETS.T)),
        (((0, 3), (4, 3)), lambda a, b: fast.static_loss(a, b, INPUTS.T, TARGETS.T)),
        (((3, 3), (12, 3)), lambda a, b: fast.mixture_loss(a, b, INPUTS.T, TARGETS.T)),
        (((2, 5), (4, 2)), lambda a, b: fast.elman_loss(a, b, INPUTS, TARGETS.T, STARTS)),
        (((5, 3), (4, 5)), lambda a, b: squared_error(Network(a, b), INPUTS.T, TARGETS.T)),
    ],
    ids=["mlp", "lp", "me", "elman", "regression"],
)
def test_the_batch_gradients_are_true(shapes, loss):
    some = layers(*shapes)
    expected = numerical_gradient(lambda: loss(*some)[0], some)
    assert flat(loss(*copy.deepcopy(some))[1]) == pytest.approx(expected, abs=1e-7)
