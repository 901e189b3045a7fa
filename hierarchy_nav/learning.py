"""Training the paper's four modules on examples that are collected in the simulator."""

import numpy as np

from hierarchy_nav.hierarchy import HIDDEN, WIDTH, HierarchySettings, Module
from hierarchy_nav.proximity import (
    ALARMS,
    BEHAVIOURS,
    GO_BACK,
    GO_FORWARD,
    MANOEUVRES,
    REAR,
    closeness,
    default_groups,
    proximity_of,
)
from reactive_core.arrays import Floats
from reactive_core.batch import fit_regression
from reactive_core.network import LayerFile, Network, random_layer
from reactive_core.policy import PolicyFile
from reactive_core.robot import Robot
from reactive_core.sim.catalogue import load_world
from reactive_core.sim.course import Course
from reactive_core.sim.stand_in import StandIn

EXAMPLES = 2000
ITERATIONS = 150
FULL_TURN = 0.5  # the closeness at which a turn has become one on the spot
QUIET = 0.05  # going forward knows open floor, where the sides are no closer than this


def new_network(inputs: int, hidden: int, random: np.random.Generator) -> Network:
    return Network(random_layer(hidden, inputs, 3.0, random), random_layer(2, hidden, 1.0, random))


def train_module(
    name: str, inputs: Floats, wheels: Floats, known: tuple[Floats, Floats], seed: int
) -> Module:
    network = new_network(inputs.shape[1], HIDDEN, np.random.default_rng(seed))
    fit_regression(network, inputs, wheels, ITERATIONS)
    low, high = (corner.tolist() for corner in known)
    hidden, output = map(LayerFile.of, network)
    return Module(name=name, low=low, high=high, hidden=hidden, output=output)


def train_hierarchy(robot: Robot, seed: int = 0) -> PolicyFile:
    """Each module learns a ramp from cruising to its manoeuvre, as its own direction closes in."""
    groups = default_groups(robot)
    examples = _collect(robot, groups, seed)
    cruise, modules = MANOEUVRES[GO_FORWARD], []
    for index, name in enumerate(BEHAVIOURS):
        seen = examples[:, [index]]
        ramp = np.minimum(seen / (ALARMS[GO_BACK] if index == GO_BACK else FULL_TURN), 1.0)
        low, high = np.zeros(WIDTH), np.ones(WIDTH)
        if index == GO_FORWARD:
            high[:] = QUIET
            high[REAR] = 1.0
        else:
            low[index] = ALARMS[index]
        wheels = cruise + ramp * (MANOEUVRES[index] - cruise)
        modules.append(train_module(name, seen, wheels, (low, high), seed))
    settings = HierarchySettings(
        groups=groups, front_response="turn_right", weave=robot.profile.weave, modules=modules
    )
    return PolicyFile.of("hierarchy", settings, robot, seed=seed, examples=EXAMPLES)


def _collect(robot: Robot, groups: list[list[str]], seed: int) -> Floats:
    """The closeness in each direction, with the robot put down at random near a maze's walls."""
    course = Course(load_world(f"maze:{seed}", robot), robot)
    random, proximity = np.random.default_rng(seed), proximity_of(groups, robot)
    plant, room = StandIn(course, seed), 0.45 * course.world.cell - robot.profile.radius
    examples = []
    for _ in range(EXAMPLES):
        x, y, _ = course.start(random)
        plant.body.state[:3] = np.array([x, y, 0]) + random.uniform(-1, 1, 3) * [room, room, np.pi]
        plant.look()
        examples.append([closeness(proximity, d, plant.sensors.ranges) for d in range(REAR + 1)])
    return np.array(examples)
