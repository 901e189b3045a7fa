"""A controller of your own. To use it by name, in `simulate` and in the node, give your package:

[project.entry-points."reactive_nav.policies"]
cautious = "own_controller:cautious"
"""

import numpy as np

import reactive_nav


def step(params, ranges, v, w, state):
    """Drive on, and turn right while anything is near ahead."""
    ahead, distance = params
    blocked = np.nanmin(ranges[ahead]) < distance
    return (0.0, -0.5, reactive_nav.NO_ACTION) if blocked else (0.15, 0.0, reactive_nav.NO_ACTION)


def cautious(robot):
    ahead = robot.indices(robot.facing(0, 45))
    return reactive_nav.Policy(step, (ahead, robot.wall_distance), name="cautious")


if __name__ == "__main__":
    robot = reactive_nav.load_robot("turtlebot3_burger")
    for scores in reactive_nav.simulate([cautious(robot), "rule"], robot, seconds=60).scores:
        print(
            scores["policy"],
            "drove",
            round(scores["distance"]),
            "m,",
            scores["contacts"],
            "contacts",
        )
