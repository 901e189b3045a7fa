"""Serialised messages and bags, made by rosbags and so independently of our own readers."""

import math

import numpy as np
from rosbags.rosbag2 import StoragePlugin, Writer
from rosbags.typesys import Stores, get_typestore

from reactive_core.sensing import wire

JAZZY, HUMBLE = get_typestore(Stores.ROS2_JAZZY), get_typestore(Stores.ROS2_HUMBLE)


def make(kind, *fields, store=JAZZY, **named):
    return store.types[kind.replace("/", "/msg/") if "/msg/" not in kind else kind](
        *fields, **named
    )


def packed(message, store=JAZZY):
    return bytes(store.serialize_cdr(message, message.__msgtype__))


def header(stamp, frame):
    seconds, nanoseconds = divmod(round(stamp * 1e9), 10**9)
    return make("std_msgs/Header", make("builtin_interfaces/Time", seconds, nanoseconds), frame)


def sonar(value, stamp=0.0, frame="", limits=(0.2, 5.0), store=JAZZY):
    variance = [0.0] if store is JAZZY else []
    return packed(
        make(wire.RANGE, header(stamp, frame), 0, 0.26, *limits, value, *variance, store=store),
        store,
    )


def scan(ranges, stamp=0.0, first=0.0, step=None, limits=(0.12, 3.5), frame="laser"):
    step = step or math.tau / max(len(ranges), 1)
    beams, none = np.array(ranges, np.float32), np.zeros(0, np.float32)
    angles = (first, first + step * (len(ranges) - 1), step)
    return packed(make(wire.SCAN, header(stamp, frame), *angles, 0.0, 0.1, *limits, beams, none))


def counts(values):
    labelled = [make("std_msgs/MultiArrayDimension", "ir", len(values), 1)]
    layout = make("std_msgs/MultiArrayLayout", labelled, 0)
    return packed(make(wire.COUNTS, layout, np.array(values, np.float32)))


def _twist(v, w):
    return make(
        wire.TWIST,
        make("geometry_msgs/Vector3", v, 0.0, 0.0),
        make("geometry_msgs/Vector3", 0.0, 0.0, w),
    )


def twist(v, w, frame=None):
    return packed(
        _twist(v, w) if frame is None else make(wire.TWIST_STAMPED, header(0, frame), _twist(v, w))
    )


def odometry(x, y, yaw, v, w, frame="odom", child="base_link"):
    turn = make("geometry_msgs/Quaternion", 0.0, 0.0, math.sin(yaw / 2), math.cos(yaw / 2))
    pose = make("geometry_msgs/Pose", make("geometry_msgs/Point", x, y, 0.0), turn)
    posed = make("geometry_msgs/PoseWithCovariance", pose, np.ones(36))
    moving = make("geometry_msgs/TwistWithCovariance", _twist(v, w), np.ones(36))
    return packed(make(wire.ODOMETRY, header(0, frame), child, posed, moving))


def transforms(*links):
    """Each link is parent, child, x, yaw in degrees, and whether it is upside down."""
    made = []
    for parent, child, x, yaw, flipped in links:
        cos, sin = math.cos(math.radians(yaw) / 2), math.sin(math.radians(yaw) / 2)
        turn = make(
            "geometry_msgs/Quaternion", *((cos, sin, 0.0, 0.0) if flipped else (0.0, 0.0, sin, cos))
        )
        transform = make(
            "geometry_msgs/Transform", make("geometry_msgs/Vector3", x, 0.0, 0.1), turn
        )
        made.append(make("geometry_msgs/TransformStamped", header(0, parent), child, transform))
    return packed(make(wire.TRANSFORMS, made))


def room(angles, front=2.0, left=0.4, right=1.0, back=1.5):
    """What beams at these bearings read in a rectangular room."""
    x, y = np.cos(angles), np.sin(angles)
    return 1 / np.max([x / front, -x / back, y / left, -y / right], axis=0)


def write_bag(path, messages, storage="mcap", compression=None, store=JAZZY):
    """`messages` are (topic, type, seconds, data)."""
    writer = Writer(path, version=8, storage_plugin=StoragePlugin[storage.upper()])
    if compression:
        writer.set_compression(*compression)
    with writer:
        connections = {}
        for topic, kind, seconds, data in messages:
            if topic not in connections:
                connections[topic] = writer.add_connection(topic, kind, typestore=store)
            writer.write(connections[topic], round(seconds * 1e9), data)
    return path
