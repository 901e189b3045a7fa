"""From a bag to labelled rows, through the same sensing code as the live nodes. It streams."""

import struct
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from reactive_core.bags.bag import Bag
from reactive_core.bags.topics import companion, sensor_topics
from reactive_core.data.dataset import Dataset, episodes_of
from reactive_core.data.labels import UNLABELLED, Labeller, explain_classes
from reactive_core.errors import InputError
from reactive_core.robot import Robot
from reactive_core.sensing import wire
from reactive_core.sensing.freshness import Freshness
from reactive_core.sensing.scans import ScanSource
from reactive_core.sensing.source import SHARED, Source
from reactive_core.sensing.sources import source_for

COMMAND, ODOMETRY, TRANSFORMS = -2, -3, -4  # keys, below those of the sensors
CHUNK_ROWS = 1000


@dataclass
class Importer:
    """Turns one bag after another into rows, and keeps account of what it did."""

    robot: Robot
    labeller: Labeller
    topic: str = ""
    command_topic: str = "cmd_vel"
    progress: Callable[[int, int], None] = lambda done, total: None
    dropped: Counter[str] = field(default_factory=Counter)
    balance: Counter[str] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)
    episodes: int = 0

    def rows(self, bag: Bag) -> Iterator[Dataset]:
        source = source_for(self.robot)
        keys = sensor_topics(bag, source, self.topic)
        beside = next(iter(keys))
        self.notes.append(f"{bag.path}: ranges from {beside}{', ...' if len(keys) > 1 else ''}")
        commands = companion(bag, self.command_topic, (wire.TWIST, wire.TWIST_STAMPED), beside)
        if not commands and not self.labeller.policy:
            raise InputError(
                f"{bag.path}: has no {self.command_topic} to take labels from, "
                f"only {bag.contents()}; name one with --command-topic, or use --labels rule"
            )
        how = explain_classes(self.labeller.teacher, self.robot)
        if not self.labeller.policy and how not in self.notes:
            self.notes.append(how)
        others = {commands: COMMAND, companion(bag, "odom", (wire.ODOMETRY,), beside): ODOMETRY}
        keys |= {name: key for name, key in others.items() if name}
        stamped = commands is not None and bag.topics[commands].type == wire.TWIST_STAMPED
        before, last_stamp = self.balance.total(), -np.inf
        self.labeller.forget()
        for data in self._sweeps(bag, source, keys, stamped):
            self._check_sensors(source)
            labels = self.labeller.label(data)
            self.dropped.update(UNLABELLED[label] for label in labels[labels < 0].tolist())
            data = replace(data, labels=labels)[labels >= 0]
            if len(data):
                clock = np.append(last_stamp, data.clock)
                episodes = episodes_of(clock, np.zeros(len(clock), int), self.robot.period)[1:]
                data = replace(data, episode=episodes + self.episodes - 1)
                self.episodes, last_stamp = int(data.episode[-1]) + 1, clock[-1]
                self.balance.update(data.balance())
                yield data
        self.notes += bag.damage() + _findings(bag, source, self.robot)
        if self.balance.total() == before:
            why = ", ".join(f"{count} {cause}" for cause, count in self.dropped.items())
            raise InputError(f"{bag.path}: gives no rows: {_no_sweep(source) or why}")

    def _sweeps(
        self, bag: Bag, source: Source, keys: dict[str, int], stamped: bool
    ) -> Iterator[Dataset]:
        if isinstance(source, ScanSource):  # first, since they may be recorded after some scans
            trees = [name for name in bag.topics if name.endswith("/tf_static")]
            for batch in bag.batches(dict.fromkeys(trees, TRANSFORMS)) if trees else ():
                for _, _, data in batch:
                    source.hear_transforms(data)
        freshness, hear = Freshness(len(self.robot.names)), source.hear
        total, done = sum(bag.topics[name].count for name in keys), 0
        sweeps, command, odometry = 0, b"", b""
        context: list[tuple[bytes, bytes]] = []
        whole_message = self.robot.sensing.source in ("scan", "counts")
        for batch in bag.batches(keys):
            for key, nanoseconds, data in batch:
                if key >= SHARED:
                    try:
                        if hear(key, data, nanoseconds * 1e-9):
                            context.append((command, odometry))
                        elif whole_message:
                            self.dropped["empty"] += 1
                    except struct.error:
                        self.dropped["malformed"] += 1
                elif key == COMMAND:
                    command = data
                else:
                    odometry = data
            done += len(batch)
            self.progress(done, total)
            if len(context) >= CHUNK_ROWS:
                yield self._table(bag, source, freshness, context, stamped)
                sweeps, context = sweeps + len(context), []
        heard = [bag.topics[name].count for name, key in keys.items() if key >= SHARED]
        sensors = (
            int((~self.robot.blind).sum()) if self.robot.sensing.source == "shared_topic" else 1
        )
        if not whole_message and (lacking := max(heard) // sensors - sweeps - len(context)) > 0:
            self.dropped["lacking a fresh reading from some sensor"] += lacking
        if context:
            yield self._table(bag, source, freshness, context, stamped)

    def _table(
        self,
        bag: Bag,
        source: Source,
        freshness: Freshness,
        context: list[tuple[bytes, bytes]],
        stamped: bool,
    ) -> Dataset:
        times, stamps, ranges = source.take()
        whole = freshness.fill(stamps, ranges, source.robot.blind)
        if not whole.all():
            self.dropped["with a sensor unreadable"] += int((~whole).sum())
        try:
            sent = [wire.command_of(c, stamped) if c else (np.nan,) * 2 for c, _ in context]
            moved = [wire.odometry_of(odom) if odom else (np.nan,) * 5 for _, odom in context]
        except struct.error:
            raise InputError(f"{bag.path}: a command or odometry message is malformed") from None
        names = ("stamp", "x", "y", "yaw", "v", "w", "applied_v", "applied_w")
        columns = dict(zip(names, np.column_stack([stamps, moved, sent]).T, strict=True))
        zeros = np.zeros(len(times), np.int64)
        actions = self.labeller.teacher.actions
        return Dataset(self.robot, times, zeros, ranges, zeros, actions, columns)[whole]

    def _check_sensors(self, source: Source) -> None:
        if policy := self.labeller.policy:
            try:
                policy.check_sensors(source.robot, source.sight)
            except InputError as error:
                raise InputError(f"{policy.name} cannot label these sensors: {error}") from None


def _findings(bag: Bag, source: Source, robot: Robot) -> list[str]:
    if not isinstance(source, ScanSource):
        return []
    laser = source.laser
    origin = (
        "/tf_static"
        if source.mounted_by_tf
        else f"the profile, as /tf_static does not place {source.frame}"
    )
    flipped = ", upside down" if laser.upside_down else ""
    notes = [f"{bag.path}: the laser is turned {laser.yaw_deg:g} degrees{flipped} (from {origin})"]
    if (more := source.robot.blind & ~robot.blind).any():
        notes.append(f"{bag.path}: the scans do not cover {', '.join(np.array(robot.names)[more])}")
    return notes


def _no_sweep(source: Source) -> str:
    robot = source.robot
    unheard = np.array(robot.names)[np.isinf(source.arrived) & ~robot.blind]
    return (
        f"nothing usable is from {', '.join(unheard)}"
        if 0 < len(unheard) < len(robot.names)
        else ""
    )
