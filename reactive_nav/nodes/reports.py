"""What the nodes tell each other, as arrays of numbers: an ament_python package has no messages."""

from array import array
from typing import Any, NamedTuple

from std_msgs.msg import Float64MultiArray

DECISION_TOPIC = "decision"
STATUS_TOPIC = "guard/status"
SWEEP_TOPIC = "guard/sweep"


class DecisionReport(NamedTuple):
    """On `decision`, followed by the ranges that it was taken on."""

    time: float
    stamp: float
    wall_on_right: float
    asked_v: float
    asked_w: float
    action: float
    novel: float
    shadow_v: float
    shadow_w: float
    disagrees: float


class StatusReport(NamedTuple):
    """On `guard/status`. It is also the guard's heartbeat."""

    applied_v: float
    applied_w: float
    v: float
    w: float
    reason: float
    has_base: float


class SweepReport(NamedTuple):
    """On `guard/sweep`, followed by the clean ranges."""

    time: float
    stamp: float
    sight: float


def numbers(*values: float) -> Any:
    return Float64MultiArray(data=array("d", values))
