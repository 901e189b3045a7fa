"""Train any of the classifiers on a data set."""

from dataclasses import asdict, dataclass
from typing import Literal, get_args

import numpy as np

from reactive_core.data.dataset import Dataset
from reactive_core.errors import InputError, suggestion
from reactive_core.network import LayerFile
from reactive_core.policy import PolicyFile, Side
from wall_follow_nn.classifiers import LAG_LIMIT, RECURRENT, UNIT_LIMIT, ClassifierSettings, Model
from wall_follow_nn.distances import sectors_of, simplified
from wall_follow_nn.memory import delay_line
from wall_follow_nn.rule import ACTIONS, default_rule, on_side
from wall_follow_nn.training.fast import fit_fast
from wall_follow_nn.training.machine import fit_machine
from wall_follow_nn.training.online import EPOCHS, fit_online
from wall_follow_nn.training.pooling import learn_pools
from wall_follow_nn.training.reservoir import fit_reservoir

UNITS = {"lp": 0, "me": 4, "mlp": 6, "elman": 4, "esn": 200, "svm": 0}
CEILING = 2.0  # times the rule's furthest threshold
VALUE_LIMIT = 500_000_000  # rows times the numbers held for each

Method = Literal["fast", "paper"]
InputChoice = Literal["simplified", "all"]


@dataclass(frozen=True)
class Recipe:
    model: Model
    method: Method = "fast"
    inputs: InputChoice = "simplified"
    lags: int = 0
    hidden: int | None = None
    """Hidden units, or experts. By default the paper's number."""
    epochs: int | None = None
    seed: int = 0

    def __post_init__(self) -> None:
        for name, choices in (("model", Model), ("method", Method), ("inputs", InputChoice)):
            if (value := getattr(self, name)) not in get_args(choices):
                raise InputError(f"no {name} '{value}'; {suggestion(value, get_args(choices))}")
        if self.method == "paper" and self.model not in EPOCHS:
            raise InputError(f"the paper gives no method for {self.model}; use method fast")
        if not 0 <= self.lags <= LAG_LIMIT:
            raise InputError(f"lags must be from 0 to {LAG_LIMIT}")
        if self.hidden is not None and not UNITS[self.model]:
            raise InputError(f"{self.model} has no hidden units to set")
        if self.hidden is not None and not 1 <= self.hidden <= UNIT_LIMIT:
            raise InputError(f"hidden must be from 1 to {UNIT_LIMIT}")

    @property
    def units(self) -> int:
        return self.hidden or UNITS[self.model]


def side_of(data: Dataset) -> Side:
    """Which side the labels keep the wall on."""
    sides: tuple[Side, ...] = ("left", "right")
    for side in sides:
        if set(data.actions) <= set(ACTIONS[side]):
            return side
    raise InputError(
        f"the labels are {', '.join(data.actions)}; a wall follower's are "
        f"{', '.join(ACTIONS['left'])}, or their mirror images, and not a mix of the two"
    )


def fit(data: Dataset, recipe: Recipe) -> PolicyFile:
    robot, side, rule = data.robot, side_of(data), default_rule(data.robot)
    random = np.random.default_rng(recipe.seed)
    if recipe.lags or recipe.model in RECURRENT:
        data = data.at_rate(robot.sensing.rate)
    labels = np.array([ACTIONS[side].index(action) for action in data.actions])[data.labels]
    if np.ptp(labels) == 0:
        raise InputError(f"every training row is {ACTIONS[side][labels[0]]}: nothing to tell apart")

    sectors = [rule.sectors.front, rule.sectors.left]
    if recipe.inputs == "all":
        if not data.whole_ring:
            raise InputError("inputs all needs every sensor; this data has simplified distances")
        pools = learn_pools(data.ranges, labels, robot, random)
        found = [[robot.names[sensor] for sensor in pool] for pool in pools]
        sectors = list(map(list, on_side(found, robot, side)))
    distances = simplified(sectors_of(on_side(sectors, robot, side), robot), data.ranges)
    if np.isnan(distances).any():
        raise InputError(f"the data lacks the front or the {side} distance")
    if len(data) * (len(sectors) * (recipe.lags + 1) + min(recipe.units, 100)) > VALUE_LIMIT:
        raise InputError(f"rows times inputs and units is above the limit of {VALUE_LIMIT:,}")

    # Without a ceiling, missed echoes would set the scale, and far rooms would be guesswork.
    ceiling = min(CEILING * rule.reach, robot.sensing.max_range)
    distances = np.minimum(distances, ceiling)
    offsets, scales = distances.mean(axis=0), np.maximum(distances.std(axis=0), 0.01 * rule.reach)
    inputs = delay_line((distances - offsets) / scales, data.starts, recipe.lags)
    gamma = 0.0
    if recipe.model == "svm":
        first, second, gamma = fit_machine(inputs, labels, random)
    elif recipe.model == "esn":
        first, second = fit_reservoir(inputs, labels, data.starts, recipe.units, random)
    else:
        method = fit_online if recipe.method == "paper" else fit_fast
        first, second = method(
            recipe.model, inputs, labels, data.starts, recipe.units, random, recipe.epochs
        )
    settings = ClassifierSettings(
        model=recipe.model,
        sectors=sectors,
        ceiling=ceiling,
        offsets=offsets.tolist(),
        scales=scales.tolist(),
        lags=recipe.lags,
        reach=rule.reach,
        speeds=rule.speeds,
        first=LayerFile.of(first),
        second=LayerFile.of(second),
        gamma=gamma,
    )
    return PolicyFile.of("classifier", settings, robot, side, **asdict(recipe), rows=len(data))
