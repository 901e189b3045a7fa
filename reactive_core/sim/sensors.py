"""What real sensors make of the true distances: noise, lost echoes and infrared counts."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from reactive_core.arrays import Flags, Floats
from reactive_core.jit import inlined, kernel
from reactive_core.network import copy_into
from reactive_core.robot import Robot
from reactive_core.sensing.infrared import FULL_SCALE, count_at, distance_at
from reactive_core.sim.cones import Cones, new_cones

# Cosines of the angles of incidence between which a sonar's echo fades: 25 and 60 degrees.
FADE_FROM, FADE_TO = 0.906, 0.5
BASELINE_SPREAD = 0.4  # s.d. of the sensors' baselines, as a share of the typical one


@dataclass(frozen=True)
class Conditions:
    """How a run departs from the robot's profile."""

    noise: float = 1.0
    """Multiplies the profile's noise and dropout."""
    dropout: float | None = None
    """Replaces the profile's share of missed echoes."""
    glancing: float = 1.0
    """Multiplies the profile's loss at glancing angles."""
    delay: int = 1
    """Steps between a command and its effect."""
    ambient: float = 0.0
    """Counts that ambient light adds to every infrared sensor."""
    calibrated: bool = True
    """Whether the infrared baselines were measured under that light."""
    dead: tuple[str, ...] = ()
    """Sensors that never see anything."""
    stuck: tuple[str, ...] = ()
    """Sensors that always read too close."""


class Sensors(NamedTuple):
    cones: Cones
    min_range: float
    noise: float
    dropout: float
    glancing_loss: float
    blind: Flags
    forced: Floats  # the distance that a broken sensor reports, else NaN
    half_distance: float  # 0 unless the sensors are infrared
    steepness: float
    reaches: Floats  # each infrared sensor's own half distance
    baselines: Floats
    assumed_baselines: Floats
    counts: Floats
    ranges: Floats
    """Out: clean ranges."""


def new_sensors(robot: Robot, conditions: Conditions, random: np.random.Generator) -> Sensors:
    sensing, infrared, count = robot.sensing, robot.sensing.infrared, len(robot.names)
    forced = np.full(count, np.nan)
    forced[robot.indices(conditions.dead)] = sensing.max_range
    forced[robot.indices(conditions.stuck)] = 0.0
    reaches, baselines, assumed = np.zeros((3, count))
    if infrared:
        reaches += infrared.half_distance * np.exp(random.normal(0, infrared.spread, count))
        own = infrared.baseline * np.exp(random.normal(0, BASELINE_SPREAD, count))
        baselines += np.minimum(own + conditions.ambient, 0.9 * FULL_SCALE)
        assumed += baselines if conditions.calibrated else infrared.baseline
    dropout = sensing.dropout * conditions.noise
    return Sensors(
        cones=new_cones(robot.origins, robot.bearings, robot.cone, sensing.max_range),
        min_range=float(sensing.min_range),
        noise=float(conditions.noise * (infrared or sensing).noise),
        dropout=float(dropout if conditions.dropout is None else conditions.dropout),
        glancing_loss=float(conditions.glancing * sensing.glancing_loss),
        blind=robot.blind,
        forced=forced,
        half_distance=infrared.half_distance if infrared else 0.0,
        steepness=infrared.steepness if infrared else 0.0,
        reaches=reaches,
        baselines=baselines,
        assumed_baselines=assumed,
        counts=np.zeros(count),
        ranges=np.zeros(count),
    )


@kernel
def measure(sensors: Sensors, random: np.random.Generator) -> None:
    """Fill `ranges` from what the cones see."""
    ranges, max_range = sensors.ranges, sensors.cones.max_range
    if sensors.half_distance > 0.0:
        _count(sensors, random)
    else:
        _echo(sensors, random)
    for sensor in range(len(ranges)):
        reading = ranges[sensor] if np.isnan(sensors.forced[sensor]) else sensors.forced[sensor]
        reading = 0.0 if reading < sensors.min_range else min(reading, max_range)
        ranges[sensor] = np.nan if sensors.blind[sensor] else reading


@inlined
def _echo(sensors: Sensors, random: np.random.Generator) -> None:
    cones, ranges = sensors.cones, sensors.ranges
    copy_into(ranges, cones.distances)
    if sensors.noise == 0.0 and sensors.dropout == 0.0 and sensors.glancing_loss == 0.0:
        return
    for sensor in range(len(ranges)):
        if ranges[sensor] < cones.max_range:
            fade = min(
                max((FADE_FROM - cones.squareness[sensor]) / (FADE_FROM - FADE_TO), 0.0), 1.0
            )
            heard = (1.0 - sensors.dropout) * (1.0 - sensors.glancing_loss * fade)
            if random.random() < heard:
                ranges[sensor] += sensors.noise * random.standard_normal()
            else:
                ranges[sensor] = cones.max_range


@kernel
def _count(sensors: Sensors, random: np.random.Generator) -> None:
    cones, counts = sensors.cones, sensors.counts
    for sensor in range(len(counts)):
        forced, baseline = sensors.forced[sensor], sensors.baselines[sensor]
        count = baseline + sensors.noise * random.standard_normal()
        if cones.distances[sensor] < cones.max_range:
            echo = count_at(cones.distances[sensor], sensors.reaches[sensor], sensors.steepness)
            count += echo * (1.0 - baseline / FULL_SCALE)
        if not np.isnan(forced):
            count = FULL_SCALE if forced == 0.0 else 0.0
        counts[sensor] = min(max(np.rint(count), 0.0), FULL_SCALE)
        sensors.ranges[sensor] = distance_at(
            counts[sensor],
            sensors.assumed_baselines[sensor],
            sensors.half_distance,
            sensors.steepness,
        )
