"""A controller of your own. To use it by name, in `simulate` and in the node, give your package:

[project.entry-points."reactive_nav.policies"]
cautious = "own_controller:cautious"
"""

import numpy as np

import reactive_nav


@reactive_nav.kernel  # optional: it compiles the step for the simulator
def step(params, ranges, v, w, state):
    """Drive on. Turn right while anything is near ahead, and for half a second after."""
    ahead, distance, period = params
    state[0] = 0.5 if np.nanmin(ranges[ahead]) < distance else state[0] - period
    if state[0] > 0:
        return 0.0, -0.5, reactive_nav.NO_ACTION
    return 0.15, 0.0, reactive_nav.NO_ACTION


def cautious(robot):
    params = (robot.indices(robot.facing(0, 60)), robot.wall_distance, robot.period)
    return reactive_nav.Policy(step, params, state_size=1, name="cautious")


if __name__ == "__main__":
    robot = reactive_nav.load_robot("turtlebot3_burger")
    for scores in reactive_nav.simulate([cautious(robot), "rule"], robot, seconds=60).scores:
        print("{policy} drove {distance:.0f} m, {contacts} contacts".format(**scores))
