"""A robot: its profile, and the geometry that follows from it."""

import math
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

import numpy as np

from reactive_core.arrays import Flags, Floats, Ints, Points
from reactive_core.documents import read_yaml
from reactive_core.drive import Drive
from reactive_core.errors import InputError, suggestion
from reactive_core.files import locate
from reactive_core.profile import Laser, Profile, Ring, Sensing, Sensor, check_consistency
from reactive_core.schema import parse


class Robot:
    """Arrays hold one entry per sensor, in the profile's order, in the frame of the axle."""

    def __init__(self, profile: Profile, source: object = "profile") -> None:
        self.profile = profile
        self.source = source
        self.name = profile.name
        self.sensing = profile.sensing
        try:
            check_consistency(profile)
            self.sensors = self.sensing.sensors or _ring_sensors(self.sensing)
            self.names = tuple(sensor.name for sensor in self.sensors)
            switched_off = self.indices(self.sensing.blind)
        except InputError as error:
            raise InputError(f"{source}: {error}") from None
        self.period = 1.0 / self.sensing.rate
        self.drive = Drive(*(float(getattr(profile.drive, limit)) for limit in Drive._fields))
        self.origins: Points = np.array([complex(s.x, s.y) for s in self.sensors])
        self.bearings: Floats = np.radians([s.bearing_deg for s in self.sensors])
        self.outline: Points = np.array([complex(*corner) for corner in profile.footprint], complex)
        self.cone = math.radians(self.sensing.cone_deg)
        self.blind: Flags = np.zeros(len(self.names), bool)
        if laser := self.sensing.laser:
            self.cone = math.tau / len(self.names)
            aside = np.abs(wrapped(self.bearings - math.radians(laser.yaw_deg)))
            edge = math.radians(laser.view_deg) / 2 if laser.view_deg < 355 else math.inf
            self.blind = aside + 0.4 * self.cone > edge
        self.blind[switched_off] = True
        if self.blind.all():
            raise InputError(f"{source}: sensing.blind: no sensor is left")

    @cached_property
    def swing(self) -> float:
        """Radius of the circle that the footprint sweeps when it turns on the spot."""
        return float(np.abs(self.outline).max()) if len(self.outline) else self.profile.radius

    @property
    def wall_distance(self) -> float:
        """From the axle's middle to a wall that is followed perfectly."""
        return self.profile.radius + self.profile.wall.gap

    def refitted(self, laser: Laser, blind: Iterable[str]) -> "Robot":
        """The same robot with its laser mounted otherwise, and more blind sectors."""
        sensing = {**dict(self.sensing), "laser": laser, "blind": [*self.sensing.blind, *blind]}
        return Robot(Profile(**{**dict(self.profile), "sensing": sensing}), self.source)

    def indices(self, names: Iterable[str]) -> Ints:
        found = []
        for name in names:
            if name not in self.names:
                raise InputError(
                    f"{self.name} has no sensor '{name}'; {suggestion(name, self.names)}"
                )
            found.append(self.names.index(name))
        return np.array(found, dtype=np.int64)

    def facing(self, bearing_deg: float, within_deg: float) -> list[str]:
        """The sensors that look within an angle of a bearing; the nearest ones if none does."""
        off = np.degrees(np.abs(wrapped(self.bearings - math.radians(bearing_deg))))
        return [self.names[i] for i in np.flatnonzero(off <= max(within_deg, off.min()) + 1e-6)]

    def mirror_order(self) -> Ints:
        """For each sensor, the one that sits opposite it across the robot's long axis."""
        off = np.abs(wrapped(self.bearings[:, None] + self.bearings))
        off += np.abs(self.origins[:, None] - self.origins.conj()) / self.profile.radius
        if off.min(axis=1).max() > 0.1:
            raise InputError(f"{self.name}'s sensors differ between its left and its right")
        return np.asarray(off.argmin(axis=1))


def load_robot(name: "str | Path | Robot") -> Robot:
    """A bundled robot by name, or the profile at a path."""
    if isinstance(name, Robot):
        return name
    path = locate(str(name), "robots", "robot")
    return Robot(parse(Profile, read_yaml(path), path), path)


def wrapped(angles: Floats) -> Floats:
    """The same angles within -pi to pi."""
    return np.asarray((angles + math.pi) % math.tau - math.pi)


def _ring_sensors(sensing: Sensing) -> list[Sensor]:
    ring = sensing.ring or Ring()
    centre = complex(sensing.laser.x, sensing.laser.y) if sensing.laser else complex(ring.x)
    sensors = []
    for index in range(ring.count):
        bearing = (ring.first_deg + 360 * index / ring.count + 180) % 360 - 180
        place = centre + ring.radius * np.exp(1j * math.radians(bearing))
        frame = ring.frame.replace("{index}", str(index)).replace("{index:02}", f"{index:02}")
        sensors.append(
            Sensor(name=f"s{index}", x=place.real, y=place.imag, bearing_deg=bearing, frame=frame)
        )
    return sensors
