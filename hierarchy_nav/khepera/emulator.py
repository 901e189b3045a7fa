"""A simulated Khepera behind a pseudo-terminal, at the pace of its baud rate, with faults to order.

Like the real one, it keeps its last speed for ever.
"""

import os
import select
import threading
import time
import tty
from collections import deque
from pathlib import Path
from typing import Literal

from hierarchy_nav.khepera.protocol import MODELS, PROXIMITY, SET_SPEED, VERSION
from reactive_core.errors import InputError
from reactive_core.sim.body import V, W
from reactive_core.sim.stand_in import StandIn

BANNER = b"ROM of minirobot KHEPERA\r\n(emulated)\r\nSerial Communication Protocol\r\n"
LATE_SECONDS = 0.16

Fault = Literal["garbled", "late", "silent", "reboot"]


class Emulator:
    """Runs in a thread while it is in a `with` block. `port` becomes a link to its terminal."""

    def __init__(self, plant: StandIn, port: Path) -> None:
        self.plant, self.port = plant, port
        if not (protocol := plant.robot.profile.serial):
            raise InputError(f"{plant.robot.name} has no serial protocol")
        self._model, self._is_four = MODELS[protocol], protocol == "khepera4"
        self.faults: deque[Fault] = deque()
        """Each spoils one reply."""
        self.plugged = True
        self.heard: list[str] = []
        self.speeds = (0, 0)
        self.distance = 0.0
        self._rolled = [0.0, 0.0]
        self._ends: tuple[int, int] | None = None
        self._done = threading.Event()
        self._threads = [threading.Thread(target=job) for job in (self._serve, self._roll)]

    def __enter__(self) -> "Emulator":
        self._plug()
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._done.set()
        for thread in self._threads:
            thread.join()
        self._unplug()

    def _roll(self) -> None:
        robot, due = self.plant.robot, time.monotonic()
        track = robot.profile.drive.track
        while not self._done.wait((due := due + robot.period) - time.monotonic()):
            left, right = (speed * self._model.speed_unit for speed in self.speeds)
            self.plant.step((left + right) / 2, (right - left) / track)
            v, w = self.plant.body.state[[V, W]] * robot.period
            self._rolled = [
                self._rolled[0] + v - w * track / 2,
                self._rolled[1] + v + w * track / 2,
            ]
            self.distance += abs(v)

    def _serve(self) -> None:
        pending = b""
        while not self._done.is_set():
            if self.plugged != bool(self._ends):
                self._plug() if self.plugged else self._unplug()
            if not self._ends:
                self._done.wait(0.02)
            elif select.select([self._ends[0]], [], [], 0.02)[0]:
                pending += os.read(self._ends[0], 1000).replace(b"\n", b"\r")
                *commands, pending = pending.split(b"\r")
                for command in filter(None, commands):
                    self._take_time(len(command) + 1)
                    self._send(self._spoil(self._answer(command.decode("ascii", "replace"))))

    def _answer(self, command: str) -> bytes:
        self.heard.append(command)
        letter, *values = command.split(",")
        numbers: list[object] = []
        if letter == VERSION:
            numbers = ["C", 2] if self._is_four else ["5.02", "5.01"]
        elif letter == PROXIMITY:
            numbers = [int(count) for count in self.plant.sensors.counts]
            numbers += [900] * (self._model.sensors - len(numbers))  # the floor sensors
        elif letter == self._model.read_counters:
            numbers = [round(rolled / self._model.counter_unit) for rolled in self._rolled]
        elif (
            letter == SET_SPEED and len(values) == 2 and "".join(values).replace("-", "").isdigit()
        ):
            self.speeds = int(values[0]), int(values[1])
        else:
            return b"$\r\n" if self._is_four else b"z,Protocol error\r\n"
        return (",".join([letter.lower(), *map(str, numbers)]) + "\r\n").encode()

    def _spoil(self, reply: bytes) -> bytes:
        fault = self.faults.popleft() if self.faults else None
        if fault == "late":
            time.sleep(LATE_SECONDS)
        if fault == "reboot":
            self.speeds, self._rolled = (0, 0), [0.0, 0.0]
        spoilt = {"garbled": reply[:2] + b"\xff7,?" + reply[3:], "silent": b"", "reboot": BANNER}
        return spoilt.get(fault or "", reply)

    def _send(self, reply: bytes) -> None:
        self._take_time(len(reply))
        if self._ends:
            os.write(self._ends[0], reply)

    def _take_time(self, characters: int) -> None:
        time.sleep(characters * (9 + self._model.stop_bits) / self._model.baud)

    def _plug(self) -> None:
        self._ends = os.openpty()
        tty.setraw(self._ends[1])
        self.port.symlink_to(os.ttyname(self._ends[1]))
        self._send(BANNER)

    def _unplug(self) -> None:
        if self._ends:
            self.port.unlink()
            for end in self._ends:
                os.close(end)
            self._ends = None
