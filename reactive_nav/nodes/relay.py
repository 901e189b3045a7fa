"""A sweep of many Range messages is gathered once, by the guard, and passed on as one message.

Receiving them is most of a node's work. A scan is one message already, and is spared the hop.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from std_msgs.msg import Float64MultiArray

from reactive_core.arrays import Floats
from reactive_core.robot import Robot
from reactive_core.sensing import wire
from reactive_core.sensing.sources import source_for
from reactive_nav.nodes.backlog import NewestOnly
from reactive_nav.nodes.node import ReactiveNode, listening
from reactive_nav.nodes.reports import SWEEP_TOPIC, SweepReport

FIELDS = len(SweepReport._fields)


def is_relayed(robot: Robot) -> bool:
    return source_for(robot).message_type == wire.RANGE


class RelayedSenses:
    """The controller's end, in the place of `Senses`."""

    def __init__(self, node: ReactiveNode, on_sweep: Callable[[float, float, Floats], None]):
        self.source = source_for(node.robot)
        self._node, self._on_sweep = node, on_sweep
        hear = NewestOnly(node, self._hear)
        node.create_subscription(Float64MultiArray, SWEEP_TOPIC, hear, listening())

    def _hear(self, message: Any) -> None:
        if len(message.data) != FIELDS + len(self.source.robot.names):
            self._node.say("robot", "The guard is set to another robot", "error")
            return
        time, stamp, self.source.sight = message.data[:FIELDS]
        self._on_sweep(time, stamp, np.array(message.data[FIELDS:]))
