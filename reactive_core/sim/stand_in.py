"""A simulated robot that is stepped from outside, and whose laser has real beams."""

import math

import numpy as np

from reactive_core.jit import compiled
from reactive_core.sim.body import Pose, advance, new_body
from reactive_core.sim.cones import new_cones
from reactive_core.sim.course import Course
from reactive_core.sim.episode import sense
from reactive_core.sim.sensors import Conditions, new_sensors


class StandIn:
    def __init__(
        self,
        course: Course,
        seed: int = 0,
        conditions: Conditions | None = None,
        start: Pose | None = None,
    ) -> None:
        robot = self.robot = course.robot
        conditions = conditions or Conditions()
        self._course = course
        self._random = np.random.default_rng([seed, 0])
        start = start or course.start(self._random)
        self.body = new_body(robot, course.touchable, start, conditions.delay)
        self.sensors = new_sensors(robot, conditions, self._random)
        self.contact = False
        if laser := robot.sensing.laser:
            view = math.radians(laser.view_deg)
            self.angles = np.linspace(-view / 2, view / 2, laser.beams, endpoint=view < math.tau)
            bearings = math.radians(laser.yaw_deg) + self.angles * (-1 if laser.upside_down else 1)
            origins = np.full(laser.beams, complex(laser.x, laser.y))
            self.sensors = self.sensors._replace(
                cones=new_cones(origins, bearings, 0.0, robot.sensing.max_range),
                blind=np.zeros(laser.beams, bool),
                forced=np.full(laser.beams, np.nan),
                ranges=np.zeros(laser.beams),
            )
        self.step(0.0, 0.0)  # loads the machine code before anyone waits for it

    def step(self, v: float, w: float) -> bool:
        """Move for one period and read the sensors. True if the robot has touched a wall."""
        self.contact = self.contact or compiled(advance)(self.body, float(v), float(w))
        self.look()
        return self.contact

    def look(self) -> None:
        compiled(sense)(self.body, self.sensors, self._course.visible, self._random)
