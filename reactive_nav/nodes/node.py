"""What all five nodes share: checked parameters, a clock, and a log that does not flood."""

import time
from collections.abc import Callable
from typing import Any

import rclpy
from rcl_interfaces.msg import (
    FloatingPointRange,
    IntegerRange,
    ParameterDescriptor,
    SetParametersResult,
)
from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy

from reactive_core.errors import InputError
from reactive_core.robot import load_robot
from reactive_nav.nodes.parameters import PARAMETERS, Parameter

TICK = 0.04
LATCHED = QoSProfile(depth=100, durability=DurabilityPolicy.TRANSIENT_LOCAL)


def listening(depth: int = 1) -> Any:
    """Best effort, which hears both kinds of publisher."""
    return QoSProfile(depth=depth, reliability=ReliabilityPolicy.BEST_EFFORT)


class ReactiveNode(Node):  # type: ignore[misc]
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._declared = PARAMETERS[name]
        self.settings: dict[str, Any] = {}
        for key, parameter in self._declared.items():
            try:
                value = self.declare_parameter(key, parameter.default, _descriptor(parameter)).value
            except rclpy.exceptions.InvalidParameterValueException as error:
                raise InputError(str(error)) from None
            self.settings[key] = parameter.check(key, value)
        self.add_on_set_parameters_callback(self._on_parameters)
        self.robot = load_robot(self.settings["robot"])
        self.sim_time = bool(self.get_parameter("use_sim_time").value)
        self.now: Callable[[], float] = self._simulated_now if self.sim_time else time.monotonic
        self._said: dict[str, str] = {}

    def change(self, settings: dict[str, Any]) -> None:
        """Take up new values of live parameters, or raise InputError and keep the old ones."""

    def tick(self) -> float:
        """Do what is due, on wall time whatever the ROS clock does. Return the time to the next."""
        return TICK

    def pause(self) -> None:
        """Ctrl-Z was pressed. The process itself goes on."""

    def close(self) -> None:
        """The last chance to publish."""

    def say(self, subject: str, text: str, level: str = "info") -> None:
        """Log a state when it changes, and so never flood the log. An empty text clears it."""
        if self._said.get(subject, "") != text:
            self._said[subject] = text
            logger = self.get_logger()  # which ties a severity to each calling line
            if text and level == "error":
                logger.error(text)
            elif text and level == "warning":
                logger.warning(text)
            elif text:
                logger.info(text)

    def frame(self, name: str) -> str:
        return str(self.settings["frame_prefix"]) + name

    def _simulated_now(self) -> float:
        return float(self.get_clock().now().nanoseconds * 1e-9)

    def _on_parameters(self, parameters: list[Any]) -> Any:
        try:
            if any(p.name == "use_sim_time" for p in parameters):
                raise InputError("use_sim_time can only be set at the start")
            changes = {
                p.name: self._declared[p.name].check(p.name, p.value)
                for p in parameters
                if p.name in self._declared
            }
            self.change(self.settings | changes)
        except InputError as error:
            self.get_logger().warning(f"Refused: {error}")
            return SetParametersResult(successful=False, reason=str(error))
        self.settings |= changes
        return SetParametersResult(successful=True)


def _descriptor(parameter: Parameter) -> Any:
    # Typing is dynamic so that `check` can take 1 for 1.0, and explain what it refuses.
    descriptor = ParameterDescriptor(
        description=parameter.about,
        read_only=not parameter.live,
        dynamic_typing=True,
        additional_constraints=" | ".join(parameter.choices),
    )
    if parameter.bounds and isinstance(parameter.default, float):
        low, high = map(float, parameter.bounds)
        descriptor.floating_point_range = [FloatingPointRange(from_value=low, to_value=high)]
    elif parameter.bounds:
        low, high = map(int, parameter.bounds)
        descriptor.integer_range = [IntegerRange(from_value=low, to_value=high, step=1)]
    return descriptor
