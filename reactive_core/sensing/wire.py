"""The few fields that we need from serialised (CDR) messages, live or from a bag.

Reading them in place is several times faster than decoding whole messages. It also reads a Range
from before or after the message gained `variance`.
"""

import math
import struct

RANGE = "sensor_msgs/msg/Range"
SCAN = "sensor_msgs/msg/LaserScan"
COUNTS = "std_msgs/msg/Float32MultiArray"
TWIST = "geometry_msgs/msg/Twist"
TWIST_STAMPED = "geometry_msgs/msg/TwistStamped"
ODOMETRY = "nav_msgs/msg/Odometry"
TRANSFORMS = "tf2_msgs/msg/TFMessage"

# Four bytes of encapsulation come first, and alignment counts from after them.
FRAME_AT = 16
header_of = struct.Struct("<4xiII").unpack_from
"""A stamp's seconds and nanoseconds, and the size of the frame's name with its closing zero."""
_size_at = struct.Struct("<I").unpack_from

Transform = tuple[str, str, tuple[float, ...]]
"""Parent frame, child frame, and x, y, z with the quaternion's x, y, z, w."""


def frame_of(data: bytes) -> str:
    return _text(data, FRAME_AT - 4)[0]


def scan_of(data: bytes) -> tuple[float, tuple[float, ...], bytes]:
    """The stamp; first angle, increment, minimum and maximum range; and the beams as float32."""
    seconds, nanoseconds, size = header_of(data)
    at = _aligned(FRAME_AT + size, 4)
    first, increment, low, high, beams = struct.unpack_from("<f4xf8xffI", data, at)
    return (
        seconds + nanoseconds * 1e-9,
        (first, increment, low, high),
        _floats(data, at + 32, beams),
    )


def counts_of(data: bytes) -> bytes:
    """The values of a Float32MultiArray."""
    at = 8
    for _ in range(_size_at(data, 4)[0]):
        at = _aligned(_text(data, at)[1], 4) + 8
    return _floats(data, at + 8, _size_at(data, at + 4)[0])


def command_of(data: bytes, stamped: bool) -> tuple[float, float]:
    at = _aligned(FRAME_AT + header_of(data)[2], 8) if stamped else 4
    return struct.unpack_from("<d32xd", data, at)


def odometry_of(data: bytes) -> tuple[float, float, float, float, float]:
    """x, y, yaw, speed and turn rate."""
    _, after_frame = _text(data, FRAME_AT - 4)
    at = _aligned(_text(data, after_frame)[1], 8)
    x, y, qx, qy, qz, qw, v, w = struct.unpack_from("<2d8x4d288xd32xd", data, at)
    return x, y, math.atan2(2 * (qw * qz + qx * qy), 1 - 2 * (qy * qy + qz * qz)), v, w


def transforms_of(data: bytes) -> list[Transform]:
    transforms, at = [], 8
    for _ in range(_size_at(data, 4)[0]):
        parent, at = _text(data, _aligned(at, 4) + 8)
        child, at = _text(data, at)
        at = _aligned(at, 8)
        transforms.append((parent, child, struct.unpack_from("<7d", data, at)))
        at += 56
    return transforms


def _aligned(at: int, size: int) -> int:
    return at + (4 - at) % size


def _text(data: bytes, at: int) -> tuple[str, int]:
    at = _aligned(at, 4)
    end = at + 4 + _size_at(data, at)[0]
    return data[at + 4 : end - 1].decode(errors="replace").lstrip("/"), end


def _floats(data: bytes, at: int, count: int) -> bytes:
    if at + 4 * count > len(data):
        raise struct.error("the message is shorter than its array")
    return data[at : at + 4 * count]
