"""The support vector machine, fitted by scikit-learn and stored as plain arrays."""

from itertools import combinations

import numpy as np

from reactive_core.arrays import Floats, Ints
from reactive_core.network import Layer
from wall_follow_nn.classifiers import RIVALS

PENALTY = 1000.0
ROW_LIMIT = 10_000  # fitting is quadratic in the rows, so a larger set is sampled


def fit_machine(
    inputs: Floats, labels: Ints, random: np.random.Generator
) -> tuple[Layer, Layer, float]:
    """The support vectors, the vote of each pair of classes, and the kernel's gamma."""
    from sklearn.svm import SVC

    rows = np.sort(random.permutation(len(labels))[:ROW_LIMIT])
    gamma = 1.0 / inputs.shape[1]
    fitted = SVC(C=PENALTY, gamma=gamma).fit(inputs[rows], labels[rows])
    present = fitted.classes_.tolist()
    owners = np.repeat(present, fitted.n_support_)
    sign = -1.0 if len(present) == 2 else 1.0  # scikit-learn turns a lone pair round
    pairs = Layer(np.zeros((len(RIVALS), len(owners))), np.zeros(len(RIVALS)))
    intercepts = dict(zip(combinations(present, 2), fitted.intercept_, strict=True))
    for pair, (a, b) in enumerate(RIVALS.tolist()):
        if (a, b) in intercepts:
            of_a, of_b = (
                fitted.dual_coef_[present.index(b) - 1],
                fitted.dual_coef_[present.index(a)],
            )
            pairs.weights[pair] = sign * (of_a * (owners == a) + of_b * (owners == b))
            pairs.thresholds[pair] = -sign * intercepts[a, b]
        else:  # a class that was never seen loses every vote
            pairs.thresholds[pair] = -1.0 if a in present else 1.0
    return Layer(fitted.support_vectors_, np.zeros(len(owners))), pairs, gamma
