"""The hand-written wall follower, which both drives and labels (Algorithm IV.1)."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from reactive_core.arrays import Floats, Ints
from reactive_core.data.rows import Teacher
from reactive_core.errors import InputError
from reactive_core.jit import kernel
from reactive_core.policy import Decision, Policy, Side
from reactive_core.robot import Robot
from reactive_core.schema import Schema, bounded, described, parse
from wall_follow_nn.distances import Sectors, nearest, sectors_of, simplified

# The paper's four classes, named for a wall on the left.
FORWARD, SLIGHT_RIGHT, SHARP_RIGHT, SLIGHT_LEFT = range(4)
ACTIONS = {
    "left": ("forward", "slight_right", "sharp_right", "slight_left"),
    "right": ("forward", "slight_left", "sharp_left", "slight_right"),
}
RARE = 0.05  # of the rows
PAPERS_FRONT = 5  # sensors
BEARINGS = {"front": 0, "left": 90, "right": -90, "back": 180}


class WallBand(NamedTuple):
    front_stop: float
    near: float
    far: float


@kernel
def wall_rule(front: float, left: float, band: WallBand) -> int:
    """Choose the action that keeps a wall on the left."""
    if front <= band.front_stop:
        return SHARP_RIGHT
    if left > band.far:
        return SLIGHT_LEFT
    return SLIGHT_RIGHT if left < band.near else FORWARD


class SectorNames(Schema):
    front: list[str] = described("The sensors whose nearest reading is the front distance")
    left: list[str] = described("Likewise")
    right: list[str] = described("Likewise")
    back: list[str] = described("Likewise")


class Speeds(Schema):
    """The paper names its actions and gives no speeds. These are ours."""

    forward: float = bounded(0, 5, "m/s")
    slight: float = bounded(0, 5, "m/s in a slight turn")
    away: float = bounded(0, 20, "rad/s in a slight turn away from the wall")
    towards: float = bounded(0, 20, "rad/s in a slight turn towards it")
    sharp: float = bounded(0, 20, "rad/s in the turn on the spot")

    def table(self, side: Side) -> Floats:
        """Speed and turn rate for each class."""
        turns = np.array([0.0, -self.away, -self.sharp, self.towards])
        speeds = [self.forward, self.slight, 0.0, self.slight]
        return np.column_stack([speeds, turns if side == "left" else 0.0 - turns])


class RuleSettings(Schema):
    """Always written for a wall on the left. The policy's `side` mirrors it."""

    sectors: SectorNames = described("Sensor names for `front`, `left`, `right` and `back`")
    front_stop: float = bounded(0, 100, "Turn on the spot when the front distance is within this")
    near: float = bounded(0, 100, "Steer away from a wall that is nearer than this")
    far: float = bounded(0, 100, "Steer towards a wall that is further than this")
    speeds: Speeds = described("What each action means")

    @property
    def band(self) -> WallBand:
        return WallBand(self.front_stop, self.near, self.far)

    @property
    def reach(self) -> float:
        return max(self.band)


def default_rule(robot: Robot) -> RuleSettings:
    """The profile's `rule`, with whatever it leaves out scaled to the robot's size and speed."""
    distance, tolerance = robot.wall_distance, robot.profile.wall.tolerance
    sectors = {
        name: robot.facing(at, 15 if name == "left" else 30) for name, at in BEARINGS.items()
    }
    if len(sectors["front"]) < PAPERS_FRONT:  # too few to watch the shoulders too
        sectors |= {"front": robot.facing(0, 50), "left": robot.facing(72.5, 32.5)}
    beside = distance - robot.origins[robot.indices(robot.facing(90, 0))].imag.mean()
    ahead = distance - robot.origins[robot.indices(robot.facing(0, 0))].real.mean()
    cruise = min(0.3 * distance**0.5, robot.drive.max_speed)
    turn = cruise / distance
    speeds = {"forward": cruise, "slight": 0.8 * cruise, "away": 0.7 * turn}
    speeds |= {"towards": 0.93 * turn, "sharp": min(2 * turn, robot.drive.max_turn)}
    band = {
        "front_stop": ahead + tolerance / 2,
        "near": beside - tolerance,
        "far": beside + tolerance,
    }
    settings = {name: round(float(value), 3) for name, value in band.items()} | robot.profile.rule
    rounded = {name: round(value, 3) for name, value in speeds.items()}
    for section, defaults in (("sectors", sectors), ("speeds", rounded)):
        if isinstance(given := robot.profile.rule.get(section, {}), dict):
            settings[section] = defaults | given
    return parse(RuleSettings, settings, f"{robot.source}: rule")


def printed_rule(robot: Robot) -> RuleSettings:
    """As the paper prints it: 60 degree sectors, and a near threshold of 0.55 rather than 0.495."""
    rule = default_rule(robot)
    sectors = {name: robot.facing(bearing, 30) for name, bearing in BEARINGS.items()}
    near = round(rule.near * 0.55 / 0.495, 3)
    return parse(RuleSettings, {**dict(rule), "sectors": sectors, "near": near}, "rule_printed")


def on_side(
    groups: Iterable[Iterable[str]], robot: Robot, side: Side
) -> tuple[tuple[str, ...], ...]:
    """Groups of sensors that were named for a wall on the left, for a wall on `side`."""
    order = robot.mirror_order() if side == "right" else np.arange(len(robot.names))
    return tuple(tuple(robot.names[i] for i in order[robot.indices(group)]) for group in groups)


class Rule(NamedTuple):
    sectors: Sectors
    band: WallBand
    speeds: Floats


@kernel
def rule_step(rule: Rule, ranges: Floats, v: float, w: float, state: Floats) -> Decision:
    front, wall = nearest(rule.sectors, 0, ranges), nearest(rule.sectors, 1, ranges)
    action = wall_rule(front, wall, rule.band)
    return rule.speeds[action, 0], rule.speeds[action, 1], action


def rule_policy(settings: RuleSettings, robot: Robot, side: Side) -> Policy:
    if settings.near > settings.far:
        raise InputError(f"near ({settings.near:g}) is beyond far ({settings.far:g})")
    groups = on_side([settings.sectors.front, settings.sectors.left], robot, side)
    rule = Rule(sectors_of(groups, robot), settings.band, settings.speeds.table(side))
    return Policy(rule_step, rule, 0, ACTIONS[side], groups, settings.reach)


def wall_teacher(robot: Robot, side: Side = "left") -> Teacher:
    settings = default_rule(robot)
    rule: Rule = rule_policy(settings, robot, side).params
    groups = [getattr(settings.sectors, name) for name in BEARINGS]
    if side == "right":  # so that the column on the wall's side holds what the rule reads
        front, right, left, back = map(list, on_side(groups, robot, side))
        groups = [front, left, right, back]
    four = sectors_of(groups, robot)

    def label(ranges: Floats) -> Ints:
        rows = np.fmin(simplified(rule.sectors, ranges), rule.sectors.max_range).tolist()
        return np.array([wall_rule(front, wall, rule.band) for front, wall in rows], dtype=np.int64)

    return Teacher(
        tuple(BEARINGS), lambda ranges: simplified(four, ranges), ACTIONS[side], label, rule.speeds
    )


def other_side_hint(balance: dict[str, int]) -> list[str]:
    """A robot that followed the wall on the other side hardly ever looks right to the rule."""
    if "forward" not in balance or balance["forward"] > RARE * sum(balance.values()):
        return []
    side, other = ("left", "right") if "sharp_right" in balance else ("right", "left")
    return [
        f"Few rows have a wall along the {side}. If it was on the {other}, give --side {other}."
    ]
