"""One recording: a new folder, in which a table and a bag grow and are whole at each flush."""

import time
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from reactive_core.arrays import Floats
from reactive_core.data.dataset import Dataset, gap_limit
from reactive_core.data.rows import EXTRA_COLUMNS, Teacher, header, lines
from reactive_core.errors import InputError
from reactive_core.files import extend
from reactive_core.robot import Robot
from reactive_core.sensing import wire

if TYPE_CHECKING:
    from reactive_core.bags.writer import BagWriter

TABLE_NAME = "rows.csv"


class Recording:
    def __init__(self, parent: Path, robot: Robot, *, bag: bool, humble: bool) -> None:
        self._robot = robot
        self._bag: BagWriter | None = None
        self._channels: dict[str, int] = {}
        self._text: list[str] = []
        self._episode, self._stamp = -1, -np.inf
        self.rows = self._written = 0
        try:
            self.folder = _new_folder(parent)
            self._table = (self.folder / TABLE_NAME).open("xb", buffering=0)
            if bag:
                from reactive_core.bags import writer

                self._bag = writer.BagWriter(self.folder / "bag", humble)
        except OSError as error:
            raise InputError(f"{parent}: cannot record there: {error.strerror}") from None

    def add_row(
        self, when: float, ranges: Floats, values: dict[str, float], teacher: Teacher
    ) -> None:
        self._episode += not 0 <= values["stamp"] - self._stamp <= gap_limit(self._robot.period)
        self._stamp = values["stamp"]
        row = Dataset(
            self._robot,
            np.array([when]),
            np.array([self._episode]),
            ranges[None],
            teacher.label(ranges[None]),
            teacher.actions,
            {name: np.array([values[name]]) for name in EXTRA_COLUMNS},
        )
        self._text += [*([] if self.rows else [header(row, teacher)]), *lines(row, teacher)]
        self.rows += 1

    def add_message(self, topic: str, kind: str, nanoseconds: int, data: bytes) -> None:
        if self._bag:
            if topic not in self._channels:
                # Played back reliably, a topic reaches both kinds of subscriber.
                latched = kind == wire.TRANSFORMS
                self._channels[topic] = self._bag.add_topic(topic, kind, True, latched)
            self._bag.write(self._channels[topic], nanoseconds, data)

    def flush(self) -> None:
        """If the disk is full, raise InputError and leave both files as they last were."""
        self._commit(lambda bag: bag.flush())

    def close(self) -> None:
        self._commit(lambda bag: bag.close())
        self._table.close()

    def _commit(self, finish: Callable[["BagWriter"], None]) -> None:
        text = "".join(self._text).encode()
        self._text.clear()
        try:
            extend(self._table, self._written, [(0, text)])
            self._written += len(text)
            if self._bag:
                finish(self._bag)
        except OSError as error:
            self._table.close()
            raise InputError(f"{self.folder}: {error.strerror}") from None


def _new_folder(parent: Path) -> Path:
    parent.mkdir(parents=True, exist_ok=True)
    name = time.strftime("%Y-%m-%d_%H-%M-%S")
    for number in count():
        folder = parent / (f"{name}_{number}" if number else name)
        try:
            folder.mkdir()
        except FileExistsError:
            continue
        return folder
    raise AssertionError
