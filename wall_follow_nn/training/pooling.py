"""`--inputs all`: learn which sensors to pool.

The labels depend on the nearest of several readings, which weighted sums of those readings cannot
express. So the first layer is one of minimum units, and its wiring is learnt: every arc of
neighbouring sensors is a candidate, and a small decision tree shows which arcs explain the labels.
"""

from collections.abc import Callable
from functools import partial

import numpy as np

from reactive_core.arrays import Floats, Ints
from reactive_core.errors import InputError
from reactive_core.robot import Robot

WIDEST_ARC = 1 / 3  # of the ring
MOST_POOLS = 6
LEAST_IMPORTANCE = 0.015
ROW_LIMIT = 20_000


def learn_pools(
    ranges: Floats, labels: Ints, robot: Robot, random: np.random.Generator
) -> list[Ints]:
    """Groups of sensors whose minima predict the labels, the most telling first."""
    from sklearn.tree import DecisionTreeClassifier

    rows = random.permutation(len(labels))[:ROW_LIMIT]
    ranges, labels = ranges[rows], labels[rows]
    ring = np.argsort(robot.bearings, kind="stable")
    ring = ring[~np.isnan(ranges[:, ring]).any(axis=0)]
    widths = range(1, max(2, int(len(robot.names) * WIDEST_ARC) + 1))
    arcs = [np.roll(ring, -first)[:width] for width in widths for first in range(len(ring))]
    minima = np.column_stack([ranges[:, arc].min(axis=1) for arc in arcs])
    tree = DecisionTreeClassifier(
        criterion="entropy", max_leaf_nodes=16, random_state=int(random.integers(1 << 31))
    )

    def explained(pools: list[Ints]) -> float:
        columns = np.column_stack([ranges[:, pool].min(axis=1) for pool in pools])
        return float(tree.fit(columns, labels).score(columns, labels))

    ranking = tree.fit(minima, labels).feature_importances_
    pools = [arcs[i] for i in np.argsort(-ranking)[:MOST_POOLS] if ranking[i] > LEAST_IMPORTANCE]
    if not pools:
        raise InputError("no group of sensors tells the labels apart")
    best = explained(pools)
    tree.set_params(max_leaf_nodes=max(tree.get_n_leaves(), 2))

    def serves(others: list[Ints], arc: Ints) -> bool:
        return explained([*others, arc]) >= best

    for index in reversed(range(len(pools))):
        others = [*pools[:index], *pools[index + 1 :]]
        if others and explained(others) >= best:
            pools = others
        else:
            pools[index] = _centred(pools[index], ring, partial(serves, others))
    return pools


def _centred(arc: Ints, ring: Ints, serves: Callable[[Ints], bool]) -> Ints:
    """Put each end of an arc midway between the narrowest and the widest that fit the labels.

    A sensor that was never the nearest when it mattered fits equally well inside and outside.
    The middle is the choice that is least wrong on other rows, as with a maximum margin.
    """
    for _ in range(2):
        ring = np.roll(ring, -np.flatnonzero(ring == arc[0])[0])
        least = most = len(arc)
        while least > 1 and serves(ring[: least - 1]):
            least -= 1
        while most < len(ring) * WIDEST_ARC and serves(ring[: most + 1]):
            most += 1
        arc, ring = ring[: (least + most + 1) // 2][::-1], ring[::-1]
    return arc
