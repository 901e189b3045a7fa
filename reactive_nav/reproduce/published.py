"""The networks of Freire et al., and the figures that they print in Tables I to IV."""

from typing import Any, NamedTuple


class Published(NamedTuple):
    recipe: dict[str, Any]
    training: tuple[float, float, float, float]  # mean, best and worst in per cent, and variance
    squared_error: float
    accuracy: float  # per cent
    confusion: list[list[int]]


PUBLISHED = {
    "LP(2,4)": Published(
        {"model": "lp"},
        (3.8, 13.8, 0, 31311.3),
        0.657797,
        42.71,
        [[0, 0, 594, 0], [0, 0, 207, 0], [0, 0, 534, 14], [0, 0, 19, 88]],
    ),
    "ME(2,4,4)": Published(
        {"model": "me"},
        (67.8, 67.85, 67.77, 9.69e-8),
        0.74781,
        5.22,
        [[0, 602, 0, 0], [0, 203, 0, 0], [0, 558, 6, 0], [0, 85, 1, 0]],
    ),
    "MLP(2,6,4)": Published(
        {"model": "mlp"},
        (96.82, 97.95, 82.07, 9.32e-4),
        0.0294259,
        97.59,
        [[571, 7, 6, 0], [0, 213, 8, 0], [1, 0, 559, 0], [11, 0, 2, 78]],
    ),
    "LP(20,4)": Published(
        {"model": "lp", "lags": 9},
        (13.57, 14.7, 13.55, 0.43),
        0.232588,
        67.08,
        [[287, 135, 146, 19], [93, 110, 4, 0], [10, 0, 522, 13], [47, 0, 9, 51]],
    ),
    "Elman(2+4,4,4)": Published(
        {"model": "elman"},
        (85.16, 96.42, 75.52, 0.00390116),
        0.0555338,
        96.22,
        [[578, 9, 7, 0], [10, 197, 0, 0], [6, 3, 539, 0], [17, 0, 3, 87]],
    ),
}
