"""Which paper describes and labels a robot's readings."""

from reactive_core.data.labels import Labeller
from reactive_core.data.rows import Teacher
from reactive_core.policy import Side
from reactive_core.robot import Robot
from reactive_nav.policies import load_policy


def teacher_for(robot: Robot, side: Side = "left") -> Teacher:
    if robot.sensing.infrared:
        from hierarchy_nav.proximity import proximity_teacher

        return proximity_teacher(robot)
    from wall_follow_nn.rule import wall_teacher

    return wall_teacher(robot, side)


def default_policy(robot: Robot) -> str:
    """The policy whose choices are the teacher's."""
    return "hierarchy" if robot.sensing.infrared else "rule"


def labeller_for(robot: Robot, labels: str | None, side: Side) -> Labeller:
    """`labels` is a policy, or `cmd_vel` for what was driven."""
    name = labels or default_policy(robot)
    policy = None if name == "cmd_vel" else load_policy(name, robot, side)
    return Labeller(robot, teacher_for(robot, side), policy, name == default_policy(robot))
