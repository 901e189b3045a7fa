"""Every node's parameters, declared once: nodes, launch files and the manual all read this."""

from dataclasses import dataclass
from typing import Any

from reactive_core.errors import InputError

Value = bool | int | float | str


@dataclass(frozen=True)
class Parameter:
    default: Value
    about: str
    bounds: tuple[float, float] | None = None
    choices: tuple[str, ...] = ()
    live: bool = False
    """Whether it can be changed while the node runs."""

    def check(self, name: str, value: Any) -> Value:
        """The value in the parameter's own type. So 1 will do for 1.0, and true for "true"."""
        text = str(value).strip().lower()
        if isinstance(self.default, bool):
            if text not in ("true", "false", "1", "0"):
                raise InputError(f"{name} must be true or false, not {value!r}")
            return text in ("true", "1")
        if self.bounds:
            low, high = self.bounds
            kind = "a whole number" if isinstance(self.default, int) else "a number"
            try:
                number = float(text)
            except ValueError:
                number = float("nan")
            if not low <= number <= high or type(self.default)(number) != number:
                raise InputError(f"{name} must be {kind} from {low:g} to {high:g}, not {value!r}")
            return type(self.default)(number)
        if self.choices and text not in self.choices:
            raise InputError(f"{name} must be one of {', '.join(self.choices)}, not {value!r}")
        if not isinstance(value, str | int | float):
            raise InputError(f"{name} must be text, not {value!r}")
        return text if self.choices else str(value)


ROBOT = Parameter("scitos_g5", "A bundled robot, or the path of a profile")
STAMPED = Parameter(
    "auto",
    "Whether cmd_vel is a TwistStamped. auto follows the base",
    choices=("auto", "true", "false"),
)
FRAME_PREFIX = Parameter("", "Put before the name of each frame, to keep robots apart")
GENTLE_SPEED = 0.2
NO_CAP = 10.0

PARAMETERS: dict[str, dict[str, Parameter]] = {
    "controller": {
        "robot": ROBOT,
        "policy": Parameter("rule", "A bundled policy, a plug-in or a file", live=True),
        "shadow": Parameter("", "A second policy, which predicts and does not drive", live=True),
        "wall_side": Parameter(
            "auto",
            "Where to keep the wall. auto is the side that the policy was made for",
            choices=("auto", "left", "right"),
            live=True,
        ),
        "front_response": Parameter(
            "auto",
            "What a hierarchy does at an obstacle ahead. auto is what its file says",
            choices=("auto", "turn_right", "turn_left", "go_back"),
            live=True,
        ),
        "rate": Parameter(
            0.0, "How often memory advances, Hz. 0 is the policy's own rate", (0, 200), live=True
        ),
        "stamped": STAMPED,
        "frame_prefix": FRAME_PREFIX,
    },
    "guard": {
        "robot": ROBOT,
        "autostart": Parameter(False, "Drive without waiting for guard/enable"),
        "max_speed": Parameter(
            GENTLE_SPEED,
            "Cap on driving and on the body's swing, m/s. The profile's limits hold as well",
            (0.001, NO_CAP),
            live=True,
        ),
        "stamped": STAMPED,
        "frame_prefix": FRAME_PREFIX,
    },
    "recorder": {
        "robot": ROBOT,
        "folder": Parameter("recordings", "Each recording gets a new folder inside this one"),
        "autostart": Parameter(True, "Record without waiting for recorder/start"),
        "bag": Parameter(True, "Also write the raw topics as a rosbag2 MCAP"),
    },
    "simulator": {
        "robot": ROBOT,
        "world": Parameter("lab", "A bundled world, or the path of a room, a ROS map or a maze"),
        "seed": Parameter(0, "Decides the start and the noise", (0, 2**31 - 1)),
        "speed": Parameter(
            1.0,
            "Simulated seconds per second. Above 1 it also waits for each command",
            (0.01, 1000),
            live=True,
        ),
        "stamped": Parameter(
            "auto", "Whether it takes TwistStamped. auto is Twist", choices=STAMPED.choices
        ),
        "frame_prefix": FRAME_PREFIX,
    },
    "khepera_driver": {
        "robot": Parameter("khepera", ROBOT.about),
        "port": Parameter("/dev/ttyUSB0", "A serial device, or a pyserial URL"),
        "baud": Parameter(0, "0 is 9600 for a Khepera I or II, and 115200 for a IV", (0, 921600)),
        "calibrate": Parameter(True, "Measure each sensor's baseline at the start"),
        "stamped": Parameter(
            "auto", "Whether it takes TwistStamped. auto is Twist", choices=STAMPED.choices
        ),
        "frame_prefix": FRAME_PREFIX,
    },
}
