"""Which paper describes and labels a robot's readings."""

from reactive_core.data.rows import Teacher
from reactive_core.policy import Side
from reactive_core.robot import Robot


def teacher_for(robot: Robot, side: Side = "left") -> Teacher:
    if robot.sensing.infrared:
        from hierarchy_nav.proximity import proximity_teacher

        return proximity_teacher(robot)
    from wall_follow_nn.rule import wall_teacher

    return wall_teacher(robot, side)
