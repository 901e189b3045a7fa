"""The format of a robot profile. Lengths are metres; keys that end in `_deg` are degrees."""

import re
from typing import Any, Literal, Optional

from reactive_core.errors import InputError
from reactive_core.schema import Schema, bounded, described

SENSOR_LIMIT = 120
OUTLINE_LIMIT = 200
NAME = re.compile(r"[A-Za-z]\w*", re.ASCII)
TOPIC = re.compile(r"/?[A-Za-z_]\w*(/[A-Za-z_]\w*)*", re.ASCII)


class DriveLimits(Schema):
    max_speed: float = bounded(0.001, 5, "Top forward speed, m/s")
    max_reverse: float = bounded(0, 5, "Top backward speed, m/s")
    max_turn: float = bounded(0.01, 20, "Top turn rate, rad/s")
    acceleration: float = bounded(0.01, 50, "m/s²")
    braking: float = bounded(0.01, 50, "Deceleration that the base is sure to reach, m/s²")
    turn_acceleration: float = bounded(0.01, 500, "rad/s²")
    turn_braking: float = bounded(0.01, 500, "rad/s²")
    track: float = bounded(0.01, 3, "Distance between the wheels")


class Sensor(Schema):
    name: str = described("Its column in data sets, and `{name}` in the topic")
    x: float = bounded(-3, 3, "Ahead of the axle's middle")
    y: float = bounded(-3, 3, "To its left")
    bearing_deg: float = bounded(-360, 360, "0 is ahead, 90 is left")
    frame: str = described("Its `frame_id` on a shared topic; by default its name", "")


class Ring(Schema):
    count: int = bounded(4, 120, "Evenly spaced sensors, named s0, s1, ... anticlockwise", 24)
    first_deg: float = bounded(-360, 360, "Bearing of s0", -180.0)
    x: float = bounded(-3, 3, "The ring's centre, ahead of the axle", 0.0)
    radius: float = bounded(0, 3, "From the centre to each transducer", 0.0)
    frame: str = described("Pattern of the `frame_id` on a shared topic", "s{index}")


class Laser(Schema):
    x: float = bounded(-3, 3, "Ahead of the axle's middle", 0.0)
    y: float = bounded(-3, 3, "To its left", 0.0)
    yaw_deg: float = bounded(-360, 360, "Where scan angle 0 points; `/tf_static` overrides it", 0.0)
    upside_down: bool = described("`/tf_static` overrides it", False)
    view_deg: float = bounded(30, 360, "Width of the scan; sectors outside it are blind", 360.0)
    beams: int = bounded(24, 2048, "Beams in a simulated scan", 360)
    crop_deg: tuple[float, float] = described(
        "Beams at scan angles outside these two see the robot's own body", (-180.0, 180.0)
    )
    frame: str = described("`frame_id` of a simulated scan", "laser")


class Infrared(Schema):
    half_distance: float = bounded(0.0001, 1, "Distance at which the count is half of full scale")
    steepness: float = bounded(0.5, 30, "count = 1023 / (1 + (d / half_distance) ^ steepness)")
    baseline: float = bounded(0, 900, "Typical count with nothing in view", 0.0)
    spread: float = bounded(0, 0.5, "Simulated s.d. of the sensors' relative reach", 0.0)
    noise: float = bounded(0, 100, "Simulated s.d. of a count", 0.0)


class Sensing(Schema):
    source: Literal["range_topics", "shared_topic", "counts", "scan"] = described(
        "A Range topic per sensor, one Range topic for all, an array of raw counts, or a LaserScan"
    )
    topic: str = described("Relative to the namespace; `{name}` stands for each sensor's name")
    rate: float = bounded(1, 200, "Sweeps per second")
    min_range: float = bounded(0, 5, "Nearer is too close to measure")
    max_range: float = bounded(0.01, 100, "Further is clear")
    cone_deg: float = bounded(0, 90, "Whole width of a sensor's cone", 15.0)
    ring: Optional[Ring] = described("Sensors in a circle, or the sectors cut from a scan", None)
    sensors: list[Sensor] = described("Sensors one by one, in place of `ring`", [])
    blind: list[str] = described("Sensors to do without, such as a broken one", [])
    zero_means: Literal["clear", "too_close", "unknown"] = described("A range of 0", "clear")
    nan_means: Literal["clear", "unknown"] = described("A beam that is NaN", "unknown")
    trust_limits: bool = described("Whether the limits in the messages are true", True)
    noise: float = bounded(0, 1, "Simulated s.d. of a range", 0.0)
    dropout: float = bounded(0, 1, "Simulated share of echoes that are missed at random", 0.0)
    glancing_loss: float = bounded(0, 1, "Simulated share lost at the most glancing angles", 0.0)
    laser: Optional[Laser] = described("Needed when `source` is `scan`", None)
    infrared: Optional[Infrared] = described("Needed for infrared sensors", None)


class Wall(Schema):
    gap: float = bounded(0.001, 5, "From the body to the wall that it follows")
    tolerance: float = bounded(0.001, 2, "How far from that gap still counts as following")


class Switch(Schema):
    topic: str = described("Relative to the namespace")
    type: str = described("Message type", "std_msgs/msg/Bool")
    fields: list[str] = described("It is pressed while any of these is true; `a.b` nests", ["data"])
    values: list[int] = described("If given, only these values count as true", [])
    latched: bool = described("Whether it is published transient-local, on a change", False)


class Profile(Schema):
    version: Literal[1] = described("Format version", 1)
    name: str = described("Policies and recordings are marked with it")
    radius: float = bounded(0.005, 3, "Of the body; half the width if there is a `footprint`")
    footprint: list[tuple[float, float]] = described("Outline about the axle, if not round", [])
    margin: float = bounded(0.001, 2, "The guard stops this far short of what it sees")
    tail_margin: Optional[float] = bounded(0.001, 2, "A lesser one, for a tail or corners", None)
    drive: DriveLimits = described("Speed and acceleration limits")
    sensing: Sensing = described("The range sensors")
    wall: Wall = described("Where a wall follower should drive")
    bumper: Optional[Switch] = described("A contact switch that latches a stop", None)
    emergency_stop: Optional[Switch] = described("The base's own stop, which does too", None)
    base_frame: str = described("The frame at the middle of the axle", "base_link")
    rule: dict[str, Any] = described("Overrides the wall-following rule's defaults", {})
    weave: float = bounded(
        0, 1, "Radians that a hierarchy swings, to see between narrow cones", 0.0
    )
    serial: Optional[Literal["khepera", "khepera4"]] = described(
        "`khepera_driver`'s protocol", None
    )


def switches_of(profile: Profile) -> dict[str, Switch]:
    listed = {"bumper": profile.bumper, "emergency_stop": profile.emergency_stop}
    return {name: switch for name, switch in listed.items() if switch}


def check_consistency(profile: Profile) -> None:
    """What the keys must satisfy together."""
    sensing = profile.sensing
    _require(
        NAME.fullmatch(profile.name), "name: use letters, digits and _, starting with a letter"
    )
    _require(sensing.min_range < sensing.max_range, "sensing.max_range must exceed min_range")
    _require(profile.margin < sensing.max_range, "margin must be less than sensing.max_range")
    _require(profile.margin < profile.wall.gap, "wall.gap must exceed margin, or it cannot drive")
    _check_sensing(sensing)
    for name, switch in switches_of(profile).items():
        _require(TOPIC.fullmatch(switch.topic), f"{name}.topic: is not a valid topic name")
        _require(re.fullmatch(r"\w+/(msg/)?\w+", switch.type), f"{name}.type: is no type")
    if corners := profile.footprint:
        around = all(min(axis) < 0 < max(axis) for axis in zip(*corners, strict=True))
        near = all(abs(value) <= 3 for corner in corners for value in corner)
        fault = f"footprint needs 3 to {OUTLINE_LIMIT} corners around the axle, within 3 m"
        _require(3 <= len(corners) <= OUTLINE_LIMIT and around and near, fault)


def _check_sensing(sensing: Sensing) -> None:
    names, is_scan = [sensor.name for sensor in sensing.sensors], sensing.source == "scan"
    _require(
        is_scan == bool(sensing.laser), "sensing.laser goes with source: scan, and only with it"
    )
    _require(
        sensing.source != "counts" or sensing.infrared, "source: counts needs sensing.infrared"
    )
    if sensing.laser:
        low, high = sensing.laser.crop_deg
        _require(-180 <= low < high <= 180, "sensing.laser.crop_deg must rise, within ±180")
        placed = names or (sensing.ring and sensing.ring.radius)
        _require(not placed, "a scan is cut by sensing.ring, with no radius, and not by sensors")
    else:
        _require(bool(names) != bool(sensing.ring), "sensing needs either ring or sensors")
    fault = "sensing.topic needs {name} with source: range_topics, and only then"
    _require((sensing.source == "range_topics") == ("{name}" in sensing.topic), fault)
    example = sensing.topic.replace("{name}", "s")
    _require(TOPIC.fullmatch(example), "sensing.topic: is not a valid topic name")
    fault = "sensing.sensors: names must differ, and be letters, digits and _"
    _require(
        len({name.lower() for name in names}) == len(names) and all(map(NAME.fullmatch, names)),
        fault,
    )
    _require(len(names) <= SENSOR_LIMIT, f"sensing.sensors: more than the limit of {SENSOR_LIMIT}")


def _require(condition: object, fault: str) -> None:
    if not condition:
        raise InputError(fault)
