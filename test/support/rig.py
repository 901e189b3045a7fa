"""A stand-in base on real rclpy, and the real nodes started against it by `reactive-nav run`."""

import contextlib
import itertools
import math
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import numpy as np
import rclpy
from geometry_msgs.msg import Twist, TwistStamped
from rcl_interfaces.srv import GetParameters, SetParameters
from rclpy.executors import SingleThreadedExecutor
from rclpy.parameter import Parameter
from rclpy.qos import qos_profile_sensor_data
from rclpy.signals import SignalHandlerOptions
from sensor_msgs.msg import LaserScan, Range
from std_srvs.srv import SetBool

from test.support import messages

_numbers = itertools.count()


def wait_until(condition, seconds=20.0, what="the condition"):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"timed out waiting for {what}"
        time.sleep(0.005)
    return result


class Rig:
    def __init__(self, folder):
        self.namespace = f"/rig_{os.getpid()}_{next(_numbers)}"
        self.context = rclpy.Context()
        rclpy.init(args=[], context=self.context, signal_handler_options=SignalHandlerOptions.NO)
        self.node = rclpy.create_node("base", namespace=self.namespace, context=self.context)
        self.commands = []  # (wall time, v, w)
        self.log_path = Path(folder, f"{self.namespace[1:]}.log")
        self.process = None
        self._executor = SingleThreadedExecutor(context=self.context)
        self._executor.add_node(self.node)
        self._done = threading.Event()
        self._threads, self._clients, self._children = [], {}, []
        self.repeat(0, lambda: self._executor.spin_once(timeout_sec=0.02))

    def close(self):
        if self.process:
            for pid in self._children:
                with contextlib.suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGCONT)
            self.process.terminate()
            self.process.wait(10)
        self._done.set()
        for thread in self._threads:
            thread.join()
        self._executor.shutdown()
        self.node.destroy_node()
        rclpy.shutdown(context=self.context)

    def repeat(self, seconds, action):
        def loop():
            while not self._done.wait(seconds):
                action()

        self._threads.append(threading.Thread(target=loop))
        self._threads[-1].start()

    def launch(self, name="wall_follow", **arguments):
        arguments = {"namespace": self.namespace, "autostart": "true", **arguments}
        command = [sys.executable, "-m", "reactive_nav", "run", name]
        command += [f"{key}:={value}" for key, value in arguments.items()]
        with self.log_path.open("wb") as log:
            self.process = subprocess.Popen(command, stdout=log, stderr=log)

    @property
    def log(self):
        return self.log_path.read_text()

    def logged(self, text, seconds=20.0):
        try:
            wait_until(lambda: text in self.log, seconds)
        except AssertionError:
            raise AssertionError(f"{text!r} is not in the log:\n{self.log}") from None

    def pids(self):
        """The launched nodes by name."""
        pid = self.process.pid
        self._children = [
            int(n) for n in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        ]
        commands = {
            child: Path(f"/proc/{child}/cmdline").read_text().split("\0")
            for child in self._children
        }
        return {
            words[words.index("node") + 1]: child
            for child, words in commands.items()
            if "node" in words
        }

    def base(self, stamped=False):
        def hear(message):
            twist = message.twist if stamped else message
            self.last_message = message
            self.commands.append((time.monotonic(), twist.linear.x, twist.angular.z))

        self.node.create_subscription(TwistStamped if stamped else Twist, "cmd_vel", hear, 50)

    def laser(self, qos=qos_profile_sensor_data, seconds=0.1):
        """Publishes `self.scan`, a TurtleBot3's view of a wall on its left, unless it is None."""
        publisher = self.node.create_publisher(LaserScan, "scan", qos)
        self.scan = messages.room(np.radians(np.arange(360)))

        def publish():
            if (ranges := self.scan) is not None:
                self.sensed = time.monotonic()
                publisher.publish(messages.scan(ranges))

        self.repeat(seconds, publish)

    def sonars(self, maximum=5.0, shared=False):
        """Publishes `self.ranges`, a SCITOS's view of a wall on its left, but for `self.mute`."""
        topics = ["sonar"] * 24 if shared else [f"sonar/s{i}" for i in range(24)]
        publishers = {topic: self.node.create_publisher(Range, topic, 50) for topic in set(topics)}
        self.ranges, self.mute = [0.7 if 17 <= i <= 19 else math.inf for i in range(24)], set()

        def publish():
            stamp = self.node.get_clock().now().to_msg()
            for index in set(range(24)) - self.mute:
                message = Range(min_range=0.02, max_range=maximum, range=float(self.ranges[index]))
                message.header.stamp, message.header.frame_id = stamp, f"/sonar/sonar_{index:02}"
                publishers[topics[index]].publish(message)

        self.repeat(0.1, publish)

    def listen(self, kind, topic, qos=1000, raw=False):
        heard = []
        self.node.create_subscription(kind, topic, heard.append, qos, raw=raw)
        return heard

    def moving(self, speed=0.01):
        """Wait for a fresh command to move."""
        since = len(self.commands)
        try:
            wait_until(lambda: len(self.commands) > since and abs(self.commands[-1][1]) >= speed)
        except AssertionError:
            raise AssertionError(f"it never moved:\n{self.log}") from None
        return self.commands[-1]

    def stopped_after(self, moment):
        """Seconds from a moment to the first zero after it."""
        zeros = wait_until(lambda: [t for t, v, w in self.commands if t > moment and v == w == 0])
        return zeros[0] - moment

    def stays_still(self, seconds):
        since = time.monotonic()
        time.sleep(seconds)
        return not any(v or w for t, v, w in self.commands if t > since)

    def call(self, kind, name, request):
        if name not in self._clients:
            self._clients[name] = self.node.create_client(kind, name)
        wait_until(self._clients[name].service_is_ready, what=name)
        future = self._clients[name].call_async(request)
        wait_until(future.done, what=name)
        return future.result()

    def enable(self, wanted=True):
        return self.call(SetBool, "guard/enable", SetBool.Request(data=wanted))

    def set(self, node, name, value):
        request = SetParameters.Request(
            parameters=[Parameter(name, value=value).to_parameter_msg()]
        )
        return self.call(SetParameters, f"{node}/set_parameters", request).results[0]

    def get(self, node, name):
        value = self.call(
            GetParameters, f"{node}/get_parameters", GetParameters.Request(names=[name])
        ).values[0]
        return value.string_value or value.double_value or value.integer_value
